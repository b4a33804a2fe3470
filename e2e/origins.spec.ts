import { SMALL, expect, test, type Playground } from './playground.ts';

const lineWith = ({ output }: Playground, text: string) => output.locator('.output-line', { hasText: text });
const originOfLine = ({ page }: Playground) => page.getByRole('region', { name: /^Origin of line/ });

test('an output line leads to each write behind it, and the cursor leads back', async ({ playground, page }) => {
  await playground.open();
  await lineWith(playground, 'LOG_LEVEL: warn').click();
  const writes = originOfLine(playground).getByRole('listitem');
  await expect(writes).toHaveText([/^warn.*overlays\/prod/, /^info.*overwritten.*base/]);
  await expect(lineWith(playground, 'CURRENCY').getByTitle('Last written in base')).toBeVisible();

  const fate = page.getByRole('group', { name: 'What became of this line' });
  await writes.last().getByRole('button', { name: 'base/kustomization.yaml:12' }).click();
  await expect(fate).toContainText('Overwritten by configMapGenerator settings');
  await expect(playground.output.locator('[data-lit]')).toHaveCount(0);

  await page.keyboard.press('ArrowUp');
  await expect(playground.output.locator('[data-lit]').first()).toHaveText('  CURRENCY: EUR');
  await page.keyboard.press('ArrowDown');
  await fate.getByRole('button', { name: 'overlays/prod/kustomization.yaml:22' }).click();
  await expect(playground.output.locator('[data-lit]').first()).toHaveText('  LOG_LEVEL: warn');
  await playground.expectAccessible();
});

test('the keyboard walks the output, and a file outside the build says so', async ({ playground, page }) => {
  await playground.open({ ...SMALL, files: { ...SMALL.files, 'stray.yaml': 'a: b\n' } });
  await playground.output.focus();
  await page.keyboard.press('End');
  await expect(originOfLine(playground).getByRole('listitem')).toHaveText([/^dev-settings/, /^settings/]);
  await page.keyboard.press('ArrowUp');
  await expect(originOfLine(playground)).toHaveAccessibleName('Origin of line 3');
  await page.keyboard.press('Escape');
  await expect(originOfLine(playground)).toBeHidden();

  await playground.row('stray.yaml').click();
  await playground.editor.focus();
  await expect(page.getByText('This file is not part of the build')).toBeVisible();
});

test('the steps are walked with the arrow keys, and kept to one resource', async ({ playground, page }) => {
  await playground.open();
  await page.getByRole('tab', { name: 'Steps' }).click();
  const steps = page.getByRole('tree', { name: 'Steps' });
  await steps.focus();
  await page.keyboard.press('ArrowLeft');
  await expect(steps.getByText('deployment.yaml')).toBeHidden();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('group', { name: 'Diffs' }).getByRole('insertion')).toHaveText(['  LOG_LEVEL: warn']);

  await playground.button('All resources').click();
  await expect(page.getByRole('menuitem')).toHaveCount(4);
  await page.keyboard.type('service');
  await expect(page.getByRole('menuitem')).toHaveCount(1);
  await playground.expectAccessible();
  await page.getByRole('menuitem', { name: 'Service shop/prod-web' }).click();
  await expect(steps.getByText('images')).toBeHidden();
  await steps.getByText('namePrefix').click();
  await expect(page.getByRole('group', { name: 'Diffs' }).getByRole('insertion')).toHaveText(['  name: prod-web']);
  await steps
    .getByText(/idle steps/)
    .last()
    .click();
  await expect(steps.getByText('images')).toBeVisible();
  await playground.expectAccessible();
});

test('the steps of a failing build end with the resources as they stood', async ({ playground, page }) => {
  await playground.open(SMALL);
  await page.getByRole('tab', { name: 'Steps' }).click();
  await playground.append('replicas: [{ name: nobody, count: 2 }]');
  const steps = page.getByRole('tree', { name: 'Steps' });
  await expect(steps.getByRole('treeitem', { selected: true })).toHaveText('The build fails in replicas nobody');
  await expect(page.getByRole('group', { name: 'Diffs' })).toContainText('name: dev-settings');
  await steps.getByText('namePrefix').click();
  await expect(page.getByRole('deletion')).toHaveText('  name: settings');
});

test('the filter of the steps follows a resource whose name changes', async ({ playground, page }) => {
  await playground.open(SMALL);
  await page.getByRole('tab', { name: 'Steps' }).click();
  await playground.choose('All resources', 'ConfigMap dev-settings');
  await playground.append('nameSuffix: -v2');
  await expect(playground.button('Only ConfigMap dev-settings-v2')).toBeVisible();
  await expect(page.getByRole('tree', { name: 'Steps' }).getByText('nameSuffix')).toBeVisible();
});

test('the reader keeps their place in the output when lines above it come and go', async ({ playground, page }) => {
  const names = Array.from({ length: 40 }, (_, index) => `map-${index + 10}`);
  const documents = names.map((name) => `{apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}}}\n`);
  await playground.open({
    dir: '.',
    openFile: 'kustomization.yaml',
    files: { 'kustomization.yaml': 'resources: [all.yaml]\n', 'all.yaml': documents.join('---\n') },
  });
  const line = lineWith(playground, 'name: map-40');
  const topOfLine = async () => (await line.boundingBox())!.y;
  await playground.output.hover();
  await page.mouse.wheel(0, 19 * 145);
  await line.click();
  await expect(page.getByRole('heading', { name: 'Line 154' })).toBeVisible();
  const top = await topOfLine();

  await playground.append('');
  await page.keyboard.insertText('commonAnnotations: {a: b}');
  await expect(page.getByRole('heading', { name: 'Line 216' })).toBeVisible();
  await expect(playground.output.locator('[data-lit]').first()).toBeAttached();
  await expect(line).toHaveAttribute('aria-current', 'true');
  expect(await topOfLine()).toBe(top);

  await page.keyboard.press('Shift+Home');
  await page.keyboard.press('Delete');
  await expect(page.getByRole('heading', { name: 'Line 154' })).toBeVisible();
  await expect(line).toHaveAttribute('aria-current', 'true');
  expect(await topOfLine()).toBe(top);
});
