// Proves that the linter holds the import direction, by linting small files in a scratch copy of the layout.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const LAYERS = ['ui', 'cli', 'lessons', 'worker', 'workspace', 'exchange', 'insight', 'engine'];

const from = (source: string) => `export { a } from '${source}';\n`;

type Sample = [layer: string, code: string, allowed: boolean];

const SAMPLES = LAYERS.flatMap((layer, level): Sample[] => [
  ...LAYERS.filter((other) => other !== layer).map((other): Sample => [
    layer,
    from(`../../${other}/a.ts`),
    other !== 'cli' && LAYERS.indexOf(other) > level,
  ]),
  [layer, from('../../index.ts'), level <= LAYERS.indexOf('workspace')],
  [layer, from('node:fs'), layer === 'cli'],
  [layer, from('path'), layer === 'cli'],
  [layer, from('react'), layer === 'ui'],
  [layer, from('react-dom/client'), layer === 'ui'],
  [layer, from('monaco-editor/features/find/register'), layer === 'ui'],
  [layer, `export type { A } from '../../cli/a.ts';\n`, layer === 'cli'],
  [layer, `export const load = () => import('../../ui/a.ts');\n`, layer === 'ui'],
  [layer, 'export const title = document.title;\n', layer !== 'engine' && layer !== 'insight'],
]);

test('the linter refuses exactly the imports that point the wrong way', () => {
  const root = mkdtempSync(path.join(tmpdir(), 'layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  copyFileSync('.oxlintrc.json', path.join(root, '.oxlintrc.json'));
  for (const [index, [layer, code]] of SAMPLES.entries()) {
    mkdirSync(path.join(root, 'src', layer, 'part'), { recursive: true });
    writeFileSync(path.join(root, 'src', layer, 'part', `${index}.ts`), code);
  }

  const oxlint = path.resolve('node_modules/oxlint/bin/oxlint');
  const { status, stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json'], { cwd: root, encoding: 'utf8' });
  const refused = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => Number(path.parse(filename).name)));
  expect(status).toBe(1);
  expect(SAMPLES.map(([layer, code], index) => [layer, code, !refused.has(index)])).toEqual(SAMPLES);
});
