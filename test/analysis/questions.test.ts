import { describe, expect, test } from 'vitest';
import { formatQuestionPath, printedTree, problemWithQuestion, unmetFacts } from '../../src/analysis/index.ts';
import { traceOf } from '../../src/engine/index.ts';
import { build } from '../../src/index.ts';

const files = {
  'kustomization.yaml': 'namePrefix: a-\nresources: [all.yaml]\nconfigMapGenerator:\n- {name: env, literals: [N=1]}\n',
  'all.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {a.b/c: d}}
spec:
  replicas: 2
  template:
    spec:
      containers:
      - {name: app, image: "app:1", args: [--port=80, --quiet]}
      - {name: proxy, image: "proxy:1"}
`,
};
const result = build({ files, dir: '.' });
const trace = traceOf(result);
const factsOf = (question) =>
  unmetFacts(trace, question).map(({ kind, resource, path }) =>
    `${kind} ${resource?.id.kind} ${path.join('.')}`.trim(),
  );
const web = (body) => `kind: Deployment\nmetadata: {name: a-web}\n${body}`;
const containers = (list) => web(`spec: {template: {spec: {containers: ${list}}}}`);
const CONTAINERS = 'Deployment spec.template.spec.containers';

describe('a partial expectation', () => {
  test.each([
    [web('spec: {replicas: 2}'), []],
    [web('spec: {replicas: "2"}'), ['value Deployment spec.replicas']],
    [web('spec: {paused: true}'), ['missing Deployment spec.paused']],
    ['kind: ConfigMap\nmetadata: {name: a-env-<hash>}', []],
    ['kind: ConfigMap\nmetadata: {name: a-env}', ['value ConfigMap metadata.name']],
    ['kind: ConfigMap\nmetadata: {name: other}', ['missing undefined']],
    [containers('[{name: proxy}]'), []],
    [containers('[{name: proxy}, {name: app}]'), [`order ${CONTAINERS}`]],
    [containers('[{name: proxy, image: "proxy:2"}]'), [`value ${CONTAINERS}.1.image`]],
    [containers('[{name: app}, {name: agent}]'), [`missing ${CONTAINERS}.1`]],
    [containers('[{name: app, args: [--port=81]}]'), [`value ${CONTAINERS}.0.args.0`]],
    [containers('[{name: app, args: [--quiet, --debug]}]'), [`missing ${CONTAINERS}.0.args.2`]],
    [`${web('')}\n---\nkind: ConfigMap\nmetadata: {name: a-env-<hash>}`, ['order undefined']],
    ['containers:\n...\n- name: proxy\n  image: proxy:2\n  ...', [`value ${CONTAINERS}.1.image`]],
    ['replicas: 2', []],
  ])('%s', (expected, facts) => expect(factsOf({ expected })).toEqual(facts));
});

test('a whole expectation also finds what is unwanted, in any order of resources', () => {
  const [configMap, deployment] = result.yaml.split('---\n');
  expect(factsOf({ expected: `${deployment}---\n${configMap}`, isWhole: true })).toEqual([]);
  expect(factsOf({ expected: deployment.replace('  replicas: 2\n', ''), isWhole: true })).toEqual([
    'unwanted Deployment spec.replicas',
    'unwanted ConfigMap',
  ]);
});

test('the path of a question leads back to its field', () => {
  const tree = printedTree(trace.output[1].resource);
  for (const [path, text] of [
    [['metadata', 'labels', 'a.b/c'], 'metadata.labels.[a.b/c]'],
    [
      ['spec', 'template', 'spec', 'containers', 0, 'args', 1],
      'spec.template.spec.containers.[name=app].args.[=--quiet]',
    ],
  ]) {
    expect(formatQuestionPath(tree, path)).toBe(text);
    expect(unmetFacts(trace, { absent: { kind: 'Deployment', name: 'a-web', path: text } })).toMatchObject([{ path }]);
  }
  expect(factsOf({ absent: { kind: 'Deployment', name: 'a-web', path: 'spec.paused' } })).toEqual([]);
});

test('an expectation may keep the fences of a Markdown code block', () => {
  expect(problemWithQuestion({ expected: '```yaml\r\na: 1\r\n```\r\n' })).toBeUndefined();
  expect(problemWithQuestion({ expected: '```\na: 1\n\tb: 2\n```' })).toMatch(/^Line 3/);
});

test('an expectation that cannot be read names its line', () => {
  expect(problemWithQuestion({ expected: 'a: 1\nb: [' })).toMatch(/^Line \d/);
  expect(problemWithQuestion({ expected: 'three replicas' })).toContain('plain text');
});
