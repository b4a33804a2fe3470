import { CHART, SECRET, withChart } from '../test/support/chart-files.ts';
import { expect, test } from './playground.ts';

test('Helm is turned on by the fix, loads only then, and a line leads to its template and values', async ({
  playground,
  page,
}) => {
  const downloads: string[] = [];
  page.context().on('request', (request) => downloads.push(request.url()));
  const helmDownloads = () => downloads.filter((url) => /\/helm-[^/]*\.js$/.test(url));
  await playground.open();
  await expect(playground.output).toBeVisible();
  expect(helmDownloads()).toEqual([]);

  await playground.open(withChart(SECRET, { helm: undefined, openFile: 'base/kustomization.yaml' }));
  await playground.failure.getByRole('button', { name: /--enable-helm/ }).click();
  await expect(page.getByRole('combobox', { name: 'Helm' })).toHaveValue('4.2.0');
  const lineWith = (text: string) => playground.output.locator('.output-line', { hasText: text });
  await expect(lineWith('password:').getByTitle(/different on each run/)).toBeVisible();
  expect(helmDownloads()).not.toEqual([]);

  const password = await lineWith('password:').textContent();
  await playground.append('    team: shop');
  await expect(lineWith('team: shop')).toBeVisible();
  await expect(lineWith('password:')).toHaveText(password);

  await lineWith('team: shop').click();
  const writes = page.getByRole('region', { name: /^Origin of line/ }).getByRole('listitem');
  await expect(writes).toHaveText([
    /chart web/,
    /template/,
    /through include/,
    /^shop.*value team/,
    /^core.*overwritten/,
  ]);
  await writes.last().getByRole('button').click();
  await expect(playground.row(`${CHART}/values.yaml`)).toBeVisible();
  await expect(page.getByRole('group', { name: 'What became of this line' })).toContainText('Overridden by');
  await playground.expectAccessible();

  await playground.saved();
  await playground.reload();
  await expect(lineWith('password:')).not.toHaveText(password);
});
