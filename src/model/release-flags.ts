import { getOrCreate } from '../base/index.ts';
import { compareVersions, isInferred, type RecordedRelease, type Release } from './releases.ts';

export interface ReleaseFlag {
  /** The oldest recorded release in which it is on. Missing if it came and went between two of them. */
  readonly from?: RecordedRelease;
  /** The first upstream tag, or Go version, that has the change. */
  readonly first: string;
  /** In kubernetes-sigs/kustomize. */
  readonly pullRequest?: number;
  /** In golang/go, for a change that comes with the compiler. */
  readonly goIssue?: number;
  /** The first tag that no longer has the change, and the pull request that took it back. */
  readonly undone?: { readonly in: Release; readonly by: number };
  /** What it changes: the output or success, the warnings, or only an error's text. */
  readonly shows: 'result' | 'warning' | 'words';
}

/** Every way in which the releases differ. Code asks for these by name and never compares release numbers. */
export const RELEASE_FLAGS = {
  'patches-need-objects': { from: '5.0.4', first: '5.0.0', pullRequest: 4911, shows: 'result' },
  'inventory-removed': { from: '5.0.4', first: '5.0.0', pullRequest: 4973, shows: 'result' },
  'sort-options': { from: '5.0.4', first: '5.0.0', pullRequest: 4019, shows: 'result' },
  'legacy-order-transformer-removed': { from: '5.0.4', first: '5.0.0', pullRequest: 4019, shows: 'result' },
  'image-tags-field': { from: '5.0.4', first: '5.0.0', pullRequest: 4923, shows: 'result' },
  'openapi-version-exact': { from: '5.0.4', first: '5.0.0', pullRequest: 4582, shows: 'result' },
  'local-config-dropped-last': { from: '5.0.4', first: '5.0.0', pullRequest: 4895, shows: 'result' },
  'merge-can-disable-hash': { from: '5.0.4', first: '5.0.0', pullRequest: 4834, shows: 'result' },
  'template-labels': { from: '5.0.4', first: '5.0.0', pullRequest: 4805, shows: 'result' },
  'name-suffix-specs-sorted': { from: '5.0.4', first: '5.0.0', pullRequest: 4919, shows: 'result' },
  'replacement-target-must-exist': { from: '5.0.4', first: '5.0.0', pullRequest: 4789, shows: 'result' },
  'replacement-create-matches': { from: '5.0.4', first: '5.0.0', pullRequest: 4886, shows: 'result' },
  'path-leading-delimiter': { from: '5.0.4', first: '5.0.0', pullRequest: 4947, shows: 'result' },
  'patch-keeps-null': { from: '5.0.4', first: '5.0.0', pullRequest: 4890, shows: 'result' },
  'chained-merge-keys': { from: '5.0.4', first: '5.0.0', pullRequest: 4764, shows: 'result' },
  'metadata-lists-read-in-pairs': { from: '5.0.4', first: '5.0.0', pullRequest: 4944, shows: 'result' },
  'null-annotation-as-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4944, shows: 'result' },
  'repeated-annotation-last-wins': { from: '5.0.4', first: '5.0.0', pullRequest: 4944, shows: 'result' },
  'namespace-specs-scalar': { from: '5.0.4', first: '5.0.0', pullRequest: 4727, shows: 'result' },
  'deprecation-warnings': { from: '5.0.4', first: '5.0.0', pullRequest: 4723, shows: 'warning' },
  'env-bare-key-empty': { from: '5.0.4', first: '5.0.0', pullRequest: 4957, shows: 'warning' },
  'invalid-kustomization-prefix': { from: '5.0.4', first: '5.0.0', pullRequest: 4929, shows: 'words' },
  'node-kind-error-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4727, shows: 'words' },
  'file-source-error-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4894, shows: 'words' },
  'config-merge-error-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4805, shows: 'words' },
  'generator-load-error-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4758, shows: 'words' },
  'helm-skip-hooks': { from: '5.0.4', first: '5.0.0', pullRequest: 4808, shows: 'words' },
  'helm-template-fields': { from: '5.0.4', first: '5.0.0', pullRequest: 4926, shows: 'words' },
  'helm-error-text': { from: '5.0.4', first: '5.0.0', pullRequest: 4926, shows: 'words' },
  'helm-exit-status': { from: '5.0.4', first: '5.0.2', pullRequest: 5099, shows: 'words' },
  'aliases-are-copies': { from: '5.0.4', first: '5.0.2', pullRequest: 5096, shows: 'result' },
  'namespace-renames-core-only': { from: '5.0.4', first: '5.0.2', pullRequest: 5133, shows: 'result' },
  'literal-lone-quote': { from: '5.0.4', first: '5.0.2', pullRequest: 5074, shows: 'result' },
  'empty-kustomization-refused': { from: '5.0.4', first: '5.1.0', pullRequest: 4949, shows: 'result' },
  'hash-short-escapes': { from: '5.0.4', first: 'Go 1.22', goIssue: 64346, shows: 'result' },
  'components-after-generators': { from: '5.4.2', first: '5.1.0', pullRequest: 5170, shows: 'result' },
  'multi-document-patch': { from: '5.4.2', first: '5.2.0', pullRequest: 5194, shows: 'result' },
  'blank-patch-ambiguous': { from: '5.4.2', first: '5.2.0', pullRequest: 5194, shows: 'result' },
  'patch-keeps-key-quotes': { from: '5.4.2', first: '5.2.0', pullRequest: 5196, shows: 'result' },
  'reject-any-name': { from: '5.4.2', first: '5.2.0', pullRequest: 5263, shows: 'result' },
  'base-schema-loads-first': { from: '5.4.2', first: '5.2.0', pullRequest: 5076, shows: 'result' },
  'patch-error-text': { from: '5.4.2', first: '5.2.0', pullRequest: 5194, shows: 'words' },
  'common-labels-warning': { from: '5.4.2', first: '5.3.0', pullRequest: 5464, shows: 'warning' },
  'map-key-error-case': { from: '5.4.2', first: '5.3.0', pullRequest: 5412, shows: 'words' },
  'helm-kube-version': { from: '5.4.2', first: '5.3.0', pullRequest: 5270, shows: 'words' },
  'helm-versioned-folder': { from: '5.4.2', first: '5.3.0', pullRequest: 4999, shows: 'result' },
  'helm-values-as-patch': { from: '5.4.2', first: '5.4.0', pullRequest: 5044, shows: 'result' },
  'null-stays-null': { from: '5.4.2', first: '5.4.0', pullRequest: 5519, shows: 'result' },
  'name-ref-empty-affix': { from: '5.4.2', first: '5.4.0', pullRequest: 5236, shows: 'result' },
  'strict-configurations': { from: '5.4.2', first: '5.4.0', pullRequest: 5550, shows: 'result' },
  'labels-configuration': { from: '5.4.2', first: '5.4.2', pullRequest: 5556, shows: 'result' },
  'labels-error-text': { from: '5.4.2', first: '5.4.2', pullRequest: 5556, shows: 'words' },
  'admission-policy-name-ref': { from: '5.5.0', first: '5.4.3', pullRequest: 5698, shows: 'result' },
  'core-namespace-first': { from: '5.5.0', first: '5.5.0', pullRequest: 5458, shows: 'result' },
  'list-kind-without-items': { from: '5.5.0', first: '5.5.0', pullRequest: 5745, shows: 'result' },
  'helm-debug': { from: '5.5.0', first: '5.5.0', pullRequest: 5751, shows: 'words' },
  'decode-error-embedded-path': { from: '5.6.0', first: 'Go 1.24', goIssue: 68941, shows: 'words' },
  'replacement-source-value': { from: '5.7.1', first: '5.7.0', pullRequest: 5630, shows: 'result' },
  'image-volumes': { from: '5.7.1', first: '5.7.0', pullRequest: 5921, shows: 'result' },
  'multi-delete-patch': { from: '5.7.1', first: '5.7.0', pullRequest: 5859, shows: 'result' },
  'comment-only-patch': { from: '5.7.1', first: '5.7.0', pullRequest: 5771, shows: 'result' },
  'replacement-omitempty-key': { from: '5.7.1', first: '5.7.0', pullRequest: 5877, shows: 'result' },
  'managed-by-version': { from: '5.7.1', first: '5.7.0', pullRequest: 5846, shows: 'result' },
  'helm-devel': { from: '5.7.1', first: '5.7.0', pullRequest: 5865, shows: 'words' },
  'replacement-regex-select': { from: '5.8.1', first: '5.8.0', pullRequest: 5863, shows: 'result' },
  'replacement-literal-namespace': { from: '5.8.1', first: '5.8.0', pullRequest: 5863, shows: 'result' },
  'replacement-into-text': { from: '5.8.1', first: '5.8.0', pullRequest: 5679, shows: 'result' },
  'patch-options-typed': { from: '5.8.1', first: '5.8.0', pullRequest: 5930, shows: 'result' },
  'helm-generated-annotation': { from: '5.8.1', first: '5.8.0', pullRequest: 5971, shows: 'result' },
  'generator-clash-error-text': { from: '5.8.1', first: '5.8.0', pullRequest: 5958, shows: 'words' },
  'helm-inherits-namespace': { from: '5.8.1', first: '5.8.0', pullRequest: 5940, shows: 'words' },
  'helm-inherits-parent-namespace': { from: '5.8.1', first: '5.8.1', pullRequest: 6044, shows: 'words' },
  'helm-4': { from: '5.8.1', first: '5.8.1', pullRequest: 6016, shows: 'result' },
  'empty-patch-ignored': { from: '5.8.1', first: '5.8.1', pullRequest: 5990, shows: 'result' },
  'json-patch-null-checks': { from: '5.8.1', first: '5.8.1', pullRequest: 6057, shows: 'result' },
  'json-patch-4-11': { first: '5.0.0', undone: { in: '5.1.0', by: 5187 }, shows: 'result' },
  'strict-kustomization': { first: '5.0.0', pullRequest: 4929, undone: { in: '5.0.1', by: 5073 }, shows: 'result' },
  'json-patch-5': { first: '5.2.0', pullRequest: 5197, undone: { in: '5.4.0', by: 5479 }, shows: 'result' },
  'namespace-passed-down': { first: '5.8.0', pullRequest: 5940, undone: { in: '5.8.1', by: 6044 }, shows: 'result' },
} as const satisfies Record<string, ReleaseFlag>;

export type ReleaseFlagName = keyof typeof RELEASE_FLAGS;

/** How a release behaves. Each flag is on or off, except one that holds a value. */
export type ReleaseFlags = Readonly<Record<Exclude<ReleaseFlagName, 'managed-by-version'>, boolean>> & {
  readonly 'managed-by-version': string;
};

/** What a binary that does not know its own version puts in the managed-by label. Most of these are in a kubectl. */
const UNVERSIONED_STAMPS: Partial<Record<Release, string>> = {
  '5.6.0': '(devel)',
  '5.5.0': '(devel)',
  '5.4.2': '(devel)',
  '5.4.0': 'unknown',
  '5.0.4': '(devel)',
  '4.5.7': 'unknown',
};

/**
 * The Go compiler of each inferred release that has Go 1.22 or later: the one in upstream's release workflow, or for
 * 5.4.3 that of the binary that we test against.
 */
const COMPILERS: Partial<Record<Release, string>> = { '5.8.0': '1.24', '5.7.0': '1.22', '5.4.3': '1.22' };

const FLAG_NAMES = Object.keys(RELEASE_FLAGS) as ReleaseFlagName[];

export function flagsBetween(left: ReleaseFlags, right: ReleaseFlags): ReleaseFlagName[] {
  return FLAG_NAMES.filter((name) => left[name] !== right[name]);
}

const flagsByRelease = new Map<Release, ReleaseFlags>();

export function flagsOf(release: Release): ReleaseFlags {
  return getOrCreate(flagsByRelease, release, () => {
    const flags = Object.fromEntries(FLAG_NAMES.map((name) => [name, hasChange(release, name)]));
    const stamp = UNVERSIONED_STAMPS[release] ?? `v${release}`;
    return { ...(flags as Record<ReleaseFlagName, boolean>), 'managed-by-version': stamp };
  });
}

/** A recorded release goes by its recordings, because its binary may be no tag. An inferred one goes by the history. */
export function hasChange(release: Release, name: ReleaseFlagName): boolean {
  const { from, first }: ReleaseFlag = RELEASE_FLAGS[name];
  if (!isInferred(release)) return from !== undefined && compareVersions(release, from) >= 0;
  if (first.startsWith('Go ')) return compareVersions(COMPILERS[release] ?? '1', first.slice(3)) >= 0;
  return tagHasChange(release, name);
}

/** For each change in `release` that was later taken back, the first release without it. Oldest first. */
export function releasesAfterRegressions(release: Release): Release[] {
  const flags: ReleaseFlag[] = FLAG_NAMES.filter((name) => hasChange(release, name)).map((name) => RELEASE_FLAGS[name]);
  return flags.flatMap(({ undone }) => undone?.in ?? []).toSorted(compareVersions);
}

/** For any version of kustomize. It does not know the changes that come with the Go compiler. */
export function tagHasChange(version: string, name: ReleaseFlagName): boolean {
  const { first, undone }: ReleaseFlag = RELEASE_FLAGS[name];
  return compareVersions(version, first) >= 0 && (!undone || compareVersions(version, undone.in) < 0);
}
