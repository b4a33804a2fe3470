import { expect, test } from 'vitest';
import { PAGES } from '../../scripts/error-pages.js';
import { threadsOfFlags } from '../../src/analysis/releases/flag-threads.ts';
import { THREADS_BY_CODE } from '../../src/diagnostics/upstream/threads-by-code.ts';
import { build, explain } from '../../src/index.ts';
import { RELEASE_FLAGS } from '../../src/model/release-flags.ts';
import { CASES } from '../support/cases.ts';

const THREAD_URL = /^https:\/\/github\.com\/(?:kubernetes-sigs\/kustomize|golang\/go)\/(?:issues|pull)\/\d+$/;
const cited = ({ upstream = [] }) =>
  upstream.map(({ url, status, fixedIn }) => [url.split('/').at(-1), status, fixedIn].join(' ').trim());
const citedFor = (name: string, options = {}) =>
  cited(explain({ ...CASES.find((each) => each.name === name)!.builds[0].workspace, ...options })[0]);

test('the examples of at least 40 codes get threads, also without fixes', () => {
  const withThreads = Object.keys(THREADS_BY_CODE).filter((code) => {
    const { files, options } = PAGES[code];
    const { upstream = [] } = explain({ files, dir: '.', ...options }, { fixes: code === 'not-listed' }).find(
      (each) => each.code === code,
    );
    for (const { url, status, fixedIn } of upstream) {
      expect(url).toMatch(THREAD_URL);
      expect(fixedIn !== undefined).toBe(status === 'fixed');
    }
    return upstream.length > 0;
  });
  expect(withThreads.length).toBeGreaterThanOrEqual(40);
});

test.each(Object.entries(RELEASE_FLAGS))('the flag %s has a thread', (name, { first, undone }) => {
  expect(threadsOfFlags([name], undone ? first : '4.5.7')).toMatchObject([
    { url: expect.stringMatching(THREAD_URL), status: 'fixed', fixedIn: undone?.in ?? first },
  ]);
});

test('a change is by design on the releases that have it, and its side effect gets no verdict', () => {
  expect(citedFor('examples/merge-into-component')).toEqual(['5170 by-design', '5852 open']);
  expect(threadsOfFlags(['blank-patch-ambiguous'], '5.6.0')).toEqual([]);
});

test('an error that a later release mends is fixed, whatever its code usually means', () => {
  expect(citedFor('releases/comment-only-patch', { release: '5.3.0' })).toEqual(['5771 fixed 5.7.0']);
});

test('a thread on one cause of a code is not cited for another', () => {
  expect(citedFor('reports/image-tag-reads-as-number')).toEqual(['4081 open']);
  expect(citedFor('reports/label-value-not-a-string')).toEqual([]);
  expect(citedFor('reports/merge-from-sibling-resource')).toEqual(['1059 by-design']);
  expect(citedFor('reports/merge-omits-namespace-of-configmap')).toEqual([]);
});

test('an answer cites the change that gives the expected output', () => {
  const { workspace } = CASES.find((each) => each.name === 'releases/image-volumes')!.builds[0];
  const expectedOutput = build(workspace).yaml;
  expect(cited(explain({ ...workspace, release: '5.6.0', expectedOutput })[0])).toEqual(['5921 fixed 5.7.0']);
});
