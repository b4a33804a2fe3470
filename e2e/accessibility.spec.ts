import { expect, test } from './playground.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test('axe finds nothing on the start page or in its menus and dialogs', async ({ playground, page }) => {
      test.slow();
      await playground.open();
      await playground.append('#');
      await playground.expectAccessible();
      for (const name of ['Examples', 'Drafts', 'Share', 'File actions']) {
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
  });
}
