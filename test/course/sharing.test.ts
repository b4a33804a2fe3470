import { expect, test } from 'vitest';
import { readCourse } from '../../src/course/format/read-course.ts';
import { checkCourse } from '../../src/course/judging/check-course.ts';
import { judge } from '../../src/course/judging/judge.ts';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { atStep, startMaking } from '../../src/course/making/lesson-draft.ts';
import { writeLesson } from '../../src/course/making/write-lesson.ts';
import { sharedCourse } from '../../src/course/sharing/shared-course.ts';
import { engineWithHelm } from '../support/charts.ts';
import { linkCopy } from '../../src/exchange/secrets/link-copy.ts';
import { fromLink, toLink } from '../../src/index.ts';
import { GOAL, lessonWith, SMALL_COURSE, withFiles } from '../support/courses.ts';

const PROD = 'prod/kustomization.yaml';
const SOLUTION = `01-scale/solution/${PROD}`;

// Only the solution names the env file, and only the goal has its values in base64.
const WITH_SECRETS = {
  ...SMALL_COURSE,
  '01-scale/start/prod/db.txt': 'KEY=x7Gk2pQ9z\nPIN=otter\n',
  '01-scale/text.md': '# Scale\nThe key is x7Gk2pQ9z.\n',
  [SOLUTION]: `${SMALL_COURSE[SOLUTION]}secretGenerator: [{name: db, envs: [db.txt]}]\n`,
  [GOAL]: SMALL_COURSE[GOAL]!.replace(
    'hints:',
    `  - text: It has \`${btoa('otter')}\`
    expected: {kind: Secret, metadata: {name: db-<hash>}, data: {KEY: ${btoa('x7Gk2pQ9z')}, PIN: ${btoa('otter')}}}
hints:`,
  ),
};
const SECRET = new RegExp(['x7Gk2pQ9z', 'otter'].flatMap((value) => [value, btoa(value)]).join('|'));

test('a course with no secrets is sent as it is, without the files beside it', () => {
  const { workspace, secrets } = sharedCourse({ ...OWN_COURSE.files, '.env': 'A=b' }, {}, engineWithHelm());
  expect([fromLink(toLink(workspace)).files, secrets]).toEqual([OWN_COURSE.files, []]);
});

test('secrets are replaced in the files, the text and the goal, and the course still passes its check', () => {
  const { workspace, secrets, differences } = sharedCourse(WITH_SECRETS, {}, engineWithHelm());
  expect(JSON.stringify(workspace)).not.toMatch(SECRET);
  expect(secrets.map(({ file, line }) => `${file}:${line}`)).toEqual(
    [1, 2].map((line) => `01-scale/start/prod/db.txt:${line}`),
  );
  expect([differences, checkCourse(readCourse(workspace.files), engineWithHelm())]).toEqual([[], []]);
  expect(sharedCourse(WITH_SECRETS, { replacesSecrets: false }, engineWithHelm()).workspace.files).toEqual(
    WITH_SECRETS,
  );
});

test('an attempt has stand-ins too, and keeps its verdict', () => {
  const own = { 'prod/mine.yaml': 'kind: Secret\nstringData: {token: q8Zr4mW1v}\n' };
  const attempt = withFiles(readCourse(WITH_SECRETS).lessons[0]!.solution, own);
  const sent = fromLink(toLink(sharedCourse(WITH_SECRETS, {}, engineWithHelm(), attempt).workspace));
  expect(JSON.stringify(sent)).not.toMatch(SECRET);
  expect(JSON.stringify(sent)).not.toContain('q8Zr4mW1v');
  expect(judge(readCourse(sent.attemptAt!).lessons[0]!, sent, engineWithHelm()).isMet).toBe(true);
});

test('a lesson made in the page quotes no secret in its goal, and is sent on unchanged', () => {
  const { start } = lessonWith({ '01-scale/start/notes.txt': 'otter' });
  const solving = atStep(startMaking({ ...start, isServedFolder: true }, 'mine'), 'solution');
  const solved = withFiles(solving, {
    'prod/secret.yaml': `apiVersion: v1
kind: Secret
metadata: {name: own}
stringData:
  pin: otter
  diary: |
    The otter hides
    under the bridge.
  token: ${'x7Gk2pQ9z'.repeat(20)}
`,
    [PROD]: `resources: [../base, secret.yaml]
secretGenerator: [{name: db, literals: [password=x7Gk2pQ9z]}]
replacements:
- source: {name: own, fieldPath: stringData.pin}
  targets: [{select: {name: web}, fieldPaths: [spec.a], options: {create: true}}]
- source: {name: own, fieldPath: stringData.token}
  targets: [{select: {name: web}, fieldPaths: [spec.b], options: {create: true}}]
`,
  });
  const { files } = writeLesson({ ...solved, lessonDraft: { ...solved.lessonDraft, title: 'T' } }, engineWithHelm());
  const { workspace, secrets, differences } = sharedCourse(files!, {}, engineWithHelm());
  expect(JSON.stringify(workspace)).not.toMatch(new RegExp(`${SECRET.source}|bridge`));
  expect([secrets.length, differences]).toEqual([4, []]);
  expect(sharedCourse(workspace.files, {}, engineWithHelm()).workspace).toEqual(workspace);
});

const OPENED = {
  dir: '.',
  files: {
    'kustomization.yaml':
      '# for customer Zed\nsecretGenerator:\n- name: a\n  literals: [password=x7Gk2pQ9z]\nnamePrefix: a-\n',
    'zed.txt': 'private',
  },
};
const EDITED = {
  dir: '.',
  release: '5.0.4',
  files: { 'kustomization.yaml': 'namePrefix: a-\nnamespace: b\n', new: '' },
};
const sentAgain = (workspace, opened, choices = {}) =>
  fromLink(toLink(linkCopy(workspace, opened, choices, engineWithHelm()).workspace));

test('an edited link says what changed, and holds nothing that was removed', () => {
  const sent = sentAgain(EDITED, OPENED);
  expect(sent.edited).toEqual({
    before: { 'kustomization.yaml': '…\n…\n…\n…\nnamePrefix: a-\n', new: null },
    hidesRemoved: true,
    deletedFiles: 1,
    fields: ['release'],
  });
  expect(sentAgain(sent, sent).edited).toEqual(sent.edited);
  expect([sentAgain(EDITED, OPENED, { sendsEdits: false }).edited, sentAgain(OPENED, OPENED).edited]).toEqual([
    undefined,
    undefined,
  ]);
});

test('removed lines are sent only on request, with stand-ins, and are not passed on', () => {
  const sent = sentAgain(EDITED, OPENED, { sendsRemoved: true });
  expect(sent.edited!.before).toEqual({
    'kustomization.yaml': OPENED.files['kustomization.yaml'].replace('x7Gk2pQ9z', 'replaced-1'),
    'zed.txt': 'private',
    new: null,
  });
  expect(JSON.stringify(sentAgain(sent, sent))).not.toMatch(/zed|private/i);
  expect(JSON.stringify(sentAgain(withFiles(sent, { new: 'x' }), sent, { sendsRemoved: true }))).not.toMatch(
    /zed|private/i,
  );
});

test('Share sends neither the other step of a lesson that is being made, nor the lesson of an attempt', () => {
  const { start } = lessonWith({});
  const sent = sentAgain({ ...startMaking(start, 'mine'), attemptAt: SMALL_COURSE, isFromLink: true }, undefined);
  expect(Object.keys(sent).toSorted()).toEqual(['dir', 'files', 'release']);
});
