// properties.test.ts holds that a rebuild is right. This holds that it skips the work which an edit does not reach.
import { expect, test } from 'vitest';
import { WORKLOADS } from '../../bench/workloads.js';
import { outputTraceOf } from '../../src/engine/index.ts';
import { build, createBuilder, originsAt } from '../../src/index.ts';

const files = WORKLOADS.apps(70);
const OVERLAY = 'overlay/kustomization.yaml';

/** The names of the resources that were made again after the edit. */
function madeAgain(file, from, to) {
  const builder = createBuilder();
  const before = new Set(
    outputTraceOf(builder.build({ files, dir: 'overlay' })).output.map(({ resource }) => resource),
  );
  const edited = { files: { ...files, [file]: files[file].replace(from, to) }, dir: 'overlay' };
  expect(edited.files[file]).not.toBe(files[file]);
  const [rebuilt, fresh] = [builder.build(edited), build(edited)];
  expect(rebuilt).toEqual(fresh);
  const origins = (result) => result.yaml.split('\n').map((_, at) => originsAt(result, at + 1));
  expect(origins(rebuilt)).toEqual(origins(fresh));
  return outputTraceOf(rebuilt).output.flatMap(({ resource }) =>
    before.has(resource) ? [] : `${resource.id.kind} ${resource.id.name.replace(/-\w{10}$/, '')}`,
  );
}

test('an edit of one resource makes that one again, and those that refer to its name', () => {
  expect(madeAgain('base/app-3-deployment.yaml', 'replicas: 1', 'replicas: 2')).toEqual([
    'Role prod-team-app-3',
    'RoleBinding prod-team-app-3',
    'Deployment prod-team-app-3',
  ]);
});

test('an edit of a generator makes its resource again, and those that name it', () => {
  const names = madeAgain('base/kustomization.yaml', 'NAME=app-3', 'NAME=other');
  expect(names).toContain('ConfigMap prod-team-app-3');
  expect(names).toContain('Deployment prod-team-app-3');
  expect(names.filter((name) => !name.endsWith('app-3'))).toEqual([]);
});

test.each([OVERLAY, 'base/kustomization.yaml'])('a new comment in %s makes nothing again', (file) => {
  expect(madeAgain(file, /^/, '# A comment\n')).toEqual([]);
});

test('an entry that changes moves the later entries, and reaches only its own resources', () => {
  const names = madeAgain(OVERLAY, /newTag: .*/, 'newTag: a-much-longer-tag');
  expect(new Set(names.map((name) => name.split(' ')[1]))).toEqual(new Set(['prod-team-app-0', 'prod-team-app-5']));
});
