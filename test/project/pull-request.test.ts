import { expect, test } from 'vitest';
import { diff } from '../../src/index.ts';
import { pathsNeeded } from '../../src/project/builds/diff/diff-builds.ts';
import { readImport, readPullRequest } from '../../src/project/files/index.ts';
import { MockGitHub, SHOP } from '../support/mock-github.ts';
import { configMap, fluxKustomization } from '../support/workspaces.ts';

function withPullRequest(start, head) {
  const pull = { title: 'Change it', body: 'Why', base: 'heads/main', head: 'heads/topic', start: 'tags/start' };
  const refs = { 'heads/main': {}, 'heads/topic': { ...start, ...head }, 'tags/start': start };
  return new MockGitHub({ 'acme/shop': { refs, pulls: { 1: pull } } });
}

async function imported(github: MockGitHub) {
  const source = { github: 'https://github.com/acme/shop/pull/1' };
  const { pullRequest } = await readImport(source, { readText: async () => undefined, network: github });
  return readPullRequest(pullRequest, {
    pathsNeeded: async (sides) => pathsNeeded(sides),
    diff: async ({ before, after }) => diff(before, after),
  });
}

const patch = (value: string) => `${configMap('shop')}data: {a: ${value}}\n`;
const MANY = Object.fromEntries(Array.from({ length: 201 }, (_, at) => [`docs/${at}.yaml`, `a: ${at}`]));
const START = {
  ...SHOP,
  'clusters/prod/apps.yaml': fluxKustomization('apps', './apps'),
  'apps/map.yaml': patch('one'),
  'patched/kustomization.yaml': 'resources: [../base]\ntransformers: [config.yaml]\n',
  'patched/config.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: p}\npath: patch.yaml\n',
  'patched/patch.yaml': patch('two'),
};

test.each([
  ['base/map.yaml', ['overlays/dev', 'overlays/prod', 'patched']],
  ['patched/patch.yaml', ['patched']],
  ['apps/map.yaml', ['clusters/prod/apps.yaml:apps']],
  ['README.md', []],
])('a change to %s gives the diff of the whole files, from few of them', async (path, builds) => {
  const [start, head] = [{ ...START, ...MANY }, { [path]: `${configMap('shop')}data: {b: three}\n` }];
  const github = withPullRequest(start, head);
  const { outcome } = await imported(github);
  expect(outcome.diff).toEqual(diff({ files: start }, { files: { ...start, ...head } }));
  expect(outcome.diff.builds.map(({ name }) => name)).toEqual(builds);
  expect(diff(outcome.sides.before, outcome.sides.after).changed).toEqual(outcome.diff.changed);
  expect(github.apiCalls).toHaveLength(4);
  expect(github.requests.filter((url) => /docs|unused|README/.test(url))).toEqual([]);
});

test('its text is kept if its files cannot be fetched', async () => {
  const github = Object.assign(withPullRequest(SHOP, {}), { remaining: 2 });
  expect(await imported(github)).toMatchObject({
    text: 'Why',
    outcome: { errorMessage: expect.stringContaining('rate limit') },
  });
});
