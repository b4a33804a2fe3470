import type { Page } from '@playwright/test';
import { chartRepository, packed, queueChart, REPO } from '../test/support/chart-repository.ts';
import { expect, test } from './playground.ts';

/** Answers every request to another host from the stand-in, so that none leaves. */
async function mockRepository(page: Page, archivesAt?: string) {
  const repository = await chartRepository(['1.2.0'], archivesAt);
  await page.context().route(/^https:/, async (route) => {
    const response = await repository.fetch(route.request().url());
    const body = Buffer.from(await response.arrayBuffer());
    await route.fulfill({ status: response.status, headers: { 'access-control-allow-origin': '*' }, body });
  });
  return repository;
}

async function drop(page: Page, name: string, bytes: Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

const naming = (repo: string) => ({
  dir: '.',
  helm: '4.2.0' as const,
  files: { 'kustomization.yaml': `helmCharts:\n- name: queue\n  repo: ${repo}\n  version: 1.2.0\n  valuesInline:\n` },
});

test('fetches a chart on a click, completes its values, and keeps it over a reload', async ({ playground, page }) => {
  const { requests } = await mockRepository(page);
  await playground.open(naming(REPO));
  await expect(playground.button('Fetch from acme.github.io')).toBeVisible();
  expect(requests).toEqual([]);
  await playground.button('Fetch from acme.github.io').click();
  await expect(playground.output).toContainText('workers: "1"');
  await expect(playground.row('charts/queue-1.2.0/queue')).toHaveAttribute('aria-expanded', 'false');

  await playground.append('    wor');
  await expect(page.getByRole('listbox', { name: 'Suggest' })).toContainText('workers');
  await page.keyboard.press('Enter');
  await page.keyboard.type('4');
  await expect(playground.output).toContainText('workers: "4"');
  await playground.editorText.getByText('workers').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('How many workers to run.');

  await playground.saved();
  await playground.reload();
  await expect(playground.output).toContainText('workers: "4"');
  expect(requests).toHaveLength(2);
});

test('colours the actions of a template, and marks nothing in it', async ({ playground, page }) => {
  await playground.open('#example=chart');
  await playground.row('charts/shop/templates/service.yaml').click();
  await expect(playground.editorText.getByText('if', { exact: true })).toHaveCSS('font-weight', '700');
  await expect(page.locator('.squiggly-error, .squiggly-warning')).toHaveCount(0);
});

test('gives the command and takes a drop, when the archive is on another host', async ({ playground, page }) => {
  const { requests } = await mockRepository(page, 'https://example.com/');
  await playground.open(naming(REPO));
  await playground.button('Fetch from acme.github.io').click();
  await expect(playground.failure.getByRole('link', { name: 'Download it from example.com' })).toBeVisible();
  await expect(playground.failure).toContainText(`helm pull queue --repo ${REPO} --version 1.2.0`);

  await drop(page, 'queue-1.1.0.tgz', await packed(queueChart('1.1.0')));
  await expect(playground.failure.getByRole('alert')).toContainText('This is version 1.1.0');
  await playground.expectAccessible();
  await drop(page, 'queue-1.2.0.tgz', await packed(queueChart('1.2.0')));
  await expect(playground.output).toContainText('chart: v1.2.0');
  expect(requests).toEqual([`${REPO}/index.yaml`]);
});
