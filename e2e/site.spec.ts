// The site as a static host serves it: under a sub-path, offline, and across a new deployment.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { test as base, expect } from './playground.ts';

const SUB_PATH = '/tools/playground/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

class Host {
  files = new Map(
    readdirSync('dist/app', { recursive: true, encoding: 'utf8' })
      .filter((name) => path.extname(name))
      .map((name) => [name, readFileSync(path.join('dist/app', name))]),
  );
  readonly requests: { name: string; time: number }[] = [];
  readonly server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, this.url);
    const name = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || 'index.html' : pathname;
    this.requests.push({ name, time: Date.now() });
    const headers = { 'Content-Type': TYPES[path.extname(name)] ?? 'text/plain', 'Cache-Control': 'no-store' };
    response.writeHead(this.files.has(name) ? 200 : 404, headers).end(this.files.get(name));
  });

  get url() {
    return `http://127.0.0.1:${this.server.address().port}${SUB_PATH}`;
  }

  /** Every script gets a new name, and the old ones are gone. */
  deployAnew() {
    const renamed = (text: string) => text.replace(/(-[\w-]{8})\.js\b/g, '$1-new.js');
    const rewritten = (text: string) =>
      renamed(text)
        .replace('<title>', '<title>New ')
        .replace(/revision:"/g, '$&new');
    this.files = new Map(
      Array.from(this.files, ([name, bytes]) => [
        renamed(name),
        /\.(js|html)$/.test(name) ? Buffer.from(rewritten(String(bytes))) : bytes,
      ]),
    );
  }
}

const test = base.extend<{ host: Host }>({
  host: async ({ playground: _ }, run) => {
    const host = new Host();
    await once(host.server.listen(0, '127.0.0.1'), 'listening');
    await run(host);
    host.server.close().closeAllConnections();
  },
});

test.use({ serviceWorkers: 'allow' });

const stored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

test('the first output needs at most 422 kB gzipped, of which the Worker 200 kB', async ({ host, page }) => {
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector('[aria-label="Output YAML"]')?.textContent) window.outputTime ??= Date.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(host.url);
  const outputTime = await (await page.waitForFunction(() => window.outputTime)).jsonValue();
  const names = host.requests.filter(({ time }) => time < outputTime).map(({ name }) => name);
  const kilobytes = (list) => list.reduce((sum, name) => sum + gzipSync(host.files.get(name)!).length, 0) / 1000;
  const workers = names.filter((name) => name.includes('worker'));
  console.log(`Before the first output: ${kilobytes(names)} kB, of which the Worker ${kilobytes(workers)} kB`);
  expect(workers.filter((name) => name.includes('.worker'))).toHaveLength(1);
  expect(kilobytes(workers)).toBeLessThanOrEqual(200);
  expect(kilobytes(names), names.join(' ')).toBeLessThanOrEqual(422);
});

test('after one visit it works with the host gone', async ({ host, page, playground }) => {
  await page.goto(host.url);
  await stored(page);
  expect(host.requests.filter(({ name }) => !host.files.has(name))).toEqual([]);
  host.files.clear();
  await page.context().setOffline(true);
  await playground.reload();
  await playground.append('\nresources: [absent.yaml]');
  await expect(playground.failure).toContainText('kustomization.yaml');
  await playground.button('Import').click();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('an update breaks no open tab, and keeps its draft', async ({ host, page, playground, context }) => {
  await page.goto(host.url);
  await playground.ready();
  await stored(page);
  await playground.append('\nnameSuffix: -kept');
  await playground.saved();
  const draft = page.url();

  host.deployAnew();
  await page.evaluate(async () => (window.registration = await (await navigator.serviceWorker.ready).update()));
  await page.waitForFunction(() => window.registration.waiting !== null);
  await playground.button('Import').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await playground.reload();
  await expect(playground.notice).toContainText('A newer playground is ready');
  await page.close();

  await expect(async () => {
    await using later = await context.newPage();
    await later.goto(draft);
    expect(await later.title()).toMatch(/^New /);
    await expect(later.getByRole('region', { name: 'Output YAML' })).toContainText('-kept');
  }).toPass({ intervals: [1000] });
});

test('the policy lets the page do its work, and keeps it from other sites', async ({ host, page, playground }) => {
  await page.addInitScript(() => {
    window.refused = [];
    addEventListener('securitypolicyviolation', (event) => window.refused.push(event.effectiveDirective));
  });
  await page.goto(host.url);
  await playground.ready();
  await playground.append('\nnamePrefx: a');
  await expect(playground.failure).toContainText('namePrefx');
  expect(await page.evaluate(() => window.refused)).toEqual([]);

  const elsewhere = `${host.url.replace('127.0.0.1', 'localhost')}elsewhere`;
  await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(() => {}), elsewhere);
  await expect.poll(() => page.evaluate(() => window.refused)).toEqual(['connect-src']);
  expect(host.requests.map(({ name }) => name)).not.toContain('elsewhere');
});

test('the notices name the libraries of the page and of the Workers', ({ host }) => {
  const notices = String(host.files.get('third-party-notices.txt'));
  for (const name of ['react', 'monaco-editor', 'memfs', 'yaml', 're2js', 'workbox-core']) {
    expect(notices).toMatch(new RegExp(`^${name} \\d.*\\n\\n[^]{0,200}(Copyright|Apache License)`, 'm'));
  }
});

test('a browser that is too old is told which ones work', async ({ page }) => {
  for (const lacking of ['String.prototype.isWellFormed', 'URL.canParse', 'Array.prototype.toSorted']) {
    const script = await page.addInitScript(`delete ${lacking}`);
    await page.goto('./');
    await expect(page.getByRole('alert')).toContainText('Firefox 119');
    await expect(page.getByRole('alert')).toBeInViewport();
    await script.dispose();
  }
});
