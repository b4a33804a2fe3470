// "Another release gives it": which ones do, and what changed between them.
import {
  describeReleases,
  ReleaseBuilder,
  releaseFlagFacts,
  setOptions,
  threadsOfFlags,
  type Fact,
  type UpstreamThread,
} from '../../analysis/index.ts';
import { traceOf, type Engine, type Trace } from '../../engine/index.ts';
import { isRelease, NEWEST_RELEASE } from '../../model/index.ts';
import type { Proposal } from '../finding.ts';

/** It takes a build on each release, so a larger output gets no such advice. The Releases panel has no such limit. */
const MOST_RESOURCES = 100;

export interface ReleaseAnswer {
  readonly text: string;
  readonly upstream: UpstreamThread[];
  /** Only ever to the newest release. */
  readonly upgrade: Proposal | undefined;
}

export function otherReleases(
  trace: Trace,
  engine: Engine,
  factsIn: (trace: Trace) => readonly Fact[],
): ReleaseAnswer | undefined {
  if (trace.output.length > MOST_RESOURCES) return undefined;
  const { release = NEWEST_RELEASE } = trace.workspace;
  const runs = new ReleaseBuilder(trace.workspace, engine).runs();
  const meeting = runs.map(({ result }) => result.ok && factsIn(traceOf(result)).length === 0);
  const own = runs.findIndex(({ releases }) => releases.some((each) => each === release));
  const [newer, older] = [meeting.lastIndexOf(true, own), meeting.indexOf(true, own)];
  if (newer < 0 && older < 0) return undefined;
  const changes = runs[newer >= 0 ? newer : older - 1]!.causes().map(({ name }) => name);
  const sentences = changes.map((name) => releaseFlagFacts(name).sentence);
  const releases = describeReleases(runs.flatMap((run, at) => (meeting[at] ? run.releases : [])));
  return {
    text: [`The same files give what is expected on ${releases}.`, ...sentences].join(' '),
    upstream: isRelease(release) ? threadsOfFlags(changes, release) : [],
    upgrade: meeting[0]
      ? { title: `Use kustomize ${NEWEST_RELEASE}`, edits: setOptions({ release: NEWEST_RELEASE }) }
      : undefined,
  };
}
