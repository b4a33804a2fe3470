import { strFromU8, unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { fromLink } from '../src/exchange/link.ts';
import { expect, test } from './playground.ts';

const WITH_SECRET = {
  dir: '.',
  files: { 'kustomization.yaml': 'secretGenerator:\n- name: db\n  literals:\n  - password=hunter2\n' },
};

test('secrets are replaced in every export, and not in the workspace', async ({ playground, page }) => {
  await playground.open(WITH_SECRET);
  await playground.button('Export').click();
  await expect(page.getByRole('region', { name: 'Secrets' })).toContainText('kustomization.yaml:4');
  await expect(page.getByRole('textbox', { name: 'Bug report' })).toHaveValue(new RegExp(btoa('hunter2')));
  await playground.expectAccessible();
  await page.getByRole('checkbox', { name: /^Replace/ }).check();

  for (const name of ['Bug report', 'Triage reply', 'Shell script', 'Zip', 'txtar', 'Go test']) {
    await page.getByRole('tab', { name }).click();
    if (['Triage reply', 'Zip', 'Go test'].includes(name)) await playground.expectAccessible();
    const [download] = await Promise.all([page.waitForEvent('download'), playground.button('Download').click()]);
    const bytes = await readFile(await download.path());
    const text = strFromU8(name === 'Zip' ? unzipSync(bytes)['kustomization.yaml'] : bytes);
    const [, link] = /\(<(http.*)>\)/.exec(text) ?? [];
    const all = text + (link ? JSON.stringify(fromLink(link)) : '');
    expect(all, name).toContain('password=replaced-1');
    expect(all, name).not.toMatch(new RegExp(`hunter2|${btoa('hunter2')}`));
  }
  await page.keyboard.press('Escape');
  expect((await playground.workspace()).files).toEqual(WITH_SECRET.files);
});

test('Share offers to replace secrets in the link', async ({ playground, page }) => {
  await playground.open(WITH_SECRET);
  await playground.button('Share').click();
  await expect(playground.button('Copy link')).toBeFocused();
  await page.getByRole('checkbox', { name: /^Replace/ }).check();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  expect(fromLink(link).files['kustomization.yaml']).toContain('password=replaced-1');
  await playground.expectAccessible();
});
