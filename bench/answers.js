// How long explanations and answers take.
import { onPage } from './browser.js';
import { limitRow, median, milliseconds, timed } from './figures.js';

const { build, explain } = await import(new URL('../dist/lib/index.js', import.meta.url).href);

const RUNS = 11;
const VISITS = 5;

export async function* ofAnswers(native) {
  const workspace = { files: native.workload('warnings 200').files, dir: 'overlay' };
  // New strings each time, so that nothing that was parsed is found again.
  const fresh = (count) => ({
    ...workspace,
    files: Object.fromEntries(Object.entries(workspace.files).map(([path, text]) => [path, `${text}# ${count}\n`])),
  });
  const runs = Array.from({ length: RUNS }, (_, count) => ({
    built: timed(() => build(fresh(2 * count))),
    explained: timed(() => explain(fresh(2 * count + 1), { fixes: false })),
  }));
  if (runs[0].explained.result.length === 0) throw new Error('warnings 200 has no warnings.');
  const [buildTime, explainTime] = ['built', 'explained'].map((kind) => median(runs.map((run) => run[kind].time)));
  const row = limitRow('warnings 200, explain without fixes', explainTime / buildTime, 3, 'builds');
  yield { ...row, measured: `${milliseconds(explainTime)}, build ${milliseconds(buildTime)}: ${row.measured}` };

  const visits = [];
  while (visits.length < VISITS) visits.push(await onPage(native.workload('apps 200').dir, timeQuestion));
  yield limitRow('apps 200, first answer in the page', median(visits.map(({ answer }) => answer)), 1000, 'ms');
  yield { work: 'apps 200, its fixes', measured: milliseconds(median(visits.map(({ fixes }) => fixes))) };
}

/** Asks why an image does not have the tag that the base gives it, which the overlay overwrites. */
async function timeQuestion(page) {
  await page.getByRole('searchbox', { name: 'Filter resources' }).fill('Deployment');
  await page.locator('.output-line.selected', { hasText: 'kind: Deployment' }).click();
  const image = page.locator('.output-line[aria-current]', { hasText: 'image:' });
  while ((await image.count()) === 0) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.getByRole('menuitem', { name: 'I expected another value' }).click();
  const value = page.getByRole('textbox', { name: 'The value that you expected' });
  await value.fill((await value.inputValue()).replace(/:[^:]*$/, ':1.0.0'));
  await page.evaluate(timeNextAnswer);
  await page.keyboard.press('Enter');
  return page.evaluate(() => window.answerTimes);
}

function timeNextAnswer() {
  let start, answer;
  addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  window.answerTimes = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('No answer with a fix came within a minute.')), 60_000);
    new MutationObserver(() => {
      if (document.querySelector('.question .explanation')) answer ??= performance.now() - start;
      if (document.querySelector('.question .fixes')) resolve({ answer, fixes: performance.now() - start });
    }).observe(document.body, { childList: true, subtree: true });
  });
}
