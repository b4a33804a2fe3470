// Holds the built library to the scores that it has reached on the questions in SHARED_FOLDER/questions.
// Usage: npm run build:lib && node scripts/check-questions.js SHARED_FOLDER
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const LEAST = { located: 46, fixed: 43 };

const shared = path.resolve(process.argv[2]);
const load = (name) => import(pathToFileURL(path.join(shared, name)).href);
const [{ findCases }, { scoreQuestions }] = await Promise.all([load('lib/cases.mjs'), load('questions/score.mjs')]);
const library = await import(new URL('../dist/lib/index.js', import.meta.url).href);
const cases = findCases([path.join(shared, 'questions/cases')]);
const { solvable, located, fixed, noise, rows } = await scoreQuestions(library, cases);

for (const { name, faults } of rows)
  for (const [measure, fault] of Object.entries(faults)) if (fault) console.log(`${name} (${measure}): ${fault}`);
console.log(`Questions: ${located} of ${cases.length} located, ${fixed} of ${solvable} fixed, ${noise} noisy.`);
process.exitCode = located < LEAST.located || fixed < LEAST.fixed || noise > 0 ? 1 : 0;
