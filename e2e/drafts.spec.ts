import { Playground, SMALL, expect, test } from './playground.ts';

test('a draft survives a full disk, a reload, Back and its tab, and a new visit offers it', async ({
  playground,
  page,
  context,
}) => {
  await playground.open(SMALL);
  await playground.append('# a');
  await playground.saved();
  const put = await page.evaluateHandle(() => Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await playground.append('b');
  await expect(playground.notice).toContainText('storage is full');
  await put.evaluate((original) => void Object.defineProperty(IDBObjectStore.prototype, 'put', original));
  await playground.button('Retry').click();
  await playground.saved();
  await page.reload();
  await expect(playground.editorText).toContainText('# ab');

  await playground.choose('Examples', 'When a component runs');
  await expect(playground.row('canary')).toBeVisible();
  await page.goBack();
  await expect(playground.editorText).toContainText('# ab');

  await page.close({ runBeforeUnload: false });
  const next = new Playground(await context.newPage());
  await next.open();
  await next.button('Continue').click();
  await expect(next.editorText).toContainText('# ab');
});

test('a draft is renamed, deleted and brought back', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.append('# mine');
  await playground.button('Drafts').click();
  await playground.button(/^Rename/).click();
  await playground.expectAccessible();
  await playground.answer('My report');
  await playground.button('Delete My report').click();
  await expect(page.getByText('No drafts yet.')).toBeVisible();
  await playground.button('Undo').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText('My report');
  await playground.reload();
  await expect(playground.editorText).toContainText('# mine');
});

test('where storage is blocked the page works, says so, and keeps edits in the tab', async ({ playground, page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  });
  await playground.open(SMALL);
  await playground.append('nameSuffix: -a');
  await expect(page.getByRole('banner')).toContainText('Not saved');
  await playground.expectAccessible();
  await playground.choose('Examples', 'When a component runs');
  await playground.button('Drafts').click();
  await page.getByRole('button', { name: /^Shared link/ }).click();
  await expect(playground.output).toContainText('dev-settings-a');

  await playground.choose('Lessons', /^1(?!\d)/);
  await expect(page.getByRole('button', { name: 'Lesson 1 of 18' })).toBeVisible();
  await playground.append('');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.type('  - service.yaml');
  await expect(page.getByText('will not save your progress')).toBeVisible();
  await playground.button('Next').click();
  await playground.button('Previous lesson').click();
  await expect(playground.output).toContainText('kind: Service');
});

test('an edit of megabytes waits for a pause in typing, and nothing that comes sooner loses it', async ({
  playground,
  page,
}) => {
  const long = `${'x'.repeat(99)}\n`.repeat(21_000);
  await playground.open({ ...SMALL, files: { ...SMALL.files, 'a.txt': long }, openFile: 'a.txt' });
  await playground.append('1');
  await playground.saved();

  // From here on the pause never comes.
  await page.evaluate(() => {
    const wait = setTimeout;
    Object.assign(window, {
      setTimeout: (run: () => void, delay: number) => wait(run, delay === 300 ? 600_000 : delay),
    });
  });
  await page.keyboard.type('2');
  await expect(page.locator('.save-status')).toHaveAttribute('data-state', 'saving');
  await playground.row('base/map.yaml').click();
  await playground.saved();

  await playground.row('a.txt').click();
  await playground.append('3');
  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await playground.saved();

  const draft = page.url();
  await page.keyboard.type('4');
  await page.evaluate(() => (location.hash = ''));
  await expect(playground.row('a.txt')).toBeHidden();
  await page.goto(draft);
  await expect(playground.row('a.txt')).toBeVisible();
  const { 'a.txt': edited, ...others } = (await playground.workspace()).files;
  expect(others).toEqual(SMALL.files);
  expect((edited as string).replace(long, '')).toBe('1234');
});
