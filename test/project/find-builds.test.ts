import { expect, test } from 'vitest';
import { treeOf, type FileSource } from '../../src/engine/files/tree.ts';
import { findBuilds } from '../../src/project/builds/repository/find-builds.ts';
import { configMap, fluxKustomization } from '../support/workspaces.ts';

const find = (files: Record<string, string>) => findBuilds(treeOf({ files }));
const namesIn = (files: Record<string, string>) => find(files).builds.map(({ name }) => name);

test('a build is a kustomization that no other takes in, and that is no component', () => {
  expect(
    namesIn({
      'base/kustomization.yaml': 'resources: []',
      'prod/kustomization.yml': 'resources: [../base]',
      'broken/Kustomization': 'resources: [',
      'unused/kustomization.yaml': 'kind: Component\nresources: [part]',
      'unused/part/kustomization.yaml': '',
      'chart/Chart.yaml': '',
      'chart/templates/kustomization.yaml': '',
    }),
  ).toEqual(['broken', 'prod']);
});

test('one folder of a cycle is a build, so that the cycle is reported', () => {
  const files = { 'a/kustomization.yaml': '', 'b/kustomization.yaml': 'resources: [../c, ../a]' };
  expect(namesIn({ ...files, 'c/kustomization.yaml': 'resources: [../b]' })).toEqual(['b']);
});

test('a folder that Flux names is built as Flux does, with the kustomizations that Flux finds in it', () => {
  const { builds, skippedFlux } = find({
    'clusters/all.yaml': [
      fluxKustomization('apps', './apps/'),
      fluxKustomization('web', 'web'),
      fluxKustomization('typo', 'wbe'),
      fluxKustomization('each', 'sites/${site}'),
      fluxKustomization('theirs', './').replace('flux-system', 'vendor'),
    ].join('---\n'),
    'clusters/more/kustomization.yaml': fluxKustomization('web', 'web'),
    'apps/db/kustomization.yaml': '',
    'apps/db/test/kustomization.yaml': '',
    'web/kustomization.yaml': '',
  });
  expect(builds.map(({ name, dir }) => [name, dir])).toEqual([
    ['clusters/all.yaml:apps', 'apps'],
    ['apps/db/test', 'apps/db/test'],
    ['clusters/all.yaml:typo', 'wbe'],
    ['clusters/all.yaml:web', 'web'],
    ['clusters/more/kustomization.yaml:web', 'web'],
  ]);
  expect(skippedFlux.map(({ name, reason }) => `${name} ${reason}`)).toEqual([
    'each variable-in-path',
    'theirs other-source',
  ]);
});

test('what .gitignore matches is neither a build nor read, and nor is a file that is not YAML', () => {
  const files = {
    'repo/.gitignore': '\ufeffout/\r\n*.local.yaml\r\n',
    'repo/out/kustomization.yaml': 'resources: [../app]',
    'repo/app/.gitignore': '!keep.local.yaml',
    'repo/app/kustomization.yaml': 'resources: [../base]',
    'repo/app/keep.local.yaml': configMap('a'),
    'repo/app/drop.local.yaml': configMap('b'),
    'repo/app/logo.png': '',
    'repo/base/kustomization.yaml': '',
  };
  const [tree, read] = [treeOf({ files }), new Set<string>()];
  const watched: FileSource = { ...tree, at: (path) => (read.add(path), tree.at(path)) };
  const found = findBuilds(watched, { root: '/repo' });
  expect(found.builds.map(({ dir }) => dir)).toEqual(['app']);
  expect(found.files).toContain('app/keep.local.yaml');
  expect([...read].filter((path) => /out|drop|png/.test(path))).toEqual([]);
});

test('the options that an Argo CD Application sets for a folder are named', () => {
  const application = 'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:\n';
  const { builds } = find({
    'argo.yaml': `${application}  source:\n    path: ./app\n    kustomize:\n      namePrefix: a-\n      images: [b]\n`,
    'app/kustomization.yaml': '',
  });
  expect(builds[0]?.argoOptions).toEqual([
    {
      application: 'shop',
      dir: 'app',
      options: ['namePrefix', 'images'],
      place: { file: 'argo.yaml', line: 8, column: 7 },
    },
  ]);
});
