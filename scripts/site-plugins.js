// The Vite plugins that are particular to the site.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self' https://api.github.com https://raw.githubusercontent.com https://*.github.io",
  // Monaco writes style elements, and draws its squiggles with data: images.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A tag, since a static host may not let us set headers. The development server needs inline scripts, and has none. */
export function contentSecurityPolicy() {
  const attrs = { 'http-equiv': 'Content-Security-Policy', content: POLICY };
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs, injectTo: 'head-prepend' }],
  };
}

/** Vite's own `build.license` leaves out what only a Worker bundles, so `collect` runs in those builds too. */
export function thirdPartyNotices() {
  // The service worker is bundled after Vite is done.
  const folders = new Set(
    ['core', 'precaching', 'routing', 'strategies'].map((part) => `node_modules/workbox-${part}`),
  );
  const gather = (bundle) => {
    for (const id of Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? [])) {
      const folder = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder) folders.add(folder);
    }
  };
  return {
    collect: { name: 'collect-notices', generateBundle: (_, bundle) => gather(bundle) },
    write: {
      name: 'write-notices',
      generateBundle(_, bundle) {
        gather(bundle);
        const source = [...new Set([...folders].map(noticeOf))].toSorted().join(`\n\n${'-'.repeat(80)}\n\n`);
        this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source: `${source}\n` });
      },
    },
  };
}

function noticeOf(folder) {
  const read = (name) => readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
}
