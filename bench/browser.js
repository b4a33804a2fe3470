// The measurements in Chromium, on the page as the command serves it.
import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findChromium } from '../scripts/find-browsers.js';
import { expectSame, limitRow, median, milliseconds, ratioRow } from './figures.js';

const OUTPUT = '[aria-label="Output YAML"]';
const KEYS = 'abcdefghijklmnopqrstu';
/** It is printed first, so it is in view. */
const FIRST_RESOURCE = 'base/app-0-serviceaccount.yaml';
const SCROLLED = ['.monaco-editor', OUTPUT, '[role="tree"]'];

export async function* inBrowser(native) {
  const crds = native.measure('crds 2000');
  const first = await onPage(native.workload('crds 2000').dir, (page) => page.evaluate(() => window.firstBuild));
  expectSame('crds 2000', first.yaml, crds.yaml);
  yield ratioRow('crds 2000, first build in the Worker', first.time, crds.time, 1);

  const keyTime = await onPage(undefined, (page) => timeKeys(page, '\nnameSuffix: -'));
  yield ratioRow('Key press to output, against apps 20', keyTime, native.measure('apps 20').time, 4);

  const largeKeyTime = await onPage(native.workload('apps 1000').dir, async (page) => {
    await quickOpen(page, FIRST_RESOURCE);
    return timeKeys(page, 'note: x-');
  });
  const work = `Key press to output, one resource of apps 1000 (${milliseconds(largeKeyTime)}), against the start page`;
  yield limitRow(work, largeKeyTime / keyTime, 3, 'times');

  for (const name of ['apps 1000', 'crds 12000']) {
    const { dir, files } = native.workload(name);
    const [inOverlay, inResource] = await onPage(dir, async (page) => [
      await longestTask(page, 'overlay/kustomization.yaml', 'commonLabels: {note: '),
      await longestTask(page, largestResourceFile(files), 'note: '),
    ]);
    yield limitRow(`${name}, longest task, overlay`, inOverlay, 100, 'ms');
    yield limitRow(`${name}, longest task, largest file`, inResource, 100, 'ms');
  }
}

function largestResourceFile(files) {
  const paths = Object.keys(files).filter((path) => !path.endsWith('kustomization.yaml'));
  return paths.toSorted((left, right) => files[right].length - files[left].length)[0];
}

export async function onPage(dir, measure) {
  const server = spawn(process.execPath, ['dist/lib/cli.js', ...(dir ? [dir] : []), '--port', '0']);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(watchFirstBuild);
    await page.goto(url);
    await page.locator('.monaco-editor').waitFor();
    return await measure(page);
  } finally {
    await browser.close();
    server.kill();
  }
}

/** From the first request to its answer, so the time includes loading the Worker. */
function watchFirstBuild() {
  window.Worker = class extends Worker {
    postMessage(message) {
      const start = performance.now();
      window.firstBuild ??= new Promise((resolve) => {
        const finish = ({ data }) =>
          resolve({ time: performance.now() - start, yaml: data.answer.output.map(({ text }) => text).join('---\n') });
        this.addEventListener('message', finish, { once: true });
      });
      super.postMessage(message);
    }
  };
}

async function typeAtEnd(page, text) {
  await page.getByRole('textbox', { name: /^Contents of/ }).focus();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text);
  await page.waitForTimeout(3000);
}

/** From a key going down until the output's text holds it. `field` is typed first, and ends in `-`. */
async function timeKeys(page, field) {
  await typeAtEnd(page, field);
  const times = [];
  for (const key of KEYS) {
    await page.evaluate(timeNextKey, { selector: OUTPUT, text: `-${KEYS.slice(0, times.length + 1)}` });
    await page.keyboard.press(key);
    await page.waitForTimeout(150);
    times.push(await page.evaluate(() => window.keyTime));
  }
  return median(times);
}

function timeNextKey({ selector, text }) {
  let start;
  addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  window.keyTime = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(selector)?.textContent.includes(text)) return;
      resolve(performance.now() - start);
      observer.disconnect();
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}

/** While typing a new field, waiting for its build and all that follows, and scrolling. Tasks under 50 ms count as 0. */
async function longestTask(page, file, field) {
  await quickOpen(page, file);
  await typeAtEnd(page, '');
  await page.evaluate(() => {
    window.tasks = [];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  });
  await page.keyboard.type(`\n${field}${KEYS}`, { delay: 150 });
  await page.locator('.view-line', { hasText: `${field}${KEYS}` }).waitFor();
  await page.locator('.building').waitFor({ state: 'detached' });
  await page.locator(OUTPUT).waitFor();
  await page.locator('.save-status[data-state="saved"]').waitFor();
  await page.waitForTimeout(8000);
  for (const selector of SCROLLED) await scroll(page, selector);
  return page.evaluate(() => Math.max(0, ...window.tasks.map(({ duration }) => duration)));
}

async function quickOpen(page, file) {
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Part of its path' }).fill(file);
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: `Contents of ${file}` }).waitFor({ state: 'attached' });
}

/** Both ways, as a panel may be at either end. */
async function scroll(page, selector) {
  await page.locator(selector).first().hover();
  for (const pixels of [-3000, 3000]) {
    for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, pixels);
    await page.waitForTimeout(500);
  }
}
