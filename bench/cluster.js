// The check for what a cluster would refuse, beside the build that it checks.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { median, milliseconds, timed } from './figures.js';

const RUNS = 9;

export async function* ofClusterCheck(native) {
  const { Engine, checkBuild } = await bundle(native.write({ files: {} }));
  const run = (files, dir) => {
    const { result, time } = timed(() => new Engine().build({ files, dir }));
    if (!result.ok) throw new Error(result.error.message);
    return { building: time, checking: timed(() => checkBuild(result)).time };
  };
  const repeated = (files, dir) => Array.from({ length: RUNS }, () => run(files, dir));

  const { files } = native.workload('apps 1000');
  const target = 'no longer than the build';
  yield { ...row('apps 1000, first cluster check', [run(files, 'overlay')]), target };
  yield { ...row('apps 1000, later cluster checks', repeated(files, 'overlay')), target };
  const refused = { ...files, 'refused/kustomization.yaml': 'resources: [../overlay]\nnamespace: Not_valid\n' };
  yield row('apps 1000, every resource refused', repeated(refused, 'refused'));
}

function row(work, runs) {
  const [building, checking] = ['building', 'checking'].map((key) => median(runs.map((run) => run[key])));
  return { work, measured: `${milliseconds(checking)}, build ${milliseconds(building)}`, isMet: checking <= building };
}

/** The library builds and checks in one call. To time each alone, this takes them from their layers. */
async function bundle(outDir) {
  const entry = { engine: 'src/engine/index.ts', cluster: 'src/cluster/index.ts' };
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' };
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { outDir, lib: { entry, formats: ['es'] }, rolldownOptions: { output } },
  });
  const load = (name) => import(pathToFileURL(path.join(outDir, `${name}.mjs`)));
  return { ...(await load('engine')), ...(await load('cluster')) };
}
