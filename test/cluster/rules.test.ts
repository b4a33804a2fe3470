import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inEnum } from '../../src/cluster/checks/general.ts';
import { isRuleList, type Rule } from '../../src/cluster/checks/rule.ts';
import { rulesOfKind } from '../../src/cluster/kinds.ts';
import { builtInKind, builtInKinds, describeType, referenceUrl, typeAt } from '../../src/cluster/schema/index.ts';
import type { FieldType, ObjectType } from '../../src/cluster/schema/index.ts';
import { checkCluster, clusterReport } from '../../src/index.ts';
import { cache, definition, job, pod, resource, service, workspaceOf } from './support.ts';

const findingsIn = (...documents: string[]) => checkCluster(workspaceOf(...documents));
const fieldsIn = (...documents: string[]) => findingsIn(...documents).map(({ field }) => field);
const cronJob = (spec: string) =>
  resource('batch/v1', 'CronJob', `spec: {${spec}, jobTemplate: {${job('image: i').split('\n').at(-1)}}}`);

test('odd but valid resources of every family get no finding', () => {
  const { findings, notChecked } = clusterReport(workspaceOf(readFileSync('test/cluster/accepted.yaml', 'utf8')));
  expect(findings).toEqual([]);
  expect(notChecked.map(({ reason }) => reason)).toEqual(['cel', 'admission']);
});

test.each([
  ['a request that rounds to its limit', pod('resources: {limits: {cpu: 0.0001}, requests: {cpu: 0.0005}}')],
  ['a field that the server drops', pod('restartPolicy: Always')],
  ['a null', pod('resources: {limits: {cpu: null}, requests: {cpu: 1}}')],
  ['a plain finalizer in a group that allows it', resource('policy/v1', 'PodDisruptionBudget', '  finalizers: [a]')],
])('%s is accepted', (_, document) => {
  expect(findingsIn(document)).toEqual([]);
});

test.each([
  ['unknown-field', pod('imagePullPolcy: Never'), 'spec.containers[0].imagePullPolcy', { nearest: 'imagePullPolicy' }],
  ['unknown-field', pod('volumes: []'), 'spec.containers[0].volumes', { belongsAt: ['spec', 'volumes'] }],
  ['wrong-type', pod('args: [80]'), 'spec.containers[0].args[0]', { expectedType: 'string' }],
  ['bad-quantity', pod('resources: {limits: {memory: 2GB}}'), 'spec.containers[0].resources.limits[memory]', {}],
  ['unsupported-value', service('type: nodeport, ports: [{port: 1}]'), 'spec.type', { nearest: 'NodePort' }],
  [
    'too-long',
    resource('v1', 'Service', 'spec: {clusterIP: None}', 'a'.repeat(64)),
    'metadata.name',
    { maxLength: 63 },
  ],
  ['bad-syntax', resource('v1', 'ConfigMap', 'data: {a/b: c}'), 'data[a/b]', { isKey: true }],
  ['bad-syntax', cronJob('schedule: "0 0 * * 7"'), 'spec.schedule', {}],
  ['bad-syntax', cronJob('schedule: "@daily", timeZone: Europe/Munich'), 'spec.timeZone', {}],
  [
    'out-of-range',
    service('type: NodePort, ports: [{port: 1, nodePort: 80}]'),
    'spec.ports[0].nodePort',
    { minimum: 30000 },
  ],
  [
    'required',
    resource('v1', 'PersistentVolumeClaim', 'spec: {accessModes: [ReadWriteOnce]}'),
    'spec.resources[storage]',
    {},
  ],
  ['duplicate', pod('', 'initContainers: [{name: c, image: i}]'), 'spec.initContainers[0].name', {}],
  [
    'not-found',
    pod('volumeMounts: [{name: dta, mountPath: /d}]', 'volumes: [{name: data}]'),
    'spec.containers[0].volumeMounts[0].name',
    { nearest: 'data' },
  ],
  [
    'conflict',
    service('type: NodePort, clusterIP: None, ports: [{port: 1}]'),
    'spec.clusterIPs[0]',
    { related: [['spec', 'type']] },
  ],
  [
    'not-served',
    resource('extensions/v1beta1', 'Ingress', ''),
    'apiVersion',
    { successor: 'networking.k8s.io/v1', removedIn: '1.22' },
  ],
  ['not-served', resource('v1', 'Configmap', ''), 'kind', { nearest: 'ConfigMap' }],
])('%s, case %#, has the field of the server and the facts for a fix', (code, document, field, facts) => {
  expect(findingsIn(document)).toMatchObject([{ code, field, facts }]);
});

test('a finding has its path, value and line in the output, and the Kubernetes version', () => {
  expect(
    findingsIn(resource('v1', 'ConfigMap', ''), resource('v1', 'ServiceAccount', '  labels: {a: b/c}')),
  ).toMatchObject([
    {
      index: 1,
      field: 'metadata.labels',
      path: ['metadata', 'labels', 'a'],
      value: 'b/c',
      line: 10,
      kubernetesVersion: '1.34.3',
    },
  ]);
});

test('a value that cannot be read hides all but unknown fields', () => {
  expect(fieldsIn(service('type: 1, typo: 1'))).toEqual(['spec.type', 'spec.typo']);
});

test('a resource has at most 100 findings, and says so', () => {
  const keys = Array.from({ length: 101 }, (_, at) => `a/${at}: b`);
  const { findings, notChecked } = clusterReport(workspaceOf(resource('v1', 'ConfigMap', `data: {${keys.join()}}`)));
  expect([findings.length, notChecked[0].reason]).toEqual([100, 'too-many']);
});

test('no finding holds the data of a Secret', () => {
  const findings = ['data: {a: hunter2!}', 'stringData: {a: 20242}', 'stringData: {a b: hunter2}'].flatMap((body) =>
    findingsIn(resource('v1', 'Secret', body)),
  );
  expect(findings).toHaveLength(3);
  expect(JSON.stringify(findings)).not.toMatch(/hunter2|20242/);
});

test('the copy that kubectl keeps must fit in an annotation', () => {
  const sized = (text: string) => fieldsIn(resource('v1', 'ConfigMap', `data: {a: ${text}}`));
  expect([sized('a'.repeat(260_000)), sized('a<'.repeat(40_000))]).toEqual([[], ['metadata.annotations']]);
});

describe('a custom resource', () => {
  const crd = definition(
    'required: [size, mode], properties: {size: {type: integer, minimum: 1}, mode: {type: string, default: a}}',
  );
  const reasons = (...documents: string[]) =>
    clusterReport(workspaceOf(...documents)).notChecked.map(({ reason }) => reason);

  test('is held against its CRD, after defaults', () => {
    expect(fieldsIn(crd, cache('size: 1'))).toEqual([]);
    expect(fieldsIn(crd, cache('size: 0, sise: 1'))).toEqual(['spec.sise', 'spec.size']);
    expect(findingsIn(crd, cache('', 'v2'))).toMatchObject([{ facts: { successor: 'example.com/v1' } }]);
  });

  test('is not checked against a CRD with a wrong type, even below `items`', () => {
    const broken = definition('properties: {a: {type: array, items: {type: {toString: a}, ignored: 1}}}');
    expect(findingsIn(broken, cache('a: [1]'))).toMatchObject([{ index: 0, code: 'wrong-type' }]);
  });

  test('finds a CRD that the build does not read, unless two differ', () => {
    const { files } = workspaceOf(cache(''));
    const one = { ...files, 'crds/a.yaml': crd };
    expect(checkCluster({ dir: '.', files: one })).toMatchObject([{ field: 'spec.size' }]);
    expect(clusterReport({ dir: '.', files: { ...one, 'crds/b.yaml': definition('') } })).toMatchObject({
      findings: [],
      notChecked: [{ reason: 'unusable-crd', indexes: [0] }, { reason: 'admission' }],
    });
  });

  test('is listed as not checked without a CRD, or with a CEL rule', () => {
    expect(reasons(cache(''))).toEqual(['no-crd', 'admission']);
    const { notChecked } = clusterReport(
      workspaceOf(definition('x-kubernetes-validations: [{rule: "false"}]'), cache('')),
    );
    expect(notChecked[0]).toMatchObject({ reason: 'cel', indexes: [0, 1] });
  });
});

describe('with `before`', () => {
  const changed = (before: string[], after: string[]) =>
    checkCluster(workspaceOf(...after), { before: workspaceOf(...before) }).map(({ field, facts }) => [
      field,
      facts.changed,
    ]);

  test('a change to an immutable field is refused', () => {
    const image = ['spec', 'template', 'spec', 'containers', 0, 'image'];
    expect(changed([job('image: a')], [job('image: b')])).toEqual([['spec.template', [image]]]);
    const crd = definition('properties: {a: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}}');
    expect(changed([crd, cache('a: b')], [crd, cache('a: c')])).toEqual([['spec.a', [['spec', 'a']]]]);
  });

  test('another way to write the same thing is no change', () => {
    const before = job('image: a, resources: {limits: {cpu: 1}}, ports: [{containerPort: 1}]');
    const after = job(
      'image: a, resources: {limits: {cpu: 1000m}}, ports: [{containerPort: 1, protocol: TCP}], env: []',
    );
    expect(changed([before], [after])).toEqual([]);
  });

  test('a default, a dropped field or an old name that stays is no change', () => {
    expect(changed([pod('', 'serviceAccountName: a')], [pod('', 'hostnameOverride: a')])).toEqual([]);
    expect(changed([pod('', 'serviceAccountName: a')], [pod('', 'serviceAccountName: b')])).toHaveLength(1);
  });

  test('a Pod at a scheduling gate may be moved, and not changed otherwise', () => {
    const gated = (spec: string) => [pod('', `schedulingGates: [{name: a}], ${spec}`)];
    expect(changed(gated('hostname: a'), gated('hostname: a, nodeSelector: {a: b}'))).toEqual([]);
    expect(changed(gated('hostname: a'), gated('hostname: b'))).toHaveLength(1);
  });

  test.each([
    [
      'completionMode: Indexed, completions: 2, parallelism: 2',
      'completionMode: Indexed, completions: 3, parallelism: 3',
      0,
    ],
    [
      'completionMode: Indexed, completions: 2, parallelism: 2',
      'completionMode: Indexed, completions: 3, parallelism: 2',
      1,
    ],
    ['parallelism: 2', 'parallelism: 3', 0],
    ['parallelism: 2', 'backoffLimit: 3', 1],
  ])('a Job that goes from %s to %s has %d refusals', (before, after, count) => {
    const withSpec = (spec: string) => [job('image: a').replace('spec: {', `spec: {${spec}, `)];
    expect(changed(withSpec(before), withSpec(after))).toHaveLength(count);
  });

  test('a stricter CRD applies only to the values that change', () => {
    const [loose, strict] = ['', 'minimum: 5'].map((rule) => definition(`properties: {a: {type: integer, ${rule}}}`));
    expect([1, 2].map((value) => changed([loose, cache('a: 1')], [strict, cache(`a: ${value}`)]).length)).toEqual([
      0, 1,
    ]);
  });

  test('a resource that was refused is not in the cluster', () => {
    expect(changed([job('image: ""')], [job('image: a')])).toEqual([]);
  });

  test('a build that fails is said to be unchecked', () => {
    const broken = { dir: '.', files: {} };
    expect(clusterReport(broken).notChecked).toMatchObject([{ reason: 'build-failed' }]);
    expect(clusterReport(workspaceOf(pod('')), { before: broken }).notChecked.at(-1)?.reason).toBe('before-failed');
  });
});

describe('the schema', () => {
  function misfits(rule: Rule, type: FieldType | undefined, path: string): string[] {
    if (!type) return [`${path} is no field`];
    if (rule === inEnum) return 'values' in type && type.values ? [] : [`${path} is no enum`];
    if (typeof rule === 'function') return misfits(rule.inner ?? [], type, path);
    if (isRuleList(rule)) return rule.flatMap((each) => misfits(each, type, path));
    return Object.entries(rule).flatMap(([key, inner]) => {
      const keys = key === '.' ? [] : key.endsWith('[]') ? [key.slice(0, -2), 0] : [key];
      return misfits(inner, typeAt(type, keys), `${path}.${key}`);
    });
  }

  test('has every field and enum that a table names, and every kind has a row', () => {
    const problems = builtInKinds().flatMap(({ apiVersion, kind, type }) => {
      const rules = rulesOfKind(apiVersion, kind);
      if (!rules) return `${kind} has no row`;
      const updates = Object.keys(rules.update ?? {}).flatMap((path) =>
        misfits([], typeAt(type, path.split('.')), path),
      );
      return [...misfits(rules.create ?? [], type, kind), ...updates];
    });
    expect(problems).toEqual([]);
  });

  test('describes a field for the editor', () => {
    const containers = typeAt(builtInKind('apps/v1', 'Deployment')?.type, ['spec', 'template', 'spec', 'containers'])!;
    const container = typeAt(containers, [0]) as ObjectType;
    expect(describeType(containers)).toBe('list of Container');
    expect(container.fields.get('name')?.isRequired).toBe(true);
    expect(container.fields.get('imagePullPolicy')?.type).toMatchObject({
      values: ['Always', 'IfNotPresent', 'Never'],
    });
    expect(referenceUrl(container)).toMatch(/\/v1\.34\/#container-v1-core$/);
  });

  test('fits in 150 kB gzipped', () => {
    expect(gzipSync(readFileSync('src/cluster/schema/kubernetes.json')).length).toBeLessThan(150_000);
  });
});
