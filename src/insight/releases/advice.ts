// Adds to explanations what the other releases make of the same files.
import type { Engine } from '../../engine/build.ts';
import { NEWEST_RELEASE } from '../../engine/releases.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { ReleaseLab } from './compare.ts';
import { describeReleases } from './describe.ts';
import { factsOf } from './sentences.ts';

/** For a build that fails: "This builds on 5.0.4 and older. Since 5.1.0, components run after generators." */
export function whereItBuilds(workspace: Workspace, engine: Engine): string | undefined {
  const runs = new ReleaseLab(workspace, engine).runs();
  const own = runs.findIndex(({ releases }) =>
    releases.some((release) => release === (workspace.release ?? NEWEST_RELEASE)),
  );
  const building = runs.filter(({ result }) => result.ok).flatMap(({ releases }) => releases);
  if (own < 0 || building.length === 0) return undefined;
  const boundaries = [runs[own + 1]?.result.ok && runs[own], runs[own - 1]?.result.ok && runs[own - 1]];
  const changes = boundaries.flatMap((run) => (run ? run.older() : [])).map(({ name }) => factsOf(name).sentence);
  return [`This builds on ${describeReleases(building)}.`, ...changes].join(' ');
}
