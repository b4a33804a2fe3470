// The check for what a cluster would refuse, beside the build that it checks.
import { build, clusterReport } from '../dist/lib/index.js';
import { median, milliseconds, timed } from './figures.js';

const RUNS = 7;

export function* ofClusterCheck(native) {
  const { files } = native.workload('apps 1000');
  yield { ...measure('apps 1000, cluster check', files), target: 'no longer than the build' };
  const refused = { ...files, 'refused/kustomization.yaml': 'resources: [../overlay]\nnamespace: Not_valid\n' };
  yield measure('apps 1000, every resource refused', refused, 'refused');
}

/** The library builds before it checks, so the check takes the difference. */
function measure(work, files, dir = 'overlay') {
  const runs = Array.from({ length: RUNS }, () =>
    [build, clusterReport].map((run) => timed(() => run({ files, dir })).time),
  );
  const building = median(runs.map(([alone]) => alone));
  const checking = median(runs.map(([, both]) => both)) - building;
  return { work, measured: `${milliseconds(checking)}, build ${milliseconds(building)}`, isMet: checking <= building };
}
