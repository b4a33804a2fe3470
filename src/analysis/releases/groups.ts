// What the Releases panel shows.
import type { Place } from '../../base/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import { flagsOf, type Release, type Workspace } from '../../model/index.ts';
import { placeOf, type Span } from '../../yaml/index.ts';
import { lineDiff, type Diff } from '../line-diff.ts';
import { ReleaseBuilder } from './release-builder.ts';
import { releaseFlagFacts, type ReleaseFlagFacts } from './sentences.ts';

export interface ReleaseGroup {
  releases: Release[];
  /** Undefined if the build fails. */
  resourceCount: number | undefined;
  /** Equal for groups that fail for the same reason. */
  errorCode: string | undefined;
  /** The error and warnings, for each set of releases that word them alike. */
  wordings: ReleaseMessages[];
  /** Why it differs from the next older group. */
  causes: (ReleaseFlagFacts & { places: Place[] })[];
}

export interface ReleaseMessages {
  releases: Release[];
  error: string | undefined;
  warnings: string[];
}

const LONGEST_ERROR = 4000;
const DIFF_LINES = 600;

/** Without `compared`, the inferred releases are left out if the recorded ones and the workspace's own all agree. */
export function releaseGroups(workspace: Workspace, engine: Engine, compared?: readonly Release[]): ReleaseGroup[] {
  const releaseBuilder = new ReleaseBuilder(workspace, engine);
  const words = new Map<Release, Omit<ReleaseMessages, 'releases'>>();
  const runs = releaseBuilder.runs(compared, (release, result) => {
    const error = result.ok ? undefined : result.error.message.slice(0, LONGEST_ERROR);
    words.set(release, { error, warnings: [...new Set(result.warnings)] });
  });
  return runs.map(({ releases, result, causes }) => {
    const wordings = new Map<string, ReleaseMessages>();
    for (const release of releases) {
      const wording = words.get(release)!;
      const key = JSON.stringify(wording);
      wordings.set(key, { ...wording, releases: [...(wordings.get(key)?.releases ?? []), release] });
    }
    return {
      releases,
      resourceCount: result.ok ? traceOf(result).output.length : undefined,
      errorCode: traceOf(result).failure?.cause.code,
      wordings: [...wordings.values()],
      causes: causes().map(({ name, results }) => ({
        ...releaseFlagFacts(name),
        places: placesOfDifference(results()),
      })),
    };
  });
}

/** From what one release prints to what another does, errors included. */
export function releaseDiff(workspace: Workspace, engine: Engine, from: Release, to: Release): Diff {
  const releaseBuilder = new ReleaseBuilder(workspace, engine);
  const printed = (release: Release): string => {
    const result = releaseBuilder.build(flagsOf(release));
    return result.ok ? result.yaml : `Error: ${result.error.message}\n`;
  };
  return lineDiff(printed(from), printed(to), DIFF_LINES);
}

/** Where a build fails, or else what wrote the line on which the two outputs first differ. */
function placesOfDifference([left, right]: [BuildResult, BuildResult]): Place[] {
  const spans =
    left.ok && right.ok
      ? [left, right].map((result) => spanAt(result, firstDifferentLine(left.yaml, right.yaml)))
      : [left, right].map((result) => traceOf(result).failure?.span);
  const places = spans.filter((span) => span !== undefined).map(placeOf);
  return [...new Map(places.map((place) => [`${place.file}:${place.line}`, place])).values()];
}

function firstDifferentLine(left: string, right: string): number {
  const [own, other] = [left.split('\n'), right.split('\n')];
  const index = own.findIndex((line, at) => line !== other[at]);
  return (index < 0 ? own.length : index) + 1;
}

function spanAt(result: BuildResult, line: number): Span | undefined {
  const resource = traceOf(result).output.find(({ lastLine }) => lastLine >= line);
  const node = resource?.printed.lines[Math.max(0, line - resource.firstLine)]?.node;
  return node?.write?.span ?? node?.span ?? resource?.resource.step.span;
}
