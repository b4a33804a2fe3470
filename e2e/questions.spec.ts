import { toLink } from '../src/exchange/link.ts';
import { expect, test } from './playground.ts';

const KUSTOMIZATION = `resources:
- web.yaml
patches:
- path: patch.yaml
replicas:
- name: web
  count: 3
images:
- name: wbe
  newTag: v2
`;
const deployment = (spec: string) => `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n${spec}`;
const WORKSPACE = {
  dir: '.',
  files: {
    'kustomization.yaml': KUSTOMIZATION,
    'web.yaml': deployment(
      '  paused: true\n  template:\n    spec:\n      containers:\n      - image: web\n        name: web\n',
    ),
    'patch.yaml': deployment('  replicas: 5\n'),
  },
};

const questionIn = (page, name: RegExp) => page.getByRole('listitem', { name });
const markOf = (question) => question.getByRole('status').getByRole('img');

test('a value is asked for by keyboard, changed, removed, and kept over a reload', async ({ playground, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await playground.open(WORKSPACE);
  await playground.output.getByText('paused').click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('menuitem', { name: 'I expected another value' })).toBeFocused();
  await page.keyboard.press('Enter');
  await playground.answer('3');
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('The output already has this.');
  await playground.answer('55');
  await expect(questionIn(page, /55 at spec.replicas/)).toBeFocused();

  await playground.button('Change the question').click();
  const yaml = page.getByRole('dialog').getByRole('textbox');
  await yaml.fill((await yaml.inputValue()).replace('55', '5'));
  await page.keyboard.press('ControlOrMeta+Enter');
  await playground.saved();
  await playground.reload();
  const question = questionIn(page, /have 5 at spec.replicas/);
  await expect(markOf(question)).toHaveAccessibleName('Not met:');
  await expect(question.getByRole('list', { name: 'Fixes' })).toBeVisible();
  await question
    .getByRole('list', { name: 'How it came about' })
    .getByRole('button', { name: /^patch.yaml:6/ })
    .click();
  await expect(playground.editor).toHaveAccessibleName('Contents of patch.yaml');
  await playground.row('kustomization.yaml').click();
  const [output, column] = await Promise.all(
    [playground.output, page.getByRole('region', { name: 'Result' })].map((each) => each.boundingBox()),
  );
  expect(output.height / column.height).toBeGreaterThan(0.6);

  await playground.editor.focus();
  await page.keyboard.press('ControlOrMeta+End');
  for (const key of [...Array(4).fill('ArrowUp'), 'End', 'Backspace', '5']) await page.keyboard.press(key);
  await expect(markOf(question)).toHaveAccessibleName('Met:');
  await playground.button('Remove the question').click();
  await expect(question).toBeHidden();
  await playground.button('Undo').click();
  await expect(question).toBeVisible();
});

test('a missing field is asked for in any resource, also after a slip', async ({ playground, page }) => {
  const kustomization = `${KUSTOMIZATION}configMapGenerator:\n- name: settings\n`;
  await playground.open({ ...WORKSPACE, files: { ...WORKSPACE.files, 'kustomization.yaml': kustomization } });
  await page.getByRole('tab', { name: 'Questions' }).click();
  await playground.button('Something is missing').click();
  await page.getByRole('combobox', { name: 'Resource' }).selectOption('Deployment web');
  await page.getByRole('combobox', { name: 'Where in it' }).selectOption('spec');
  const fields = page.getByRole('dialog').getByRole('textbox');
  await fields.fill('minReadySeconds:5');
  await playground.button('Ask why').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('a colon, a space and a value');
  await fields.fill('minReadySeconds: 5');
  await playground.button('Ask why').click();
  await expect(markOf(questionIn(page, /Deployment web should have 5 at spec.minReadySeconds/))).toHaveAccessibleName(
    'Not met:',
  );
});

test('an exercise says why its goal is not met, and keeps the fix to itself', async ({ playground, page }) => {
  await playground.open({
    ...WORKSPACE,
    note: 'Run 5.',
    expectedOutput: deployment('  replicas: 5\n'),
    expectedPartial: true,
  });
  await playground.button('Why not?').click();
  await expect(page.getByRole('list', { name: 'How it came about' })).toContainText('patch.yaml:6');
  // The warning about the image gets its fix in the same step in which an answer would.
  await page.getByRole('tab', { name: 'Problems' }).click();
  await playground
    .button(/matches no image/)
    .last()
    .click();
  await playground.button(/^Stuck/).click();
  await expect(playground.button(/^Apply/).first()).toBeVisible();
  await page.getByRole('tab', { name: 'Questions' }).click();
  await expect(page.getByText('the fix is left to you')).toBeVisible();
  await expect(playground.button(/^Apply/)).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('an input line, an output line and a resource can be asked about', async ({ playground, page }) => {
    await page.goto(`./${toLink(WORKSPACE)}`);
    await playground.editor.tap();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.press('ArrowUp');
    await playground.button('Why did this do nothing?').tap();
    await expect(markOf(questionIn(page, /kustomization.yaml:10/))).toHaveAccessibleName('Not met:');

    await playground.button('Make the details smaller').tap();
    await playground.output.getByText('paused').tap();
    await playground.button('This should not be here').tap();
    await expect(questionIn(page, /should not have spec.paused/)).toBeInViewport();

    await playground.button('Something is missing').tap();
    await page.getByRole('combobox', { name: 'Resource' }).selectOption('A whole resource is missing');
    await page.getByRole('textbox', { name: 'Its kind' }).fill('Service');
    await page.getByRole('textbox', { name: 'Its name' }).fill('web');
    await playground.button('Ask why').tap();
    await expect(questionIn(page, /Service web should be in the output/)).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});

test('builds go on if the code for origins and questions cannot be downloaded', async ({ playground, page }) => {
  await page.route(/inspection-queries/, (route) => route.abort());
  await playground.open(WORKSPACE);
  await playground.output.getByText('paused').click();
  await expect(page.getByText('could not be downloaded')).toBeVisible();
  await playground.append('\nnamePrefix: still-');
  await expect(playground.output).toContainText('still-web');
});
