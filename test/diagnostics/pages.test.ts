import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explainAs, FOLDER, PAGES, runExample, writePages } from '../../scripts/error-pages.js';
import { build, fromLink } from '../../src/index.ts';

test.each(Object.entries(PAGES))('the example of %s has the problem, and its repairs do not', (code, page) => {
  const { workspace, explanation, repairs } = runExample(code, page);
  expect(build(workspace).ok).toBe(explanation.severity !== 'error');
  expect(explanation.places).not.toEqual([]);
  expect(repairs).not.toEqual([]);
  for (const repair of repairs) {
    expect(build(repair.workspace), repair.title).toMatchObject({ ok: true });
    expect(explainAs(code, page, repair.workspace).map((each) => each.code)).not.toContain(code);
  }
});

test.each(Object.entries(PAGES))('the link of %s opens its example', (code, { files }) => {
  const [, link] = /\]\(\.\.\/\.\.\/(#[^)]+)\)/.exec(readFileSync(`${FOLDER}/${code}.md`, 'utf8'));
  expect(fromLink(link).files).toEqual(files);
});

test('docs/errors is up to date (`npm run docs:errors` writes it)', { timeout: 60_000 }, async () => {
  const stored = readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, 'utf8')]);
  expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(await writePages()));
});
