import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/build.ts';
import { isEdited, replyOptions } from '../../src/exchange/export/reply-options.ts';
import { build, explain } from '../../src/index.ts';
import { releaseGroups } from '../../src/analysis/releases/groups.ts';
import { Builds } from '../../src/project/builds/builds.ts';
import { SHARING_QUERIES } from '../../src/project/builds/sharing-queries.ts';
import { verdictOf } from '../support/with-engine.ts';
import { BREAKS_IN_5_8_0 } from '../support/workspaces.ts';

const examined = (workspace) => ({
  workspace,
  outcome: build(workspace),
  explanations: explain(workspace),
  groups: releaseGroups(workspace, new Engine()),
  verdict: verdictOf(workspace),
});
const reply = (now, opened?) => SHARING_QUERIES.reply(new Builds().build(now), { pageUrl: '', opened }).content;
const edited = (workspace, files) => ({ ...workspace, files: { ...workspace.files, ...files } });

const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: menu\n';
const FAILS_FROM_5_1 = {
  dir: '.',
  files: {
    'kustomization.yaml': 'components:\n- extra\nconfigMapGenerator:\n- name: menu\n  behavior: merge\n',
    'extra/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nconfigMapGenerator:\n- name: menu\n',
  },
};
const MISSPELT = {
  dir: '.',
  release: '5.3.0',
  files: { 'kustomization.yaml': 'resource:\n- menu.yaml\n', 'menu.yaml': MAP },
  report: { error: 'Error: json: unknown field "resource"', versions: [{ name: 'kustomize 5.3.0' }] },
};
const MENDED = edited(MISSPELT, { 'kustomization.yaml': 'resources:\n- menu.yaml\n' });

test.each([
  ['5.8.1', '5.1.0 and later. It builds on 5.0.4 and older.'],
  ['5.0.4', 'The build fails on 5.1.0 and later. It builds on 5.0.4 and older.'],
])('on %s, the releases affected are those that fail', (release, sentence) => {
  expect(reply({ ...FAILS_FROM_5_1, release })).toContain(`**Releases affected:** ${sentence}`);
});

test('no release is called affected by nothing', () => {
  expect(reply({ ...MENDED, report: undefined })).toContain('**Releases affected:** None that we know of.');
});

test("after a fix, it opens with the verdict on the reporter's files, and gives the cause and the edits", () => {
  const content = reply(MENDED, MISSPELT);
  expect(content).toMatch(/^\*\*Reproduced on 5\.3\.0 \(inferred\)\.\*\*/);
  expect(content).toContain('That release is inferred from its source');
  expect(content).toMatch(/\*\*Cause:\*\* .*`resource`/);
  expect(content).toContain('-resource:\n+resources:');
});

test('an edit that only moves the fault, or swaps one slip for another, is not given as the fix', () => {
  for (const text of ['# A note\nresource:\n- menu.yaml\n', 'resourcse:\n- menu.yaml\n']) {
    const [first] = replyOptions(examined(edited(MISSPELT, { 'kustomization.yaml': text })), examined(MISSPELT));
    expect(first.fix.workspace.files['kustomization.yaml']).toContain('resources:');
  }
});

test('a change of settings alone is named, with no empty diff', () => {
  const older = reply({ ...FAILS_FROM_5_1, release: '5.0.4' }, FAILS_FROM_5_1);
  expect(older).toContain('Change the release from `5.8.1` to `5.0.4`.');
  expect(older).not.toContain('```diff');
  expect(reply({ ...FAILS_FROM_5_1, dir: 'extra' }, FAILS_FROM_5_1)).toContain(
    'Change the folder to build from `.` to `extra`.',
  );
});

test('a change that brings the reported error about is no fix', () => {
  const now = { ...FAILS_FROM_5_1, report: { error: 'cannot merge or replace' } };
  const content = reply(now, { ...now, release: '5.0.4' });
  expect(content).toMatch(/^\*\*Reproduced on 5\.8\.1/);
  expect(content).not.toContain('to `5.8.1`');
});

test("with a file missing, it asks for the file and does not blame the reporter's paths", () => {
  const content = reply({
    dir: '.',
    files: { 'kustomization.yaml': 'resources:\n- a.yaml\n' },
    report: { missingFiles: ['a.yaml'] },
  });
  expect(content).toMatch(/^\*\*Cannot be reproduced without `a\.yaml`\.\*\*/);
  expect(content).not.toContain('**Cause');
});

test('bytes are compared by content, and a UTF-16 file gets a diff', () => {
  const utf16 = (text: string) => new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le'));
  const saved = (workspace) =>
    edited(workspace, { 'kustomization.yaml': utf16(workspace.files['kustomization.yaml']) });
  expect(isEdited(saved(MISSPELT), saved(MISSPELT))).toBe(false);
  expect(reply(saved(MENDED), saved(MISSPELT))).toContain('-resource:\n+resources:');
});

test('a reply gives each question with the story of its answer', () => {
  const files = {
    'kustomization.yaml': 'resources:\n- menu.yaml\nnamespace: bar\ncommonAnnotations:\n  a: b\n',
    'menu.yaml': `${MAP}  namespace: cafe\n`,
  };
  const questions = [
    { expected: 'kind: ConfigMap\nmetadata:\n  name: menu\n  namespace: cafe\n' },
    { absent: { kind: 'ConfigMap', name: 'menu', path: 'metadata.annotations.a' } },
  ];
  const content = reply({ dir: '.', files, questions });
  expect(content.match(/(?<=\*\*Question:\*\* ).*/g)).toEqual([
    'ConfigMap `menu` should have `cafe` at `metadata.namespace`.',
    'ConfigMap `menu` should not have `metadata.annotations.a`.',
  ]);
  expect(content).toMatch(/^\d\. .*`kustomization.yaml:3`/m);
});

test('the verdict from upstream comes second, and the change is named with its first release', () => {
  const [opening, upstream, ...rest] = reply({ ...FAILS_FROM_5_1, report: { error: 'cannot merge or replace' } }).split(
    '\n\n',
  );
  expect(opening).toMatch(/^\*\*Reproduced on 5\.8\.1\.\*\*/);
  expect(upstream).toMatch(/^\*\*Upstream: Works as designed\.\*\* .*pull\/5170>\) \(read on 2026-12-31\)\.$/);
  expect(rest.join()).toContain('- Since 5.1.0, components run after generators.');
});

test('a report that names no version is traced to the one release that gives its error', () => {
  const content = reply({
    ...BREAKS_IN_5_8_0,
    report: { error: 'no matches for Id menu-lunch; failed to find unique target for patch' },
  });
  expect(content).toContain('**Upstream: Fixed in 5.8.1.**');
  expect(content).toContain(
    '**Releases affected:** The build fails on 5.8.0. It builds on 5.8.1, and on 5.7.1 and older.',
  );
});

test('each of two fixes says where it fails', () => {
  const files = {
    'kustomization.yaml':
      'resources:\n- menu.yaml\nnamespace: bar\ncommonAnnotations:\n  a: b\nsortOptions:\n  order: fifo\n',
    'menu.yaml': `${MAP}  namespace: cafe\n`,
  };
  const questions = [
    { expected: 'kind: ConfigMap\nmetadata:\n  name: menu\n  namespace: cafe\n' },
    { absent: { kind: 'ConfigMap', name: 'menu', path: 'metadata.annotations.a' } },
  ];
  const fixes = reply({ dir: '.', files, questions }).match(/^\*\*Fix:.*/gm);
  expect(fixes).toHaveLength(2);
  for (const fix of fixes) expect(fix).toContain('It works on 5.0.0 and later. **It fails on 4.5.7.**');
});

test('edits by hand say where they fail', () => {
  const swapped = edited(FAILS_FROM_5_1, {
    'kustomization.yaml': FAILS_FROM_5_1.files['kustomization.yaml'].replace(
      '  behavior: merge\n',
      '  literals: [a=b]\n',
    ),
    'extra/kustomization.yaml': `${FAILS_FROM_5_1.files['extra/kustomization.yaml']}  behavior: merge\n`,
  });
  expect(reply(swapped, FAILS_FROM_5_1)).toMatch(/^\*\*Fix:.* \*\*It fails on 5\.0\.4 and older\.\*\*$/m);
});
