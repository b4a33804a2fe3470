import { expect, test } from './playground.ts';

test('a refusal is marked in the input and the output, is fixed, and an edit is checked as an update', async ({
  playground,
  page,
}) => {
  await playground.open('#example=cluster-refuses');
  const marked = playground.output.locator('[data-refused="warning"]');
  await expect(marked).toContainText('rollingUpdate');
  await expect(page.locator('.squiggly-warning').first()).toBeVisible();
  await page.getByRole('tab', { name: 'Problems' }).click();
  const check = page.getByRole('region', { name: 'Cluster check' });
  await expect(check.getByRole('heading', { name: 'A cluster would refuse this' })).toBeVisible();
  await expect(playground.button(/^Apply Remove the inherited/)).toBeVisible();
  await playground.expectAccessible();

  await playground.button(/^Apply Remove the inherited/).click();
  await expect(page.getByText('No problem was found')).toBeVisible();
  await expect(marked).toHaveCount(0);
  await expect(check).toContainText(/Checked for Kubernetes 1\.\d+.*webhooks/);

  // A cluster has only what it accepted, so this part starts from an example that it accepts.
  await playground.open('#example=start');
  await playground.append('\ncommonLabels: {tier: front}');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(check).toContainText('cannot change once it is applied');
  await playground.saved();
  await playground.reload();
  await expect(marked.or(page.getByText('cannot change once it is applied')).first()).toBeVisible();
  await page.waitForTimeout(1500);
});
