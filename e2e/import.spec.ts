import { strToU8, zipSync } from 'fflate';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { configMap, expect, SMALL, test, type Playground } from './playground.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const fence = (text: string) => `\`\`\`\n${text}\`\`\`\n\n`;
const REPORT = `On v4.4.1:\n\nkustomization.yaml\n${fence('resources:\n- map.yaml\n- extra.yaml\n- gone.yaml\n')}${fence(configMap('one'))}notes.txt\n${fence('hello\n')}The output is\n${fence(configMap('two'))}`;
const SECRET = 'secretGenerator:\n- name: login\n  literals:\n  - password=ZZtangerine42\n';
const ZIPPED = Object.fromEntries(Object.entries(SMALL.files).map(([path, text]) => [path, strToU8(text)]));

async function paste(playground: Playground, text: string) {
  await playground.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await playground.button('Import').press('Enter');
  await expect(playground.page.getByRole('textbox', { name: /^Paste an issue/ })).toBeFocused();
  await playground.page.keyboard.press('ControlOrMeta+V');
}

async function pick(playground: Playground, button: string, files) {
  const choosing = playground.page.waitForEvent('filechooser');
  await playground.button(button).click();
  await (await choosing).setFiles(files);
}

const verdictIn = (place) => place.getByRole('group', { name: 'Verdict on the report' });

test('a report is pasted, reproduced, fixed and reloaded, and its reply is copied', async ({ playground, page }) => {
  await playground.open();
  await paste(
    playground,
    fence(`$ cat kustomization.yaml\nresources:\n- mpa.yaml\n${SECRET}$ cat map.yaml\n${configMap('one')}`) +
      fence('$ kustomize build\nError: lstat /home/me/mpa.yaml: no such file or directory\n'),
  );
  await expect(verdictIn(page.getByRole('dialog'))).toContainText('Reproduced on 5.8.1');
  await expect(playground.button('Open as a new draft')).toBeFocused();
  await page.keyboard.press('Enter');
  await playground.saved();
  await expect(verdictIn(page.getByRole('main'))).toContainText('Reproduced on 5.8.1');
  await playground.failure
    .getByRole('button', { name: /^Apply/ })
    .first()
    .click();
  await expect(playground.output).toContainText('name: one');
  await expect(verdictIn(page.getByRole('main'))).toContainText('Differs from the report');
  await playground.saved();
  await page.reload();
  await expect(playground.output).toContainText('name: one');

  await playground.button('Export').click();
  await page.getByRole('tab', { name: 'Triage reply' }).click();
  await playground.button('Copy').click();
  const reply = await page.evaluate(() => navigator.clipboard.readText());
  expect(reply).toMatch(/^\*\*Reproduced on 5\.8\.1/);
  expect(reply).toContain('-- mpa.yaml\n+- map.yaml');
  expect(reply).not.toContain('ZZ');
  expect(reply).toContain(`(<${new URL('./#', page.url()).href}`);
});

test('the preview marks guesses, and files can be renamed, dropped, added and created', async ({
  playground,
  page,
}) => {
  await playground.open();
  await paste(playground, REPORT);
  await expect(page.getByRole('textbox', { name: 'Path of map.yaml' })).toHaveAccessibleDescription(/^Guess/);
  await expect(page.getByRole('dialog')).toContainText('kustomize 4.4.1, which the playground cannot run');
  await page.getByRole('checkbox', { name: 'Import notes.txt' }).uncheck();
  const added = page.getByRole('region', { name: 'Left out' }).getByRole('textbox');
  await added.fill('map.yaml');
  await expect(playground.button('Open as a new draft')).toBeDisabled();
  await added.fill('extra.yaml');
  await page.getByRole('button', { name: /lines of map\.yaml/ }).click();
  await playground.expectAccessible();
  await playground.button('Create 1 missing file and open').click();
  await expect(playground.output).toContainText('name: two');
  await expect(playground.row('gone.yaml')).toBeVisible();
});

test("a commenter's files can be chosen, and an error message alone opens its page", async ({ playground, page }) => {
  const post = (author: string, text: string) =>
    `${author} commented on Mar 3, 2024\n\nkustomization.yaml\n${fence(text)}`;
  await playground.open();
  await paste(playground, post('ana', 'resources:\n- gone.yaml\n') + post('bo', 'configMapGenerator:\n- name: bo\n'));
  await expect(verdictIn(page.getByRole('dialog'))).toContainText('Cannot be reproduced without gone.yaml');
  await page.getByLabel('Take the files of').selectOption('The comment by bo');
  await playground.button('Open as a new draft').click();
  await expect(playground.output).toContainText('name: bo-');

  await paste(
    playground,
    'Error: id resid.ResId{Kind:"ConfigMap", Name:"menu"} does not exist; cannot merge or replace',
  );
  await expect(page.getByRole('dialog')).toContainText('About merge-target-missing');
  await expect(page.getByRole('region', { name: 'Files to paste' })).toContainText('the ConfigMap menu');
  await playground.expectAccessible();
  await playground.button('Open the example').click();
  await expect(playground.failure).toContainText('mail');
});

test('a picked folder keeps its binary files and loses .git', async ({ playground, page }, info) => {
  const files = { ...SMALL.files, 'logo.png': new Uint8Array([137, 0, 255]) };
  for (const [path, content] of Object.entries({ ...files, '.git/HEAD': 'x' })) {
    const file = join(info.outputPath('app'), path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  await playground.open();
  await playground.button('Import').click();
  await pick(playground, 'Choose a folder', info.outputPath('app'));
  await expect(page.getByRole('dialog')).toContainText('Skipped .git');
  await playground.button('Open as a new draft').click();
  await expect(playground.output).toContainText('dev-settings');
  expect((await playground.workspace()).files).toEqual(files);

  // The same folder, dragged in from outside.
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath('app')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
  await expect(page.getByRole('region', { name: 'Files to import' })).toContainText('4 files');
});

test('a failed import names its cause and leaves the workspace, and Back returns from a good one', async ({
  playground,
  page,
}) => {
  await playground.open({
    dir: '.',
    files: { 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': configMap('mine') },
  });
  const zip = (bytes: Uint8Array) => ({ name: 'case.zip', mimeType: 'application/zip', buffer: Buffer.from(bytes) });
  const alert = page.getByRole('dialog').getByRole('alert');
  await paste(playground, 'It does not work.');
  await expect(alert).toContainText('No files were found');
  await playground.expectAccessible();
  await expect(playground.page.locator('main')).toContainText('name: mine');

  await pick(playground, 'Choose files or an archive', zip(zipSync(ZIPPED)));
  await playground.button('Open as a new draft').click();
  await expect(playground.output).toContainText('dev-settings');
  await page.goBack();
  await expect(playground.output).toContainText('name: mine');
});
