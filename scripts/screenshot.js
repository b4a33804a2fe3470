// Takes the pictures of a question and its answer in docs/ from the production build: run `npm run build:app` first.
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from './find-browsers.js';

const server = await preview({ preview: { port: Number(process.env.PORT ?? 4173) } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const colorScheme of ['light', 'dark']) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1440, height: 820 } });
    await page.goto(server.resolvedUrls.local[0]);
    // A common mistake: the entry under `images` leaves out the registry.
    await page.locator('.view-line', { hasText: 'example.com/shop/web' }).click();
    await page.keyboard.press('End');
    for (const key of [
      ...Array('shop/web'.length).fill('ArrowLeft'),
      ...Array('example.com/'.length).fill('Backspace'),
    ])
      await page.keyboard.press(key);
    await page.keyboard.press('Escape');
    await page.getByRole('option', { name: /^Deployment/ }).click();
    await page.locator('.output-line', { hasText: /image:(?!.*2\.4)/ }).click();
    await page.getByRole('button', { name: 'I expected another value' }).click();
    await page.getByRole('dialog').getByRole('textbox').fill('example.com/shop/web:2.4');
    await page.getByRole('button', { name: 'Ask why' }).click();
    await page.getByRole('list', { name: 'Fixes' }).waitFor();
    await showWholeAnswer(page);
    // Until Monaco has coloured a line, all of it is `mtk1`.
    await page.locator('.view-line [class^="mtk"]:not(.mtk1)', { hasText: 'patches' }).waitFor();
    await page.waitForLoadState('networkidle');
    await page.screenshot({ path: `docs/screenshot-${colorScheme}.png` });
  }
} finally {
  await browser.close();
  await server.close();
}

/** Drags the details up to just under the line that was asked about. */
async function showWholeAnswer(page) {
  const { x, y, width } = await page.getByRole('separator', { name: 'Resize the YAML' }).boundingBox();
  await page.mouse.move(x + width / 2, y);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, 480, { steps: 5 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
}
