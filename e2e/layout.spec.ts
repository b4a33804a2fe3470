import { createServer } from 'node:http';
import { toLink } from '../src/exchange/link.ts';
import { configMap, expect, Playground, SMALL, test } from './playground.ts';

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test('the columns are tabs, a text area edits, and nothing scrolls sideways', async ({ playground, page }) => {
    const expectToFit = async () =>
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    const tab = (name: string) => page.getByRole('tab', { name, exact: true });
    await page.goto('./');
    await tab('Files').tap();
    await expectToFit();
    await playground.expectAccessible();
    await playground.row('base/kustomization.yaml').tap();
    await expect(tab('Editor')).toHaveAttribute('aria-selected', 'true');
    await playground.editor.fill(`${await playground.editor.inputValue()}nameSuffix: -phone\n`);
    await playground.expectAccessible();

    await tab('Result').tap();
    await expect(playground.output).toContainText('-phone');
    for (const view of await page.getByRole('tablist', { name: 'Views of the build' }).getByRole('tab').all()) {
      await view.tap();
      await expectToFit();
    }
    await playground.expectAccessible();
    await playground.button('Share').tap();
    await expect(playground.button('Copy link')).toBeInViewport({ ratio: 1 });
    await expect(page.locator('.monaco-editor')).toHaveCount(0);
  });

  test('an exercise without a note shows its goal, and leads to Compare', async ({ playground, page }) => {
    await page.goto(`./${toLink({ ...SMALL, expectedOutput: configMap('prod-settings') })}`);
    const guide = page.getByRole('complementary');
    await expect(guide).toContainText('Building overlay gives the expected output');
    await expect(guide).toContainText('name: prod-settings');
    await page.getByLabel('Folder to build').selectOption('base');
    await playground.button('Build overlay').tap();
    await playground.button('Compare them').tap();
    await expect(page.getByText('The output is not as expected')).toBeInViewport();

    await page.setViewportSize({ width: 780, height: 390 });
    await page.getByRole('tab', { name: 'Output' }).tap();
    await expect.poll(() => heightOf(playground.output)).toBeGreaterThan(10 * LINE_HEIGHT);
  });
});

const heightOf = async (locator) => (await locator.boundingBox()).height;
const LINE_HEIGHT = 19;

test('on a laptop the YAML keeps 60% of its column, whatever else is shown', async ({ playground, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  const overlay = `${SMALL.files['overlay/kustomization.yaml']}commonLabels: {a: b}\nimages: [{name: x, newTag: y1}]\n`;
  const files = { ...SMALL.files, 'overlay/kustomization.yaml': overlay };
  await playground.open({ ...SMALL, files, note: 'A note takes a column.', report: { error: 'Error: no such file' } });
  const result = page.getByRole('region', { name: 'Result' });
  const share = async () => (await heightOf(playground.output)) / (await heightOf(result));
  await expect(result).toContainText('Differs from the report');
  await playground.button(/^\d+ (warning|note)/).click();
  const headline = page
    .getByRole('group', { name: 'Warnings and notes' })
    .getByRole('button', { name: /commonLabels/ });
  await headline.click();
  await expect(playground.button('About deprecated-field')).toBeVisible();
  expect(await share()).toBeGreaterThan(0.6);

  await playground.output.getByText('dev-settings').click();
  await expect(page.getByRole('region', { name: /^Origin of line/ })).toContainText('namePrefix');
  const withOrigin = await share();
  expect(withOrigin).toBeGreaterThan(0.6);
  await playground.button('Close the origin').click();
  await expect(page.getByRole('tab', { name: 'Problems' })).toHaveAttribute('aria-selected', 'true');

  await playground.button('Make the details larger').click();
  await expect.poll(share).toBeLessThan(0.4);
  await playground.button('Hide the details').click();
  await expect.poll(share).toBeGreaterThan(0.8);
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect.poll(share).toBeCloseTo(withOrigin);
});

test('in a low window the details start folded, and a selected line stays in sight', async ({ playground, page }) => {
  for (const [address, width, height, lines] of [
    ['?embed', 800, 480, 17],
    ['', 844, 390, 12],
  ]) {
    await page.setViewportSize({ width, height });
    await playground.open(address);
    expect(await heightOf(playground.output)).toBeGreaterThan(lines * LINE_HEIGHT);
    const line = playground.output.locator(`[data-number="${lines}"]`);
    await line.click({ position: { x: 150, y: 8 } });
    await expect(page.getByRole('region', { name: `Origin of line ${lines}` })).toBeInViewport({ ratio: 0.9 });
    await expect(line.locator('.yaml-key')).toBeInViewport({ ratio: 0.9 });
    await page.keyboard.press('Escape');
    await expect(playground.button('Show the details')).toBeVisible();
  }
});

test('the header keeps to one row on a tablet and to two on a phone', async ({ playground, page }) => {
  await playground.open();
  await playground.append('#');
  await playground.saved();
  for (const [width, rows] of [
    [1380, 1],
    [1180, 1],
    [1024, 1],
    [1000, 1],
    [780, 1],
    [390, 2],
    [360, 2],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    const { height } = (await page.getByRole('banner').boundingBox())!;
    expect(Math.floor(height / 30), `at ${width} px`).toBe(rows);
  }
});

test('the Helm setting leaves the header one row on a laptop, and room for the folder', async ({
  playground,
  page,
}) => {
  await playground.open('#example=chart');
  await playground.append('#');
  await playground.saved();
  expect((await page.getByRole('banner').boundingBox())!.height).toBeLessThan(60);
  await page.setViewportSize({ width: 360, height: 800 });
  expect((await page.getByRole('combobox', { name: 'Folder to build' }).boundingBox())!.width).toBeGreaterThan(100);
});

test("an embed opens a code's example in a new tab, and keeps the reader's edits", async ({ playground, page }) => {
  await playground.open(`?embed${toLink(SMALL)}`);
  await playground.append('nmespace: mine');
  await playground.button('About unknown-field').waitFor();
  await playground.expectAccessible();
  await playground.button('About unknown-field').click();
  const [full] = await Promise.all([
    page.context().waitForEvent('page'),
    playground.button('Open the example').click(),
  ]);
  await expect(new Playground(full).failure).toContainText('unknown field');
  await expect(playground.editorText).toContainText('nmespace: mine');
});

test("an embed's edits become a draft in the full page", async ({ playground, page }) => {
  await playground.open(`?embed${toLink(SMALL)}`);
  await playground.append('nameSuffix: -mine');
  const [opened] = await Promise.all([
    page.context().waitForEvent('page'),
    playground.button('Open the full page to keep your edits').click(),
  ]);
  const full = new Playground(opened);
  await expect(opened).toHaveURL(/\/#draft=/);
  await full.reload();
  await expect(full.output).toContainText('dev-settings-mine');
});

test('an embed works in a page of another origin, with storage blocked', async ({ playground, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await playground.open(SMALL);
  await playground.button('Share').click();
  await playground.button('Copy as an iframe').click();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  const host = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(`<title>A course</title>${snippet}`),
  );
  await new Promise<void>((resolve) => host.listen(0, '127.0.0.1', resolve));
  try {
    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get: refuse });
    });
    await page.goto(`http://127.0.0.1:${host.address().port}/`);
    const frame = page.frameLocator('iframe');
    await expect(frame.getByRole('region', { name: 'Output YAML' })).toContainText('dev-settings');
    await expect(frame.getByRole('button', { name: 'Drafts' })).toHaveCount(0);
    await frame.locator('.view-lines').click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('nameSuffix: -x');
    await expect(frame.getByRole('region', { name: 'Output YAML' })).toContainText('dev-settings-x');

    const [full] = await Promise.all([
      context.waitForEvent('page'),
      frame.getByRole('button', { name: /^Open the full page/ }).click(),
    ]);
    await expect(new Playground(full).output).toContainText('dev-settings-x');
    await expect(full.getByRole('button', { name: 'Drafts' })).toBeVisible();
  } finally {
    host.closeAllConnections();
    host.close();
  }
});

test('the theme can be set, and the shortcuts are listed', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.button('Theme and shortcuts').click();
  await playground.expectAccessible();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await playground.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(22, 24, 29)');
  await expect(page.locator('.monaco-editor').first()).toHaveClass(/vs-dark/);
  await playground.button('Theme and shortcuts').click();
  await page.getByRole('menuitemradio', { name: 'As the system' }).click();
  await expect(page.getByRole('menu')).toBeHidden();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('leaves the editor');
  await playground.expectAccessible();
});
