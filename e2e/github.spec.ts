import type { Page } from '@playwright/test';
import { zipSync } from 'fflate';
import { SHOP, shopOnGitHub } from '../test/support/mock-github.ts';
import { configMap, expect, SMALL, test } from './playground.ts';

const SITE = 'https://github.com/acme/shop';

/** Answers every request to another host from the mock, so that none leaves. */
async function mockGitHub(page: Page) {
  const github = shopOnGitHub();
  await page.context().route(/^https:/, async (route) => {
    const request = route.request();
    const response = await github.fetch(request.url(), { headers: request.headers() });
    await route.fulfill({
      status: response.status,
      headers: { ...Object.fromEntries(response.headers), 'access-control-allow-origin': '*' },
      body: Buffer.from(await response.arrayBuffer()),
    });
  });
  return github;
}

const naming = (...urls: string[]) => ({
  dir: '.',
  files: { 'kustomization.yaml': `resources:\n${urls.map((url) => `- ${url}\n`).join('')}` },
});

test('imports a folder, after a failure and a cancelled fetch', async ({ playground, page }) => {
  const github = await mockGitHub(page);
  const dialog = page.getByRole('dialog');
  await playground.open(SMALL);
  await playground.button('Import').click();
  await dialog.getByRole('textbox').fill(`${SITE}/tree/fix/the/name/overlays/prod`);
  expect(github.requests).toEqual([]);

  github.remaining = 0;
  await playground.button('Fetch from GitHub').click();
  await expect(dialog.getByRole('alert')).toContainText(/rate limit.*resets at/);

  github.remaining = 60;
  github.intercept = (url) => (url.endsWith('map.yaml') ? new Promise(() => {}) : undefined);
  await playground.button('Fetch from GitHub').click();
  await expect(dialog).toContainText('Fetched 4 of the 5 files');
  await playground.expectAccessible();
  await playground.button('Cancel').click();
  await expect(page.locator('[aria-label="Output YAML"]')).toContainText('dev-settings');

  github.intercept = undefined;
  await dialog.getByRole('textbox').press('Enter');
  await playground.button('Open as a new draft').click();
  await expect(playground.output).toContainText('name: prod-fixed');
});

test('shows the diff of a pull request, opens a row in the editor, and reads its text', async ({
  playground,
  page,
}) => {
  await mockGitHub(page);
  const dialog = page.getByRole('dialog');
  const fetchIt = async () => {
    await playground.button('Import').click();
    await dialog.getByRole('textbox').fill(`${SITE}/pull/7/files`);
    await playground.button('Fetch from GitHub').click();
  };
  const changed = page.getByRole('region', { name: 'Changed fields' });
  await playground.open(SMALL);
  await fetchIt();
  await expect(dialog).toContainText('Of 2 builds, 2 change.');
  await expect(changed).toContainText(/ConfigMap shop.*overlays\/dev.*overlays\/prod.*level: debug/);
  await playground.expectAccessible();

  await changed.getByRole('button', { name: 'base/map.yaml:6' }).click();
  await expect(dialog).toBeHidden();
  await expect(changed).toContainText(/As opened.*level: debug/);
  await page.keyboard.type('log-');
  await expect(changed).toContainText('log-level: debug');

  await fetchIt();
  await playground.button('Read its text as a report').click();
  await playground.button('Open as a new draft').click();
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(playground.output).toContainText('name: reported');
});

test('fetches remotes on a click, and their link needs no network', async ({ playground, page }) => {
  const github = await mockGitHub(page);
  const file = 'https://raw.githubusercontent.com/acme/shop/main/base/map.yaml';
  await playground.open(naming(`${SITE}//overlays/dev?ref=v1`, file));
  await expect(playground.button('Fetch from GitHub')).toBeVisible();
  expect(github.requests).toEqual([]);

  github.remaining = 1;
  await playground.button('Fetch from GitHub').click();
  await expect(playground.failure.getByRole('alert')).toContainText('rate limit');
  await expect(playground.row('.remotes')).toHaveCount(0);
  await playground.expectAccessible();

  github.remaining = 60;
  await playground.button('Fetch all 2').click();
  await expect(playground.output).toContainText(/name: dev-old.*name: shop/s);
  const link = await playground.link();
  github.requests.length = 0;
  await page.goto('about:blank');
  await playground.open(new URL(link).hash);
  await expect(playground.output).toContainText('name: dev-old');
  expect(github.requests).toEqual([]);
});

test('takes the files of other hosts from the user', async ({ playground, page }) => {
  const github = await mockGitHub(page);
  const supply = async (button: string, name: string, buffer: Buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), playground.button(button).click()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
  };
  await playground.open(naming('git@example.com:acme/shop.git//overlays/dev', 'https://example.com/v1/extra.yaml'));
  const zip = zipSync(Object.fromEntries(Object.entries(SHOP).map(([path, file]) => [path, Buffer.from(file)])));
  await supply('Supply an archive', 'shop.zip', Buffer.from(zip));
  await supply('Supply the file', 'extra.yaml', Buffer.from(configMap('extra')));
  await expect(playground.output).toContainText(/name: dev-shop.*name: extra/s);
  expect(github.requests).toEqual([]);
});
