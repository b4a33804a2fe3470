import { describe, expect, test } from 'vitest';
import { build, compareReleases, createBuilder, explain, fromLink, toLink } from '../../src/index.ts';
import { hasChange, RELEASE_FLAGS, tagHasChange } from '../../src/model/release-flags.ts';
import { INFERRED_RELEASES, RECORDED_RELEASES, RELEASES } from '../../src/model/releases.ts';
import { CASES } from '../support/cases.ts';
import { BREAKS_IN_5_8_0, configMap } from '../support/workspaces.ts';

const failingOn = (workspace) => RELEASES.filter((release) => !build({ ...workspace, release }).ok);
const withKustomization = (text: string, files = {}) => ({ dir: '.', files: { 'kustomization.yaml': text, ...files } });
const withJsonPatch = (operation: object) =>
  withKustomization(`resources: [a.yaml]\npatches:\n- target: {name: a}\n  patch: '${JSON.stringify([operation])}'\n`, {
    'a.yaml': 'apiVersion: v1\nkind: Thing\nmetadata: {name: a}\nlist: [x, z]\n',
  });

test('the history gives each recorded tag the flags that its recordings show', () => {
  const names = Object.keys(RELEASE_FLAGS).filter((name) => !RELEASE_FLAGS[name].first.startsWith('Go'));
  // 5.0.4 is a commit, and not a tag.
  for (const release of RECORDED_RELEASES.filter((each) => each !== '5.0.4'))
    expect(names.filter((name) => tagHasChange(release, name) !== hasChange(release, name))).toEqual([]);
});

test.each([
  ['components-after-generators', '5.0.3', '5.1.0'],
  ['empty-kustomization-refused', '5.0.3', '5.1.0'],
  ['literal-lone-quote', '5.0.1', '5.0.2'],
  ['multi-document-patch', '5.1.1', '5.2.0'],
  ['null-stays-null', '5.3.0', '5.4.0'],
  ['labels-configuration', '5.4.1', '5.4.2'],
  ['admission-policy-name-ref', '5.4.2', '5.4.3'],
  ['multi-delete-patch', '5.6.0', '5.7.0'],
  ['empty-patch-ignored', '5.8.0', '5.8.1'],
])('%s comes between %s and %s', (name, before, first) => {
  const { builds } = CASES.find((each) => each.name === `releases/${name}`)!;
  const results = (release) => builds.map(({ workspace }) => build({ ...workspace, release }).yaml);
  expect(results(first)).not.toEqual(results(before));
  expect(results(first)).toEqual(results(RELEASE_FLAGS[name].from));
});

describe('a change that came and went', () => {
  test('only 5.0.0 refuses a repeated key in a kustomization, and takes a number for text', () => {
    const repeated = withKustomization('namePrefix: a-\nnamePrefix: b-\n');
    expect(failingOn(repeated)).toEqual(['5.0.0']);
    expect(build({ ...repeated, release: '5.0.0' }).error.message).toBe(
      'invalid Kustomization: error converting YAML to JSON: yaml: unmarshal errors:\n  line 2: key "namePrefix" already set in map',
    );
    expect(build({ ...withKustomization('images:\n- {name: a, newTag: 1.2}\n'), release: '5.0.0' }).ok).toBe(true);
  });

  test('the JSON patch library of some tags lacks the empty path and negative indexes', () => {
    const value = { apiVersion: 'v1', kind: 'Thing', metadata: { name: 'a' } };
    const oldest = ['5.0.3', '5.0.2', '5.0.1', '5.0.0'];
    expect(failingOn(withJsonPatch({ op: 'replace', path: '', value }))).toEqual([
      '5.3.0',
      '5.2.1',
      '5.2.0',
      ...oldest,
    ]);
    expect(failingOn(withJsonPatch({ op: 'replace', path: '/list/-1', value: 'w' }))).toEqual(oldest);
    expect(failingOn(withJsonPatch({ op: 'remove', path: '/list/-1' }))).toEqual([]);
    expect(failingOn(withJsonPatch({ op: 'replace', path: '/absent', value: 'w' }))).toEqual([]);
  });

  test('in 5.8.0 a base takes the namespace of its parent, so a patch no longer finds its resource', () => {
    expect(failingOn(BREAKS_IN_5_8_0)).toEqual(['5.8.0']);
    expect(compareReleases(BREAKS_IN_5_8_0).map(({ releases }) => releases)).toEqual([RECORDED_RELEASES]);
    const [{ details, upstream, fixes }] = explain({ ...BREAKS_IN_5_8_0, release: '5.8.0' });
    expect(fixes.map(({ effect }) => effect.split('It works on ')[1])).toContain('5.8.0.');
    expect(fixes[0].title).toBe('Build with 5.8.1');
    expect(details.at(-1)).toMatch(/^This builds on 5\.8\.1, and on 5\.7\.1 and older\. In 5\.8\.0 only, /);
    expect(upstream).toMatchObject([{ url: expect.stringMatching(/pull\/6044$/), status: 'fixed', fixedIn: '5.8.1' }]);
  });

  test('in 5.8.0 a base is not reused under another namespace', () => {
    const builder = createBuilder();
    for (const namespace of ['one', 'two']) {
      const patch = `${configMap('menu').replace('name: menu', `name: menu\n  namespace: ${namespace}`)}`;
      const workspace = withKustomization(
        `namespace: ${namespace}\nresources: [base]\npatches:\n- path: patch.yaml\n`,
        {
          'patch.yaml': patch,
          'base/kustomization.yaml': 'resources: [menu.yaml]\n',
          'base/menu.yaml': configMap('menu'),
        },
      );
      expect(builder.build({ ...workspace, release: '5.8.0' }).yaml).toContain(`namespace: ${namespace}`);
    }
  });
});

test.each(INFERRED_RELEASES)('a link keeps %s', (release) => {
  expect(build(fromLink(toLink({ ...withKustomization('resources: []\n'), release }))).ok).toBe(true);
});
