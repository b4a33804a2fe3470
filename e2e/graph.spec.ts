import { configMap, expect, test } from './playground.ts';

/** It fails to build: both variants bring the same ConfigMap. */
const DIAMOND = {
  dir: 'all',
  files: {
    'base/kustomization.yaml': 'resources:\n- map.yaml\n',
    'base/map.yaml': configMap('settings'),
    'extra/kustomization.yaml': 'kind: Component\nnamePrefix: extra-\n',
    'left/kustomization.yaml': 'resources:\n- ../base\n',
    'right/kustomization.yaml': 'resources:\n- ../base\n',
    'all/kustomization.yaml': 'components:\n- ../extra\nresources:\n- ../left\n- ../right\n',
    'other/kustomization.yaml': 'resources:\n- ../base\n- ../gone\n',
  },
};

test('shows the layers of a failing build, and of the workspace', async ({ playground, page }) => {
  await playground.open(DIAMOND);
  await page.getByRole('tab', { name: 'Graph' }).click();
  await expect(playground.button('Open base')).toContainText('base · reached twice');
  await expect(playground.button('Open extra')).toContainText('component');
  await expect(playground.button('Open all')).toHaveAccessibleDescription(/overlay.*1\. left.*2\. right.*3\. extra/s);
  await expect(playground.button('Open other')).toHaveCount(0);

  await page.getByRole('radio', { name: 'Whole workspace' }).click();
  await playground.button('Open other').hover();
  await playground.expectAccessible();
  await playground.button('Go to the entry for gone').click();
  await expect(playground.editorText).toContainText('../gone');
  await playground.button('Open extra').click();
  await expect(playground.editorText).toContainText('namePrefix');
  await playground.button('Build left').click();
  await expect(page.getByRole('status', { name: 'Build status' })).toHaveText('Built 1 resource');
});

test('works by keyboard, and follows edits', async ({ playground, page }) => {
  await playground.open({ ...DIAMOND, dir: 'left' });
  await page.getByRole('tab', { name: 'Graph' }).click();
  await expect(playground.button('Open left')).toBeVisible();
  await page.getByRole('radio', { name: 'This build' }).focus();
  await page.keyboard.press('Tab');
  await expect(playground.button('Check all…')).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(playground.button('Open left')).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(playground.button('Open left')).toHaveCount(0);
  await expect(playground.button('Build base')).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(playground.editor).toBeFocused();
  await playground.append('components: [../extra]');
  await expect(playground.button('Open extra')).toBeVisible();
});

test('keeps 100 folders at a size to read, and filters them', async ({ playground, page }) => {
  const overlays = Array.from({ length: 94 }, (_, at) => [
    `sites/site-${at}/kustomization.yaml`,
    'resources:\n- ../../left\ncomponents:\n- ../../extra\n',
  ]);
  await playground.open({ dir: 'sites/site-50', files: { ...DIAMOND.files, ...Object.fromEntries(overlays) } });
  await page.getByRole('tab', { name: 'Graph' }).click();
  await page.getByRole('radio', { name: 'Whole workspace' }).click();
  await expect(playground.button(/^Open (?!the)/)).toHaveCount(100);
  await expect(playground.button('Open sites/site-50')).toBeInViewport();
  expect((await playground.button('Open sites/site-50').boundingBox())!.height).toBeGreaterThan(40);
  await page.getByRole('searchbox', { name: 'Filter the folders' }).fill('site-93');
  await expect(playground.button(/^Open (?!the)/)).toHaveCount(4);
});
