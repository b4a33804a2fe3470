import { expect, test } from 'vitest';
import { build } from '../../src/index.ts';
import { indexOfResource, resourceRefs } from '../../src/analysis/steps/resource-ref.ts';

const pods = (...names: string[]) =>
  names.map((name) => `{apiVersion: v1, kind: Pod, metadata: {name: ${name}}}\n`).join('---\n');
const base = (value: number) =>
  `resources: [pods.yaml]\nconfigMapGenerator:\n- {name: settings, literals: [A=${value}]}\n`;
const FILES = {
  'base/kustomization.yaml': base(1),
  'base/pods.yaml': pods('api', 'web'),
  'kustomization.yaml': 'resources: [base]\n',
};

function follow(start: string, edited: object, files: object = FILES) {
  const ref = resourceRefs(build({ dir: '.', files })).find(({ name }) => name.startsWith(start));
  const result = build({ dir: '.', files: { ...files, ...edited } });
  return resourceRefs(result)[indexOfResource(result, ref)]?.name;
}

test('a resource is followed through a new hash, prefix, namespace or name', () => {
  expect(follow('ConfigMap', { 'base/kustomization.yaml': base(2) })).toMatch(/^ConfigMap settings-/);
  expect(follow('Pod web', { 'kustomization.yaml': 'resources: [base]\nnamePrefix: p-\nnamespace: shop' })).toBe(
    'Pod shop/p-web',
  );
  expect(follow('Pod web', { 'base/pods.yaml': pods('api', 'admin') })).toBe('Pod admin');
});

test('a resource that is gone is not taken for its neighbour', () => {
  expect(follow('Pod api', { 'base/pods.yaml': pods('web') })).toBeUndefined();
});

test('two copies of a base are told apart', () => {
  const copy = (prefix: string) => `resources: [../base]\nnamePrefix: ${prefix}-\n`;
  const files = {
    ...FILES,
    'a/kustomization.yaml': copy('a'),
    'b/kustomization.yaml': copy('b'),
    'kustomization.yaml': 'resources: [a, b]',
  };
  expect(follow('Pod b-web', { 'b/kustomization.yaml': copy('c') }, files)).toBe('Pod c-web');
});
