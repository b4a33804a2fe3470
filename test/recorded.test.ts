// Holds `build` to what the real releases did. Run one case with: npx vitest run test/recorded -t SET/NAME
import { describe, expect, test } from 'vitest';
import { NEWEST_RELEASE, RECORDED_RELEASES } from '../src/model/releases.ts';
import { build } from '../src/index.ts';
import { CASES, casesIn, type Case } from './support/cases.ts';
import { measure } from './support/measures.ts';

const ALL_CASES = [...CASES, ...casesIn(new URL('helm/cases/', import.meta.url))];

describe.each(RECORDED_RELEASES)('kustomize %s', (release) => {
  for (const testCase of ALL_CASES) {
    const builds = recordedOn(testCase, release);
    if (builds.length === 0) continue;
    test(testCase.name, () => {
      const pairs = builds.map(({ workspace, recording }) => measure(recording, build({ ...workspace, release })));
      const [actual, expected] = [pairs.map((pair) => pair.actual), pairs.map((pair) => pair.expected)];
      // Older releases may word an error as the newest does.
      if (release !== NEWEST_RELEASE) for (const measures of [...actual, ...expected]) delete measures.message;
      expect(actual).toEqual(expected);
    });
  }
});

test('every case was recorded on a release that we have', () => {
  const untested = ALL_CASES.filter((testCase) =>
    RECORDED_RELEASES.every((release) => recordedOn(testCase, release).length === 0),
  );
  expect(untested.map(({ name }) => name)).toEqual([]);
});

function recordedOn({ builds }: Case, release: string) {
  return builds.flatMap(({ workspace, results }) =>
    results.filter(({ releases }) => releases.includes(release)).map((recording) => ({ workspace, recording })),
  );
}
