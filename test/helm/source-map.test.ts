import { describe, expect, test } from 'vitest';
import { readDocument, sourceOf } from '../../src/yaml/index.ts';
import { chartYaml, lineOf, pathsOf, render } from './render.ts';

function stretchesOf(result, marker) {
  const at = result.text.indexOf(marker);
  expect(at, `${marker} in ${result.text ?? result.error.message}`).toBeGreaterThanOrEqual(0);
  return result.trace().stretchesIn(at, at + marker.length);
}

const valuesOf = (result, marker) => pathsOf(stretchesOf(result, marker).flatMap(({ values }) => values));

const VALUES = `a: MARK-a
empty: ""
map:
  é: MARK-é
  deep:
    c: MARK-c
list:
- name: MARK-first
- name: MARK-second
text: "{{ .Values.a }} MARK-text"
unused: MARK-unused
`;
const HELPERS = `{{- define "labels" -}}
fixed: MARK-fixed é
{{ include "inner" . }}
{{- end }}
{{- define "inner" -}}
inner: {{ .Values.a | quote }}
{{- end }}`;

const withTemplate = (text, options?) =>
  render({ 'values.yaml': VALUES, 'templates/_h.tpl': HELPERS, 'templates/t.yaml': text }, options);

describe('a marker in the output leads to its value, and that value to the marker', () => {
  test.each([
    ['{{ .Values.a }}', 'MARK-a', 'a'],
    ['{{ $x := .Values.map }}{{ $x.deep.c }}', 'MARK-c', 'map.deep.c'],
    ['{{ with .Values.map.deep }}{{ .c }}{{ end }}', 'MARK-c', 'map.deep.c'],
    ['{{ range .Values.list }}{{ .name }} {{ end }}', 'MARK-second', 'list.1.name'],
    ['{{ index .Values "map" "é" }}', 'MARK-é', 'map.é'],
    ['{{ dig "deep" "c" "none" .Values.map }}', 'MARK-c', 'map.deep.c'],
    ['{{ .Values.a | default .Values.unused }}', 'MARK-a', 'a'],
    ['{{ printf "%s-x" .Values.a | trunc 63 | quote }}', 'MARK-a', 'a'],
    ['{{ toYaml .Values.map | nindent 2 }}', 'MARK-c', 'map.deep.c'],
    ['{{ toYaml .Values.map | nindent 2 }}', 'MARK-é', 'map.é'],
    ['{{ toYamlPretty .Values.list | nindent 2 }}', 'MARK-first', 'list.0.name'],
    ['{{ merge (dict "k" .Values.a) (deepCopy .Values.map) | toYaml | nindent 2 }}', 'MARK-c', 'map.deep.c'],
    ['{{ toYaml .Values.map | fromYaml | toYaml | nindent 2 }}', 'MARK-é', 'map.é'],
    ['{{ toJson .Values.map | fromJson | toYaml | nindent 2 }}', 'MARK-é', 'map.é'],
    ['{{ toPrettyJson .Values.list | nindent 2 }}', 'MARK-second', 'list.1.name'],
    ['{{ mustToRawJson .Values.map }}', 'MARK-c', 'map.deep.c'],
    ['{{ tpl (toYaml (pick .Values "text" "map")) . | nindent 2 }}', 'MARK-c', 'map.deep.c'],
    ['{{ (append .Values.list 1 | first).name }}', 'MARK-first', 'list.0.name'],
    ['{{ include "labels" . | nindent 2 }}', 'MARK-a', 'a'],
    ['{{ (include "labels" . | fromYaml).inner }}', 'MARK-a', 'a'],
    ['{{ .Values.none }}{{ .Values.a }}{{ "" }}x', 'ARK-', 'a'],
  ])('%s', (action, marker, path) => {
    const result = withTemplate(`# é 😀\nkey: ${action}\n`);
    const [value, ...others] = stretchesOf(result, marker).flatMap(({ values }) => values);
    expect(pathsOf([value, ...others])).toEqual([path]);
    const { source, start, end } = value.supply.span;
    expect(source.text.slice(start, end)).toContain(marker);
    const printed = result.trace().stretches.filter(({ values }) => values.includes(value));
    expect(printed.map((stretch) => result.text.slice(stretch.start, stretch.end)).join('')).toContain(marker);
  });
});

test('text leads to its own characters, through each call', () => {
  const result = withTemplate('a: 1\nlabels:\n  {{- include "labels" . | nindent 2 }}\n');
  const [fixed] = stretchesOf(result, 'MARK-fixed');
  expect(fixed.span.source.text.slice(fixed.span.start, fixed.span.end)).toBe(
    result.text.slice(fixed.start, fixed.end),
  );
  expect(lineOf(fixed.span)).toBe('templates/_h.tpl:2');
  const [inner] = stretchesOf(result, 'MARK-a');
  expect([inner.span, ...inner.calls.map(({ span }) => span)].map(lineOf)).toEqual([
    'templates/_h.tpl:6',
    'templates/_h.tpl:3',
    'templates/t.yaml:3',
  ]);
});

test('the stretches cover every document, in order', () => {
  const result = withTemplate('a: "{{ .Values.none }}é"\r\n---\r\nb:\n  {{- include "labels" . | nindent 2 }}\n');
  const { documents, stretchesIn } = result.trace();
  expect(documents).toHaveLength(2);
  for (const { start, end } of documents) {
    const pieces = stretchesIn(start, end).map((stretch) => result.text.slice(stretch.start, stretch.end));
    expect(pieces.join('')).toBe(result.text.slice(start, end));
  }
  expect(valuesOf(result, '"é"')).toEqual(['none']);
});

test('a value that only chose comes after the one that gave the text', () => {
  expect(valuesOf(withTemplate('k: {{ .Values.empty | default .Values.a }}'), 'MARK-a')).toEqual(['a', 'empty']);
  expect(valuesOf(withTemplate('k: {{ tpl .Values.text . }}'), 'MARK-a')).toEqual(['a', 'text']);
  const [{ builtIns, values }] = stretchesOf(withTemplate('k: {{ .Values.tag | default .Chart.Version }}'), '1.0.0');
  expect([builtIns[0].name, lineOf(builtIns[0].span), values[0].type]).toEqual([
    'Chart.Version',
    'Chart.yaml:3',
    'missing',
  ]);
});

const WITH_SUBCHART = {
  'Chart.yaml': chartYaml('web', 'dependencies:\n- {name: db, version: 1.x, alias: store, condition: store.on1}\n'),
  'values.yaml': 'store:\n  port: 2\n  user: parent\nglobal: {zone: a}\n',
  'charts/db/Chart.yaml': chartYaml('db'),
  'charts/db/values.yaml': 'port: 1\nuser: own\nsize: 1\n',
  'charts/db/templates/t.yaml': 'k: {{ .Values.port }} {{ .Values.user }} {{ .Values.global.zone }}',
};
const suppliesOf = ({ supply, overrode }) => [supply, ...overrode].map(({ from, span }) => `${from} ${lineOf(span)}`);

test('a value names who supplied it, and what it overrode', () => {
  const trace = render(WITH_SUBCHART, { user: 'store:\n  size: null\n  port: 3\n' }).trace();
  expect(suppliesOf(trace.valueAt(['store', 'port']))).toEqual([
    'user user.yaml:3',
    'parent values.yaml:2',
    'chart charts/db/values.yaml:1',
  ]);
  expect(trace.valueAt(['store', 'size']).type).toBe('missing');
  expect(suppliesOf(trace.valueAt(['store', 'size']))).toEqual(['user user.yaml:2', 'chart charts/db/values.yaml:3']);
  expect(trace.valueAt(['store', 'global', 'zone']).supply.path).toEqual(['global', 'zone']);
  expect(trace.unread()).toEqual([]);
});

test('what lost in a merge by the caller counts as overridden', () => {
  const [inline, file] = ['inline', 'file'].map((name) => readDocument(sourceOf(name, `a: ${name}`), { remaining: 9 }));
  const result = withTemplate('k: {{ .Values.a }}', { values: [{ node: inline, mergedFrom: [inline, file] }] });
  expect(suppliesOf(result.trace().valueAt(['a']))).toEqual(['user inline:1', 'user file:1', 'chart values.yaml:1']);
});

test('unread values are the outermost ones, and reads include missing paths', () => {
  const template = 'k: x {{ .Values.map.deep.tag }} {{ toJson .Values.list }} {{ hasKey .Values "text" }}';
  const trace = withTemplate(template, { user: 'map: {deep: {tga: 1}}\nother: {x: 1}' }).trace();
  expect(pathsOf(trace.unread()).sort()).toEqual([
    'a',
    'empty',
    'map.deep.c',
    'map.deep.tga',
    'map.é',
    'other',
    'unused',
  ]);
  const missing = trace.reads().filter(({ value }) => value.type === 'missing');
  expect(missing.map(({ value, spans }) => [value.path.join('.'), ...spans.map(lineOf)])).toEqual([
    ['map.deep.tag', 'templates/t.yaml:1'],
  ]);
});

test('a skipped block names its condition, its text and its place in the output', () => {
  const result = withTemplate('a: é\n{{- if and .Values.a .Values.empty }}\nb: 2\n{{- end }}\nc: 3\n');
  const [{ condition, skipped, offset, branch }] = result.trace().skipped;
  expect([branch, lineOf(condition.span), pathsOf(condition.values)]).toEqual([
    'body',
    'templates/t.yaml:2',
    ['empty', 'a'],
  ]);
  expect(skipped.source.text.slice(skipped.start, skipped.end).trim()).toBe('b: 2');
  expect(result.text.slice(offset).trim()).toBe('c: 3');
});

test('a subchart that is turned off is a skipped block', () => {
  const [{ condition, template, offset }] = render(WITH_SUBCHART, { user: 'store: {on1: false}' }).trace().skipped;
  expect([condition.kind, template, offset]).toEqual(['dependency', 'web/charts/store/templates/t.yaml', undefined]);
  expect(suppliesOf(condition.values[0])).toEqual(['user user.yaml:1']);
});

test('random text and the time are marked, also through a checksum, but not as an unused default', () => {
  const result = withTemplate(`{{ define "secret" }}p: {{ randAlpha 9 }}{{ end }}
sum: {{ include "secret" . | sha256sum }}
year: {{ now | date "2006" }}
set: {{ .Values.a | default (randAlpha 9) }}`);
  const marks = result.trace().stretches.filter(({ kind }) => kind === 'action');
  expect(marks.map(({ varies }) => varies)).toEqual(['random', 'clock', undefined]);
  expect([result.usesHost, withTemplate('k: 1').usesHost]).toEqual([true, false]);
});

describe('an error', () => {
  test('names its action, the calls that led there and the missing value', () => {
    const { error } = withTemplate('{{ define "x" }}\n{{ .Values.image.tag }}{{ end }}\nk: {{ include "x" . }}');
    expect(error.cause).toEqual({ code: 'nil-pointer', field: 'tag' });
    expect([error.span, error.calls[0].span].map(lineOf)).toEqual(['templates/t.yaml:2', 'templates/t.yaml:3']);
    expect(error.values[0]).toMatchObject({ path: ['image'], type: 'missing' });
    expect(error.message.match(/error calling include/g)).toHaveLength(1);
  });

  test('from `fail` names the values of the conditions around it', () => {
    const { error } = withTemplate('{{ if not .Values.empty }}{{ fail "né" }}{{ end }}');
    expect([error.cause, pathsOf(error.values)]).toEqual([{ code: 'fail', text: 'né' }, ['empty']]);
  });

  test('in the rendered YAML leads to the template line and the value', () => {
    const { error } = withTemplate('a: 1\nb: {{ .Values.a }}\n', { user: 'a: "x: y"' });
    expect([error.cause.code, lineOf(error.span), pathsOf(error.values)]).toEqual([
      'output-invalid',
      'templates/t.yaml:2',
      ['a'],
    ]);
  });

  test('of the schema leads to the value', () => {
    const schema = { properties: { ports: { items: { pattern: '^\\d+\\_$' } } }, required: ['name'] };
    const { error } = render({ 'values.schema.json': JSON.stringify(schema) }, { user: 'ports:\n- 1_x\n- "2_"' });
    expect(pathsOf(error.values)).toEqual(['name', 'ports.0']);
    expect(lineOf(error.values[1].supply.span)).toBe('user.yaml:2');
  });
});
