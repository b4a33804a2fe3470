import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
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

  await page.getByRole('button', { name: /^Patch 1/ }).click();
  const downloaded = page.waitForEvent('download');
  await playground.button('Download the patch').click();
  // The `.git` in the overlay makes it the top of a repository.
  const cwd = join(shell.root, 'overlay');
  await expect(page.getByRole('dialog')).toContainText(`in ${cwd}.`);
  execFileSync('git', ['apply', await (await downloaded).path()], { cwd });
  expect(shell.run(['build', 'overlay']).stdout).toBe(configMap('dev-settings-v2'));
  await expect(page.getByRole('dialog')).toContainText('no edits that are not on disk');
});

test('the page follows the disk, keeps its own edits over a reload, and saves them', async ({
  shell,
  playground,
  page,
}) => {
  const TOP = 'overlay/kustomization.yaml';
  const onDisk = () => readFileSync(join(shell.root, TOP), 'utf8');
  shell.write(SMALL.files);
  await page.goto(await shell.serve(['overlay', '--write']));
  await playground.ready();
  shell.write({ 'base/map.yaml': configMap('first'), 'overlay/more/notes.txt': '' });
  await expect(playground.output).toContainText('dev-first');
  await expect(playground.row('overlay/more')).toBeVisible();
  expect(new URL(page.url()).hash).toBe('');

  await playground.append('nameSuffix: -mine');
  await playground.saved();
  rmSync(join(shell.root, 'overlay/more'), { recursive: true });
  shell.write({ [TOP]: `# Merged\n${SMALL.files[TOP]}`, 'base/map.yaml': configMap('second') });
  await expect(playground.output).toContainText('dev-second-mine');
  await expect(playground.editorText).toContainText('Merged');
  await expect(playground.row('overlay/more')).toBeHidden();
  await playground.saved();

  await playground.reload();
  const theirs = `${onDisk()}nameSuffix: -theirs\n`;
  shell.write({ [TOP]: theirs, 'base/map.yaml': configMap('third') });
  await expect(playground.output).toContainText('dev-third-mine');
  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Compare' }).click();
  await expect(playground.button('Save 0 files')).toBeDisabled();
  await expect(page.getByRole('dialog').locator('del')).toHaveText('nameSuffix: -theirs');
  await playground.expectAccessible();
  await playground.button('Keep mine').click();
  expect(onDisk()).toBe(theirs);
  await playground.button('Save 1 file').click();
  await expect(page.getByText('Saved 1 file to disk.')).toBeVisible();
  expect(onDisk()).toBe(`# Merged\n${SMALL.files[TOP]}nameSuffix: -mine`);
});
