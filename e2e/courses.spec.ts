import type { Page } from '@playwright/test';
import { unzipSync, zipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { GOAL, lessonWith, SMALL_COURSE } from '../test/support/courses.ts';
import { expect, SMALL, test, type Playground } from './playground.ts';

const status = (page: Page) => page.getByRole('status', { name: 'Goal status' });
const scaled = (count: number) => `replicas: [{name: web, count: ${count}}]`;
const courseLink = (files) => ({ dir: '.', isCourse: true, files });

/** Takes the place of the file's last line. */
async function setLastLine({ page, editor }: Playground, text: string) {
  await editor.focus();
  for (const key of ['ControlOrMeta+End', 'Shift+Home']) await page.keyboard.press(key);
  await page.keyboard.insertText(text);
}

async function linkFrom(playground: Playground, button: string) {
  await playground.button(button).click();
  const link = await playground.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await playground.button('Close').click();
  return new URL(link).hash;
}

test('a teacher makes a lesson, tries it and shares it', async ({ page, playground }) => {
  await playground.open(lessonWith({}).start);
  await playground.choose('Lessons', 'Make a lesson…');
  await page.getByRole('textbox', { name: 'Title' }).pressSequentially('Scale it');
  await page.getByRole('textbox', { name: /^The task/ }).fill('Give `prod` 3 replicas.');
  await playground.button('Solve it').click();
  await playground.button('Choose the goal').click();
  await expect(page.getByRole('status', { name: 'Lesson status' })).toContainText('the same output');
  await playground.button('2 Solution').click();
  await setLastLine(playground, `namespace: shop\n${scaled(3)}`);
  await playground.button('3 Goal').click();
  await page.getByRole('checkbox', { name: /shop/ }).uncheck();
  await playground.saved();
  await playground.reload();
  await expect(page.getByRole('checkbox', { name: /shop/ })).not.toBeChecked();
  await playground.expectAccessible();

  await playground.button('Try it as a learner').click();
  await expect(page.getByRole('heading', { name: 'Scale it' })).toBeVisible();
  await expect(playground.editorText).not.toContainText('replicas');
  await setLastLine(playground, scaled(3));
  await expect(status(page)).toContainText('Done');
  await playground.button('Back to making it').click();

  await playground.button('Share…').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  const [zip] = await Promise.all([page.waitForEvent('download'), playground.button('Download it as a zip').click()]);
  expect(Object.keys(unzipSync(await readFile(await zip.path())))).toContain('01-lesson/goal.yaml');
  await page.goto('about:blank');
  await playground.open(new URL(link).hash);
  await expect(page.getByRole('list', { name: 'Goal' }).getByRole('img', { name: /^Not met/ })).toHaveCount(1);
});

test('a learner keeps their work through a correction, and sends it back', async ({ page, playground }) => {
  await playground.open(courseLink(SMALL_COURSE));
  await expect(page).toHaveURL(/#course=acme-intro\/scale$/);
  await setLastLine(playground, scaled(2));
  await expect(status(page)).toContainText('replicas');
  await playground.reload();
  await expect(playground.editorText).toContainText('count: 2');

  const corrected = { ...SMALL_COURSE, [GOAL]: SMALL_COURSE[GOAL]!.replace('has 3 replicas', 'runs 3 Pods') };
  await playground.open(courseLink(corrected));
  await expect(page.getByRole('list', { name: 'Goal' })).toContainText('runs 3 Pods');
  await expect(playground.editorText).toContainText('count: 2');

  const attempt = await linkFrom(playground, 'Send my attempt');
  await playground.open(attempt);
  await expect(page.getByRole('group', { name: 'Edits' }).locator('ins')).toContainText(['count: 2']);
  await expect(status(page)).toContainText('replicas');
  await playground.expectAccessible();
  await setLastLine(playground, scaled(3));
  await playground.open(await linkFrom(playground, 'Send it back'));
  await expect(status(page)).toHaveText('This attempt meets the goal.');

  await playground.choose('Lessons', 'Kustomize at Acme');
  await expect(playground.editorText).toContainText('count: 2');
});

test('a course opens from an archive, after a mistake in it is named', async ({ page, playground }) => {
  async function choose(files: Record<string, string>) {
    const entries = Object.entries(files).map(([path, text]) => [`repo-main/intro/${path}`, Buffer.from(text)]);
    const buffer = Buffer.from(zipSync(Object.fromEntries(entries)));
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'a.zip', mimeType: 'application/zip', buffer });
  }
  await playground.open(SMALL);
  await playground.button('Import').click();
  await choose({ ...SMALL_COURSE, [GOAL]: SMALL_COURSE[GOAL]!.replace('locked', 'lockd') });
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(`${GOAL}:2`);
  await playground.button('Back').click();
  await choose(SMALL_COURSE);
  await playground.button('Open the course').click();
  await expect(page.getByRole('heading', { name: 'Scale production' })).toBeVisible();
});

test('a link that is edited and shared again shows what changed', async ({ page, playground }) => {
  await playground.open({ dir: '.', files: { 'kustomization.yaml': 'resources: []\nnamePrefix: private-' } });
  await setLastLine(playground, 'namespace: shop');
  await playground.saved();
  await playground.reload();
  await playground.open(await linkFrom(playground, 'Share'));
  const changes = page.getByRole('group', { name: 'What the sender changed' });
  await expect(changes.locator('ins')).toContainText(['namespace: shop']);
  await expect(changes.locator('del')).toContainText(['…']);
  await expect(changes).not.toContainText('private');
});
