import { fromLink } from '../src/exchange/link.ts';
import { configMap, expect, SMALL, test } from './playground.ts';

test('the server opens the folder, and an edit leaves the disk alone', async ({ shell, playground, page }) => {
  shell.write({ ...SMALL.files, 'overlay/notes.txt': 'unused', 'overlay/.git/config': '', 'other/file': '' });
  await page.goto(await shell.serve(['overlay']));
  await playground.ready();
  await expect(playground.output).toContainText('dev-settings');
  expect((await playground.workspace()).files).toEqual(SMALL.files);
  await playground.button('Share').click();
  await page.getByRole('checkbox', { name: 'overlay/notes.txt' }).check();
  const { files } = fromLink(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  expect(files).toEqual({ ...SMALL.files, 'overlay/notes.txt': 'unused' });
  await playground.button('Close').click();
  await playground.append('nameSuffix: -v2');
  await expect(playground.output).toContainText('dev-settings-v2');
  expect(shell.run(['build', 'overlay']).stdout).toBe(configMap('dev-settings'));
});
