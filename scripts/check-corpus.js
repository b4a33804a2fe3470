// Holds the built library to the corpus, in one pass: its results on every release, its origins and its explanations.
// Usage: npm run build:lib && node scripts/check-corpus.js SHARED_FOLDER
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { checkExplanation } from './corpus-explanations.js';
import { checkOrigins } from './corpus-origins.js';

/** In these sets the error text must match on every release. In the others, only on the newest. */
const SETS_WITH_ALL_MESSAGES = /^(?:threads|reports|fields)\//;
const MOST_THREADS = 4;
const MOST_SHOWN = 20;

if (isMainThread) await report(path.resolve(process.argv[2]));
else parentPort.postMessage(await checkPart(workerData));

async function report(shared) {
  const count = Math.min(MOST_THREADS, availableParallelism());
  const start = (_, part) =>
    once(new Worker(new URL(import.meta.url), { workerData: { shared, part, count } }), 'message');
  const parts = (await Promise.all(Array.from({ length: count }, start))).flat();
  const total = (name) => parts.reduce((sum, part) => sum + part[name], 0);
  const problems = parts.flatMap((part) => part.problems);
  for (const problem of problems.slice(0, MOST_SHOWN)) console.log(problem);
  console.log(`Corpus: ${total('builds')} builds on all releases, and the origins of ${total('lines')} output lines.`);
  console.log(`${total('failing')} of the builds fail and were explained; ${total('fixable')} of those have a fix.`);
  console.log(`Problems: ${problems.length}.`);
  process.exitCode = problems.length > 0 || total('lines') === 0 || total('failing') === 0 ? 1 : 0;
}

async function checkPart({ shared, part, count }) {
  const load = (name) => import(pathToFileURL(path.join(shared, 'lib', name)).href);
  const [{ findCases, RELEASES }, { check }] = await Promise.all([load('cases.mjs'), load('check.mjs')]);
  const library = await import(new URL('../dist/lib/index.js', import.meta.url).href);
  const tally = { builds: 0, lines: 0, failing: 0, fixable: 0, problems: [] };
  let latest;
  const build = (workspace) => (latest = { workspace, result: library.build(workspace) }).result;

  const cases = [
    ...findCases([]),
    ...findCases(['helm/cases', 'flux/cases'].map((set) => path.join(shared, set))),
  ].filter((_, index) => index % count === part);
  for await (const { name, dir, release, faults } of check(build, cases, RELEASES)) {
    const isNewest = release === RELEASES[0];
    const { workspace, result } = latest;
    // Of Flux, only the output and the refusal must match.
    const { message, ...others } = workspace.flux ? { output: faults.output, refusal: faults.refusal } : faults;
    const problems = [...Object.values(others), (isNewest || SETS_WITH_ALL_MESSAGES.test(name)) && message];
    tally.builds++;
    if (!result.ok) {
      const { hasFix, problem } = checkExplanation(library, workspace);
      tally.failing++;
      if (hasFix) tally.fixable++;
      problems.push(problem);
    } else if (isNewest) {
      const origins = checkOrigins(library, workspace, result);
      tally.lines += origins.lines;
      problems.push(...origins.problems);
    }
    tally.problems.push(...problems.filter(Boolean).map((problem) => `${name} (${dir}, ${release}): ${problem}`));
  }
  return tally;
}
