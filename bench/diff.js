// `diff` after an edit of one overlay, beside native builds of both sides of every overlay.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expectSame, median, ratioRow, timed } from './figures.js';
import { WORKLOADS } from './workloads.js';

const SIZE = 200;
const EDITED = 'envs/env-7/memory.yaml';
const RUNS = 10;
const COMMAND = path.resolve('dist/lib/cli.js');

export function* ofDiff(native) {
  const files = WORKLOADS.repo(SIZE);
  const [before, after] = [native.write({ files }), native.write({ files })];
  const run = (program, ...args) => execFileSync(program, args, { cwd: after, encoding: 'utf8' });
  run('git', 'init', '--quiet');
  run('git', 'add', '--all');
  run('git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message', 'Start');
  writeFileSync(path.join(after, EDITED), files[EDITED].replace(/\d+Mi/, '1Gi'));

  const [ours, changed] = [[], []];
  let theirs = 0;
  for (let index = 0; index < SIZE; index++) {
    const dir = `envs/env-${index}`;
    const [old, now] = [before, after].map((root) => native.build(path.join(root, dir)));
    theirs += old.time + now.time;
    if (old.yaml !== now.yaml) changed.push(`${dir} changed`);
    // A shared machine's speed drifts, so our runs are spread among native's.
    if (index % (SIZE / RUNS) === 0) ours.push(timed(() => run(process.execPath, COMMAND, 'diff', '--format', 'json')));
  }
  const work = `repo ${SIZE}, diff of one overlay`;
  const { builds } = JSON.parse(ours[0].result);
  expectSame(work, builds.map(({ name, status }) => `${name} ${status}`).join(), changed.join());
  yield ratioRow(work, median(ours.map(({ time }) => time)), theirs, 50);
}
