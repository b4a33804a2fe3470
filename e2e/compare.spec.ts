import { configMap, expect, SMALL, test } from './playground.ts';

const withFiles = (files) => ({ ...SMALL, files: { ...SMALL.files, ...files } });

test('folders, edits and components are compared by field', async ({ playground, page }) => {
  const workspace = withFiles({
    'overlay/kustomization.yaml': 'resources: [../base]\ncomponents: [../ha]\nnamePrefix: dev-\n',
    'ha/kustomization.yaml': 'kind: Component\nnamespace: ha\n',
  });
  await playground.open(workspace);
  await page.getByRole('tab', { name: 'Compare' }).click();
  const row = (field: string) => page.getByRole('row', { name: new RegExp(`^metadata\\. ?${field} `) });
  await expect(row('name')).toContainText(/settings.*dev-settings/);
  await expect(row('name').getByRole('button').last()).toHaveAccessibleName('overlay/kustomization.yaml:3');

  await page.getByRole('radio', { name: 'Components' }).click();
  await page.getByRole('checkbox', { name: /ha/ }).uncheck();
  await expect(row('namespace')).toContainText(/ha.*absent/);
  await playground.expectAccessible();
  expect((await playground.workspace()).files).toEqual(workspace.files);

  await page.getByRole('radio', { name: 'My edits' }).click();
  await playground.append('nameSuffix: -v2');
  await expect(row('name')).toContainText(/dev-settings.*dev-settings-v2/);
  await playground.expectAccessible();
});

test('a deep folder is first compared with one near it, and shows the end of its path', async ({
  playground,
  page,
}) => {
  const app = 'clusters/europe/applications/shop';
  await playground.open({
    dir: `${app}/overlays/prod`,
    files: {
      ...SMALL.files,
      [`${app}/base/kustomization.yaml`]: 'namespace: shop\n',
      [`${app}/overlays/prod/kustomization.yaml`]: 'resources: [../../base]\n',
    },
  });
  await page.getByRole('tab', { name: 'Compare' }).click();
  await expect(page.getByRole('combobox', { name: 'Left folder' })).toHaveValue(`${app}/base`);
  const picker = page.getByRole('banner').getByTitle(`${app}/overlays/prod`);
  const [frame, text] = [(await picker.boundingBox())!, (await picker.locator('bdi').boundingBox())!];
  expect(text.x).toBeLessThan(frame.x);
  expect(text.x + text.width).toBeLessThan(frame.x + frame.width);
});

test('the expected output travels with the link, and says when it is met', async ({ playground, page }) => {
  await playground.open({ ...SMALL, expectedOutput: configMap('dev-settings-v2') });
  await page.getByRole('tab', { name: 'Compare' }).click();
  const panel = page.getByRole('region', { name: 'Comparison' });
  await expect(panel).toContainText('The expectation is met on no release.');
  await playground.expectAccessible();
  await playground.append('nameSuffix: -v2');
  await expect(panel).toContainText('The output is as expected');
  await expect(panel).toContainText('met on every recorded release');
  await playground.expectAccessible();
});

test('shrinking opens a small new draft with the same error', async ({ playground, page }) => {
  await playground.open(withFiles({ 'base/kustomization.yaml': 'resources:\n- map.yaml\n- gone.yaml\n' }));
  await playground.button('Shrink to a small example').click();
  await playground.button('Keep the error').click();
  await expect(playground.notice).toContainText('Shrunk to 1 file and 2 lines');
  await expect(playground.failure).toContainText('gone.yaml');
  await playground.saved();
  await page.goBack();
  await expect(playground.row('base/map.yaml')).toBeVisible();
});

test('axe finds nothing in the comparisons or in Shrink', async ({ playground, page }) => {
  await playground.open('#example=component-order');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('table').waitFor();
  await playground.expectAccessible();
  for (const name of ['Components', 'Expected output']) {
    await page.getByRole('radio', { name }).click();
    await expect(page.getByText('Comparing…')).toBeHidden();
    await playground.expectAccessible();
  }
  await playground.button('Shrink to a small example').click();
  await playground.expectAccessible();
});

test('the mode and the folders stay over a visit to another tab', async ({ playground, page }) => {
  await playground.open();
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  await tab('Compare');
  await page.getByRole('combobox', { name: 'Left folder' }).selectOption('base');
  await page.getByRole('radio', { name: 'Components' }).click();
  await tab('Output');
  await playground.append('nmespace: a');
  await tab('Compare');
  await expect(page.getByRole('region', { name: 'Comparison' })).toContainText('The build fails before it runs any');
  await page.getByRole('radio', { name: 'Folders' }).click();
  await expect(page.getByRole('combobox', { name: 'Left folder' })).toHaveValue('base');
});
