import { describe, expect, test } from 'vitest';
import { build, explain } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';

/** By code: recorded cases, with the release if it is not the newest. */
const ROWS = {
  'merge-before-component': ['examples/merge-into-component'],
  'merge-target-missing': ['reports/merge-omits-namespace-of-configmap', 'reports/merge-from-sibling-resource'],
  'generator-name-taken': ['layers/overlay-and-component-create', 'layers/two-generators-collide'],
  'merge-target-ambiguous': ['layers/placeholder-is-doubled'],
  'patches-are-strings': ['reports/patches-as-plain-file-names', 'layers/patches-as-file-names'],
  'patch-target-missing': [
    'reports/patch-omits-namespace-of-target',
    'reports/patch-uses-namespace-not-yet-set',
    'reports/new-resource-listed-as-patch',
  ],
  'file-outside-root': ['reports/patch-file-outside-root'],
  'duplicate-resource': ['reports/shared-base-brings-cluster-role-twice', 'reports/two-bundles-define-same-configmap'],
  'resource-not-found': ['reports/resource-folder-misnamed'],
  'duplicate-key': ['reports/duplicate-key-in-resource'],
  'unknown-field': ['reports/misspelt-kustomization-field'],
  'wildcard-path': ['reports/resources-with-wildcard'],
  'namespace-collision': ['reports/two-namespaces-renamed-to-one'],
  'json-path-missing': ['reports/json-add-under-missing-parent', 'reports/json-replace-under-missing-parent'],
  'no-kustomization': ['reports/base-folder-without-kustomization'],
  'empty-kustomization': ['reports/kustomization-with-only-a-header'],
  'value-not-a-string': ['reports/image-tag-reads-as-number', 'reports/label-value-not-a-string'],
  'several-deletes-panic': ['reports/two-deletes-in-one-patch-file 5.6.0'],
  'wrong-shape': ['reports/patch-writes-list-as-mapping'],
  'name-missing': ['reports/job-with-generate-name'],
  'replacement-target-field-missing': ['reports/replacement-target-lacks-field'],
  'several-patches-one-target': ['reports/multi-document-patch-with-target'],
  'var-defined-twice': ['reports/same-var-in-two-bases'],
  'reference-ambiguous': ['reports/reference-matches-two-renamed-resources'],
  'generator-key-repeated': ['reports/two-env-files-share-a-key'],
  'base-contains-overlay': ['reports/overlay-inside-its-base'],
  'yaml-syntax': ['reports/list-item-under-a-mapping'],
  'literal-is-a-mapping': ['reports/literal-with-colon-and-space'],
  'patch-unreadable': ['reports/targeted-patch-without-name'],
  'field-spec-conflict': ['reports/label-config-contradicts-built-in'],
  'json-path-slash': ['reports/json-path-with-unescaped-slash'],
  'inline-patch-not-text': ['reports/inline-patch-without-block-marker'],
  'json-patch-needs-target': ['reports/json-patch-without-target', 'reports/patch-file-with-only-comments 5.7.1'],
  'input-file-not-found': ['reports/patch-file-missing', 'reports/generator-file-only-in-base'],
  'replacement-source-field-missing': ['reports/replacement-source-lacks-field'],
  'replacement-incomplete': ['reports/replacement-file-with-wrapper-key'],
  'replacement-source-missing': ['reports/replacement-source-only-in-overlay'],
  'replacement-source-ambiguous': ['reports/replacement-source-matches-two'],
  'component-misplaced': ['reports/component-listed-under-resources', 'reports/kustomization-listed-under-components'],
  'json-remove-missing': ['reports/json-remove-of-missing-key'],
  'not-a-resource': ['reports/settings-file-listed-as-resource'],
  'replicas-target-missing': ['reports/replicas-on-custom-kind'],
  'wrong-api-version': ['reports/kustomization-with-foreign-api-version'],
  'plugin-disabled': ['reports/external-plugin-not-enabled'],
};

const WITHOUT_FIX = ['plugin-disabled', 'yaml-syntax'];

const workspaces = Object.entries(ROWS).flatMap(([code, cases]) =>
  cases.map((text) => {
    const [name, release] = text.split(' ');
    const { workspace } = CASES.find((each) => each.name === name).builds[0];
    return [code, name, { ...workspace, release }];
  }),
);

const SAVED_AS = {
  'as recorded': (text) => text,
  'with CRLF and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with comments and no last line end': (text) => `# kept\n${text.trimEnd()}`,
};

describe.each(Object.entries(SAVED_AS))('files saved %s', (_, save) => {
  test.each(workspaces)('%s: %s', (code, _, recorded) => {
    const files = Object.fromEntries(Object.entries(recorded.files).map(([path, text]) => [path, save(text)]));
    const { fixes, help, places } = explain({ ...recorded, files }).find((each) => each.code === code);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(places.map(({ file }) => file)));
    expect(WITHOUT_FIX.includes(code) ? help : fixes[0]).toBeDefined();
    for (const { workspace, title } of fixes) {
      expect(build(workspace), title).toMatchObject({ ok: true });
      for (const [path, text] of Object.entries(workspace.files)) {
        if (files[path]?.startsWith('\ufeff')) expect(text, title).toMatch(/^\ufeff(?![^]*[^\r]\n)/);
        if (files[path]?.startsWith('# kept')) expect(text, title).toMatch(/^# kept\n/);
      }
    }
  });
});

test('with Helm on, a chart that has no values.yaml gives the next error, whose fix builds', () => {
  const { workspace } = CASES.find(({ name }) => name === 'reports/helm-chart-without-flag').builds[0];
  const [off] = explain(workspace);
  const [next] = explain(off.fixes[0].workspace);
  expect([off.code, next.code]).toEqual(['helm-disabled', 'input-file-not-found']);
  expect(build(next.fixes[0].workspace).yaml).toContain('kind: ServiceAccount');
});

test('every failing case has an error with a place, and says what to do', { timeout: 120_000 }, () => {
  for (const { name, builds } of CASES) {
    for (const { workspace } of builds.filter((each) => !build(each.workspace).ok)) {
      const [{ severity, places, fixes, help, code }] = explain(workspace);
      expect(severity, name).toBe('error');
      expect(places.length > 0 || code === 'no-kustomization', name).toBe(true);
      expect(help ?? fixes[0], name).toBeDefined();
    }
  }
});

test.each(['resources: [../bsae]', 'bases: [../base]'])('without fixes, `%s` is explained the same', (text) => {
  const files = { 'base/kustomization.yaml': 'namePrefix: a-', 'live/kustomization.yaml': text };
  const [full] = explain({ files, dir: 'live' });
  expect(full.fixes).not.toEqual([]);
  expect(explain({ files, dir: 'live' }, { fixes: false })).toEqual([{ ...full, fixes: [] }]);
});

describe('the first fix gives the build that was meant', () => {
  const PATCH = '    apiVersion: v1\n    kind: ConfigMap\n    metadata:\n      name: shop\n    data:\n      a: two\n';
  const files = {
    'base/kustomization.yaml': 'resources: [map.yaml]\n',
    'base/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\ndata: {a: one, b: two}\n',
    'live/copy.yaml':
      'source: {kind: ConfigMap, fieldPath: data.b}\ntargets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]\n',
    'live/specs.yaml': 'commonAnnotations:\n- {kind: Worker, path: spec/notes}\n',
    'part/kustomization.yaml': `kind: Component\nresources: [../base]\npatches:\n- patch: |-\n${PATCH}`,
  };
  const replacement =
    'replacements:\n- source: {kind: ConfigMap, fieldPath: data.b}\n  targets:\n  - select: {kind: ConfigMap}\n';

  test.each([
    [`patches:\n- patch: >-\n${PATCH}`, 'Write `|` in place of `>`'],
    [`${replacement}    fieldPath: data.a\n`, 'Rename it to `fieldPaths`, and make it a list'],
    ['labels:\n  a: two\n', 'Make it the `pairs` of one item'],
    ['replacements:\n- copy.yaml\n', 'Write `path:` before it'],
    ['transformers: [specs.yaml]\ncommonAnnotations: {a: two}\n', 'List it under `configurations`'],
    ['components: [../part]\n', 'Remove the entry `../base`'],
  ])('%j', (text, title) => {
    const [{ fixes }] = explain({
      dir: 'live',
      files: { ...files, 'live/kustomization.yaml': `resources: [../base]\n${text}` },
    });
    expect(fixes[0].title).toBe(title);
    expect(build(fixes[0].workspace).yaml).toContain('a: two');
  });
});

test.each([
  [{ op: 'add', path: '/spec/containers/*/imagePullPolicy', value: 'Always' }, '/spec/containers/0/imagePullPolicy'],
  [{ op: 'remove', path: '/spec/containers/0/args/1' }, '/spec/containers/0/args/0'],
])('no fix of %j turns it on another field', (operation, meant) => {
  const files = {
    'kustomization.yaml': 'resources: [pod.yaml]\npatches: [{path: patch.json, target: {kind: Pod}}]\n',
    'pod.yaml':
      'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a, args: [a]}]}\n',
    'patch.json': JSON.stringify([operation]),
  };
  const titles = explain({ dir: '.', files })[0].fixes.map(({ title }) => title);
  expect(titles.filter((title) => title.startsWith('Change the path'))).toEqual([`Change the path to \`${meant}\``]);
});
