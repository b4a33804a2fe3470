// `check` on a whole repository, beside a loop of native builds.
import path from 'node:path';
import { expectSame, limitRow, ratioRow } from './figures.js';
import { runProcess } from './node.js';
import { WORKLOADS } from './workloads.js';

const SIZE = 200;

export function* ofCheck(native) {
  const [small, large] = [SIZE, SIZE * 10].map((size) => native.write({ files: WORKLOADS.repo(size) }));
  const check = (root, halfway) => runProcess(['dist/lib/cli.js', 'check', root, '--format', 'json'], halfway);
  let theirs = [];
  const ours = check(small, () => {
    theirs = Array.from({ length: SIZE }, (_, index) => native.build(path.join(small, `envs/env-${index}`)));
  });
  const work = `repo ${SIZE}, check`;
  const passed = JSON.parse(ours.yaml).builds.filter(({ status }) => status === 'passed');
  expectSame(work, passed.length, theirs.filter(({ yaml }) => yaml).length);
  const loop = theirs.reduce((sum, { time }) => sum + time, 0);
  yield ratioRow(work, ours.time, loop, 8);
  yield limitRow(`${work}, peak memory`, ours.megabytes, 500, 'MB');
  yield limitRow(`repo ${SIZE * 10}, check, against ${SIZE}`, check(large).time / ours.time, 12, 'times');
}
