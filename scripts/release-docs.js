// Writes the tables of docs/releases.md from the engine's. With --check, fails if they are out of date.
import { readFile, writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { runnerImport } from 'vite';

const FILE = 'docs/releases.md';
const load = async (path) => (await runnerImport(path, { configFile: false })).module;
const { RELEASES, IN_KUBECTL, isInferred } = await load('./src/model/releases.ts');
const { RELEASE_FLAGS } = await load('./src/model/release-flags.ts');
const { releaseFlagFacts } = await load('./src/analysis/releases/sentences.ts');
const { nameOfThread, pullRequestUrl } = await load('./src/analysis/releases/threads.ts');

const table = (head, rows) => [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const TABLES = {
  releases: table(
    ['Release', 'Is', 'In kubectl'],
    RELEASES.map((release) => [
      release,
      isInferred(release) ? 'inferred' : '**recorded**',
      IN_KUBECTL[release]?.join(', ') ?? '',
    ]),
  ),
  switches: table(
    ['Flag', 'Shows in', 'Change'],
    Object.entries(RELEASE_FLAGS).map(([name, { shows, undone }]) => {
      const { sentence, url } = releaseFlagFacts(name);
      const urls = new Set([url, ...(undone ? [pullRequestUrl(undone.by)] : [])]);
      const links = [...urls].map((each) => `[${nameOfThread(each)}](${each})`);
      return [`\`${name}\``, shows, `${sentence} See ${links.join(' and ')}.`];
    }),
  ),
};

const old = await readFile(FILE, 'utf8');
const filled = old.replace(
  /<!-- (\w+) -->\n[^]*?<!-- end -->/g,
  (_, name) => `<!-- ${name} -->\n\n${TABLES[name]}\n\n<!-- end -->`,
);
const fresh = await format(filled, { ...(await resolveConfig(FILE)), filepath: FILE });
if (!process.argv.includes('--check')) await writeFile(FILE, fresh);
else if (fresh !== old) throw new Error(`${FILE} is out of date: run node scripts/release-docs.js`);
