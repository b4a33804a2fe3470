// Runs a real binary on the inputs of the corpus, and holds the built library to it on the same release. This is how
// an inferred release is tested.
// Usage: npm run build:lib && node scripts/check-binary.js SHARED_FOLDER BINARY [SET...]
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { findRelease, runBuild } from './real-kustomize.js';

const [shared, binary, ...sets] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(path.resolve(shared, 'lib', name)).href);
const [{ caseName, decodeFiles, findCases, readCase, writeTree }, { judge }, { build }] = await Promise.all([
  load('cases.mjs'),
  load('check.mjs'),
  import(new URL('../dist/lib/index.js', import.meta.url).href),
]);
const real = findRelease(binary);
const tally = new Map();

for (const file of findCases(sets)) {
  const { files, builds } = readCase(file);
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'check-binary-')));
  writeTree(root, files);
  for (const { dir, loadRestrictor, results } of builds) {
    const expected = {
      ...runBuild(real, root, { dir, loadRestrictor }),
      unstable: results.some((each) => each.unstable),
    };
    const ours = build({ files: decodeFiles(files), dir, loadRestrictor, release: real.version });
    for (const [measure, fault] of Object.entries(judge(expected, ours))) {
      const [held, all] = tally.get(measure) ?? [0, 0];
      tally.set(measure, [held + Number(!fault), all + 1]);
      if (fault) console.log(`${caseName(file)} (${dir}), ${measure}: ${fault}`);
    }
  }
  rmSync(root, { recursive: true });
}
for (const [measure, [held, all]] of tally) console.log(`${real.version} ${measure}: ${held} of ${all}`);
process.exitCode = [...tally.values()].every(([held, all]) => held === all) ? 0 : 1;
