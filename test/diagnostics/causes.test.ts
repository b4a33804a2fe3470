// Errors whose cause is not where the build stops, and errors that an easy fix would only hide.
import { expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/index.ts';
import { build, explain } from '../../src/index.ts';
import { deployment, inline, object, over, workspaceOf } from './support.ts';

const component = (fields) => ({ kind: 'Component', ...fields });
const generator = (...literals) => ({ configMapGenerator: [{ name: 'cfg', literals }] });
const storyOf = ({ story }) => story.map(({ text }) => text);
const titlesOf = ({ fixes }) => fixes.map(({ title }) => title);
const outputOf = ({ fixes }) => build(fixes[0].workspace).yaml;

test('a component that is applied twice is blamed on its second entry', () => {
  const files = {
    'a/kustomization.yaml': component(generator('A=1')),
    'base/kustomization.yaml': { components: ['../a'] },
    'prod/kustomization.yaml': { resources: ['../base'], components: ['../a'] },
  };
  const [error] = explain(workspaceOf(files, { dir: 'prod' }));
  expect(error.places[0]).toMatchObject({ file: 'prod/kustomization.yaml', line: 4 });
  expect(storyOf(error)[1]).toContain('applies it again');
  expect(titlesOf(error)[0]).toBe('Remove the entry `../a` from `prod`');
});

test('a fix that breaks another overlay says so, and comes after one that does not', () => {
  const files = {
    'comp/kustomization.yaml': component(generator('B=2')),
    'dev/kustomization.yaml': { components: ['../comp'] },
    'prod/kustomization.yaml': { components: ['../comp'], ...generator('B=prod') },
  };
  const [error] = explain(workspaceOf(files, { dir: 'prod' }));
  expect(outputOf(error)).toContain('B: prod');
  expect(build({ ...error.fixes[0].workspace, dir: 'dev' }).ok).toBe(true);
  expect(titlesOf(error)).toContain('Add to it with `behavior: merge` (breaks the build of `dev`)');
});

test('`merge` is not said to keep `stringData`, and the first fix keeps it', () => {
  const secret = object('v1', 'Secret', 'db', { stringData: { username: 'admin', password: 'old' } });
  const [error] = explain(over(secret, { secretGenerator: [{ name: 'db', literals: ['password=new'] }] }));
  expect(error.details.join()).toContain('Both drop `stringData`');
  expect(outputOf(error)).toContain('username: admin');
  expect(titlesOf(error)).toContain('Add to it with `behavior: merge` (loses `stringData` of the Secret `db`)');
});

test.each(['containers[0].image', 'contaienrs.0.image', 'containers.0.imgae'])(
  '`create: true` is not offered for the path %s',
  (path) => {
    const targets = [{ select: { name: 'web' }, fieldPaths: [`spec.template.spec.${path}`] }];
    const replacements = [{ source: { name: 'web' }, targets }];
    const [error] = explain(over(deployment('web', { image: 'old' }), { replacements }));
    expect(titlesOf(error)[0]).toBe('Change the path to `spec.template.spec.containers.0.image`');
    expect(titlesOf(error).join()).not.toContain('create');
  },
);

test('a second delete of one Service is not pointed at the Service that is left', () => {
  const deletes = component({ patches: [inline(object('v1', 'Service', 'kiosk-public', { $patch: 'delete' }))] });
  const services = ['kiosk', 'kiosk-public'].map((name) => object('v1', 'Service', name));
  const files = { 'private/kustomization.yaml': deletes, 'gateway/kustomization.yaml': deletes };
  const [error] = explain(over(services, { components: ['private', 'gateway'] }, files));
  expect(storyOf(error)[1]).toMatch(/private\/kustomization.yaml:3` deletes it/);
  expect(error.fixes).not.toEqual([]);
  for (const { workspace } of error.fixes) expect(build(workspace).yaml).toContain('name: kiosk\n');
});

test.each([
  ['is newer than the release', { sortOptions: { order: 'fifo' } }, '4.5.7', '5.0.0 has it'],
  ['is misspelt', { namePrefx: 'a-' }, '5.8.1', '`namePrefix`'],
  ['clashes', { configMapGenerator: [{ name: 'cfg' }, { name: 'cfg' }] }, '5.8.1', '`merge` keeps'],
])('without fixes, a field that %s is explained with no further build', (_, fields, release, words) => {
  const builds = vi.spyOn(Engine.prototype, 'build');
  const [error] = explain(over(deployment('web'), fields, {}, { release }), { fixes: false });
  expect(builds).toHaveBeenCalledOnce();
  builds.mockRestore();
  expect(error.details.join()).toContain(words);
});

test('a missing field is followed back to the patch that took it away, also without fixes', () => {
  const operation = (op) => inline([{ op, path: '/data/a', value: 'c' }], { target: { name: 'cfg' } });
  const patches = [operation('remove'), operation('remove')];
  const [error] = explain(over(object('v1', 'ConfigMap', 'cfg', { data: { a: 'b' } }), { patches }), { fixes: false });
  expect(error.story.map(({ place }) => `${place.file}:${place.line}`)).toEqual([
    'all.yaml:4',
    'kustomization.yaml:5',
    'kustomization.yaml:12',
  ]);
});
