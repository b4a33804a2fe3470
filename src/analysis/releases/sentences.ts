import {
  compareVersions,
  INFERRED_RELEASES,
  RELEASE_FLAGS,
  type ReleaseFlag,
  type ReleaseFlagName,
} from '../../model/index.ts';
import { pullRequestUrl } from './threads.ts';

export interface ReleaseFlagFacts {
  name: ReleaseFlagName;
  /** Such as "Since 5.1.0, components run after generators." */
  sentence: string;
  /** The pull request that made the change or took it back, or the Go issue behind it. */
  url: string;
}

export function releaseFlagFacts(name: ReleaseFlagName): ReleaseFlagFacts {
  const flag: ReleaseFlag = RELEASE_FLAGS[name];
  const pullRequest = flag.pullRequest ?? flag.undone?.by;
  const url = pullRequest ? pullRequestUrl(pullRequest) : `https://github.com/golang/go/issues/${flag.goIssue}`;
  return { name, sentence: `${periodOf(flag)}, ${CHANGES[name]}.`, url };
}

function periodOf({ first, undone }: ReleaseFlag): string {
  if (!undone) return `Since ${first}`;
  const last = INFERRED_RELEASES.find((release) => compareVersions(release, undone.in) < 0);
  return last === first ? `In ${first} only` : `From ${first} to ${last}`;
}

/** Each completes "Since VERSION, …". */
const CHANGES: Record<ReleaseFlagName, string> = {
  'patches-need-objects': '`patches` no longer takes bare file names',
  'inventory-removed': 'the `inventory` field is refused, where it was ignored',
  'sort-options': '`sortOptions` sets the order of the output',
  'legacy-order-transformer-removed': '`LegacyOrderTransformer` can no longer be loaded',
  'image-tags-field':
    '`imageTags` is a field of its own; before, the text `imageTags:` became `images:` anywhere in the file',
  'openapi-version-exact': '`openapi.version` must be exactly `v1.21.2`, dots included',
  'local-config-dropped-last':
    'local-config resources stay until the end of the build, so overlays, references and vars can use them',
  'merge-can-disable-hash': '`disableNameSuffixHash` on a merging or replacing generator takes the hash off',
  'template-labels':
    '`includeTemplates` knows where each built-in kind keeps its template, and creates the labels there',
  'name-suffix-specs-sorted': 'a `nameSuffix` spec for one kind can displace the default for all kinds',
  'replacement-target-must-exist': 'a replacement fails if a target lacks the field, where it was skipped',
  'replacement-create-matches':
    "a replacement's `create` works with `*`, with patterns and with the next index of a list",
  'path-leading-delimiter': 'a leading `/` or `.` in a field path is ignored',
  'patch-keeps-null': 'a merge patch leaves fields written `null` or `~` in its target, where it dropped them',
  'chained-merge-keys': '`<<` can merge a mapping that has a `<<` of its own',
  'metadata-lists-read-in-pairs': 'labels or annotations written as a list are read as key, value, key, value',
  'null-annotation-as-text': 'a null annotation is printed as the text it was written with, not as an empty string',
  'repeated-annotation-last-wins': 'the last value of a repeated annotation wins, not the first',
  'namespace-specs-scalar': "a namespace spec for a role binding's `subjects` is an error, where it was dropped",
  'deprecation-warnings': '`bases`, `patchesStrategicMerge`, `patchesJson6902` and `vars` give a warning',
  'env-bare-key-empty': 'a key without `=` in an env file is empty, and is no longer read from the environment',
  'invalid-kustomization-prefix': 'errors in a kustomization start with `invalid Kustomization:`',
  'node-kind-error-text': 'the `wrong node kind` error has new wording',
  'file-source-error-text': "errors about a generator's `files` quote the entry",
  'config-merge-error-text': '`conflicting fieldspecs` names the section',
  'generator-load-error-text': 'errors from loading a generator start with `failed to load generator:`',
  'helm-skip-hooks': 'a Helm chart takes `skipHooks`',
  'helm-template-fields': 'a Helm chart takes `skipTests`, `apiVersions`, `nameTemplate` and `additionalValuesFiles`',
  'aliases-are-copies': 'each alias is a copy of its anchor, so changing one no longer changes the others',
  'namespace-renames-core-only':
    '`namespace` renames only the core Namespace, not a kind of that name in another group',
  'literal-lone-quote': 'a literal whose value is one quote character no longer crashes kustomize',
  'empty-kustomization-refused': 'a kustomization with no fields is an error',
  'hash-short-escapes': 'a backspace or form feed is hashed differently, which gives another name',
  'components-after-generators': 'components run after generators',
  'multi-document-patch': 'a `patches` entry without a `target` may hold several merge patches',
  'blank-patch-ambiguous':
    'a patch of only comments or `[]` is refused as ambiguous, and a patch of zero bytes is accepted',
  'patch-keeps-key-quotes': 'a key that a merge patch adds keeps its quotes, so `"8080"` works',
  'reject-any-name': "a replacement's `reject` also applies to the names a resource had before",
  'base-schema-loads-first':
    "the built-in schema wins over a base's `openapi` file if a custom resource was read before it",
  'patch-error-text': 'patch errors name the patch',
  'common-labels-warning': '`commonLabels` gives a warning',
  'map-key-error-case': '`unsupported map key` starts with a small letter',
  'helm-error-text': 'errors about the values and the output of a Helm chart say what was being done',
  'helm-exit-status': 'an error from Helm ends with its exit status',
  'helm-versioned-folder': 'a Helm chart with `repo` and `version` is in `charts/NAME-VERSION/NAME`',
  'helm-values-as-patch': '`valuesInline` is merged with the values file as a strategic merge patch is',
  'helm-inherits-parent-namespace': 'a Helm chart in a base takes the namespace of an overlay',
  'helm-4': 'Helm 4 works',
  'helm-kube-version': 'a Helm chart takes `kubeVersion`',
  'null-stays-null': 'a null stays null through several merge patches, where the second made it text',
  'name-ref-empty-affix': 'a reference can follow a renamed resource when only one of the two has prefixes or suffixes',
  'strict-configurations': 'unknown keys in a `configurations` file are an error',
  'labels-configuration': 'a `labels` section in `configurations` adds fields for `labels`',
  'labels-error-text': 'conflicts among label specs start with `failed to merge labels:`',
  'admission-policy-name-ref': "a binding's `policyName` follows a renamed ValidatingAdmissionPolicy",
  'core-namespace-first': 'the core Namespace is printed before kinds of that name in other groups',
  'list-kind-without-items': 'a kind that ends in `List` and has no `items` is a resource, where it vanished',
  'helm-debug': 'a Helm chart takes `debug`',
  'decode-error-embedded-path': 'type errors name embedded Go types in the path',
  'replacement-source-value': 'a replacement takes a `sourceValue`',
  'image-volumes': '`images` also rewrites image volumes',
  'multi-delete-patch': 'a patch may follow a `$patch: delete` in one `patches` entry, which used to crash kustomize',
  'comment-only-patch': 'a patch of only comments or `[]` is accepted again',
  'replacement-omitempty-key': '`ReplacementTransformer` ignores a key named `omitempty`',
  'managed-by-version':
    'the managed-by label holds the real version in every binary; before, some had `(devel)` or `unknown`',
  'helm-devel': 'a Helm chart takes `devel`',
  'replacement-regex-select': "a replacement's `select` and `reject` are regular expressions",
  'replacement-literal-namespace':
    '`namespace: default` in a replacement no longer selects resources without a namespace',
  'replacement-into-text': "a replacement's path can go on into JSON or YAML held in a string",
  'patch-options-typed': "a patch's `options` take only the two known keys, in any letter case",
  'helm-generated-annotation': 'the `helm-generated` annotation is removed, and keeps `namespace` off its resource',
  'generator-clash-error-text': '`behavior must be merge or replace` also names the given behavior',
  'helm-inherits-namespace': "a Helm chart takes its kustomization's namespace",
  'empty-patch-ignored': 'an empty patch does nothing and needs no `target`',
  'json-patch-null-checks': 'a JSON patch no longer crashes on a missing or null value, and refuses a null document',
  'json-patch-4-11': 'a JSON patch refuses the empty path, and crashes when it reads a list at a negative index',
  'strict-kustomization':
    'a kustomization refuses a repeated key, even one from `<<`, and takes a number in place of text',
  'json-patch-5': 'a JSON patch refuses the empty path, which stands for the whole resource',
  'namespace-passed-down':
    "a base or component without a `namespace` takes its parent's, before the parent's patches run",
};
