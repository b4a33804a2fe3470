// The measurements that need no browser.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { casesIn } from '../scripts/corpus.js';
import { expectSame, limitRow, median, ratioRow, timed } from './figures.js';

const { build, createBuilder } = await import(new URL('../dist/lib/index.js', import.meta.url).href);

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const PROCESSES = 10;
const EDITS = 21;

export function* inNewProcesses(native) {
  const runs = {};
  for (const [name, wanted] of Object.entries({ 'apps 1000': 10, 'apps 2000': 40 })) {
    // A shared machine's speed drifts within minutes, so native runs in the middle of ours.
    const ours = (runs[name] = runCommand(native.workload(name).dir, () => native.measure(name)));
    const theirs = native.measure(name);
    expectSame(name, ours.yaml, theirs.yaml);
    yield ratioRow(`${name}, a new process`, ours.time, theirs.time, wanted);
  }
  yield limitRow('apps 1000, peak memory', runs['apps 1000'].megabytes, 250, 'MB');
  // Native would take about half an hour.
  const large = runCommand(native.workload('apps 10000').dir);
  yield limitRow('apps 10000, against apps 1000', large.time / runs['apps 1000'].time, 12, 'times');
  yield limitRow('apps 10000, peak memory', large.megabytes, 1000, 'MB');
}

function runCommand(dir, halfway) {
  const args = ['--import', PRINT_PEAK, 'dist/lib/cli.js', 'build', dir];
  const runs = Array.from({ length: PROCESSES }, (_, index) => {
    if (index === PROCESSES / 2) halfway?.();
    return timed(() => spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity }));
  });
  const { status, stdout, stderr } = runs[0].result;
  if (status !== 0) throw new Error(stderr);
  return { yaml: stdout, time: median(runs.map(({ time }) => time)), megabytes: (Number(stderr) * 1024) / 1e6 };
}

export function* ofCorpus(native, corpus) {
  if (!existsSync(corpus)) {
    yield { work: 'Real builds', measured: `skipped: there is no ${corpus}` };
    return;
  }
  let [count, ours, theirs] = [0, 0, 0];
  for (const { name, files, folders, builds } of casesIn(corpus)) {
    const root = native.write({ files, folders });
    for (const { dir, loadRestrictor } of builds) {
      const own = timed(() => build({ files, folders, dir, loadRestrictor }));
      const real = native.build(path.join(root, dir), loadRestrictor);
      expectSame(`${name} ${dir}`, own.result.yaml, real.yaml);
      [count, ours, theirs] = [count + 1, ours + own.time, theirs + real.time];
    }
  }
  yield ratioRow(`${count} real builds, no cache`, ours, theirs, 3);
}

export function* ofRebuilds(native) {
  for (const [name, wanted] of Object.entries({ 'apps 200': 10, 'deep 100': 10, 'crds 2000': 10, 'apps 1000': 50 })) {
    const [{ files }, theirs] = [native.workload(name), native.measure(name)];
    for (const layer of ['overlay', 'base']) {
      const builder = createBuilder();
      expectSame(name, builder.build({ files, dir: 'overlay' }).yaml, theirs.yaml);
      const workspaces = Array.from({ length: EDITS }, (_, count) => edited(files, layer, count));
      const times = workspaces.map((workspace) => timed(() => builder.build(workspace)).time);
      expectSame(name, builder.build(workspaces[0]).yaml, build(workspaces[0]).yaml);
      yield ratioRow(`${name}, an edit in the ${layer}`, median(times), theirs.time, layer === 'overlay' && wanted);
    }
  }
}

export function* ofMemory(native) {
  const { files } = native.workload('apps 200');
  const builder = createBuilder();
  const heapAfter = (first, last) => {
    for (let count = first; count < last; count++) builder.build(edited(files, count % 4 ? 'overlay' : 'base', count));
    globalThis.gc();
    return process.memoryUsage().heapUsed / 1e6;
  };
  const early = heapAfter(0, 100);
  yield limitRow('apps 200, heap growth over 1,000 edits', heapAfter(100, 1100) - early, 2, 'MB');
}

/** One more line, which changes every resource. */
function edited(files, layer, count) {
  const file = `${layer}/kustomization.yaml`;
  return { files: { ...files, [file]: `${files[file]}nameSuffix: -v${count}\n` }, dir: 'overlay' };
}
