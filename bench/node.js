// The measurements that need no browser.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { casesIn } from '../scripts/corpus.js';
import { expectSame, limitRow, median, ratioRow, timed } from './figures.js';

const { build, createBuilder, originsAt } = await import(new URL('../dist/lib/index.js', import.meta.url).href);

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const PROCESSES = 6;
const EDITS = 21;

const withLibrary = (dir) => ['bench/with-library.js', path.dirname(dir)];
const withCommand = (dir) => ['dist/lib/cli.js', 'build', dir];

export function* inNewProcesses(native) {
  const wanted = { 'apps 1000': 12, 'list 2000': 20, 'patches 300': 20, 'selectors 1000': 10, 'deep 100': undefined };
  for (const [name, ratio] of Object.entries(wanted)) {
    const { dir } = native.workload(name);
    // A shared machine's speed drifts within minutes, so native runs in the middle of ours.
    const ours = runProcess(withLibrary(dir), () => native.measure(name));
    const theirs = native.measure(name);
    expectSame(name, ours.yaml, theirs.yaml);
    yield ratioRow(`${name}, a new process`, ours.time, theirs.time, ratio);
    // Native would take up to hours at ten times the size.
    const large = runProcess(withLibrary(native.workload(`${name}0`).dir));
    yield limitRow(`${name}0, against ${name}`, large.time / ours.time, 12, 'times');
    if (name !== 'apps 1000') continue;
    yield ratioRow(`${name}, the command`, runProcess(withCommand(dir)).time, theirs.time, ratio);
    yield limitRow(`${name}, peak memory`, ours.megabytes, 250, 'MB');
    yield limitRow(`${name}0, peak memory`, large.megabytes, 1000, 'MB');
  }
}

export function runProcess(args, halfway) {
  const runs = Array.from({ length: PROCESSES }, (_, index) => {
    if (index === PROCESSES / 2) halfway?.();
    const options = { encoding: 'utf8', maxBuffer: Infinity };
    return timed(() => spawnSync(process.execPath, ['--import', PRINT_PEAK, ...args], options));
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

const OVERLAY = 'overlay/kustomization.yaml';

/** Each gives the file and its new text, for the edit with this number. */
const EDITS_OF = {
  'a resource in the base': (files, count) => {
    const file = `base/app-${count % 20}-deployment.yaml`;
    return { [file]: files[file].replace('replicas: 1', `replicas: ${count + 2}`) };
  },
  'a new comment': (files, count) => ({
    [OVERLAY]: files[OVERLAY].replace('namespace:', `# Note ${count}\nnamespace:`),
  }),
  'a new namespace': (files, count) => ({
    [OVERLAY]: files[OVERLAY].replace(/namespace: .*/, `namespace: team-${count}`),
  }),
  'a suffix in the overlay': (files, count) => ({ [OVERLAY]: `${files[OVERLAY]}nameSuffix: -v${count}\n` }),
  'a suffix in the base': (files, count) => ({
    'base/kustomization.yaml': `${files['base/kustomization.yaml']}nameSuffix: -v${count}\n`,
  }),
};

const edited = (files, edit, count) => ({ files: { ...files, ...EDITS_OF[edit](files, count) }, dir: 'overlay' });

export function* ofRebuilds(native) {
  for (const [name, edit, wanted] of [
    ['apps 1000', 'a resource in the base', 400],
    ['apps 1000', 'a new comment', 1000],
    ['apps 1000', 'a new namespace', 100],
    ['apps 1000', 'a suffix in the base'],
    ['deep 100', 'a suffix in the overlay', 10],
    ['crds 2000', 'a suffix in the overlay', 10],
  ]) {
    const [{ files }, theirs] = [native.workload(name), native.measure(name)];
    const builder = createBuilder();
    expectSame(name, builder.build({ files, dir: 'overlay' }).yaml, theirs.yaml);
    const workspaces = Array.from({ length: EDITS }, (_, count) => edited(files, edit, count));
    // The time includes the origins of one line, which shows that they need no more building.
    const times = workspaces.map((workspace) => timed(() => originsAt(builder.build(workspace), 1)).time);
    expectSame(name, builder.build(workspaces[0]).yaml, build(workspaces[0]).yaml);
    yield ratioRow(`${name}, ${edit}`, median(times), theirs.time, wanted);
  }
}

export function* ofMemory(native) {
  const { files } = native.workload('apps 200');
  const [builder, edits] = [createBuilder(), Object.keys(EDITS_OF)];
  const heapAfter = (first, last) => {
    for (let count = first; count < last; count++)
      builder.build(edited(files, edits[(count >> 2) % edits.length], count));
    globalThis.gc();
    return process.memoryUsage().heapUsed / 1e6;
  };
  // The heap first grows by about 3 MB, and then levels off.
  const early = heapAfter(0, 300);
  yield limitRow('apps 200, heap growth over 1,000 edits', heapAfter(300, 1300) - early, 2, 'MB');
}
