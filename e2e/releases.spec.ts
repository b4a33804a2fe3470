import { expect, SMALL, test } from './playground.ts';

const MARK = 'The releases disagree on these files';

test('the panel names the cause, and the picker switches the release', async ({ playground, page }) => {
  await playground.open('#example=merge-into-component');
  await expect(playground.failure).toContainText(
    'This builds on 5.0.4 and older. Since 5.1.0, components run after generators.',
  );
  await playground.button(MARK).click();

  const causes = page.getByRole('list', { name: 'What makes the difference' });
  await expect(causes.getByRole('listitem')).toHaveCount(1);
  await expect(causes).toContainText('Since 5.1.0, components run after generators.');
  await expect(causes.getByRole('link')).toHaveAttribute('href', /kustomize\/pull\/5170$/);
  await expect(causes.getByRole('button')).toHaveText(/kustomization\.yaml:\d+/);
  await expect(page.locator('.release-diff del').first()).toContainText('apiVersion');
  await expect(page.locator('.release-diff ins').first()).toContainText('cannot merge or replace');

  await playground.button('Release: 5.8.1').click();
  await page.getByRole('option', { name: /5\.0\.4.*kubectl 1\.28, 1\.29, 1\.30/ }).click();
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(playground.output).toContainText('kind: ConfigMap');
  expect((await playground.workspace()).release).toBe('5.0.4');
});

test('a pasted or typed version maps to a release, or says that we cannot run it', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.button('Release: 5.8.1').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('5.2.1');
  await expect(dialog).toContainText('kustomize 5.2.1 is one of our releases. It is inferred');
  await dialog.getByRole('textbox').fill('4.4.1');
  await expect(dialog).toContainText(/cannot run kustomize 4\.4\.1.*The nearest is 4\.5\.7/);
  await playground.answer('Client Version: v1.32.3\nKustomize Version: v5.5.0\nServer Version: v1.30.1');
  await expect(playground.button('Release: 5.5.0')).toBeVisible();
});

test('different warnings show in the panel, and do not light the mark', async ({ playground, page }) => {
  await playground.open({ ...SMALL, files: { ...SMALL.files, 'overlay/kustomization.yaml': 'bases: [../base]\n' } });
  await page.getByRole('tab', { name: 'Releases' }).click();
  const panel = page.getByRole('region', { name: 'The build on each release' });
  await expect(panel).toContainText('Every recorded release agrees');
  await expect(panel).toContainText('On 4.5.7: no warnings');
  await playground.button('Compare the inferred releases too').click();
  await expect(panel).toContainText('Every release agrees');
  await expect(playground.button(MARK)).toBeHidden();
});

test('a link to a release that we lack opens its files, and says so', async ({ playground, page }) => {
  await playground.open({ ...SMALL, release: '9.1.0' });
  await expect(playground.failure).toContainText('9.1.0');
  await expect(playground.editorText).toContainText('namePrefix');
  await playground.button('Release: 9.1.0').click();
  await page.getByRole('option', { name: /5\.8\.1/ }).click();
  await expect(playground.output).toContainText('dev-settings');
});

test('axe finds nothing in the picker or the panel', async ({ playground, page }) => {
  await playground.open('#example=component-order');
  await playground.button(MARK).click();
  await page.locator('.release-diff ins').first().waitFor();
  await playground.expectAccessible();
  await playground.button('Release: 5.8.1').click();
  await page.getByRole('dialog').getByRole('textbox').fill('5.2.1');
  await playground.expectAccessible();
});
