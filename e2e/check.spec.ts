import { FLUX_SHOP } from '../test/support/flux.ts';
import { configMap } from '../test/support/workspaces.ts';
import { expect, test } from './playground.ts';

test('Check all lists the findings of every build once, and each opens in a build that has it', async ({
  playground,
  page,
}) => {
  const files = {
    ...FLUX_SHOP.files,
    'base/kustomization.yaml': 'resources:\n- map.yaml\ncommonLabels: {app: shop}\n',
    'base/map.yaml': configMap('settings'),
    'dev/kustomization.yaml': 'resources:\n- ../base\n',
    'prod/kustomization.yaml': 'resources:\n- ../base\n',
    'test/kustomization.yaml': 'resources:\n- ../bsae\n',
  };
  await playground.open({ files, dir: 'dev' });
  const dialog = page.getByRole('dialog', { name: 'Check all builds' });
  await page.getByRole('tab', { name: 'Graph' }).click();
  await page.getByRole('button', { name: 'Check all' }).click();
  await expect(dialog.getByRole('status')).toContainText('Checked 4 builds: 1 fails, and a cluster would refuse 1.');
  await expect(dialog.getByRole('listitem').filter({ hasText: 'deprecated-field' })).toContainText('in 2 builds');
  await playground.expectAccessible();

  await dialog.getByRole('button', { name: 'test/kustomization.yaml:2' }).click();
  await expect(page.getByRole('combobox', { name: 'Folder to build' })).toHaveValue('test');
  await page.getByRole('button', { name: 'Check all' }).click();
  await dialog.getByRole('button', { name: 'apps/shop/settings.yaml:6' }).click();
  await expect(page.getByRole('combobox', { name: 'Folder to build' })).toHaveValue(/clusters\/prod.yaml/);
});
