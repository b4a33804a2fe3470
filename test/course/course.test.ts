import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { NEWEST_RELEASE } from '../../src/model/releases.ts';
import { build, checkCluster, explain } from '../../src/index.ts';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { checkCourse } from '../../src/course/judging/check-course.ts';
import { judge } from '../../src/course/judging/judge.ts';
import { CASES } from '../support/cases.ts';
import { engineWithHelm } from '../support/charts.ts';

const LESSONS = OWN_COURSE.lessons;

const verdictOn = (lesson, workspace) => judge(lesson, workspace, engineWithHelm());
const edited = (workspace, files) => ({ ...workspace, files: { ...workspace.files, ...files } });
const lessonNamed = (id: string) => LESSONS.find((lesson) => lesson.id === id)!;

test('the addresses of the lessons stay as they are', () => {
  expect(LESSONS.map(({ id }) => id)).toEqual([
    'base',
    'overlay',
    'image-and-replicas',
    'labels',
    'merge-patch',
    'json-patch',
    'generated-config',
    'override-config',
    'one-base-twice',
    'component',
    'component-order',
    'configure-component',
    'replacements',
    'parts-and-lists',
    'from-vars',
    'custom-resource',
    'values-or-patch',
    'cluster-refuses',
  ]);
});

test('the course passes its own check, and each lesson has a wrong turn', () => {
  expect(checkCourse(OWN_COURSE, engineWithHelm())).toEqual([]);
  expect(LESSONS.filter(({ wrongTurns }) => wrongTurns.size === 0)).toEqual([]);
});

describe.each(LESSONS)('$id', (lesson) => {
  const { id, start, solution, goal } = lesson;

  test('the start misses the goal, with no hint yet', () => {
    expect(verdictOn(lesson, start)).toMatchObject({ isMet: false, hint: undefined });
  });

  test('the solution meets it, with nothing to warn of', () => {
    expect(verdictOn(lesson, solution)).toMatchObject({ isMet: true, hint: undefined });
    expect(explain(solution).map(({ title }) => title)).toEqual([]);
  });

  test.each(goal.builds)('a cluster accepts %s of the solution, also after that of the start', (dir) => {
    expect(checkCluster({ ...solution, dir }, { before: { ...start, dir } })).toEqual([]);
  });

  test('no check holds when nothing builds', () => {
    expect(verdictOn(lesson, { ...solution, files: {} }).passed).not.toContain(true);
  });

  test.each(goal.builds)('in the solution, %s gives what the real kustomize gave', (dir) => {
    const recorded = CASES.find(({ name }) => name === `lessons/${id}`)?.builds.find(
      (each) => each.workspace.dir === dir,
    );
    expect(recorded?.workspace.files, 'the lesson changed: record it again').toEqual(solution.files);
    const { yaml } = recorded!.results.find(({ releases }) => releases.includes(start.release ?? NEWEST_RELEASE))!;
    expect(build({ ...solution, dir })).toMatchObject({ ok: true, yaml });
  });
});

test('the lesson on clusters starts with a build that passes and is refused', () => {
  expect(checkCluster(lessonNamed('cluster-refuses').start)).toMatchObject([{ code: 'conflict' }]);
});

const [BASE, PROD, ENV] = ['base/kustomization.yaml', 'prod/kustomization.yaml', 'prod/env.yaml'];

// Each row: a lesson, where to begin, one edit, and a phrase of the hint.
test.each([
  ['base', 'solution', 'base/kustomization.yaml', '- service', '- base/service', 'leave out `base/`'],
  ['base', 'start', 'base/kustomization.yaml', 'deployment', '*', 'no wildcards'],
  ['overlay', 'solution', 'base/kustomization.yaml', /$/, 'namespace: prod\n', 'changes the base'],
  ['overlay', 'solution', PROD, 'prod-', 'prod', 'its own dash'],
  ['image-and-replicas', 'start', 'base/deployment.yaml', '1.0', '2.0', 'changes the base'],
  ['labels', 'solution', PROD, 'includeTemplates', 'includeSelectors', 'reached the selectors'],
  ['labels', 'solution', PROD, 'includeTemplates', '  includeTemplates', 'same column'],
  ['merge-patch', 'start', 'prod/env.yaml', /$/, '        - name: REGION\n          value: eu\n', 'second container'],
  ['merge-patch', 'start', 'prod/env.yaml', /$/, '- name: REGION\n  value: eu\n', 'the indent'],
  ['one-base-twice', 'solution', 'team-a/kustomization.yaml', 'a-', 'team-a-', 'the prefixes are'],
  ['json-patch', 'start', PROD, / +kind: .*\n/, '', 'only the Deployment'],
  ['generated-config', 'start', 'base/kustomization.yaml', /$/, 'configMapGenerator:\n- name: settings\n', 'out of'],
  ['override-config', 'solution', PROD, /$/, '      - THEME=dark\n', 'A copy of `THEME`'],
  ['override-config', 'solution', PROD, 'behavior', 'behaviour', 'spelling'],
  ['one-base-twice', 'start', 'team-a/kustomization.yaml', /$/, 'namePrefix: a-\n', 'the other team'],
  ['one-base-twice', 'solution', PROD, /$/, 'namePrefix: a-\n', 'Take that one out'],
  ['configure-component', 'solution', PROD, /^ {6}/gm, '    ', 'indent it further'],
  ['component', 'solution', 'components/cache/kustomization.yaml', /patches:[^]*/, '', 'not the variable'],
  ['component', 'solution', 'staging/kustomization.yaml', '/cache', '/cash', '`staging` does not build'],
  ['component-order', 'start', PROD, /$/, 'replicas:\n- name: web\n  count: 5\n', 'Let `ha` set it'],
  ['configure-component', 'solution', PROD, /$/, 'configMapGenerator:\n- name: db\n  behavior: merge\n', 'still runs'],
  ['labels', 'solution', PROD, /  - pairs[^]*/, '- pairs:\n    env: prod\n    includeTemplates: true\n', 'same column'],
  [
    'labels',
    'solution',
    PROD,
    /  - pairs[^]*/,
    '- pairs:\n    env: prod\n  includeTemplates: false\n',
    'template does not',
  ],
  ['merge-patch', 'solution', ENV, / +value: live\n/, '              value: null\n', 'no longer `live`'],
  ['merge-patch', 'solution', ENV, / +- name: MODE\n.*\n/, '', 'no longer `live`'],
  ['merge-patch', 'solution', ENV, '$patch', 'patch', 'dollar sign'],
  ['merge-patch', 'solution', ENV, '$patch: delete', 'value: null', 'lost its value'],
  ['merge-patch', 'solution', ENV, '    $patch', '$patch', 'whole container'],
  ['merge-patch', 'solution', ENV, / +- name: DEBUG[^]*/, '', 'leaving it out'],
  ['merge-patch', 'solution', ENV, 'eu', 'EU', '`value: eu`'],
  ['merge-patch', 'solution', ENV, 'delete', 'remove', '`$patch: remove`'],
  ['generated-config', 'solution', BASE, 'LOG=', 'LOG: ', 'no colon'],
  ['generated-config', 'solution', BASE, 'name: settings', 'name: setting', 'needs `name: settings`'],
  ['generated-config', 'solution', BASE, / +- THEME.*/, '', 'both keys'],
  ['generated-config', 'solution', BASE, 'configMapG', 'secretG', 'makes a Secret'],
  ['generated-config', 'solution', BASE, /configMapG[^]*/, '', 'Now add'],
  ['generated-config', 'solution', BASE, /$/, '    behavior: merge\n', 'nothing to merge'],
  ['override-config', 'solution', PROD, 'merge', 'Merge', 'lower case'],
  ['override-config', 'solution', PROD, 'merge', 'create', 'the default'],
  ['override-config', 'solution', PROD, '    behavior', 'behavior', 'same column'],
  ['override-config', 'start', PROD, 'settings', 'prod-settings', 'second ConfigMap'],
  ['override-config', 'start', PROD, /configMapG[^]*/, '', 'not `warn`'],
  ['one-base-twice', 'start', 'team-a/kustomization.yaml', /$/, 'namespace: a\n', 'different namespaces'],
  ['one-base-twice', 'start', PROD, '  - ../team-b\n', '', 'one copy'],
  ['configure-component', 'start', PROD, /configMapG[^]*/, '', 'nothing changes `HOST`'],
  ['configure-component', 'solution', PROD, 'name: db', 'name: web', 'finds its resource'],
  ['configure-component', 'solution', PROD, ' |', '', 'needs a `|`'],
  ['configure-component', 'solution', PROD, 'HOST: ', 'HOST=', 'a colon and a space'],
  ['configure-component', 'solution', PROD, 'HOST', 'host', 'not `db.prod` yet'],
  ['configure-component', 'solution', PROD, /$/, "        PORT: '5432'\n", 'Leave `PORT` out'],
  ['replacements', 'solution', PROD, 'SERVICE', 'HOST', 'HOST'],
  ['parts-and-lists', 'solution', PROD, / +index.*/, '', 'Without an `index`'],
  ['from-vars', 'solution', PROD, /replacements:[^]*/, '', 'Add the replacement'],
  ['custom-resource', 'solution', 'prod/monitor.yaml', /$/, '  checks: [{name: search}]\n', 'still has `checks`'],
])('another mistake in %s gets a hint (%#)', (id, from, path, before, after, phrase) => {
  const lesson = lessonNamed(id);
  const workspace = edited(lesson[from], { [path]: lesson[from].files[path].replace(before, after) });
  expect(verdictOn(lesson, workspace)).toMatchObject({ isMet: false, hint: expect.stringContaining(phrase) });
});

test('a mistake that has no hint of its own gets the answer to the first unmet question', () => {
  const lesson = lessonNamed('image-and-replicas');
  const workspace = edited(lesson.solution, { [PROD]: lesson.solution.files[PROD].replace('count: 3', 'count: 4') });
  const asked = {
    ...workspace,
    questions: [{ expected: '{kind: Deployment, metadata: {name: web}, spec: {replicas: 3}}' }],
  };
  const [{ title, fixes }] = explain(asked);
  const { hint } = verdictOn(lesson, workspace);
  expect(hint).toContain(title);
  expect(hint).not.toContain(fixes[0].title);
});

test('a later component also configures one', () => {
  const lesson = lessonNamed('configure-component');
  const [listing, generator] = String(lesson.start.files[PROD]).split('\nconfigMapGenerator');
  const workspace = edited(lesson.start, {
    [PROD]: `${listing}  - host\n`,
    'prod/host/kustomization.yaml': `kind: Component\nconfigMapGenerator${generator}`,
  });
  expect(verdictOn(lesson, workspace).isMet).toBe(true);
});

test('a setting that avoids the problem of a lesson does not finish it', () => {
  const lesson = lessonNamed('configure-component');
  expect(verdictOn(lesson, { ...lesson.start, release: '5.0.4' })).toEqual({
    isMet: false,
    passed: [true, true, true],
    hint: expect.stringContaining('release 5.8.1'),
  });
  expect(verdictOn(lesson, { ...lesson.solution, loadRestrictor: 'none' }).isMet).toBe(false);
});

test.each([
  ['labels', 'solution'],
  ['labels', 'start'],
  ['override-config', 'start'],
])('%s: the %s gets the same verdict however its lists are written', (id, from) => {
  const lesson = lessonNamed(id);
  const parsed = parse(lesson[from].files[PROD]);
  for (const text of [
    stringify(parsed, { indentSeq: false }),
    stringify(parsed, { indent: 4 }),
    JSON.stringify(parsed),
  ]) {
    expect(verdictOn(lesson, edited(lesson[from], { [PROD]: text }))).toEqual(
      verdictOn(lesson, edited(lesson[from], { [PROD]: `${lesson[from].files[PROD]}# edited\n` })),
    );
  }
});
