import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { expect, SMALL, test, type Playground } from './playground.ts';

const status = (page: Page) => page.getByRole('status', { name: 'Goal status' });

/** Types lines at the end of the open file, whatever indent the editor offers. */
async function typeLines(playground: Playground, ...lines: string[]) {
  const { keyboard } = playground.page;
  await playground.append('');
  for (const line of lines) {
    await keyboard.type(line);
    for (const key of ['Escape', 'Enter', 'Shift+Home']) await keyboard.press(key);
  }
}

test('lessons load on demand, lesson 8 is finished by typing, and lesson 9 hides its fixes', async ({
  page,
  playground,
}) => {
  const scripts: string[] = [];
  page.on('requestfinished', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js')) scripts.push(readFileSync(`dist/app${pathname}`, 'utf8'));
  });
  const hasLessons = () => scripts.some((text) => /One base, twice|comes too late: the copies/.test(text));
  await playground.open();
  expect(hasLessons()).toBe(false);
  await playground.choose('Lessons', /Override config/);
  await expect.poll(hasLessons).toBe(true);
  await expect(page).toHaveURL(/#lesson=override-config$/);
  await expect(playground.failure).toContainText('settings');

  await typeLines(playground, '    behavior: replace');
  await expect(status(page)).toContainText('THEME is gone');
  for (const key of ['ArrowUp', 'End', 'ControlOrMeta+Backspace']) await page.keyboard.press(key);
  await page.keyboard.type('merge');
  await expect(status(page)).toContainText('Done.');
  await expect(playground.output).toContainText('THEME: dark');

  await playground.reload();
  await expect(page).toHaveURL(/#lesson=override-config$/);
  await expect(playground.editorText).toContainText('behavior: merge');
  await playground.button('Next').click();
  await expect(page.getByRole('heading', { name: 'One base, twice' })).toBeVisible();
  await expect(playground.button(/^Stuck/)).toBeVisible();
  await expect(playground.failure).not.toContainText('namePrefix');
  await playground.button(/^Stuck/).click();
  await expect(playground.button(/^Apply.*namePrefix/)).toBeVisible();
  await playground.button('Lesson 9 of 18').click();
  await expect(page.getByRole('menuitem', { name: /done$/ })).toHaveText(['8Override config']);
  await playground.expectAccessible();
});

test('a lesson shows its locks, a hint and its solution, and follows another tab', async ({
  page,
  playground,
  context,
}) => {
  await playground.open('#lesson=labels');
  await typeLines(playground, 'commonLabels:', '  env: prod');
  await expect(status(page)).toContainText('reached the selectors');
  await playground.row('base/service.yaml').click();
  await playground.append('zz');
  await expect(playground.editorText).not.toContainText('zz');
  await playground.row('base').click();
  await page.keyboard.press('Delete');
  await expect(playground.notice).toContainText('is read-only');

  await playground.button('Solution').click();
  await expect(page.getByRole('group', { name: 'Solution' }).locator('ins')).toContainText([
    'labels:',
    'includeTemplates: true',
  ]);
  await playground.expectAccessible();
  await playground.button('Apply the solution').click();
  await expect(status(page)).toContainText('Done.');
  const goal = page.getByRole('list', { name: 'Goal' });
  await expect(goal.getByRole('img', { name: 'Met:', exact: true })).toHaveCount(
    await goal.getByRole('listitem').count(),
  );
  await playground.expectAccessible();

  const other = await context.newPage();
  await other.goto('./#lesson=labels');
  await other.getByRole('button', { name: 'Reset', exact: true }).click();
  await expect(status(page)).toBeEmpty();
  await other.getByRole('button', { name: 'Undo the reset' }).click();
  await other.close();
  await expect(playground.editorText).toContainText('labels:');
  await expect(status(page)).toContainText('Done.');
});

test('on a phone, a hint scrolls into sight', async ({ page, playground }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await playground.open('#lesson=labels');
  await typeLines(playground, 'commonLabels:', '  env: prod');
  await expect(page.getByText('reached the selectors')).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a teacher writes an exercise, and a learner solves it from the link', async ({ page, playground }) => {
  await playground.open(SMALL);
  await playground.append('namespace: shop');
  await expect(playground.output).toContainText('namespace: shop');
  await playground.button('Share').click();
  await playground.button('Add a note').click();
  await expect(page.getByRole('textbox', { name: 'Note, in Markdown' })).toBeFocused();
  await page.keyboard.type('# Move it\nUse the namespace `shop`.');
  await playground.button('Make the present output the goal').click();
  await expect(page.getByText('Now remove your solution')).toBeVisible();
  await playground.expectAccessible();
  await playground.append('');
  for (const key of ['Shift+Home', 'Backspace']) await page.keyboard.press(key);
  await playground.saved();
  await playground.reload();
  const link = await playground.link();

  await page.goto('about:blank');
  await playground.open(new URL(link).hash);
  await expect(page.getByRole('heading', { name: 'Move it' })).toBeVisible();
  await expect(status(page)).toHaveText('Not yet: 1 resource differs.');
  await playground.expectAccessible();
  await playground.append('namespac: shop');
  await expect(playground.button(/^Stuck/)).toBeVisible();
  await expect(playground.button(/^Apply/)).toHaveCount(0);
  for (const key of ['Escape', 'Shift+Home', 'Backspace']) await page.keyboard.press(key);
  await playground.append('namespace: shop');
  await expect(status(page)).toHaveText('The goal is met.');
});

test('a note shows HTML as text, loads no image, and links only to the web', async ({ page, playground }) => {
  const note = [
    '<script>document.title = "ran"</script>',
    'A <b>tag</b> <img src="pixel.png"> &amp; ![a cat](http://127.0.0.1/cat.png)',
    '[script](javascript:void(0)) [docs](https://example.com/docs)',
    '| a |\n| - |\n| *b* |',
    '- [x] one\n- two',
  ].join('\n\n');
  await playground.open({ ...SMALL, note });
  const text = page.getByRole('region', { name: 'Text of the note' });
  await expect(text).toContainText('<script>document.title = "ran"</script>');
  await expect(text).toContainText('A <b>tag</b> <img src="pixel.png"> & Image: a cat');
  await expect(text.locator('script, img, b')).toHaveCount(0);
  await expect(text.getByRole('link')).toHaveText(['Image: a cat', 'docs']);
  await expect(text.getByRole('cell').locator('em')).toHaveText('b');
  await expect(text.getByRole('listitem')).toHaveText(['[x] one', 'two']);

  for (const [hard, reason] of [
    ['>'.repeat(5000), 'nested too deeply'],
    ['*a '.repeat(5000), 'over 10,000 characters'],
  ]) {
    await playground.open({ ...SMALL, note: hard });
    await expect(text).toContainText(reason);
  }
});
