import { SMALL, configMap, expect, test } from './playground.ts';

test('the start page is built, and an edit rebuilds it', async ({ playground, page }) => {
  await playground.open();
  await expect(playground.output).toContainText('LOG_LEVEL: warn');
  await expect(page.getByText('Our own implementation')).toBeVisible();
  await expect(page.getByText('kustomize build overlays/prod')).toBeVisible();
  await playground.append('nameSuffix: -eu');
  await expect(page.getByRole('option', { name: /^Service prod-web-eu/ })).toBeVisible();
});

test('the output and editing do not wait for Monaco', async ({ playground, page }) => {
  let letMonacoLoad = () => {};
  const held = new Promise<void>((resolve) => (letMonacoLoad = resolve));
  await page.route('**/MonacoEditor-*.js', (route) => held.then(() => route.continue()));
  await page.goto('./');
  await expect(playground.output).toContainText('prod-settings');
  await playground.append('nameSuffix: -e');
  letMonacoLoad();
  await playground.ready();
  await page.keyboard.type('u');
  await expect(playground.output).toContainText('prod-settings-eu');
});

test('the folder and the load restrictor can be chosen', async ({ playground, page }) => {
  await playground.open({
    ...SMALL,
    files: { ...SMALL.files, 'odd one/kustomization.yaml': 'resources: [../base/map.yaml]' },
  });
  await page.getByLabel('Folder to build').selectOption('odd one');
  await expect(playground.failure).toContainText('is not in or below');
  await page.getByLabel('Load restrictor').uncheck();
  await expect(playground.output).toContainText('name: settings');
  await expect(page.getByText("kustomize build --load-restrictor LoadRestrictionsNone 'odd one'")).toBeVisible();
});

test('a resource is found by the filter, and its origin leads into the editor', async ({ playground, page }) => {
  await playground.open();
  await page.getByLabel('Filter resources').fill('deploy web');
  await expect(page.getByRole('listbox', { name: 'Resources' }).getByRole('option')).toHaveCount(1);
  const links = page.getByRole('region', { name: 'Origin of Deployment prod-web' }).getByRole('button');
  await expect(links.first()).toHaveAccessibleName('base/deployment.yaml:1');
  await links.first().click();
  await expect(playground.editor).toHaveAccessibleName('Contents of base/deployment.yaml');

  await playground.button('overlays/prod/kustomization.yaml:12').click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type('x-');
  await expect(playground.output).toContainText('name: prod-x-web');
});

test('a failure takes the main space, and the last output is marked stale', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.append('components: [nowhere]');
  await expect(playground.failure).toContainText('Error: accumulating components');
  await expect(page.getByRole('region', { name: 'Stale output' })).toContainText('dev-settings');
  await playground.expectAccessible();
  await playground.failure.getByRole('button', { name: 'overlay/kustomization.yaml:4' }).first().click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Shift+K');
  await expect(playground.output).toContainText('dev-settings');
});

test('the collision is explained, fixed with a click, and the fix undone in one step', async ({ playground }) => {
  await playground.open();
  await playground.choose('Examples', 'A generator collides with the base');
  const { failure } = playground;
  await expect(failure).toContainText('behavior must be merge or replace');
  await expect(failure.getByRole('button', { name: /^overlay\/kustomization.yaml:\d/ }).first()).toBeVisible();
  await expect(failure.getByRole('button', { name: /^base\/configmap.yaml:\d/ })).toBeVisible();
  await expect(failure.getByRole('button', { name: /^Apply.*replace/i })).toBeVisible();
  const before = await playground.workspace();

  await failure.getByRole('button', { name: /^Apply.*merge/i }).click();
  await expect(playground.editorText).toContainText('behavior: merge');
  await expect(playground.output).toContainText('SMTP_HOST: smtp.example.com');
  await expect(playground.output).toContainText('SMTP_PORT: "25"');

  await playground.button('Undo').click();
  await expect(failure).toContainText('behavior must be merge or replace');
  expect(await playground.workspace()).toEqual(before);
});

test('a Worker that dies is replaced, with a message', async ({ playground, page }) => {
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('build.worker'));
  await playground.open(SMALL);
  await (
    await started
  ).evaluate(() => {
    self.postMessage = () =>
      void setTimeout(() => {
        throw new Error('out of order');
      });
  });
  await playground.append('#');
  await expect(playground.failure).toContainText('The Worker stopped unexpectedly');
  await playground.expectAccessible();
  await playground.button('Build again').click();
  await expect(playground.output).toContainText('dev-settings');
});

test('a Worker that hangs is replaced, and typing goes on meanwhile', async ({ playground, page }) => {
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('build.worker'));
  await playground.open(SMALL);
  await (await started).evaluate(() => void (self.postMessage = () => {}));
  // Shortens the time limit. Playwright's own clock would break Monaco, which reads `performance`.
  await page.evaluate(() => {
    const wait = window.setTimeout.bind(window);
    Object.assign(window, {
      setTimeout: (run: () => void, delay: number) => wait(run, delay === 30_000 ? 5000 : delay),
    });
  });
  await playground.append('nameSuffix: -a');
  await expect(playground.editorText).toContainText('nameSuffix: -a');
  await expect(page.getByText('Building…')).toBeVisible();
  await expect(playground.output).toContainText('dev-settings-a');
});

test('a long output draws few lines, yet is selected, copied and downloaded whole', async ({ playground, page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const yaml = Array.from({ length: 2000 }, (_, index) => configMap(`map-${1000 + index}`)).join('---\n');
  await playground.open({ dir: '.', files: { 'kustomization.yaml': 'resources: [all.yaml]', 'all.yaml': yaml } });
  await expect(page.getByLabel('Build status')).toHaveText('Built 2,000 resources');
  expect(await page.locator('.output-line, .row').count()).toBeLessThan(120);
  expect(await playground.downloadOutput()).toBe(yaml);

  const line = (number: number) => playground.output.locator(`[data-number="${number}"]`);
  await line(1).click();
  await playground.output.evaluate((element) => element.scrollTo(0, 19 * 4990));
  await line(4999).click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+C');
  expect(await clipboard()).toBe(yaml.slice('apiVersion: v1'.length, yaml.indexOf('map-1999') + 'map-1999'.length));

  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+C');
  expect(await clipboard()).toBe(yaml);

  await playground.button('Copy the command').click();
  await playground.button('Copy the output').click();
  await expect.poll(clipboard).toBe(yaml);
});

test('a wide line is copied by characters, and the line numbers stay in sight as it scrolls', async ({
  playground,
  page,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const wide = 'é'.repeat(300);
  const kustomization = `configMapGenerator:\n- name: a\n  literals: [a=${wide}, b=ü]\n`;
  await playground.open({ dir: '.', files: { 'kustomization.yaml': kustomization } });
  const line = (number: number) => playground.output.locator(`[data-number="${number}"]`);
  await line(3).evaluate((row) =>
    getSelection()!.setBaseAndExtent(row.lastChild!, 298, row.nextSibling!.lastChild!, 1),
  );
  await page.keyboard.press('ControlOrMeta+C');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('éé\n  b: ü');

  const gutter = line(3).locator('.output-layer');
  const { x } = (await gutter.boundingBox())!;
  await playground.output.evaluate((element) => element.scrollTo(500, 0));
  expect((await line(3).boundingBox())!.x).toBeLessThan(x - 500);
  await expect.poll(async () => (await gutter.boundingBox())!.x).toBeCloseTo(x, 0);
});
