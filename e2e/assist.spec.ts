import { configMap, expect, SMALL, test } from './playground.ts';

const TOP = 'overlay/kustomization.yaml';
const WITH_DATA = {
  ...SMALL,
  files: { ...SMALL.files, 'base/map.yaml': `${configMap('settings')}data:\n  level: info\n` },
};

test('completes fields, kinds, names and paths while the build fails', async ({ playground, page }) => {
  const take = async (name: RegExp) => {
    await page.locator('.suggest-widget.visible .monaco-list-row').filter({ hasText: name }).first().click();
  };
  await playground.open({
    ...SMALL,
    files: { ...SMALL.files, 'overlay/ops.yaml': '- {op: add, path: /data, value: {a: b}}\n' },
  });
  await playground.append('patc');
  await expect(playground.failure).toBeVisible();
  await take(/^patches$/);
  await take(/^target/);
  await take(/^kind/);
  await take(/^ConfigMap/);
  await page.keyboard.type('\nname: s');
  await expect(page.locator('.suggest-widget.visible')).toContainText('settings');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('path: ');
  await take(/^ops\.yaml/);
  await expect(playground.output).toContainText('a: b');
});

test('"Patch this field" writes a patch, selects its value, and is undone in one step', async ({
  playground,
  page,
}) => {
  await playground.open(WITH_DATA);
  const patch = async () => {
    await playground.output.getByText('info').click();
    await playground.button('Patch this field').click();
    await expect(playground.editorText).toContainText('level: "info"');
  };
  await patch();
  await playground.button('Undo').click();
  await expect(playground.editorText).not.toContainText('patches');
  await patch();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.type('warn');
  await expect(playground.output).toContainText('level: warn');
});

test('explains a field, and goes to a file and to a resource', async ({ playground, page }) => {
  const patch = 'patches:\n- patch: "[]"\n  target:\n    kind: ConfigMap';
  await playground.open({ ...SMALL, files: { ...SMALL.files, [TOP]: SMALL.files[TOP] + patch } });
  // Monaco starts to colour the text and to watch the mouse a moment after it appears.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await playground.editorText.getByText('namePrefix').hover();
    await expect(page.getByText('wherever it stands in the file')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await playground.append('');
  await page.keyboard.press('F12');
  await expect(playground.editor).toHaveAccessibleName('Contents of base/map.yaml');
  await playground.row(TOP).click();
  await playground.editorText.getByText('../base').hover();
  await expect(page.locator('.monaco-hover a')).toHaveText('base/kustomization.yaml');
  await playground.expectAccessible();
  await playground.editorText.getByText('../base').click({ modifiers: ['ControlOrMeta'] });
  await expect(playground.editor).toHaveAccessibleName('Contents of base/kustomization.yaml');
});

test('completes the fields of a resource, and says how a patch treats a list', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.row('base/map.yaml').click();
  await playground.append('  finali');
  await expect(page.locator('.suggest-widget.visible')).toContainText('list of string');
  await page.keyboard.press('Tab');
  await page.keyboard.type('example.com/keep');
  await expect(playground.output).toContainText('example.com/keep');
  await expect(async () => {
    await page.mouse.move(0, 0);
    await playground.editorText.getByText('finalizers').hover();
    await expect(page.getByText('A patch merges this list')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(page.getByText('ObjectMeta in the reference')).toBeVisible();
});

test('a rename offers to update paths, and a new file to list itself', async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.row('base').click();
  await page.keyboard.press('F2');
  await playground.answer('shared');
  await playground.button('Update paths').click();
  await expect(playground.editorText).toContainText('../shared');
  await playground.button('Undo').click();
  await expect(playground.editorText).toContainText('../base');
  await expect(playground.row('base')).toBeVisible();

  await playground.choose('New', 'New file');
  await playground.answer('overlay/more.yaml');
  const offer = page.getByRole('region', { name: 'New file' });
  await expect(offer).toContainText('resources');
  await playground.append('{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}');
  await expect(offer).toContainText('patches');
  await playground.expectAccessible();
  await playground.button('Add it').click();
  await expect(playground.output).toContainText('a: b');
});

test('quick open and search work, and axe finds nothing', async ({ playground, page }) => {
  await playground.open(WITH_DATA);
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Part of its path' }).fill('base kust');
  await playground.expectAccessible();
  await page.keyboard.press('Enter');
  await expect(playground.editor).toHaveAccessibleName('Contents of base/kustomization.yaml');

  await playground.button('Find a file or text').click();
  await playground.button('Search in all files').click();
  await page.keyboard.type('info');
  const match = page.getByRole('option', { name: /base\/map.yaml:6/ });
  await expect(match).toBeVisible();
  await playground.expectAccessible();
  await match.click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.type('warn');
  await expect(playground.output).toContainText('level: warn');
  await page.keyboard.press('ControlOrMeta+Shift+f');
  await expect(page.getByRole('dialog', { name: 'Search in all files' })).toBeVisible();
});

test('Enter keeps a typed path, unless a suggestion continues it or is picked', async ({ playground, page }) => {
  const others = Object.fromEntries(['service-account', 'role', 'my-job'].map((name) => [`${name}.yaml`, '']));
  await playground.open({ dir: '.', files: { 'kustomization.yaml': 'resources:\n', ...others } });
  await playground.append('');
  for (const [typed, suggested, ...keys] of [
    ['service.yaml', 'service-account.yaml', 'Enter'],
    ['ro', 'role.yaml', 'Enter', 'Enter'],
    ['job.y', 'my-job.yaml', 'ArrowDown', 'Enter'],
  ]) {
    await page.keyboard.type(`- ${typed}`, { delay: 40 });
    await expect(page.locator('.suggest-widget.visible .focused')).toContainText(suggested);
    for (const key of keys) await page.keyboard.press(key);
  }
  const { files } = await playground.workspace();
  expect(files['kustomization.yaml']).toBe('resources:\n- service.yaml\n- role.yaml\n- my-job.yaml');
});
