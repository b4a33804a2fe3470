import fc from 'fast-check';
import { Lexer } from 'marked';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { releaseGroups } from '../../src/analysis/releases/groups.ts';
import { bytesOf } from '../../src/base/file-content.ts';
import { reachOfFix } from '../../src/diagnostics/release-advice.ts';
import { RELEASES } from '../../src/model/releases.ts';
import { Engine } from '../../src/engine/build.ts';
import { readLocalFiles } from '../../src/exchange/archive/local-files.ts';
import { toTxtar, toZip } from '../../src/exchange/export/archives.ts';
import { toBugReport } from '../../src/exchange/export/bug-report.ts';
import { toGoTest } from '../../src/exchange/export/go-test.ts';
import { markdownProse } from '../../src/exchange/export/markdown-text.ts';
import { toReply } from '../../src/exchange/export/reply.ts';
import { toScript } from '../../src/exchange/export/script.ts';
import { build, explain, readReport } from '../../src/index.ts';

const pieces = (...some: string[]) =>
  fc.oneof(fc.constantFrom(...some), fc.string({ unit: 'binary', maxLength: 3 }), fc.string({ maxLength: 5 }));
const AWKWARD = ['`', '$(touch made)', '$HOME', "'", '"', '\\', '%s', ' ', '-', '*', 'é', '<!--', '#', '\n'];
const name = fc
  .array(pieces(...AWKWARD, 'a.yaml', '__proto__', 'kustomization.yaml'), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join('').replace(/[/\0]/g, '_'))
  .filter((each) => !/^(?:\.{0,2}|\._.*|[A-Za-z]:)$/s.test(each));
const text = fc
  .array(
    pieces(
      ...AWKWARD,
      '\n',
      '\n',
      '\nEOF\n',
      '\nEOF2\n',
      '\nEé\n',
      '\n```\n',
      '\n~~~~\n',
      '\n# b.yaml\n',
      '\n$ cat x\n',
      '\t',
      '\u00a0',
      '\ufeff',
      '\n-- c --\n',
      '\r\n',
    ),
    { maxLength: 10 },
  )
  .map((parts) => parts.join(''));
const filesOf = (content) =>
  fc
    .array(
      fc.tuple(
        fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/')),
        content,
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((entries) =>
      Object.fromEntries(entries.filter(([path]) => !entries.some(([other]) => other.startsWith(`${path}/`)))),
    );
const anyFiles = filesOf(
  fc.oneof(
    text,
    text.map((each) => `${each}\n`),
    fc.uint8Array({ maxLength: 300 }),
  ),
);
const asBytes = (files) => new Map(Object.entries(files).map(([path, content]) => [path, [...bytesOf(content)]]));
const imported = async (path: string, content) =>
  (await readLocalFiles([{ path, blob: new Blob([content]) }])).workspace;
const OK = { ok: true, yaml: '' };

const SMALL = {
  dir: 'my overlay',
  release: '5.4.2',
  loadRestrictor: 'none',
  expectedOutput: 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: wanted\n',
  files: {
    'base/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n- map.yaml\n',
    'base/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  run: echo `date`\n',
    'my overlay/kustomization.yaml': 'resources:\n- ../base\n',
  },
};

describe.skipIf(process.platform === 'win32')('a shell script, run by sh', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'playground-script-'));
  afterAll(() => rmSync(scratch, { recursive: true }));
  mkdirSync(join(scratch, 'bin'));
  writeFileSync(join(scratch, 'bin/kustomize'), '#!/bin/sh\nprintf "%s|" "$@"\n', { mode: 0o755 });

  function run(workspace, root = mkdtempSync(join(scratch, 'run-'))) {
    writeFileSync(join(scratch, 'script.sh'), toScript(workspace).content);
    const env = { PATH: `${join(scratch, 'bin')}:${process.env.PATH}` };
    const { status, stdout } = spawnSync('sh', ['script.sh', root], { cwd: scratch, env, encoding: 'utf8' });
    const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = entries.map((entry) => join(entry.parentPath, entry.name));
    return {
      status,
      stdout,
      root,
      files: new Map(paths.map((path) => [relative(root, path), [...readFileSync(path)]])),
    };
  }

  test('writes any files unchanged, and no others', { timeout: 60_000 }, () => {
    const property = fc.property(anyFiles, name, (files, dir) => {
      const ran = run({ files, dir, release: '5\ntouch made' });
      expect(ran.files).toEqual(asBytes(files));
      expect(ran.stdout).toBe(`build|${dir.startsWith('-') ? './' : ''}${dir}|`);
    });
    fc.assert(property, { seed: 6, numRuns: 80 });
  });

  test('makes empty folders, passes the flag, and overwrites nothing', () => {
    const { root, stdout } = run({ ...SMALL, folders: ['empty'] });
    expect(stdout).toBe('build|--load-restrictor|LoadRestrictionsNone|my overlay|');
    expect(readdirSync(join(root, 'empty'))).toEqual([]);
    const again = run({ dir: '.', files: { 'base/map.yaml': 'other\n' } }, root);
    expect(again.status).not.toBe(0);
    expect(again.files).toEqual(asBytes(SMALL.files));
  });

  test('can be pasted back', () => {
    const { expectedOutput: _, release: __, ...rest } = SMALL;
    expect(readReport(toScript(SMALL).content)).toMatchObject(rest);
  });
});

test('a zip gives back any files and empty folders', async () => {
  const property = fc.asyncProperty(anyFiles, async (files) => {
    const back = await imported('export.zip', toZip({ files, folders: ['an/empty one'], dir: '.' }).content);
    expect(asBytes(back.files)).toEqual(asBytes(files));
    expect(back.folders).toEqual(['an/empty one']);
  });
  await fc.assert(property, { seed: 6, numRuns: 80 });
});

describe('a txtar', () => {
  test('gives back each file unchanged, or has a caveat', async () => {
    const property = fc.asyncProperty(anyFiles, async (files) => {
      for (const entry of Object.entries(files)) {
        const some = Object.fromEntries([entry, ['last.txt', 'end\n']]);
        const { content, caveats } = toTxtar({ files: some, dir: '.' });
        const back = (await imported('export.txtar', content)).files;
        expect(Object.keys(some)).toEqual(expect.arrayContaining(Object.keys(back)));
        if (caveats.length === 0) expect(back).toEqual(some);
        else expect(back).not.toEqual(some);
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 80 });
  });

  test('keeps the settings, and names what it cannot hold', async () => {
    const { expectedOutput: _, ...rest } = SMALL;
    expect(await imported('export.txtar', toTxtar(SMALL).content)).toEqual(rest);
    expect(
      toTxtar({ dir: '.', folders: ['d'], files: { a: new Uint8Array(1), b: '-- x --\n', c: 'x' } }).caveats,
    ).toEqual([
      'A txtar holds only text, so these are left out: `a`.',
      'A line such as `-- name --` would start another file, so these are left out: `b`.',
      'These files get a newline at the end: `c`.',
      'A txtar cannot hold empty folders: `d`.',
    ]);
  });
});

describe('a bug report', () => {
  const headings = (markdown: string) =>
    Lexer.lex(markdown).flatMap((token) => (token.type === 'heading' ? token.text : []));
  const FORM = [
    'What happened?',
    'What did you expect to happen?',
    'How can we reproduce it (as minimally and precisely as possible)?',
    'Expected output',
    'Actual output',
    'Kustomize version',
    'Operating system',
  ];

  test('gives back any text files, and keeps the headings of the form', () => {
    const property = fc.property(filesOf(text.map((each) => each.replace(/[\r\0]/g, ''))), text, (files, message) => {
      const { content, caveats } = toBugReport({ files, dir: '.' }, { ok: false, error: { message } });
      expect(caveats).toEqual([]);
      expect(readReport(content).files).toEqual(files);
      expect(headings(content)).toEqual(FORM);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  test('gives back the settings, and says whose output it is', () => {
    const { content } = toBugReport(SMALL, build(SMALL), 'https://example.com/#link');
    expect(readReport(content)).toEqual({ ...SMALL, report: expect.anything() });
    expect(content).toContain('\n# base/map.yaml\napiVersion: v1\n');
    expect(content).toContain('(<https://example.com/#link>)');
    expect(content).toMatch(
      /own implementation of kustomize 5\.4\.2\. To confirm it, run `kustomize build .*'my overlay'`/,
    );
  });

  test('takes nothing in an output or an error for a file or a command', () => {
    const files = { 'kustomization.yaml': 'resources: [a.yaml]\n', 'other/kustomization.yaml': '' };
    const map = SMALL.files['base/map.yaml'];
    for (const quote of [`Path: a.yaml\n${map}`, `# a.yaml\n${map}`, 'touch a.yaml\n$ kustomize build other\n']) {
      const workspace = { files, dir: '.', release: '5.8.1', expectedOutput: quote };
      for (const outcome of [
        { ok: true, yaml: quote },
        { ok: false, error: { message: `in\n${quote}` } },
      ]) {
        expect(readReport(toBugReport(workspace, outcome).content)).toEqual({
          ...workspace,
          report: expect.anything(),
        });
      }
    }
  });

  test('gives back a folder to build that has no kustomization', () => {
    const workspace = { ...SMALL, dir: 'absent' };
    expect(readReport(toBugReport(workspace, build(workspace)).content)).toEqual({
      ...workspace,
      report: expect.anything(),
    });
  });

  test('names what it cannot hold', () => {
    const files = { a: new Uint8Array(1), b: 'x\r\n', 'fetched/c': 'x\n' };
    const { content, caveats } = toBugReport(
      { files, dir: '.', remotes: [{ url: 'https://example.com/c', path: 'fetched/c' }] },
      OK,
    );
    expect(caveats.map((caveat) => caveat.split(': ')[1])).toEqual(['`a`.', '`b`.', '`https://example.com/c`.']);
    expect(readReport(content).files).toEqual({ b: 'x\n' });
  });
});

describe('a triage reply', () => {
  test('gives the cause, the releases, the fix and the link', () => {
    const workspace = {
      dir: '.',
      files: { 'kustomization.yaml': 'resources:\n- mpa.yaml\n', 'map.yaml': SMALL.files['base/map.yaml'] },
    };
    const [cause] = explain(workspace);
    const groups = releaseGroups(workspace, new Engine(), RELEASES);
    const { content } = toReply(
      {
        workspace,
        outcome: build(workspace),
        groups,
        cause,
        fix: cause.fixes[0],
        link: 'https://example.com/#x',
      },
      (fix) => reachOfFix(fix, new Engine()),
    );
    expect(content).toMatch(/^\*\*Fails on 5\.8\.1\.\*\*/);
    expect(content).toMatch(/^\*\*Cause:\*\* .*`mpa\.yaml`.*\(`kustomization\.yaml:2`\)/m);
    expect(content).toContain('**Releases affected:** Every release.');
    expect(content).toContain('```diff\n resources:\n-- mpa.yaml\n+- map.yaml\n```');
    expect(content).toContain('[Open the fixed files in the playground](<https://example.com/#x>)');
    expect(content).toContain('To confirm it, run `kustomize build .`');
  });

  test('keeps any sentence as text and code spans', () => {
    const property = fc.property(text, text, (left, right) => {
      const [paragraph, ...rest] = Lexer.lex(`Cause: ${markdownProse(`${left} <b>[x](y) @someone *a* ${right}`)}`);
      expect(rest.filter(({ type }) => type !== 'space')).toEqual([]);
      expect(paragraph.tokens.filter(({ type }) => !['text', 'escape', 'codespan'].includes(type))).toEqual([]);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe('a Go test', () => {
  test('writes the files through the harness, and records the output', () => {
    const workspace = { ...SMALL, files: { ...SMALL.files, 'a.bin': new Uint8Array([255, 34]), 'b.env': 'A=1\r\n' } };
    const { content, caveats } = toGoTest(workspace, build(workspace));
    expect(content).toContain('\tth.WriteK("base", `\nresources:\n- map.yaml\n`)\n');
    expect(content).toContain('  run: echo `+"`"+`date`+"`"+`\n');
    expect(content).toContain('\tth.WriteF("a.bin", "\\xff\\"")\n\tth.WriteF("b.env", "A=1\\r\\n")\n');
    expect(content).toContain(
      '\t//   name: wanted\n\tm := th.Run("my overlay", opts)\n\tth.AssertActualEqualsExpected(m, `\napiVersion: v1\n',
    );
    expect(caveats).toEqual(['The test’s in-memory file system refuses these names: `my overlay/kustomization.yaml`.']);
  });

  const goTestOf = (kustomization, more = {}, files = {}) => {
    const workspace = { dir: '.', files: { 'kustomization.yaml': kustomization, ...files }, ...more };
    return toGoTest(workspace, build(workspace)).content;
  };
  const checksOf = (...args) => goTestOf(...args).match(/require\.\w+\(.*/g);

  test.each([
    ['resource: []\n', ['json: unknown field "resource"']],
    ['resources: [absent.yaml]\n', ["'/absent.yaml' doesn't exist"]],
    ['patches: [{path: a/absent.yaml}]\n', ["'/a/absent.yaml' doesn't exist"]],
    ['configMapGenerator: [{name: a, behavior: merge}]\n', ['does not exist; cannot merge or replace']],
    ['a: b\nc: d: e\n', ['mapping values are not allowed in this context']],
  ])('expects the cause of the error, in the harness’s words: %j', (kustomization, phrases) => {
    expect(checksOf(kustomization)).toEqual(
      phrases.map((phrase) => `require.ErrorContains(t, err, ${JSON.stringify(phrase)})`),
    );
  });

  test('uses only what 4.5.7 and its testify have', () => {
    const content = goTestOf('resources: [absent.yaml]\n', { release: '4.5.7' });
    expect(content).toContain('opts.DoLegacyResourceSort = true');
    expect(content).toContain('require.Contains(t, err.Error(), ');
    expect(content).not.toMatch(/Reorder|ErrorContains|api\/krusty"/);
  });

  test('expects a panic where kustomize crashes', () => {
    expect(checksOf("configMapGenerator: [{name: a, literals: ['a=\"']}]\n", { release: '4.5.7' })).toEqual([
      expect.stringMatching(/^require\.Panics/),
    ]);
  });

  test.each(['5.8.1', '5.4.2', '4.5.7'])(
    'takes the version in the managed-by label from the test itself, on %s',
    (release) => {
      const content = goTestOf('configMapGenerator: [{name: a}]\nbuildMetadata: [managedByLabel]\n', { release });
      expect(content).toContain(
        'managedBy := "app.kubernetes.io/managed-by: kustomize-" + provenance.GetProvenance().Semver()',
      );
      expect(content).toContain('  labels:\n    `+managedBy+`\n');
      expect(content).toContain('\t"sigs.k8s.io/kustomize/api/provenance"\n');
    },
  );
});

test('a bug report gives its questions back', () => {
  const wanted = {
    expectedOutput: 'data:\n  run: "```"\n',
    expectedPartial: true,
    expectedAbsent: [{ kind: 'Job', name: 'once' }],
    questions: [
      { expected: 'kind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  note: kustomize v4.5.7 @someone\n' },
      { absent: { kind: 'ConfigMap', name: 'settings', path: 'data.run' } },
      { input: { file: 'base/map.yaml', line: 6, text: 'run: echo `date`' } },
    ],
  };
  const { content } = toBugReport({ ...SMALL, ...wanted }, OK);
  expect(content).toContain('ConfigMap `settings` should not have `data.run`.');
  const { report: _, ...read } = readReport(content);
  expect(read).toEqual({ ...SMALL, ...wanted });
});
