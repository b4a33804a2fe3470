import { expect, test } from 'vitest';
import { askAboutInput, askForValue, questionsAtLine, questionStatuses } from '../../src/analysis/index.ts';
import { build } from '../../src/index.ts';
import { sharedCopy } from '../support/with-engine.ts';

const KUSTOMIZATION = `resources:
- pod.yaml
- secret.yaml
secretGenerator:
- name: db
  literals:
  - password=admin
  - token=Zq8vK2mPx7Lw
replacements:
- source: {kind: Secret, name: plain, fieldPath: stringData.pin}
  targets:
  - select: {kind: Pod}
    fieldPaths: [spec.containers.0.args.0]
`;
const files = {
  'kustomization.yaml': KUSTOMIZATION,
  'secret.yaml':
    'apiVersion: v1\nkind: Secret\nmetadata:\n  name: plain\nstringData:\n  key: |\n    Fj3kLm9Qr\n    Tt5uVw8Xy\n  pin: qz\n',
  'pod.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: admin\nspec:\n  containers:\n  - name: admin\n    args: [x, --token=Zq8vK2mPx7Lw]\n',
  'unused.yaml': 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: old\nstringData:\n  a: jw\n',
};
const workspace = { dir: '.', files };
const result = build(workspace);
const lineOf = (text: string) => result.yaml.split('\n').findIndex((line) => line.includes(text)) + 1;
const absentAt = (text: string) => questionsAtLine(result, lineOf(text))!.absent;
const inPod = (args: string) =>
  `kind: Pod\nmetadata:\n  name: admin\nspec:\n  containers:\n  - name: admin\n    args: ${args}\n`;
const SECRETS = new RegExp(`\\b(?:qz|jw)\\b|Zq8vK|Fj3kL|Tt5uV|Nn4wanted|${btoa('Nn4wanted')}|${btoa('admin')}`);

test.each([
  ['another value in a Secret', false, askForValue(result, lineOf('password:'), btoa('Nn4wanted')).question],
  [
    'the value that a Secret has',
    true,
    { expected: `kind: Secret\nmetadata:\n  name: db-<hash>\ndata:\n  password: ${btoa('admin')}\n` },
  ],
  ['a part of a Secret, without its kind', true, { expected: 'pin: qz\n' }],
  ['a short secret that a replacement copied', true, { expected: inPod('[qz]') }],
  ['the same, beside something that is missing', false, { expected: inPod('[qz, --tls]') }],
  ['an argument that holds a secret', false, absentAt('--token')],
  ['an argument that is a short secret', false, absentAt('- qz')],
  ['names that equal a password', false, absentAt('args:')],
  ['a line after a secret of several lines', true, askAboutInput(workspace, 'secret.yaml', 9)],
  ['a line with a short secret', false, askAboutInput(workspace, 'unused.yaml', 6)],
  ['a line that has been deleted', undefined, { input: { file: 'secret.yaml', line: 9, text: 'old: Nn4wanted' } }],
])('a question about %s leaks nothing, and stays as it was judged', (_, isMet, question) => {
  const forms = [
    { questions: [question] },
    ...('absent' in question ? [{ expectedAbsent: [question.absent] }] : []),
    ...('expected' in question ? [{ expectedOutput: question.expected, expectedPartial: true }] : []),
  ];
  for (const wanted of forms) {
    const original = { ...workspace, ...wanted };
    const { workspace: copy, differences } = sharedCopy(original);
    expect(JSON.stringify(copy)).not.toMatch(SECRETS);
    for (const each of [original, copy]) expect(questionStatuses(each, build(each))).toMatchObject([{ isMet }]);
    expect(differences).toEqual([]);
  }
});

test('the text of a deleted line is left out even if the files hold no secret', () => {
  const questions = [{ input: { file: 'kustomization.yaml', line: 2, text: '- db=Nn4wanted' } }];
  const original = { dir: '.', files: { 'kustomization.yaml': 'resources: []\n' }, questions };
  expect(JSON.stringify(sharedCopy(original).workspace)).not.toMatch(SECRETS);
});
