// In each case, `#!` marks the one line that must be blamed.
import { expect, test } from 'vitest';
import { checkCluster, type Workspace } from '../../src/index.ts';
import { job, pod, resource, service } from './support.ts';

const NODE_PORT = service('type: NodePort, ports: [{port: 80, nodePort: 30080}]');
const MOUNTS = pod('volumeMounts: [{name: v, mountPath: /v}], resources: {requests: {cpu: 2}}', 'volumes: [{name: v}]');

/** The base, and one overlay on top of the other for each kustomization. */
function layers(base: string, ...overlays: string[]): Workspace {
  const files = Object.fromEntries([
    ['0/kustomization.yaml', 'resources: [all.yaml]'],
    ['0/all.yaml', base],
    ['1/site.conf', 'text\n'],
    ...overlays.map((text, at) => [`${at + 1}/kustomization.yaml`, `resources: [../${at}]\n${text}\n`]),
  ]);
  return { files, dir: String(overlays.length) };
}

const patch = (kind: string, ...lines: string[]) =>
  `patches:\n- target: {kind: ${kind}}\n  patch: |-\n${lines.map((line) => `    ${line}`).join('\n')}`;

function chart(spec: string, values: string, entry = ''): Workspace {
  const files = {
    'kustomization.yaml': `helmCharts:\n- name: c\n  releaseName: r\n${entry}\n`,
    'charts/c/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n',
    'charts/c/values.yaml': `${values}\n`,
    'charts/c/templates/a.yaml': resource('v1', 'Service', `spec:\n${spec}\n`),
  };
  return { files, dir: '.', helm: '4.2.0' };
}

function expectBlame(workspace: Workspace, before?: Workspace): void {
  const blamed = checkCluster(workspace, { before }).map(
    ({ places: [place] }) => (workspace.files[place.file] as string).split('\n')[place.line - 1],
  );
  expect([...new Set(blamed)]).toEqual([expect.stringContaining('#!')]);
}

const CPU = '/spec/containers/0/resources';
const TYPED = '  type: {{ .Values.type }}\n  ports: [{port: 1, nodePort: 30001}]';

test.each(
  Object.entries({
    'the suffix that broke a name, and not a later prefix': layers(NODE_PORT, 'nameSuffix: _a #!', 'namePrefix: b-'),
    'the suffix that made a name too long': layers(
      NODE_PORT,
      `namePrefix: ${'a'.repeat(40)}`,
      `nameSuffix: ${'b'.repeat(30)} #!`,
    ),
    'the value that took the place of a placeholder': layers(NODE_PORT, 'namespace: A_', 'namespace: B_ #!'),
    'a write to the other field of a rule': layers(
      NODE_PORT,
      patch('Service', '- {op: add, path: /spec/type, value: ClusterIP} #!'),
    ),
    'the lowered limit, and not a later request': layers(
      MOUNTS,
      patch('Pod', `- {op: add, path: ${CPU}/limits, value: {cpu: 1}} #!`),
      patch('Pod', `- {op: add, path: ${CPU}/requests/cpu, value: 3}`),
    ),
    'a removal': layers(
      MOUNTS,
      patch('Pod', '- {op: add, path: /spec/hostname, value: a}', '- {op: remove, path: /spec/volumes/0} #!'),
    ),
    'a new item that makes an old one need a name': layers(
      NODE_PORT,
      patch('Service', '- {op: add, path: /spec/ports/0, value: {name: a, port: 81}} #!'),
    ),
    'the base, after its item has moved': layers(
      `${pod('ports: [{containerPort: 80000}]')} #!`,
      patch('Pod', '- {op: add, path: /spec/containers/0, value: {name: d, image: i}}'),
    ),
    'the prefix, also in a reference to the name': layers(
      `${NODE_PORT}\n---\n${resource('networking.k8s.io/v1', 'Ingress', 'spec: {defaultBackend: {service: {name: a, port: {number: 1}}}}')}`,
      'namePrefix: x. #!\nnameSuffix: -a',
    ),
    'the entry that gives a file its key': layers(
      NODE_PORT,
      'configMapGenerator:\n- name: c\n  files:\n  - a/b=site.conf #!',
    ),
    'the value given to a chart': chart(TYPED, 'type: NodePort', '  valuesInline:\n    type: ClusterIP #!'),
    'the default of a chart': chart(TYPED, 'type: nodeport #!'),
    'the template that misspells a key': chart('  clusterIP: None\n  typ: {{ .Values.type }} #!', 'type: ClusterIP'),
    'the value that misspells a key': chart(
      '  {{- toYaml .Values.spec | nindent 2 }}',
      'spec:\n  clusterIP: None\n  typ: a #!',
    ),
  }),
)('blames %s', (_, workspace) => {
  expectBlame(workspace);
});

test('blames the write that changed an immutable field', () => {
  const base = job('image: a');
  expectBlame(layers(base, 'images:\n- name: a\n  newTag: "2" #!', 'commonAnnotations: {}'), layers(base));
});
