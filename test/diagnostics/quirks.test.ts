import { describe, expect, test } from 'vitest';
import { build } from '../../src/index.ts';
import { deployment, fixed, found, inline, object, over, overlay, workspaceOf } from './support.ts';

const configMap = (fields) => object('v1', 'ConfigMap', 'settings', fields);
const labelled = (labels) => configMap({ metadata: { labels } });
const generator = (fields) => ({ configMapGenerator: [{ name: 'settings', literals: ['a=b'], ...fields }] });
const patched = (resource, patch, fields) => over([resource], { patches: [inline(patch, fields)] });

describe('where kustomize drops or mangles something', () => {
  test.each([
    [
      'null-becomes-text',
      patched(labelled({ 'a/b': 'x', c: 'y' }), labelled({ 'a/b': null }), { target: { kind: 'ConfigMap' } }),
      /labels:\s+c: "y"\s+name/,
    ],
    [
      'null-becomes-text',
      over([labelled({ a: 'x', c: 'z' })], { patchesStrategicMerge: ['p.yaml'] }, { 'p.yaml': labelled({ a: null }) }),
      /labels:\s+c: z\s+name/,
    ],
    [
      'replace-ignored',
      patched(deployment('web', { image: 'a', args: ['x'] }), deployment('web', { image: 'b', $patch: 'replace' })),
      /containers:\s+- image: b\s+name: main\n$/,
    ],
    [
      'replace-ignored',
      patched(configMap({ data: { a: 'b' } }), configMap({ $patch: 'replace', data: { c: 'd' } })),
      /data:\s+c: d\s+kind/,
    ],
    ['behavior-unknown', workspaceOf({ 'kustomization.yaml': generator({ behavior: 'Merge' }) }), /name: settings-/],
    [
      'tag-suffix-twice',
      over([deployment('web', { image: 'web:1' })], { images: [{ name: 'web', tagSuffix: '-rc' }] }),
      /web:1-rc\n/,
    ],
    [
      'hash-lost',
      workspaceOf({
        'kustomization.yaml': { ...generator(), patches: [inline(configMap({ metadata: { annotations: null } }))] },
      }),
      /name: settings-/,
    ],
  ])('%s is found and fixed (%#)', (code, workspace, output) => expect(fixed(workspace, code)).toMatch(output));

  test('a label write that drags the selector along', () => {
    const workspace = overlay(
      [deployment('web')],
      { commonLabels: { tier: 'a' } },
      { labels: [{ pairs: { tier: 'b' } }] },
    );
    expect(build(workspace).yaml).toMatch(/matchLabels:\s+tier: b/);
    expect(found(workspace, 'shared-label-changed')).toMatchObject([
      { places: [{ file: 'live/kustomization.yaml' }, { file: 'base/kustomization.yaml' }] },
    ]);
  });

  test.each([
    [
      'share',
      [
        { name: 'A', value: 'one' },
        { name: 'A', value: 'two' },
      ],
    ],
    ['lack', [{ name: 'A', value: 'one' }, { value: 'two' }]],
  ])('list items that %s a merge key', (_, env) => {
    const workspace = patched(deployment('web', { env }), deployment('web', { image: 'b' }));
    const lost = ['one', 'two'].filter((value) => !build(workspace).yaml.includes(value));
    const [{ details }] = found(workspace, 'list-items-lost');
    expect(lost).not.toEqual([]);
    for (const value of lost) expect(details[0]).toContain(value);
  });

  test.each([
    ['4.5.7', '{name: *x, image: *x}', 1],
    ['4.5.7', '{name: a, image: *x}', 0],
    ['5.0.4', '{name: *x, image: *x}', 0],
  ])('aliases on %s (%#)', (release, container, count) => {
    const text = `apiVersion: v1\nkind: Pod\nmetadata: {name: &x a}\nspec: {containers: [${container}]}\n`;
    const workspace = over(text, { images: [{ name: 'a', newTag: '2' }] }, {}, { release });
    expect(found(workspace, 'aliases-shared')).toHaveLength(count);
  });

  test.each([
    ['null-becomes-text', patched(labelled({ a: 'x' }), labelled({ a: null }))],
    ['null-becomes-text', patched(labelled({ a: 'x' }), labelled({ a: 'null' }), { target: { kind: 'ConfigMap' } })],
    ['replace-ignored', patched(configMap({ data: { a: 'b' } }), configMap({ data: { $patch: 'replace', c: 'd' } }))],
    [
      'list-items-lost',
      patched(
        deployment('web', { env: [{ name: 'A' }] }),
        deployment('web', { env: [{ name: 'A', $patch: 'delete' }] }),
      ),
    ],
    [
      'shared-label-changed',
      overlay([deployment('web')], { commonLabels: { tier: 'a' } }, { commonLabels: { tier: 'b' } }),
    ],
  ])('%s stays silent where all is as asked (%#)', (code, workspace) => {
    expect(build(workspace).ok).toBe(true);
    expect(found(workspace, code)).toEqual([]);
  });
});

describe('modernize', () => {
  const web = [deployment('web', { image: 'web' })];
  const setMode = (value) => `- {op: add, path: /mode, value: ${value}}`;
  const json = (value) => ({ target: { kind: 'Deployment', name: 'web' }, patch: setMode(value) });
  const merge = (mode) => ({ ...object('apps/v1', 'Deployment', 'web'), mode });
  const base = { 'base/kustomization.yaml': generator() };

  test.each([
    ['bases', over(web, { bases: ['base'] }, base)],
    ['bases alone', workspaceOf({ 'kustomization.yaml': { bases: ['base'] }, ...base })],
    ['commonLabels', over(web, { commonLabels: { a: 'b' } })],
    ['commonLabels after labels', over(web, { commonLabels: { a: 'b' }, labels: [{ pairs: { c: 'd' } }] })],
    ['imageTags', over(web, { imageTags: [{ name: 'web', newTag: 'b' }], images: [{ name: 'web', newTag: 'a' }] })],
    ['patchesJson6902', over(web, { patchesJson6902: [json('b')], patches: [json('a')] })],
    [
      'patchesStrategicMerge',
      over(web, { patchesStrategicMerge: ['p.yaml', inline(merge('b')).patch] }, { 'p.yaml': merge('a') }),
    ],
    [
      'patchesStrategicMerge before patches',
      over(web, { patches: [json('b')], patchesStrategicMerge: ['p.yaml'] }, { 'p.yaml': merge('a') }),
    ],
  ])('%s keeps the output', (_, workspace) => {
    expect(fixed(workspace, 'deprecated-field')).toBe(build(workspace).yaml);
  });

  test.each([
    [
      'commonLabels:\n  # why\n  a: b # here\n',
      'labels:\n- pairs:\n    # why\n    a: b # here\n  includeSelectors: true\n',
    ],
    [
      'patches:\n  - path: p.yaml\npatchesStrategicMerge:\n# why\n- p.yaml # here\n',
      'patches:\n  # why\n  - path: p.yaml # here\n  - path: p.yaml\n',
    ],
  ])('comments and line ends stay (%#)', (before, after) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const text = (fields) => `# top\nresources: [all.yaml]\n${fields}`.replaceAll('\n', lineEnd);
      const files = { 'kustomization.yaml': text(before), 'all.yaml': web, 'p.yaml': merge('a') };
      const [{ fixes }] = found(workspaceOf(files), 'deprecated-field');
      expect(fixes[0].workspace.files['kustomization.yaml']).toBe(text(after));
    }
  });

  test.each([
    [
      'the output would change',
      over(web, {
        namespace: 'a',
        patchesJson6902: [{ ...json('a'), patch: '- {op: add, path: /metadata/namespace, value: b}' }],
      }),
    ],
  ])('gives only advice when %s', (_, workspace) => {
    expect(found(workspace, 'deprecated-field')).toMatchObject([
      { severity: 'warning', help: expect.any(String), fixes: [] },
    ]);
  });
});
