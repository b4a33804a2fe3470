import { describe, expect, test } from 'vitest';
import { RELEASE_FLAGS } from '../../src/model/release-flags.ts';
import { build, compareReleases, explain } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';

const buildsOf = (name: string) => CASES.find((each) => each.name === name)!.builds.map(({ workspace }) => workspace);
const outline = (workspace) =>
  compareReleases(workspace).map(({ releases, result, switches }) => [releases.join(' '), result.ok, switches]);

describe('each release flag that changes a result is named at its boundary', () => {
  // We do not reproduce `aliases-are-copies`.
  const switches = Object.entries(RELEASE_FLAGS).filter(
    ([name, { from, shows }]) => from && shows === 'result' && name !== 'aliases-are-copies',
  );
  test.each(switches)('%s', (name, { from }) => {
    const atBoundary = buildsOf(`releases/${name}`).flatMap(
      (workspace) => compareReleases(workspace).find(({ releases }) => releases.at(-1) === from)?.switches ?? [],
    );
    expect(atBoundary).toContain(name);
  });
});

test('only the flag that matters is named, of all that lie between', () => {
  expect(outline(buildsOf('examples/merge-into-component')[0])).toEqual([
    ['5.8.1 5.7.1 5.6.0 5.5.0 5.4.2', false, ['components-after-generators']],
    ['5.0.4 4.5.7', true, []],
  ]);
});

test('a build can work on the oldest and the newest, and fail between', () => {
  expect(outline(buildsOf('releases/comment-only-patch')[0])).toEqual([
    ['5.8.1 5.7.1', true, ['comment-only-patch']],
    ['5.6.0 5.5.0 5.4.2', false, ['blank-patch-ambiguous']],
    ['5.0.4 4.5.7', true, []],
  ]);
});

test('two causes at one boundary are both named, though the first failure hides the second', () => {
  const files = {
    'kustomization.yaml': 'resources: [a.yaml]\nsortOptions: {order: fifo}\nimages: []\npatches:\n- path: p.yaml\n',
    'a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nkept: null\n',
    'p.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n',
  };
  expect(compareReleases({ files, dir: '.' })[0].switches).toEqual(['sort-options', 'patch-keeps-null']);
});

test('wording and warnings do not split a run', () => {
  expect(compareReleases(buildsOf('releases/common-labels-warning')[0])).toHaveLength(1);
  expect(compareReleases(buildsOf('releases/generator-clash-error-text')[0])).toHaveLength(1);
});

test('a release that we lack fails the build by name, and the files can still be compared', () => {
  const workspace = { files: { 'kustomization.yaml': 'resources: []\n' }, dir: '.', release: '9.0.0' };
  expect(build(workspace)).toMatchObject({
    ok: false,
    error: { message: expect.stringMatching(/no release "9\.0\.0".*5\.8\.1/) },
  });
  expect(outline(workspace)).toEqual([['5.8.1 5.7.1 5.6.0 5.5.0 5.4.2 5.0.4 4.5.7', true, []]]);
});

test('an explanation says where the files build, and each fix where it works', () => {
  const [{ details, fixes }] = explain(buildsOf('examples/merge-into-component')[0]);
  expect(details).toContain('This builds on 5.0.4 and older. Since 5.1.0, components run after generators.');
  expect(fixes.length).toBeGreaterThan(0);
  for (const { effect, workspace } of fixes) {
    const buildsOnOldest = build({ ...workspace, release: '4.5.7' }).ok;
    expect(effect).toMatch(
      buildsOnOldest ? /It works on every recorded release\.$/ : /It works on [\d.]+ and later\.$/,
    );
  }
});
