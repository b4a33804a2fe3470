// The source of the pages in docs/errors for the codes of answers.
import type { Workspace } from '../../model/index.ts';
import {
  account,
  configMap,
  deployment,
  generator,
  lines,
  list,
  manifest,
  withChart,
  type DiagnosticPage,
} from '../rules/page.ts';

const K = 'kustomization.yaml';
const SHOP = deployment(
  'shop',
  'spec:',
  '  replicas: 1',
  '  template:',
  '    spec:',
  '      containers:',
  '      - name: shop',
  '        image: shop:1.0',
);
const RESOURCES = list('resources', 'shop.yaml');
const PATCHES = list('patches', 'path: patch.yaml');

function expecting(kind: string, name: string, ...fields: string[]): Partial<Workspace> {
  return { expectedOutput: lines(`kind: ${kind}`, 'metadata:', `  name: ${name}`, ...fields), expectedPartial: true };
}

const replicas = (count: number): string[] => ['spec:', `  replicas: ${count}`];
const container = (...fields: string[]): string[] => [
  'spec:',
  '  template:',
  '    spec:',
  '      containers:',
  ...fields.map((line) => `      ${line}`),
];

export const ANSWER_PAGES = {
  'value-lost': {
    summary: 'The output had what you expect after one step, and a later step overwrote or removed it.',
    files: {
      [K]: lines(RESOURCES, list('replicas', 'name: shop\n  count: 3'), PATCHES),
      'shop.yaml': SHOP,
      'patch.yaml': deployment('shop', ...replicas(5)),
    },
    options: expecting('Deployment', 'shop', ...replicas(5)),
  },
  'value-differs': {
    summary: 'A line gives the field, or a part of its value, something other than what you expect.',
    files: { [K]: lines(RESOURCES, list('images', 'name: shop\n  newTag: "1.1"')), 'shop.yaml': SHOP },
    options: expecting('Deployment', 'shop', ...container('- image: shop:1.2')),
  },
  'value-misplaced': {
    summary: 'What you expect is in the output, but under another key, at another depth or in another item of a list.',
    files: {
      [K]: lines(RESOURCES, PATCHES),
      'shop.yaml': SHOP,
      'patch.yaml': deployment('shop', ...container('- name: shpo', '  workingDir: /srv')),
    },
    options: expecting('Deployment', 'shop', ...container('- name: shop', '  workingDir: /srv')),
  },
  'asked-in-vain': {
    summary: 'A line asks for what you expect, but its step decides to leave this resource or value alone.',
    files: {
      [K]: lines(RESOURCES, list('patches', 'path: patch.yaml\n  target: {kind: StatefulSet}')),
      'shop.yaml': SHOP,
      'patch.yaml': deployment('shop', ...replicas(5)),
    },
    options: expecting('Deployment', 'shop', ...replicas(5)),
  },
  'runs-too-early': {
    summary:
      'A step would do what you expect, but it runs before the resource is loaded, or before its source is final.',
    files: {
      [K]: list('resources', 'base', 'shop.yaml'),
      'shop.yaml': SHOP,
      [`base/${K}`]: lines(list('resources', 'account.yaml'), list('images', 'name: shop\n  newTag: "2.0"')),
      'base/account.yaml': account('shop'),
    },
    options: expecting('Deployment', 'shop', ...container('- image: shop:2.0')),
  },
  'field-not-reached': {
    summary: 'A step does what you expect in other fields, but this field is not on its list.',
    files: { [K]: lines(RESOURCES, list('labels', 'pairs: {team: web}')), 'shop.yaml': SHOP },
    options: expecting('Deployment', 'shop', 'spec:', '  template:', '    metadata:', '      labels: {team: web}'),
  },
  'reference-not-followed': {
    summary: 'A field should follow a renamed resource or hold the value of a var, but it does not name that one.',
    files: {
      [K]: lines(list('resources', 'pod.yaml'), generator('settings', 'MODE=fast')),
      'pod.yaml': manifest(
        'v1',
        'Pod',
        'shop',
        'spec:',
        '  volumes:',
        '  - name: settings',
        '    configMap: {name: config}',
      ),
    },
    options: expecting('Pod', 'shop', 'spec:', '  volumes:', '  - configMap: {name: settings-<hash>}'),
  },
  'not-listed': {
    summary: 'A file or a folder has what you expect, but no kustomization in the build lists it.',
    files: { [K]: RESOURCES, 'shop.yaml': SHOP, 'patch.yaml': deployment('shop', ...replicas(5)) },
    options: expecting('Deployment', 'shop', ...replicas(5)),
  },
  'unwanted-write': {
    summary:
      'A field or a resource that you do not want is in the output. The answer names the line that puts it there.',
    files: {
      [K]: lines(RESOURCES, list('labels', 'pairs: {version: v2}\n  includeSelectors: true')),
      'shop.yaml': SHOP,
    },
    options: { expectedAbsent: [{ kind: 'Deployment', name: 'shop', path: 'spec.selector.matchLabels.version' }] },
  },
  'order-differs': {
    summary: 'Resources, or the items of a list, come in another order than you expect.',
    files: {
      [K]: list('resources', 'shop.yaml', 'settings.yaml'),
      'shop.yaml': SHOP,
      'settings.yaml': configMap('settings', 'mode: fast'),
    },
    options: expecting('Deployment', 'shop', '---', 'kind: ConfigMap', 'metadata:', '  name: settings'),
  },
  'block-left-out': {
    summary: 'A chart has what you expect, but a condition or a setting of its entry leaves it out.',
    files: withChart(
      'monitor: false',
      lines(account('queue'), '{{- if .Values.monitor }}', '---', account('monitor'), '{{- end }}'),
    ),
    options: { ...expecting('ServiceAccount', 'monitor'), helm: '4.2.0' },
  },
  'nothing-asks': {
    summary: 'No line in the build asks for what you expect. The answer names a place where one could.',
    files: { [K]: RESOURCES, 'shop.yaml': SHOP },
    options: expecting('Deployment', 'shop', '  namespace: web'),
  },
} satisfies Record<string, DiagnosticPage>;
