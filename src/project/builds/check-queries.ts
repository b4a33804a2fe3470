// Check all. It is loaded on first use, with Helm and Flux, since any build of the workspace may need them.
import { Engine, treeOf } from '../../engine/index.ts';
import { runFlux } from '../../flux/index.ts';
import { renderChart } from '../../helm/index.ts';
import type { Built, Query } from './builds.ts';
import { checkInSteps, type CheckProgress } from './check/check.ts';
import type { CheckReport } from './check/report.ts';
import { seededRunner } from './helm-runners.ts';
import { Repository } from './repository/repository.ts';

export const CHECK_QUERIES = { checkAll } satisfies Record<string, Query>;

const SLICE_MS = 150;
const checks = new WeakMap<Built, ReturnType<typeof checkInSteps>>();

/** Each call works for a short time. The one after the report starts again. */
function checkAll(built: Built): { progress: CheckProgress } | { report: CheckReport } {
  const { workspace } = built;
  const newEngine = (): Engine => new Engine(seededRunner(renderChart), runFlux);
  const steps = checks.get(built) ?? checkInSteps(new Repository(treeOf(workspace), workspace), newEngine);
  const until = performance.now() + SLICE_MS;
  checks.delete(built);
  let step = steps.next();
  while (!step.done && performance.now() < until) step = steps.next();
  if (step.done) return { report: step.value };
  checks.set(built, steps);
  return { progress: step.value };
}
