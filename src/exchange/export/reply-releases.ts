// What a reply says about releases: which have the problem, what changed between them, and what upstream decided.
import {
  describeReleases,
  describeStatus,
  flagsToNeighbours,
  joinThreads,
  nameOfThread,
  threadsOfFlags,
  type ReleaseGroup,
  type UpstreamThread,
} from '../../analysis/index.ts';
import { counted, groupBy, sentence } from '../../base/index.ts';
import type { Explanation } from '../../diagnostics/index.ts';
import { isInferred, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { markdownLink, markdownProse } from './markdown-text.ts';

export interface ComparedReleases {
  /** The files that show the problem. */
  workspace: Workspace;
  groups: ReleaseGroup[];
  /** About the report that the files came from. */
  verdict?: Verdict;
  cause?: Explanation;
}

/** Whether the cause is known upstream. The first thread is the verdict, and the others follow as a list. */
export function upstreamBlocks(compared: ComparedReleases): string[] {
  const [main, ...others] = threadsOf(compared);
  if (!main) return ['**Upstream:** The playground knows of no decision on this cause.'];
  const cited = ({ summary, url, readOn }: UpstreamThread) =>
    `${markdownProse(summary)} See ${markdownLink(nameOfThread(url), url)} (read on ${readOn}).`;
  const list = others.map((thread) => `- ${describeStatus(thread)}. ${cited(thread)}`).join('\n');
  return [`**Upstream: ${describeStatus(main)}.** ${cited(main)}`, ...(list ? [list] : [])];
}

/**
 * A change is a verdict here only if it makes a failing build pass. Two outputs can differ in a part that nobody asked
 * about, so for those the answer to a question brings its own threads.
 */
function threadsOf(compared: ComparedReleases): UpstreamThread[] {
  const { workspace, groups, verdict, cause } = compared;
  const own = ownGroup(compared);
  const release =
    own && fails(own) ? own.releases.find((each) => each === releaseOf(workspace)) : verdict?.reproducedOn[0];
  const index = groups.findIndex((group) => fails(group) && group.releases.some((each) => each === release));
  if (!release || index < 0) return cause?.upstream ?? [];
  const changes = flagsToNeighbours(
    groups,
    index,
    (group) => !fails(group),
    ({ causes }) => causes,
  );
  return joinThreads(groups[index] === own ? cause?.upstream : [], threadsOfFlags(changes, release));
}

export function releaseBlocks(compared: ComparedReleases): string[] {
  const changes = new Map(compared.groups.flatMap(({ causes }) => causes.map((cause) => [cause.name, cause] as const)));
  const list = Array.from(
    changes.values(),
    (change) => `- ${markdownProse(change.sentence)} See ${markdownLink(nameOfThread(change.url), change.url)}.`,
  );
  return [
    `**Releases affected:** ${markdownProse(describeAffected(compared))}`,
    ...(list.length > 0 ? [list.join('\n')] : []),
  ];
}

function describeAffected(compared: ComparedReleases): string {
  const { groups } = compared;
  const own = ownGroup(compared);
  if (!own) return 'Not known, because the playground cannot run this release.';
  const affected = affectedGroups(compared, own);
  const isFailure = affected.some(fails);
  const outcomeOf = (group: ReleaseGroup): string => {
    if (fails(group)) return isFailure ? 'It fails for another reason' : 'It fails';
    return isFailure || affected.length === 0 ? 'It builds' : 'The output differs';
  };
  const others = groupBy(
    groups.filter((group) => !affected.includes(group)),
    outcomeOf,
  ).map((alike) => `${outcomeOf(alike[0])} on ${describeGroups(alike)}.`);
  const all = groups.flatMap((group) => group.releases);
  const inferred = all.filter(isInferred).length;
  const releases = describeGroups(affected);
  return [
    affected.length === 0
      ? 'None that we know of.'
      : `${isFailure && !fails(own) ? `The build fails on ${releases}` : sentence(releases)}.`,
    ...others,
    `(Compared: ${counted(all.length, 'release')}, ${all.at(-1)} to ${all[0]}${inferred > 0 ? `, of which ${inferred} are inferred from their source` : ''}.)`,
  ].join(' ');
}

/** The release that is open may well be one that works, so it is affected only if it shows a problem. */
function affectedGroups({ groups, verdict, cause }: ComparedReleases, own: ReleaseGroup): ReleaseGroup[] {
  if (fails(own)) return groups.filter(({ errorCode }) => errorCode === own.errorCode);
  const asReported = groups.filter(({ releases }) => releases.some((each) => verdict?.reproducedOn.includes(each)));
  if (asReported.length > 0) return asReported;
  if (groups.some(fails)) return groups.filter(fails);
  return cause ? [own] : [];
}

const releaseOf = ({ release = NEWEST_RELEASE }: Workspace): string => release;
const fails = ({ resourceCount }: ReleaseGroup): boolean => resourceCount === undefined;
const describeGroups = (groups: ReleaseGroup[]): string => describeReleases(groups.flatMap(({ releases }) => releases));

function ownGroup({ groups, workspace }: ComparedReleases): ReleaseGroup | undefined {
  return groups.find(({ releases }) => releases.some((each) => each === releaseOf(workspace)));
}
