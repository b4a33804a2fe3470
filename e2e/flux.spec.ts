import { FLUX_SHOP } from '../test/support/flux.ts';
import { expect, test } from './playground.ts';

test('the picker offers a Flux build, which loads only then, marks what is unknown and outlives a reload', async ({
  playground,
  page,
}) => {
  const downloads: string[] = [];
  page.context().on('request', (request) => downloads.push(request.url()));
  const fluxDownloads = () => downloads.filter((url) => /\/flux-[\w-]{8}\.js$/.test(url));
  await playground.open({ files: FLUX_SHOP.files, dir: 'apps/shop/web', openFile: 'clusters/prod.yaml' });
  const picker = page.getByRole('combobox', { name: 'Folder to build' });
  const lineWith = (text: string) => playground.output.locator('.output-line', { hasText: text });
  await expect(lineWith('image: shop:1')).toBeVisible();
  expect(fluxDownloads()).toEqual([]);

  await picker.selectOption({ label: 'apps/shop (shop in clusters/prod.yaml)' });
  await expect(lineWith('paint green')).toBeVisible();
  expect(fluxDownloads()).not.toEqual([]);
  await expect(page.getByText('flux build kustomization shop --path apps/shop')).toBeVisible();
  await expect(lineWith('host:').getByTitle(/Only the cluster/)).toBeVisible();
  await lineWith('host:').click();
  await expect(page.getByRole('region', { name: /^Origin of line/ })).toContainText('Unknown: ${domain}');
  await playground.expectAccessible();

  await playground.append('  namePrefix: eu-');
  await expect(lineWith('name: eu-settings')).toBeVisible();
  await playground.saved();
  await playground.reload();
  await expect(lineWith('name: eu-settings')).toBeVisible();
  await picker.selectOption('apps/shop/web');
  await expect(lineWith('image: shop:1')).toBeVisible();
});
