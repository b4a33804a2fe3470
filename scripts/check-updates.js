// Holds Update all to its scores, on the corpus builds that pass with a warning of a deprecated field.
// Usage: npm run build:lib && node scripts/check-updates.js CORPUS_FOLDER
import path from 'node:path';
import { casesIn } from './corpus.js';

const LEAST = { deprecated: 138, vars: 28 };
const SETS = ['real', 'upstream', 'reports'];

const { createBuilder, updateDeprecated } = await import(new URL('../dist/lib/index.js', import.meta.url).href);
const builder = createBuilder();
const WARNINGS = { deprecated: "' is deprecated", vars: "'vars' is deprecated" };
const scores = { deprecated: { all: 0, updated: 0 }, vars: { all: 0, updated: 0 } };
let changedOutputs = 0;

for (const { name, files, builds } of SETS.flatMap((set) => [...casesIn(path.join(process.argv[2], set))])) {
  const updates = new Map();
  for (const { dir, loadRestrictor } of builds) {
    const workspace = { files, dir, loadRestrictor };
    const before = builder.build(workspace);
    if (!before.ok || !warns(before, WARNINGS.deprecated)) continue;
    if (!updates.has(loadRestrictor)) updates.set(loadRestrictor, checkedUpdate(name, workspace));
    const after = builder.build({ ...updates.get(loadRestrictor), dir });
    for (const [measure, warning] of Object.entries(WARNINGS)) {
      if (!warns(before, warning)) continue;
      scores[measure].all++;
      if (after.yaml === before.yaml && !warns(after, warning)) scores[measure].updated++;
      else console.log(`${name} (${dir}) keeps a warning (${measure}).`);
    }
  }
}
const { deprecated, vars } = scores;
console.log(
  `Updates: ${deprecated.updated} of ${deprecated.all} builds lose their warnings, and ${vars.updated} of ${vars.all} their vars.`,
);
process.exitCode = changedOutputs > 0 || deprecated.updated < LEAST.deprecated || vars.updated < LEAST.vars ? 1 : 0;

function warns({ warnings }, text) {
  return warnings.some((line) => line.includes(text));
}

/** Builds every folder before and after, so that the score does not rest on the update's own proof. */
function checkedUpdate(name, workspace) {
  const updated = updateDeprecated(workspace).workspace;
  for (const file of Object.keys(workspace.files).filter((each) => /(^|\/)kustomization(\.ya?ml)?$/i.test(each))) {
    const dir = path.posix.dirname(file);
    const before = builder.build({ ...workspace, dir });
    if (!before.ok || before.yaml === builder.build({ ...updated, dir }).yaml) continue;
    changedOutputs++;
    console.log(`${name} (${dir}): the output changed.`);
  }
  return updated;
}
