import { describe, expect, test } from 'vitest';
import { missingFiles } from '../../src/exchange/missing-files.ts';
import { readReport } from '../../src/index.ts';
import { proposeReading } from '../../src/project/files/import/proposal.ts';
import { readThread } from '../support/with-engine.ts';
import { fence, indent, MAP, SERVICE } from './report-text.ts';

const named = (path: string, text: string) => `${path}\n${fence(text)}\n`;
const LISTS = (...paths: string[]) => `resources:\n${paths.map((path) => `- ${path}\n`).join('')}`;
const TWO_OVERLAYS =
  named('a/kustomization.yaml', LISTS('../base')) +
  named('b/kustomization.yaml', LISTS('../base')) +
  named('base/kustomization.yaml', LISTS());

describe('names', () => {
  test.each([
    [
      'unnamed blocks, by kind',
      fence(LISTS('service.yaml', 'configmap.yaml')) + fence(MAP) + fence(SERVICE),
      ['kustomization.yaml', 'configmap.yaml', 'service.yaml'],
    ],
    [
      'unnamed blocks, rendered',
      `I have\n\n${LISTS('a.yaml')}\n${MAP}\nand it gives\n\n${SERVICE}`,
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'an unnamed base and overlay',
      `Base:\n${fence(LISTS('a.yaml'))}${fence(MAP)}Overlay:\n${fence(LISTS('../base'))}`,
      ['overlay/kustomization.yaml', 'base/kustomization.yaml', 'base/a.yaml'],
    ],
    [
      'an unnamed patch and env file',
      fence('patches:\n- path: p.yaml\nsecretGenerator:\n- envs: [s.env]\n') +
        fence('A=1\n') +
        fence('- op: remove\n  path: /a\n'),
      ['kustomization.yaml', 's.env', 'p.yaml'],
    ],
    [
      'a misspelt kustomization',
      named('base/kustomisation.yaml', LISTS('a.yaml')) + named('a.yaml', MAP),
      ['base/kustomization.yaml', 'base/a.yaml'],
    ],
    [
      'another ending',
      named('kustomization.yaml', LISTS('map.yaml')) + named('map.yml', MAP),
      ['kustomization.yaml', 'map.yaml'],
    ],
    [
      'a wrong name that the error is about',
      `${named('kustomization.yaml', LISTS('map.yaml')) + named('map.yml', MAP)}> Error: lstat /x/map.yaml: no such file or directory`,
      ['kustomization.yaml', 'map.yml'],
    ],
    [
      'a wrong name that cat shows',
      fence(`$ cat kustomization.yaml\n${LISTS('map.yaml')}$ cat map.yml\n${MAP}`),
      ['kustomization.yaml', 'map.yml'],
    ],
    [
      'a path above the start',
      fence(`$ cat kustomization.yaml\n${LISTS('../base')}$ cat ../base/kustomization.yaml\n${LISTS()}`),
      ['overlay/kustomization.yaml', 'base/kustomization.yaml'],
    ],
    [
      'an ASCII tree, in another order',
      fence(
        'shop\n|-- base\n|   |-- a.yaml\n|   `-- kustomization.yaml\n`-- overlays\n    `-- dev\n        |-- a.yaml\n        `-- kustomization.yaml\n',
      ) +
        named('kustomization.yaml', LISTS('../../base', 'a.yaml')) +
        named('a.yaml', MAP) +
        named('kustomization.yaml', LISTS('a.yaml')) +
        named('a.yaml', SERVICE),
      ['overlays/dev/kustomization.yaml', 'base/kustomization.yaml', 'overlays/dev/a.yaml', 'base/a.yaml'],
    ],
    [
      'an indented tree',
      fence('app/\n  kustomization.yaml\n  a.yaml\ntop/\n  kustomization.yaml\n') +
        named('kustomization.yaml', LISTS('a.yaml')) +
        named('a.yaml', MAP) +
        named('kustomization.yaml', LISTS('../app')),
      ['top/kustomization.yaml', 'app/kustomization.yaml', 'app/a.yaml'],
    ],
    [
      'a second version and a fragment',
      `${named('kustomization.yaml', LISTS('a.yaml')) + named('a.yaml', MAP)}It works if kustomization.yaml has:\n${fence('namePrefix: a\n')}In a.yaml I tried:\n${fence('  name: b\n')}`,
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'an unnamed file that is wanted for something',
      `${fence(LISTS('a.yaml'))}I want to rename this map, which should get a prefix:\n${fence(MAP)}`,
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'field specs in a sentence',
      `${named('kustomization.yaml', 'configurations:\n- c.yaml\n')}And c.yaml is:\n${fence('namePrefix:\n- path: a\n')}`,
      ['kustomization.yaml', 'c.yaml'],
    ],
    [
      'a folder in a sentence',
      `In envs/prod, my kustomization.yaml is:\n${fence(LISTS('../../base'))}`,
      ['envs/prod/kustomization.yaml'],
    ],
    [
      'a named base before an unnamed overlay',
      `${named('kustomization.yaml', LISTS('a.yaml')) + named('a.yaml', MAP)}And above it:\n${fence(LISTS('../base'))}`,
      ['base/kustomization.yaml', 'base/a.yaml', 'overlay/kustomization.yaml'],
    ],
    [
      'a file that reaches far up',
      named('kustomization.yaml', LISTS('../../../../base')),
      ['app/app/overlays/app/kustomization.yaml'],
    ],
    [
      'underlined names',
      fence(`kustomization.yaml\n=====\n${LISTS('a.yaml')}`) + fence(`a.yaml\n-----\nx: 1\n`),
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'single backticks',
      `${named('kustomization.yaml', LISTS('a.yaml'))}In a.yaml:\n\n\`${MAP.trim()}\`\n`,
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'single backticks right under a sentence, around a list',
      'Mine is\n`replicas:\n  - name: web\n    count: 2`\nand it does nothing.\n',
      ['kustomization.yaml'],
    ],
    [
      'a name in the error above a block',
      `${fence('patches:\n- a\n')}> Error: cannot read into types.Patch\n\n${fence('patchesStrategicMerge:\n- a\n')}`,
      ['kustomization.yaml'],
    ],
    [
      'the only kustomization, under any name',
      named('overlay.yaml', LISTS('a.yaml')) + named('a.yaml', MAP),
      ['kustomization.yaml', 'a.yaml'],
    ],
    [
      'a prompt that is a symbol and an arrow',
      fence(` ♞> cat a/kustomization.yaml\n${LISTS()}`),
      ['a/kustomization.yaml'],
    ],
    [
      'an unusual prompt',
      fence(`< cat a/kustomization.yaml\n${LISTS('b.yaml')}< cat a/b.yaml\n${MAP}`),
      ['a/kustomization.yaml', 'a/b.yaml'],
    ],
    [
      'a diff',
      named('kustomization.yaml', LISTS()) + fence('--- a/b/kustomization.yaml\n+++ b/b/kustomization.yaml\n'),
      ['kustomization.yaml'],
    ],
    ['a comment over a heredoc', fence('cd a\n# b.yaml\ncat > b.yaml <<EOF\nx: 1\nEOF\n'), ['a/b.yaml']],
    [
      'a script that is a file',
      named('kustomization.yaml', 'configMapGenerator:\n- files: [run.sh]\n') +
        named('run.sh', 'mkdir -p /data\necho "a" > /data/b\n'),
      ['kustomization.yaml', 'run.sh'],
    ],
  ])('%s', (_, report, paths) => {
    expect(Object.keys(readReport(report).files).sort()).toEqual(paths.toSorted());
  });
});

test.each([
  ['Run `kustomize build b/`.', 'b'],
  ['With kubectl apply -k ./b it is the same.', 'b'],
  ['kustomize build base is fine, but kustomize build b is not.', 'b'],
  [fence(`$ kustomize build a\n${MAP}$ kustomize build --enable-helm b\nError: no\n`), 'b'],
  [fence('(cd b && kustomize build -o out.yaml)\n'), 'b'],
  ['Now kustomize build fails for me.', 'a'],
])('the folder to build, in %j', (text, dir) => {
  expect(readReport(TWO_OVERLAYS + text).dir).toBe(dir);
});

test.each([
  ['Since v5.0.1, and still in 5.8.1.', '5.0.1'],
  ['With Argo CD v3.1.0 and image web:5.5.0, on kustomize 5.7', '5.7.1'],
  [
    fence('Version: {KustomizeVersion:3.0.0 GoOs:linux}\n').replace('Version:', '$ kustomize version\nVersion:'),
    '4.5.7',
  ],
  ['I use kubectl v1.31.2.', '5.4.2'],
  [fence('$ kubectl version\nClient Version: v1.33.0\nKustomize Version: v5.6.0\nServer Version: v1.29.0\n'), '5.6.0'],
  ['Kubernetes 1.29, on 10.5.4.2, takes 4.5 seconds.', undefined],
])('the release, in %j', (text, release) => {
  expect(readReport(TWO_OVERLAYS + text).release).toBe(release);
});

test.each([
  [`I get\n${fence(MAP)}but I expected\n${fence(SERVICE)}`, SERVICE],
  [`I expected a Service, but got:\n${fence(MAP)}`, undefined],
  [`**Expected output**\n\nThe result has a Service:\n${fence(SERVICE)}`, SERVICE],
  [`Expected:\n${fence(`$ kustomize build a\n${SERVICE}`)}`, SERVICE],
  [fence(`cat > goal.yaml <<EOF\n${SERVICE}EOF\ndiff <(kustomize build a) goal.yaml\n`, 'sh'), SERVICE],
])('the expected output, in %j', (text, expectedOutput) => {
  const workspace = readReport(TWO_OVERLAYS + text);
  expect(workspace.expectedOutput).toBe(expectedOutput);
  expect(workspace.expectedPartial).toBeUndefined();
  expect(Object.keys(workspace.files)).toHaveLength(3);
});

describe('a wanted part of the output', () => {
  const FILES =
    named('kustomization.yaml', LISTS('a.yaml')) + named('a.yaml', `${MAP}data:\n  size: s\n---\n${SERVICE}`);
  const wanting = (text: string) => readReport(`${FILES}I expected:\n${fence(text)}`);

  test.each([
    ['with a gap', `${SERVICE}spec:\n  ...\n`],
    ['with no header', 'data:\n  size: m\n'],
    ['from deep in a resource', 'containers:\n- name: web\n  image: web:2\n'],
    ['that is a list item', '- name: web\n  image: web:2\n'],
  ])('%s becomes a question', (_, text) => {
    expect(wanting(text)).toMatchObject({ expectedOutput: text, expectedPartial: true });
  });

  test('loses its indentation, its arrows and the fields with no value', () => {
    expect(wanting('  data:\n    size: m  <-- here\n    other: ...\n').expectedOutput).toBe('data:\n  size: m\n...\n');
  });

  test.each([
    ['words', 'No error at all\n'],
    ['broken YAML', 'data:\n  size: m\n bad: [\n'],
    ['a diff', '@@ -1 +1 @@\n- size: s\n+ size: m\n'],
    ['a patch', '- op: remove\n  path: /data\n'],
    ['fields of a kustomization', 'namePrefix: a-\n'],
  ])('is not taken from %s', (_, text) => {
    expect(wanting(text)).not.toHaveProperty('expectedOutput');
  });

  test('can be whole resources, if the quoted output leaves out others too', () => {
    const wanted = SERVICE.replace('web', 'shop');
    const read = (actual: string) => readReport(`${FILES}I get\n${fence(actual)}but I expected\n${fence(wanted)}`);
    expect(read(SERVICE)).toMatchObject({ expectedOutput: wanted, expectedPartial: true });
    expect(read(`${MAP}data:\n  size: s\n---\n${SERVICE}`)).not.toHaveProperty('expectedPartial');
  });
});

test('a line of dots in an excerpt is dropped', () => {
  expect(readReport(named('kustomization.yaml', '...\nresources:\n...\n- a.yaml\n')).files).toEqual({
    'kustomization.yaml': LISTS('a.yaml'),
  });
});

describe('a script', () => {
  test('may loop, copy, change folder and leave out the last newline', () => {
    const script = `export N=one\nfor e in a b; do\n  mkdir -p $e\n  printf 'K=%s\\n' "$e" \${N} > $e/x.env\ndone\ncp -r a c\npushd c\necho -n "$UNSET" > y.txt\ntouch z.txt\npopd\nkustomize edit set image a=b\nrm b/x.env\n`;
    const workspace = readReport(fence(script, 'bash'));
    expect(workspace.files).toEqual({
      'a/x.env': 'K=a\nK=one\n',
      'c/x.env': 'K=a\nK=one\n',
      'c/y.txt': '$UNSET',
      'c/z.txt': '',
    });
    expect(workspace.report.skippedCommands).toEqual(['kustomize edit set image a=b']);
  });

  test('may have a long branch, and a loop over several lines', () => {
    const script = `if [ -d a ]; then\n${'  echo 1 >> a\n'.repeat(20)}fi\nfor i in b c\ndo\n  echo 2 > $i\ndone\n`;
    expect(readReport(fence(script)).files).toEqual({ a: '1\n'.repeat(20), b: '2\n', c: '2\n' });
  });

  test('may have blanks after a delimiter', () => {
    expect(readReport('cat >a <<EOF \n1\nEOF \ncat >b <<EOF \n2\nEOF \n').files).toEqual({ a: '1\n', b: '2\n' });
  });

  test('is refused if it never ends, or grows without bound', () => {
    expect(() => readReport('f() { f; }\nf\n')).toThrow('repeats or grows too much');
    expect(() => readReport(`A=xx\n${'A=$A$A\n'.repeat(40)}`)).toThrow('repeats or grows too much');
  });
});

test('the preview is told of guesses, left-out blocks and missing files', () => {
  const report = `${named('kustomization.yaml', LISTS('a.yaml', 'base', 'b.yaml')) + fence(MAP)}The output is\n${fence(SERVICE)}`;
  const [reading] = readThread(report);
  const { workspace } = reading;
  expect(proposeReading(reading).rows.map(({ path, remark }) => [path, remark])).toEqual([
    ['kustomization.yaml', undefined],
    ['a.yaml', 'The report gives it no name. This path fits the rest of the report.'],
    ['', 'Looks like the actual output'],
  ]);
  expect(missingFiles(workspace).map(({ path }) => path)).toEqual(['base/kustomization.yaml', 'b.yaml']);
});

test('text with no files, or too much of it, is refused', () => {
  expect(() => readReport('-- a --\n'.repeat(1001))).toThrow('limit of 1,000 blocks');
  expect(() => readReport('> '.repeat(20_000))).toThrow('nested too deeply');
  expect(() => readReport('It does not work.')).toThrow('No files were found');
  expect(() => readReport('x'.repeat(1_000_001))).toThrow('limit of 1,000,000 characters');
});

describe('in the layouts of real threads', () => {
  const pathsIn = (report: string) => Object.keys(readReport(report).files).sort();
  const ROOT = named('kustomization.yaml', LISTS('a.yaml'));

  test('one block stands for each file that its sentence lists', () => {
    const folders = named('kustomization.yaml', LISTS('x/a.yaml', 'y/a.yaml'));
    expect(readReport(folders + named('x/a.yaml and y/a.yaml', MAP)).files).toMatchObject({
      'x/a.yaml': MAP,
      'y/a.yaml': MAP,
    });
    expect(pathsIn(`${ROOT}Unlike b.yaml and c.yaml, a.yaml is:\n${fence(MAP)}`)).toEqual([
      'a.yaml',
      'kustomization.yaml',
    ]);
  });

  test('a block right under a kustomization continues it, but not after a sentence', () => {
    const textOf = (report: string) => readReport(report).files['kustomization.yaml'];
    expect(textOf(ROOT + fence('namePrefix: a-\n'))).toBe(`${LISTS('a.yaml')}namePrefix: a-\n`);
    expect(textOf(`${ROOT}It works if I add\n${fence('namePrefix: a-\n')}`)).toBe(LISTS('a.yaml'));
  });

  test('a block with a kustomization among its documents is several files', () => {
    const kustomization = `kind: Kustomization\n${LISTS('a.yaml')}`;
    expect(readReport(fence(`${MAP}---\n${kustomization}`)).files).toEqual({
      'a.yaml': MAP,
      'kustomization.yaml': kustomization,
    });
  });

  test.each([
    [
      'a part of the output, after the name of its file',
      `When building, a.yaml is left as:\n${fence('kind: Pod\n...\n')}`,
    ],
    ['a wanted output with a name', named('pods-target.yaml', MAP)],
    ['a kustomization that a tool should write', `### What did you expect?\n\n${fence(LISTS('b.yaml'))}`],
  ])('%s is not a file', (_, text) => {
    expect(pathsIn(ROOT + text)).toEqual(['kustomization.yaml']);
  });

  test('a part of the kustomization that is quoted again is not a file', () => {
    const operation = '- op: remove\n  path: /a\n';
    const kustomization = `patches:\n- path: p.yaml\n- patch: |\n${indent(operation, '    ')}`;
    expect(pathsIn(fence(operation) + named('kustomization.yaml', kustomization))).toEqual(['kustomization.yaml']);
  });

  test.each([
    [
      'not from the help of kubectl',
      `Examples:\n  kubectl kustomize /srv/shop/live\n\n${fence(LISTS('../../base'))}`,
      'overlays/app',
    ],
    ['from the line above a label', `The base, in directory ./000\n\n${ROOT}`, '000'],
    ['not a base', named('base/kustomization.yaml', LISTS()) + named('bug/kustomization.yaml', LISTS()), 'bug'],
  ])('the folder to build comes %s', (_, report, dir) => {
    expect(readReport(report).dir).toBe(dir);
  });

  test('a caption inside a fence introduces an output, and the newest version counts', () => {
    const outputs = fence(`result with 5.10.0\n\n${MAP}`) + fence(`result with 5.6.0\n\n${SERVICE}`);
    expect(readReport(ROOT + outputs).report.output).toBe(MAP);
  });

  test('an output that the end of the text cuts off counts only beside an expected one, without its last line', () => {
    const cut = '### Actual output\n```\nkind: Pod\nmeta';
    expect(readReport(ROOT + named('### Expected output', MAP) + cut).report.output).toBe('kind: Pod\n...\n');
    expect(readReport(ROOT + cut).report.output).toBeUndefined();
  });

  test.each([
    ['Seen with versions 2.0.1 and 2.0.3.', '4.5.7'],
    ['Broken since v2.1.0.', '4.5.7'],
    ['With Flux version 2.0.1.', undefined],
    ['Our shop is on 2.7.0.', undefined],
  ])('the release for %j is %s', (sentence, release) => {
    expect(readReport(`${sentence}\n\n${ROOT}`).release).toBe(release);
  });

  test('files inside an HTML comment count, unless they are the examples of the form or others are visible', () => {
    const hidden = (text: string) => `<!--\nExample:\n\n${text}-->\n\n`;
    expect(pathsIn(hidden(ROOT + named('a.yaml', MAP)))).toEqual(['a.yaml', 'kustomization.yaml']);
    expect(pathsIn(hidden(ROOT + named('a.yaml', MAP)) + fence(LISTS()))).toEqual(['kustomization.yaml']);
    expect(() => readReport(hidden(named('kustomization.yaml', 'resources:\n...\n')))).toThrow('No files');
  });

  test.each(['### Workaround', 'The error goes away if I write:', 'As a workaround I use:'])(
    'a kustomization after %j is a file only in a comment, or if it gives the error',
    (lead) => {
      const post = (text: string) => `${fence('Error: json: unknown field "prefix"\n')}${lead}\n${fence(text)}`;
      const [reading] = readThread(post('namePrefix: a-\n'));
      expect(proposeReading(reading).rows.at(-1)).toMatchObject({
        isIncluded: false,
        remark: 'Looks like a workaround',
      });
      expect(pathsIn(post('namePrefix: a-\nprefix: a-\n'))).toEqual(['kustomization.yaml']);
      expect(pathsIn(`[ana]\n\nIt fails.\n\n[bo]\n\n${post('namePrefix: a-\n')}`)).toEqual(['kustomization.yaml']);
    },
  );

  test('a block with no words before it is the output only if the build gives it, and it is no copy of a file', () => {
    const files = (prefix: string) => named('kustomization.yaml', prefix + LISTS('a.yaml')) + named('a.yaml', MAP);
    const output = MAP.replace('ledger', 'p-ledger');
    expect(readReport(files('namePrefix: p-\n') + fence(output)).report).toEqual({ output, expectedOutput: '' });
    expect(readReport(files('namePrefix: q-\n') + fence(output)).report).toEqual({});
    expect(readReport(files('') + fence(MAP)).report).toEqual({});
  });

  test("Flux's Kustomization is not taken for the base that is not shown", () => {
    const flux = 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata:\n  name: apps\n';
    expect(pathsIn(fence(LISTS('../base')) + fence(flux))).toEqual(['overlay/kustomization.yaml']);
  });

  test('a placeholder with a file ending is not a folder', () => {
    expect(readReport(fence(LISTS('<app>.yaml'))).report.missingFiles).toEqual(['<app>.yaml']);
  });

  test('a post may have many named files, but only 100 blocks without a name', () => {
    expect(pathsIn(ROOT + fence(MAP).repeat(99))).toEqual(['a.yaml', 'kustomization.yaml']);
    expect(() => readReport(ROOT + fence(MAP).repeat(101))).toThrow('limit of 100 blocks');
    const named = Array.from({ length: 300 }, (_, index) => fence(`# maps/${index}.yaml\n${MAP}`));
    expect(pathsIn(ROOT + named.join('')).length).toBeGreaterThan(300);
  });
});
