// The other panels and dialogs are checked by the tests that open them.
import { expect, SMALL, test } from './playground.ts';

test('axe finds nothing on the start page or in its menus and dialogs', async ({ playground, page }) => {
  await playground.open();
  await playground.append('#');
  await playground.expectAccessible();
  for (const name of ['Examples', 'Drafts', 'Share', 'Import', 'New', 'File actions']) {
    await playground.button(name).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await playground.expectAccessible();
    await page.keyboard.press('Escape');
  }
  await playground.choose('New', 'New overlay');
  await playground.answer('base');
  await playground.expectAccessible();
});

test('axe finds nothing in an explained error or a warning', async ({ playground }) => {
  await playground.open('#example=generator-collides');
  await playground
    .button(/^Apply/)
    .first()
    .click();
  await expect(playground.output).toBeVisible();
  await playground.expectAccessible();
  await playground.button('Undo').click();
  await expect(playground.button(/^Apply/).first()).toBeVisible();
  await playground.expectAccessible();
  await playground.choose('Examples', 'A merge adds no hash');
  await playground.button(/^\d+ (warning|note)/).click();
  await playground.expectAccessible();
});

test("axe finds nothing in the editor's suggestions or its search", async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.append('name');
  await expect(page.locator('.suggest-widget')).toContainText('nameSuffix');
  await playground.expectAccessible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await playground.expectAccessible();
});

test('axe finds nothing in Releases where they agree, or in the menu of a file', async ({ playground, page }) => {
  await playground.open(SMALL);
  await page.getByRole('tab', { name: 'Releases' }).click();
  await expect(page.getByText('Every recorded release agrees')).toBeVisible();
  await playground.expectAccessible();
  await playground.row('base/map.yaml').click({ button: 'right' });
  await playground.expectAccessible();
  await page.getByRole('menuitem', { name: /^Move/ }).click();
  await playground.expectAccessible();
});

test('axe finds nothing in asking a question, or in its answer', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.output.getByText('dev-settings').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Something is missing' }).click();
  await expect(page.getByRole('combobox', { name: 'Where' })).toBeVisible();
  await playground.expectAccessible();
  await playground.button('Cancel').click();
  await playground.button('I expected another value').click();
  await playground.answer('prod-settings');
  await expect(page.getByRole('list', { name: 'Fixes' })).toBeVisible();
  await playground.expectAccessible();
});
