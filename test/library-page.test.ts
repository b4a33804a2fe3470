import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import { compileFunction } from 'node:vm';
import { expect, test } from 'vitest';
import * as library from '../src/index.ts';

const PAGE = readFileSync('docs/library.md', 'utf8');

test('the examples of the library’s page print what their comments say', () => {
  const lines = [...PAGE.matchAll(/^```js\n([^]*?)^```/gm)].flatMap(([, code]) => code.split('\n'));
  const program = lines.map((line) => line.replace(/^import (\{.*\}) from .*/, 'const $1 = library;')).join('\n');
  const printed: string[] = [];
  const log = (...values: unknown[]) =>
    printed.push(
      ...format(...values)
        .trimEnd()
        .split('\n'),
    );
  compileFunction(program, ['library', 'console'])(library, { log });
  expect(printed).toEqual(lines.filter((line) => line.startsWith('// ')).map((line) => line.slice(3)));
});

test('the page names every export', () => {
  expect(Object.keys(library).filter((name) => !new RegExp(`[ \`]${name}[(\`]`).test(PAGE))).toEqual([]);
});
