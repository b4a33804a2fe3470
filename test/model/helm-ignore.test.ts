import { expect, test } from 'vitest';
import { readHelmIgnore } from '../../src/model/index.ts';

test.each([
  ['*.md', 'docs/a.md', true],
  ['/*.md', 'docs/a.md', false],
  ['docs/*', 'docs/a.md', true],
  ['ci/', 'ci', false],
  ['ci/', 'ci/', true],
  ['# a\r\n  v[0-9]?.txt  \r\n', 'v1a.txt', true],
  ['[^a].txt', 'a.txt', false],
  ['!*.yaml', 'a.txt', true],
  ['', 'templates/.swap', true],
])('%j on %s: %s', (rules, path, isIgnored) => {
  expect(readHelmIgnore(rules).ignores(path.replace(/\/$/, ''), path.endsWith('/'))).toBe(isIgnored);
});

test.each(['**/a', '[a', 'a\\'])('%s is refused', (rule) => expect(readHelmIgnore(rule).problem).toBeDefined());
