// Public Helm charts, beside kustomize with Helm.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { casesIn } from '../scripts/corpus.js';
import { expectSame, median, ratioRow, timed } from './figures.js';

const { build, createBuilder } = await import(new URL('../dist/lib/index.js', import.meta.url).href);

const HELM = '4.2.0';
const EDITS = 21;

export function* ofCharts(native, { charts, helm }) {
  if (!existsSync(charts) || !helm) {
    yield { work: 'Charts', measured: `skipped: it needs ${charts} and Helm ${HELM}` };
    return;
  }
  const runs = [];
  for (const { name, files, builds } of casesIn(charts)) {
    const root = native.write({ files });
    for (const { dir, loadRestrictor, results } of builds.filter((each) => each.helm === HELM)) {
      const workspace = { files, dir, loadRestrictor, helm: HELM };
      const own = timed(() => build(workspace));
      const real = native.build(path.join(root, dir), loadRestrictor, helm);
      if (!results[0].varies) expectSame(`${name} ${dir}`, own.result.yaml, real.yaml);
      runs.push({ name, workspace, ours: own.time, theirs: real.time, size: own.result.yaml?.length ?? 0 });
    }
  }
  const total = (side) => runs.reduce((sum, run) => sum + run[side], 0);
  yield ratioRow(`${runs.length} builds of charts, no cache`, total('ours'), total('theirs'), 1);
  const bytesOf = ({ workspace }) => Object.values(workspace.files).reduce((sum, { length }) => sum + length, 0);
  const [largest] = runs.toSorted((left, right) => bytesOf(right) - bytesOf(left) || right.size - left.size);
  yield ofPatchEdits(native, largest, helm);
}

function ofPatchEdits(native, { name, workspace }, helm) {
  const withPatch = (count) => ({
    ...workspace,
    dir: 'patched',
    files: {
      ...workspace.files,
      'patched/kustomization.yaml': `resources: [../${workspace.dir}]\npatches:\n- {path: patch.yaml, target: {kind: Deployment}}\n`,
      'patched/patch.yaml': `kind: Deployment\nmetadata: {name: any}\nspec: {minReadySeconds: ${count}}\n`,
    },
  });
  const dir = path.join(native.write(withPatch(0)), 'patched');
  const theirs = median([1, 2, 3].map(() => native.build(dir, workspace.loadRestrictor, helm).time));
  const builder = createBuilder();
  builder.build(withPatch(0));
  const times = Array.from({ length: EDITS }, (_, index) => {
    const edited = withPatch(index + 1);
    const { result, time } = timed(() => builder.build(edited));
    if (!result.yaml?.includes(`minReadySeconds: ${index + 1}\n`)) throw new Error(`${name}: the patch has no effect.`);
    return time;
  });
  return ratioRow(`${name.split('.')[0]}, an edit of a patch`, median(times), theirs, 10);
}
