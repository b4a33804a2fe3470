// Playwright cannot drive a stock Firefox, so Puppeteer does.
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../scripts/find-browsers.js';

const outputHolds = (page, text) =>
  page.waitForFunction(
    (wanted) => document.querySelector('[aria-label="Output YAML"]')?.textContent?.includes(wanted),
    {},
    text,
  );

test('in Firefox: edit, build, share and reopen', async ({ baseURL }) => {
  test.setTimeout(180_000);
  const browser = await launch({ browser: 'firefox', executablePath: findFirefox(), timeout: 90_000 });
  try {
    const errors: unknown[] = [];
    const open = async (url: string) => {
      const page = await (await browser.createBrowserContext()).newPage();
      page.on('pageerror', (error) => errors.push(error));
      await page.setViewport({ width: 1440, height: 900 });
      await page.goto(url);
      return page;
    };
    const page = await open(baseURL!);
    await page.locator('.monaco-editor .view-line').click();
    await page.keyboard.down('Control');
    await page.keyboard.press('End');
    await page.keyboard.up('Control');
    await page.keyboard.type('nameSuffix: -fox');
    await outputHolds(page, '-fox');

    await page.locator('button::-p-text(Share)').click();
    const field = await page.waitForSelector('[role="dialog"] :is(input, textarea)[readonly]');
    const link = await field!.evaluate((element) => element.value);
    await outputHolds(await open(link), '-fox');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
