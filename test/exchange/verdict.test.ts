import { describe, expect, test } from 'vitest';
import { missingFiles } from '../../src/exchange/missing-files.ts';
import { describeVerdict } from '../../src/exchange/verdict/words.ts';
import { build, fromLink, readReport, toLink } from '../../src/index.ts';
import { proposedWorkspace, proposeReading } from '../../src/project/files/import/proposal.ts';
import { readPasted, readThread, verdictOf } from '../support/with-engine.ts';

const fence = (text: string) => `\n\`\`\`\n${text}\`\`\`\n\n`;
const file = (path: string, text: string) => `${path}${fence(text)}`;
const map = (name: string, data = 'soup: leek') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;
const MENU = file('kustomization.yaml', 'namePrefix: p-\nresources:\n- menu.yaml\n') + file('menu.yaml', map('menu'));
const PATCHED = (name: string) =>
  file('kustomization.yaml', 'resources:\n- menu.yaml\npatches:\n- path: patch.yaml\n') +
  file('menu.yaml', map('menu')) +
  (name && file('patch.yaml', map(name)));
const noTarget = (name: string) =>
  `Error: no matches for Id ConfigMap.v1.[noGrp]/${name}.[noNs]; failed to find unique target for patch\n`;
/** Fails from 5.1.0 on. */
const COMPONENT =
  file('kustomization.yaml', 'components:\n- extra\nconfigMapGenerator:\n- name: menu\n  behavior: merge\n') +
  file(
    'extra/kustomization.yaml',
    'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nconfigMapGenerator:\n- name: menu\n',
  );
const CANNOT_MERGE = fence(
  'Error: id resid.ResId{Kind:"ConfigMap", Name:"menu"} does not exist; cannot merge or replace\n',
);

const words = (text: string) => describeVerdict(verdictOf(readReport(text)));

describe('a quoted error', () => {
  test.each([
    ['in a block', fence(noTarget('card'))],
    ['in a sentence', `I get \`${noTarget('card').trim()}\` each time.`],
    ['from kubectl', fence(`$ kubectl kustomize .\n${noTarget('card').replace('Error', 'error')}`)],
    ['broken over lines', fence(noTarget('card').replace('unique target', 'unique\ntarget'))],
    [
      'as an old release words it',
      fence('Error: no matches for OriginalId ~G_v1_ConfigMap|~X|card; failed to find unique target for patch\n'),
    ],
    ['in a log of pairs', fence(`time="10:00" level=error msg="build failed: ${noTarget('card').trim()}" app=menu\n`)],
    ['in a log of JSON', fence(`{"level":"error","kind":"App","msg":"${noTarget('card').trim()}"}\n`)],
    ['as a few words', 'It says "failed to find unique target for patch".'],
  ])('is reproduced, %s', (_, quote) => {
    expect(words(PATCHED('card') + quote).headline).toBe('Reproduced on 5.8.1');
  });

  test.each([
    ['builds', PATCHED('menu') + fence(noTarget('card'))],
    ['other-name', PATCHED('list') + fence(noTarget('card'))],
    ['other-error', PATCHED('card') + CANNOT_MERGE],
  ])('differs: %s', (how, text) => {
    expect(verdictOf(readReport(text))).toMatchObject({ kind: 'differs', difference: { how } });
  });

  test.each([
    ['reproduced', 'value: "soups/leek-and'],
    ['reproduced', 'value: "soups/leek-and...'],
    ['differs', 'value: "soups/leek-or'],
    ['differs', 'value: "soups/leek-and"'],
  ])('is %s if it ends with %s', (kind, end) => {
    const target =
      'patches:\n- patch: "- {op: remove, path: /data}"\n  target:\n    labelSelector: a=soups/leek-and-pea\n';
    const files = file('kustomization.yaml', `resources:\n- menu.yaml\n${target}`) + file('menu.yaml', map('menu'));
    const quote = fence(`Error: unable to parse requirement: invalid label ${end}\n`);
    expect(verdictOf(readReport(files + quote)).kind).toBe(kind);
  });

  test('differs from another message of the same page', () => {
    const vars =
      'vars:\n- name: SOUP\n  objref: {apiVersion: v1, kind: ConfigMap, name: menu}\n  fieldref: {fieldpath: data.pie}\n';
    const quote = fence(
      "Error: field specified in var '{SOUP ~G_v1_ConfigMap {data.pie}}' not found in corresponding resource\n",
    );
    const listed = file('kustomization.yaml', `${vars}resources:\n- menu.yaml\n`) + file('menu.yaml', map('menu'));
    expect(words(listed + quote).headline).toBe('Reproduced on 5.8.1');
    expect(words(file('kustomization.yaml', vars) + quote).headline).toBe('Differs from the report');
  });

  test('is not one that the cluster gave', () => {
    const { report } = readReport(MENU + fence('error: error validating data: unknown field "soup"\n'));
    expect(report).toEqual({});
  });
});

describe('an error of kubectl apply', () => {
  const files = (name: string, data?: string) =>
    file('kustomization.yaml', 'resources:\n- menu.yaml\n') + file('menu.yaml', map(name, data));
  const INVALID =
    'ConfigMap "my_menu" is invalid: metadata.name: Invalid value: "my_menu": a lowercase RFC 1123 subdomain';
  const NUMBER =
    'Error from server (BadRequest): error when creating ".": ConfigMap in version "v1" cannot be handled as a ConfigMap: json: cannot unmarshal number into Go struct field ConfigMap.data of type string\n';

  test.each([
    files('my_menu') + fence(`The ${INVALID}\n`),
    files('my_menu') + fence(`service/web unchanged\nThe ${INVALID}\n`),
    files('my_menu') +
      fence(`$ kubectl apply -k .\nError from server (Invalid): error when creating ".": ${INVALID}\n`),
    `${files('my_menu')}Then kubectl says: The ${INVALID}\n`,
    files('menu', 'soup: 1') + fence(NUMBER),
  ])('is reproduced by the cluster check (%#)', (text) => {
    expect(verdictOf(readReport(text))).toMatchObject({ kind: 'reproduced', quoted: 'refusal' });
  });

  test('is not reproduced by an accepted output, by another refusal, or without the earlier files', () => {
    for (const text of [files('menu') + fence(`The ${INVALID}\n`), files('my_menu') + fence(NUMBER)])
      expect(words(text).headline).toBe('Differs from the report');
    const update = fence(
      'The ConfigMap "menu" is invalid: data: Forbidden: field is immutable when `immutable` is set\n',
    );
    expect(words(files('menu') + update).headline).toBe('Cannot be reproduced without the earlier files');
  });

  test('opens its page if it comes alone', () => {
    expect(readPasted(NUMBER).error.codes).toEqual(['cluster-wrong-type']);
    expect(readPasted(`The ${INVALID} must consist of`).error.wantedFiles.at(-1)).toContain('ConfigMap `my_menu`');
  });
});

describe('a quoted output', () => {
  test.each([
    ['with its keys in another order', map('p-menu')],
    ['with a remark', map('p-menu   # <-- wrong')],
    ['with a comment', map('p-menu', '# Here:\n  soup: leek')],
    ['with a gap', 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: p-menu\n...\n'],
    ['as a fragment', 'metadata:\n  name: p-menu\n'],
    ['under a line of the log', `2024/01/02 10:00:00 well-defined vars that were never replaced: A\n${map('p-menu')}`],
  ])('is reproduced, %s', (_, output) => {
    expect(words(`${MENU}The output is${fence(output)}`).headline).toBe('Reproduced on 5.8.1');
  });

  test('differs by the lines that are named', () => {
    expect(words(`${MENU}The output is${fence(map('menu'))}`)).toEqual({
      headline: 'Differs from the report',
      details: ['On 5.8.1, compared with the quoted output, the build lacks `name: menu`, and adds `name: p-menu`.'],
    });
  });

  test('differs if a whole resource lacks a line that the build has', () => {
    const output = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: p-menu\n';
    expect(words(`${MENU}The output is${fence(output)}`).details[0]).toContain('adds `data:` and `soup: leek`');
  });

  test.each([
    ['an older version', `${MENU}Output of v4.5.7:${fence(map('p-menu'))}Output of v5.6.0:${fence(map('menu'))}`],
    [
      'a workaround',
      `${MENU}I get${fence(map('menu'))}It works with${fence('namePrefix: q-\nresources:\n- menu.yaml\n')}That gives${fence(map('q-menu'))}`,
    ],
  ])('of %s does not count as reproduced', (_, text) => {
    expect(verdictOf(readReport(text)).kind).toBe('differs');
  });
});

describe('a quote that also fits the expected output is reproduced only while the fault shows', () => {
  const report = (kustomization: string, expected: string, actual: string) =>
    file('kustomization.yaml', kustomization) +
    file('a.yaml', map('a')) +
    file('b.yaml', map('b')) +
    file('### Expected output', expected) +
    file('### Actual output', actual);
  const both = (first: string, second: string) => `${map(first)}---\n${map(second)}`;
  const [one, two] = ['resources: [a.yaml]\n', 'resources: [b.yaml, a.yaml]\n'];

  test.each([
    ['a missing field', map('a\n  namespace: shop'), 'metadata:\n  name: a\n', one, `${one}namespace: shop\n`],
    ['a missing resource', both('a', 'b'), map('a'), one, two],
    ['a wrong order', both('b', 'a'), both('a', 'b'), two, `${two}sortOptions:\n  order: fifo\n`],
  ])('%s', (_, expected, actual, faulty, mended) => {
    expect(words(report(faulty, expected, actual)).headline).toBe('Reproduced on 5.8.1');
    expect(words(report(mended, expected, actual))).toEqual({
      headline: 'Differs from the report',
      details: ['On 5.8.1, the build gives the expected output.'],
    });
  });

  test('a resource too many', () => {
    expect(words(report(two, map('a'), both('a', 'b'))).headline).toBe('Reproduced on 5.8.1');
  });
});

test('a block that is taken as a file is not also taken as the output', () => {
  const text = `${file('kustomization.yaml', 'resources:\n- menu.yaml\n')}This menu.yaml gives trouble:${fence(map('menu'))}`;
  expect(words(text).headline).toBe('Builds on 5.8.1');
});

test('with nothing quoted, nothing is claimed', () => {
  expect(words(MENU).headline).toBe('Builds on 5.8.1');
  expect(verdictOf({ files: {}, dir: '.' })).toBeUndefined();
});

test('a file that is not shown stays missing when an empty one is made, until it has content', () => {
  const workspace = readReport(`${PATCHED('')}The output is${fence(map('menu', 'soup: pea'))}`);
  const withPatch = (text: string) => ({ ...workspace, files: { ...workspace.files, 'patch.yaml': text } });
  for (const each of [workspace, withPatch(missingFiles(workspace)[0].content)]) {
    expect(describeVerdict(verdictOf(each)).headline).toBe('Cannot be reproduced without `patch.yaml`');
  }
  expect(verdictOf(withPatch(map('menu', 'soup: pea'))).kind).toBe('reproduced');
});

test('an output that comes about without the missing file is no reproduction', () => {
  const workspace = readReport(`${PATCHED('')}The output is${fence(map('menu'))}`);
  const made = { ...workspace, files: { ...workspace.files, 'patch.yaml': '' } };
  expect(build(made).ok).toBe(true);
  expect(verdictOf(made).kind).toBe('incomplete');
});

test('a file that is unticked in the preview is missing', () => {
  const proposal = proposeReading(readThread(MENU)[0]);
  const rows = proposal.rows.map((row) => ({ ...row, isIncluded: row.path !== 'menu.yaml' }));
  expect(verdictOf(proposedWorkspace({ ...proposal, rows }).workspace)).toMatchObject({ lacking: ['menu.yaml'] });
});

test('the verdict names the release that stands in, and a command that was not applied', () => {
  const { details } = words(`On v4.4.1:\n\n${MENU}${fence('$ kustomize edit set image a=b\n$ kustomize build\n')}`);
  expect(details).toContain('The playground cannot run kustomize 4.4.1, so it used 4.5.7.');
  expect(details).toContain('Not applied to the files: `kustomize edit set image a=b`.');
});

test('a report runs on its own release, and an older link to it says that it used another', () => {
  const workspace = readReport(`On v5.3.0:\n\n${COMPONENT}${CANNOT_MERGE}`);
  expect(describeVerdict(verdictOf(workspace))).toEqual({
    headline: 'Reproduced on 5.3.0 (inferred)',
    details: ['The reported result appears on 5.1.0 and later.', 'The build gives the error that the report quotes.'],
  });
  const { details } = describeVerdict(verdictOf(fromLink(toLink({ ...workspace, release: '5.4.2' }))));
  expect(details[0]).toBe('The report names kustomize 5.3.0, but this build used 5.4.2.');
});

test.each([
  ['a few lines', 'data:\n  soup: leek\n'],
  ['one resource of two', map('a')],
])('a report that quotes %s stays reproduced when the output is made the expected one', (_, quote) => {
  const files =
    file('kustomization.yaml', 'resources:\n- a.yaml\n- b.yaml\n') +
    file('a.yaml', map('a')) +
    file('b.yaml', map('b'));
  const workspace = fromLink(toLink(readReport(`${files}### Actual output${fence(quote)}`)));
  expect(verdictOf({ ...workspace, expectedOutput: build(workspace).yaml }).kind).toBe('reproduced');
});

test('a remote that is not fetched is named', () => {
  expect(words(file('kustomization.yaml', 'resources:\n- https://github.com/acme/shop//base\n'))).toEqual({
    headline: 'Cannot be reproduced without `https://github.com/acme/shop//base`',
    details: ['This remote has not been fetched yet.'],
  });
});

test('a version in brackets is the one that works', () => {
  const { versions } = readReport(`Kustomize v5.6.0 (works in v5.0.4).\n\n${MENU}`).report;
  expect(versions.map(({ works }) => works)).toEqual([false, true]);
});

test('a link keeps the report, and refuses a malformed one', () => {
  const workspace = readReport(`It worked on v5.0.3, but fails on v5.6.0.\n\n${COMPONENT}${CANNOT_MERGE}`);
  expect(workspace.report.versions).toEqual([
    { name: 'kustomize 5.0.3', works: true },
    { name: 'kustomize 5.6.0', works: false },
  ]);
  expect(fromLink(toLink(workspace))).toEqual(workspace);
  expect(() => toLink({ ...workspace, report: { versions: [1] } })).toThrow('"report"');
});

describe('building chooses', () => {
  test('the release', () => {
    expect(words(`I tried v5.0.4 and v5.6.0.\n\n${COMPONENT}${CANNOT_MERGE}`).headline).toBe('Reproduced on 5.6.0');
  });

  test('which block is which file', () => {
    const [patch, menu] = [map('menu', 'soup: pea'), map('menu')];
    const kustomization = fence('resources:\n- a.yaml\npatches:\n- path: b.yaml\n');
    for (const blocks of [fence(patch) + fence(menu), fence(menu) + fence(patch)]) {
      const { files } = readReport(`${kustomization}${blocks}The output is${fence(patch)}`);
      expect(files).toMatchObject({ 'a.yaml': menu, 'b.yaml': patch });
    }
  });

  test('the folder', () => {
    const overlay = (name: string) =>
      file(`${name}/kustomization.yaml`, `namePrefix: ${name}-\nresources:\n- ../base\n`);
    const base = file('base/kustomization.yaml', 'resources:\n- menu.yaml\n') + file('base/menu.yaml', map('menu'));
    expect(readReport(`${base}${overlay('a')}${overlay('b')}I get${fence(map('b-menu'))}`).dir).toBe('b');
  });

  test('the version of a file that gives the error', () => {
    const { files } = readReport(
      `${PATCHED('menu')}Then I change it.\n\n${file('patch.yaml', map('card'))}${fence(noTarget('card'))}`,
    );
    expect(files['patch.yaml']).toBe(map('card'));
  });

  test('whether a base that is not shown only lists the resources', () => {
    const text = `${file('menu.yaml', map('menu'))}${file('kustomization.yaml', 'namePrefix: p-\nresources:\n- ../base\n')}I get`;
    expect(readReport(text + fence(map('p-menu'))).files['base/kustomization.yaml']).toBe('resources:\n- menu.yaml\n');
    expect(words(text + fence(map('q-menu'))).headline).toBe('Cannot be reproduced without `base/kustomization.yaml`');
  });
});

describe('in a thread', () => {
  test.each(['[NAME]', 'NAME commented on Mar 3, 2024', 'NAME commented 2 days ago', 'NAME · comment · 2024-03-03'])(
    'a comment under %j is an alternative',
    (header) => {
      const by = (name: string) => `${header.replace('NAME', name)}\n\n`;
      const comment = `Try this on v4.5.7:\n\n${file('kustomization.yaml', 'resources:\n- other.yaml\n')}${file('patch.yaml', map('menu'))}`;
      const readings = readThread(
        `A title\n\n${by('ana')}${PATCHED('')}${by('bo')}${comment}${by('ana')}I use v5.6.0.\n`,
      );
      expect(
        readings.map(({ commenter, workspace }) => [commenter, workspace.release, Object.keys(workspace.files)]),
      ).toEqual([
        [undefined, '5.6.0', ['kustomization.yaml', 'menu.yaml']],
        ['bo', '4.5.7', ['kustomization.yaml', 'other.yaml']],
      ]);
    },
  );

  test("a commenter's files are compared with what the opening post quotes", () => {
    const [, comment] = readThread(`[ana]\n\nI get${fence(noTarget('card'))}[bo]\n\nMe too:\n\n${PATCHED('card')}`);
    expect(verdictOf(comment.workspace).kind).toBe('reproduced');
  });
});

test('a missing file does not count if the build fails before it looks for it', () => {
  expect(words(file('kustomization.yaml', 'resources:\n- menu.yaml\nprefix: a\n')).headline).toBe('Fails on 5.8.1');
});
