// What upstream decided about each change between releases.
import {
  compareVersions,
  hasChange,
  RELEASE_FLAGS,
  type Release,
  type ReleaseFlag,
  type ReleaseFlagName,
} from '../../model/index.ts';
import { releaseFlagFacts } from './sentences.ts';
import { pullRequestUrl, READ_ON, type UpstreamThread } from './threads.ts';

/** The pull requests of these changes were about something else, so we cannot tell that anyone decided on them. */
const SIDE_EFFECTS: ReadonlySet<ReleaseFlagName> = new Set([
  'legacy-order-transformer-removed',
  'openapi-version-exact',
  'name-suffix-specs-sorted',
  'metadata-lists-read-in-pairs',
  'null-annotation-as-text',
  'repeated-annotation-last-wins',
  'namespace-specs-scalar',
  'hash-short-escapes',
  'blank-patch-ambiguous',
  'base-schema-loads-first',
  'map-key-error-case',
  'decode-error-embedded-path',
  'replacement-omitempty-key',
  'replacement-literal-namespace',
  'patch-options-typed',
  'json-patch-null-checks',
] as const);

/** The verdict for a problem on `release` that goes away when these flags are switched. */
export function threadsOfFlags(names: readonly ReleaseFlagName[], release: Release): UpstreamThread[] {
  return names.flatMap((name): UpstreamThread | [] => {
    const { first, undone }: ReleaseFlag = RELEASE_FLAGS[name];
    const { sentence, url } = releaseFlagFacts(name);
    const thread = { url, summary: sentence, readOn: READ_ON };
    const isOn = hasChange(release, name);
    if (undone) return isOn ? { ...thread, url: pullRequestUrl(undone.by), status: 'fixed', fixedIn: undone.in } : [];
    if (isOn) return SIDE_EFFECTS.has(name) ? [] : { ...thread, status: 'by-design' };
    const isLater = first.startsWith('Go ') || compareVersions(first, release) > 0;
    return isLater ? { ...thread, status: 'fixed', fixedIn: first } : [];
  });
}

/** Of the runs of releases, newest first, the flags that lead from the one at `index` to a neighbour without the problem. */
export function flagsToNeighbours<Run>(
  runs: readonly Run[],
  index: number,
  isFine: (run: Run) => boolean,
  causesOf: (run: Run) => readonly { name: ReleaseFlagName }[],
): ReleaseFlagName[] {
  const [newer, own, older] = [runs[index - 1], runs[index], runs[index + 1]];
  const boundaries = [older && isFine(older) && own, newer && isFine(newer) && newer];
  return [...new Set(boundaries.flatMap((run) => (run ? causesOf(run).map(({ name }) => name) : [])))];
}
