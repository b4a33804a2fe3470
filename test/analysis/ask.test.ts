import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  askAboutInput,
  askForAddition,
  askForResource,
  askForValue,
  fieldGroupsAtLine,
  questionsAtLine,
  questionStatuses,
} from '../../src/analysis/index.ts';
import { build } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';

const KUSTOMIZATION = 'resources:\n- web.yaml\nconfigMapGenerator:\n- name: settings\n  literals:\n  - PORT=80\n';
const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app.kubernetes.io/version: v1
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: log
        image: log:1
      - name: web
        image: web:1
        args: [--port=80]
        env:
        - name: MODE
          value: live
`;
const workspace = { dir: '.', files: { 'kustomization.yaml': KUSTOMIZATION, 'web.yaml': WEB } };
const result = build(workspace);
const lineOf = (text: string) => result.yaml.split('\n').findIndex((line) => line.includes(text)) + 1;
const statusOf = (question, files = {}) => {
  const asked = { ...workspace, files: { ...workspace.files, ...files }, questions: [question] };
  return questionStatuses(asked, build(asked))[0];
};

describe('I expected another value', () => {
  test('a list item is named by its key, so the question outlasts a reordering', () => {
    const { question } = askForValue(result, lineOf('web:1'), 'web:2');
    expect(statusOf(question)).toMatchObject({
      isMet: false,
      title: 'Deployment `web` should have `web:2` at `containers.[name=web].image`',
    });
    expect(statusOf(question, { 'web.yaml': WEB.replace('log:1', 'web:2') }).isMet).toBe(false);
    const edited = WEB.replace(/ +- name: log\n.*\n/, '').replace('web:1', 'web:2');
    expect(statusOf(question, { 'web.yaml': edited }).isMet).toBe(true);
  });

  test('a name is asked for without its hash, which the answer changes', () => {
    const { question } = askForValue(result, lineOf('PORT'), '81');
    expect(question).toEqual({
      expected: 'data:\n  PORT: "81"\nkind: ConfigMap\nmetadata:\n  name: settings-<hash>\n',
    });
    expect(statusOf(question, { 'kustomization.yaml': KUSTOMIZATION.replace('80', '81') }).isMet).toBe(true);
  });

  test.each([
    ['replicas', ' 3 ', 3],
    ['replicas', '"1"', '1'],
    ['PORT', '80', 80],
    ['version', '2', '2'],
    ['value: live', 'true', 'true'],
    ['value: live', 'a: b # c', 'a: b # c'],
    ['value: live', '*', '*'],
    ['value: live', '', ''],
    ['web:1', '#1', '#1'],
  ])('on the line of %s, %j means %j', (line, typed, value) => {
    const { question } = askForValue(result, lineOf(line), typed);
    expect(JSON.stringify(parse(question.expected))).toContain(`:${JSON.stringify(value)}`);
  });

  test('broken YAML is a slip in place of a number, and text in place of a text', () => {
    expect(askForValue(result, lineOf('replicas'), '[7').problem).toContain('not valid YAML');
    expect(askForValue(result, lineOf('web:1'), '[7').question.expected).toContain("'[7'");
  });

  test('the value that is there asks nothing, on any line of the recorded builds', () => {
    const builds = CASES.flatMap((each) => each.builds).filter((_, index) => index % 12 === 0);
    let count = 0;
    for (const built of builds.map((each) => build(each.workspace)).filter(({ ok }) => ok)) {
      for (let line = 1; line < Math.min(40, built.yaml.split('\n').length); line++) {
        const value = questionsAtLine(built, line)?.value;
        if (value === undefined) continue;
        expect(askForValue(built, line, value), value).toEqual({ problem: 'The output already has this.' });
        count++;
      }
    }
    expect(count).toBeGreaterThan(100);
  });
});

test.each([
  ['replicas', 'spec.replicas'],
  ['version', 'metadata.labels.[app.kubernetes.io/version]'],
  ['name: log', 'spec.template.spec.containers.[name=log]'],
  ['--port', 'spec.template.spec.containers.[name=web].args.[=--port=80]'],
  ['kind: Deployment', undefined],
])('"This should not be here" on the line of %s', (line, path) => {
  const { absent } = questionsAtLine(result, lineOf(line))!;
  expect(absent).toEqual({ absent: { kind: 'Deployment', name: 'web', path } });
  expect(statusOf(absent).isMet).toBe(false);
});

test('the first line of a list item can mean its field or the item', () => {
  expect(questionsAtLine(result, lineOf('log:1'))).toMatchObject({
    absent: { absent: { path: 'spec.template.spec.containers.[name=log].image' } },
    absentItem: { absent: { path: 'spec.template.spec.containers.[name=log]' } },
  });
});

test('the namespace is named only to tell two resources apart', () => {
  const inNamespace = (name: string) => WEB.replace('  name: web\n', `  name: web\n  namespace: ${name}\n`);
  const twice = build({
    dir: '.',
    files: { ...workspace.files, 'web.yaml': `${inNamespace('a')}---\n${inNamespace('b')}` },
  });
  expect(questionsAtLine(twice, twice.yaml.split('\n').length - 1)?.absent).toMatchObject({
    absent: { namespace: 'b' },
  });
});

describe('Something is missing', () => {
  const ask = (near: string, typed: string) => {
    const { groups, nearest } = fieldGroupsAtLine(result, lineOf(near))!;
    return askForAddition(result, lineOf(near), groups[nearest].path, typed);
  };

  test.each([
    ['version', 'tier: 1', '`"1"` at `metadata.labels.tier`'],
    ['--port', '--tls', '`--tls` in `containers.[name=web].args`'],
    ['name: MODE', 'name: LOG\nvalue: info', '`info` at `env.[name=LOG].value`'],
    ['name: MODE', '  - name: LOG', '`name: LOG` in `containers.[name=web].env`'],
    ['kind: Deployment', 'metadata:\n  namespace: shop', '`shop` at `metadata.namespace`'],
  ])('near %s: %j', (near, typed, title) => {
    expect(statusOf(ask(near, typed).question)).toMatchObject({
      isMet: false,
      title: `Deployment \`web\` should have ${title}`,
    });
  });

  test.each([
    ['tier=1', 'a colon'],
    [' ', 'Type what is missing'],
    ['a: [', 'not valid YAML'],
    ['app.kubernetes.io/version: v1', 'already has'],
  ])('%j is refused', (typed, problem) => expect(ask('version', typed).problem).toContain(problem));

  test('a whole resource', () => {
    expect(askForResource(result, 'ConfigMap', 'settings', true)).toHaveProperty('problem');
    const { question } = askForResource(result, 'Service', ' web', false);
    expect(statusOf(question)).toMatchObject({ isMet: false, title: 'Service `web` should be in the output' });
  });
});

test('a question about an input line is met once the line has an effect', () => {
  const files = (name: string) => ({
    'kustomization.yaml': `${KUSTOMIZATION}images:\n- name: ${name}\n  newTag: v2\n`,
  });
  const question = askAboutInput({ files: files('wbe') }, 'kustomization.yaml', 9);
  expect([files('wbe'), files('web'), {}].map((each) => statusOf(question, each).isMet)).toEqual([
    false,
    true,
    undefined,
  ]);
});

test('a question that cannot be judged says why', () => {
  expect(statusOf({ expected: 'a: [' })).toMatchObject({ isMet: undefined, problem: expect.stringContaining('YAML') });
  expect(statusOf({ expected: 'a: b' }, { 'web.yaml': '[' })).toMatchObject({ problem: 'The build fails.' });
});
