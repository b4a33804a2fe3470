import { expect, test } from 'vitest';
import { NEWEST_RELEASE } from '../../src/model/releases.ts';
import { build, checkCluster, findBuilds } from '../../src/index.ts';
import { EXAMPLES } from '../../src/course/examples/examples.ts';
import { CASES } from '../support/cases.ts';
import { measure } from '../support/measures.ts';

test.each(EXAMPLES)('$id gives what the real kustomize gave', async (example) => {
  const workspace = await example.load();
  const recorded = CASES.find(({ name }) => name === `examples/${example.id}`)?.builds.find(
    (each) => each.workspace.dir === workspace.dir,
  );
  expect(recorded?.workspace.files, 'the example changed: record it again').toEqual(workspace.files);
  expect(Object.keys(workspace.files)).toContain(workspace.openFile);

  const recording = recorded!.results.find(({ releases }) => releases.includes(NEWEST_RELEASE))!;
  const { actual, expected } = measure(recording, build(workspace));
  expect(actual).toEqual(expected);
});

test.each(EXAMPLES)('a cluster accepts each build of $id, unless a refusal is its subject', async (example) => {
  const workspace = await example.load();
  const dirs = new Set([workspace.dir, ...findBuilds(workspace).builds.map(({ dir }) => dir)]);
  const codes = [...dirs].flatMap((dir) => checkCluster({ ...workspace, dir })).map(({ code }) => code);
  expect(codes).toEqual(example.id === 'cluster-refuses' ? ['conflict'] : []);
});
