import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/index.ts';
import { completeValues, cursorAt, isInValues, listFile, roleOf, valuesHelpAt } from '../../src/language/index.ts';
import { packed, queueChart } from '../support/chart-repository.ts';

const VALUES = `# -- How many Pods.
# Use an odd number.
# @default -- one
replicas: 1
resources: {}
  # limits:
  #   cpu: 1
## @param image.tag [string] The tag to run
image:
  tag: "a # b" # Not [a link](https://example.com)
  pullPolicy: Always
hosts:
- name: a
  tls: false
`;
const FILES = {
  'charts/web/Chart.yaml': 'name: web\ndependencies:\n- {name: queue, alias: jobs, condition: jobs.enabled}\n',
  'charts/web/values.yaml': VALUES,
  'charts/web/values.schema.json': JSON.stringify({
    properties: { image: { properties: { pullPolicy: { $ref: '#/$defs/policy' } } } },
    $defs: { policy: { enum: ['Always', 'Never'] } },
  }),
  'charts/web/templates/a.yaml': '{{ .Values.nameOverride }}',
  'charts/web/charts/queue-1.0.0.tgz': await packed(queueChart('1.0.0')),
  'kustomization.yaml': 'helmCharts:\n- name: web\n  additionalValuesFiles: [more.yaml]\ngenerators: [plugin.yaml]\n',
};
const INLINE = 'helmCharts:\n- name: web\n  valuesInline:\n';
const TOP = ['replicas', 'resources', 'image', 'hosts', 'nameOverride', 'jobs'];

/** `^` is the cursor. */
function typing(marked, file = 'kustomization.yaml', others = {}) {
  const lines = marked.slice(0, marked.indexOf('^')).split('\n');
  const workspace = { dir: '.', files: { ...FILES, ...others, [file]: marked.replace('^', '') } };
  const cursor = cursorAt(workspace.files[file], lines.length, lines.at(-1).length + 1);
  const context = { workspace, file, role: roleOf(workspace, file) };
  if (!isInValues(cursor, context.role)) return undefined;
  const suggestions = completeValues(cursor, context);
  return { suggestions, labels: suggestions.map(({ label }) => label), help: valuesHelpAt(cursor, context) };
}

test.each([
  [`${INLINE}    ^`, TOP],
  [`${INLINE}    replicas: 2\n    im^\n    hosts: []`, ['resources', 'image', 'nameOverride', 'jobs']],
  [`${INLINE}    image:\n      ^`, ['tag', 'pullPolicy']],
  [`${INLINE}    image: {tag: a, ^}`, ['pullPolicy']],
  [`${INLINE}    image:\n      pullPolicy: ^`, ['Always', 'Never']],
  [`${INLINE}    hosts:\n    - ^`, ['name', 'tls']],
  [`${INLINE}    hosts:\n    - tls: ^`, ['true', 'false']],
  [`${INLINE}    jobs:\n      ^`, ['workers', 'log', 'enabled']],
  [`${INLINE}    unknown:\n      ^`, []],
  ['helmCharts:\n- name: web\n  valuesInline: {^}', TOP],
  ['helmCharts:\n- valuesInline:\n    ^\n  name: web', TOP],
  ['helmCharts:\n- name: absent\n  valuesInline:\n    ^', []],
  ['helmChartInflationGenerator:\n- chartName: web\n  valuesLocal:\n    ^', TOP],
  ['helmCharts:\n- name: web\n  values^Inline: {}', undefined],
])('%j', (marked, labels) => expect(typing(marked)?.labels).toEqual(labels));

test('values files and the built-in generator are completed too', () => {
  expect(typing('^', 'more.yaml').labels).toEqual(TOP);
  const plugin = 'apiVersion: builtin\nkind: HelmChartInflationGenerator\nname: web\nvaluesInline:\n  ^';
  expect(typing(plugin, 'plugin.yaml').labels).toEqual(TOP);
});

test('a key is inserted with what its value needs', () => {
  const inserts = typing(`${INLINE}    ^`).suggestions.map(({ insert }) => insert);
  expect(inserts.slice(0, 4)).toEqual(['replicas: ', 'resources:\n      ', 'image:\n      ', 'hosts:\n      - ']);
});

test.each([
  ['repl^icas: 2', 'How many Pods\\.  \nUse an odd number\\.\n\n**Default:**\n```yaml\n1\n```'],
  ['reso^urces: {}', '**Default:**\n```yaml\n{}\n```\n\n**Example:**\n```yaml\nlimits:\n  cpu: 1\n```'],
  ['im^age: {}', '**Keys:** tag and pullPolicy'],
  [
    'image:\n  t^ag: b',
    'The tag to run  \nNot \\[a link\\]\\(https\\:\\/\\/example\\.com\\)\n\n**Default:**\n```yaml\n"a # b"\n```',
  ],
  ['ho^sts: []', '**Default:**\n```yaml\n- name: a\n  tls: false\n```'],
  ['jobs:\n  wor^kers: 2', 'How many workers to run\\.\n\n**Default:**\n```yaml\n1\n```'],
])('the help for %j', (marked, help) => {
  expect(typing(marked, 'more.yaml').help).toBe(help);
  const saved = { 'charts/web/values.yaml': `\ufeff${VALUES.replaceAll('\n', '\r\n')}` };
  expect(typing(marked, 'more.yaml', saved).help).toBe(help);
});

test('a new file in a chart is not offered to a kustomization', () => {
  const files = { ...FILES, 'kustomization.yaml': 'resources: []\n', 'charts/web/templates/b.yaml': 'kind: Service\n' };
  expect(listFile({ dir: '.', files }, 'charts/web/templates/b.yaml', new Engine())).toBeUndefined();
});
