import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { lineOf, pathsOf, render, seededHost } from './render.ts';

const withLine2 = (text) => render({ 'templates/t.yaml': `a: 1\n${text}\n` });

test.each([
  ['a long loop', '{{ range 9000000000 }}{{ end }}', 'steps'],
  ['nested loops', '{{ range until 9999 }}{{ range until 9999 }}x{{ end }}{{ end }}', 'steps'],
  [
    'calls that double',
    '{{ define "a" }}{{ if lt . 60 }}{{ include "a" (add1 .) }}{{ include "a" (add1 .) }}{{ end }}{{ end }}{{ include "a" 0 }}',
    'steps',
  ],
  ['a list that doubles', '{{ $l := list }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}{{ toJson $l }}', 'steps'],
  ['a string that doubles', '{{ $s := "x" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}', 'limit of'],
  ['until', '{{ until 1000001 }}', '1,000,000 items'],
  ['repeat', '{{ repeat 1000001 "x" }}', '1,000,000 items'],
  ['a map that holds itself', '{{ $d := dict }}{{ set $d "d" $d | toYaml }}', 'holds itself'],
])('%s is refused at its line', (_, text, words) => {
  const { error } = withLine2(text);
  expect([error.cause.code, lineOf(error.span)]).toEqual(['limit', 'templates/t.yaml:2']);
  expect(error.message).toContain(words);
  expect(error.message).toContain('web/templates/t.yaml:2:');
});

test.each(['genPrivateKey "rsa"', 'genCA "ca" 1', 'bcrypt "a"', 'derivePassword 1 "long" "a" "b" "c"'])(
  'too many calls of %s are refused at their line, before a large key is drawn',
  (call) => {
    const host = seededHost();
    const randomBytes = vi.spyOn(host, 'randomBytes');
    const { error } = render({ 'templates/t.yaml': `a: 1\n{{ range 999 }}{{ $_ := ${call} }}{{ end }}` }, { host });
    expect([error.cause.code, lineOf(error.span)]).toEqual(['limit', 'templates/t.yaml:2']);
    expect(error.message).toContain('80 keys and password hashes');
    expect(randomBytes.mock.calls.filter(([count]) => count > 32)).toEqual([]);
  },
);

test('a template may include itself some hundred times', () => {
  const text =
    '{{ define "a" }}{{ if lt . 400 }}{{ include "a" (add1 .) }}{{ else }}end{{ end }}{{ end }}b: {{ include "a" 0 }}';
  const result = withLine2(text);
  expect(result.text).toContain('b: end');
  expect(result.trace().stretches.find(({ calls }) => calls.length > 0).calls).toHaveLength(401);
});

test('deep parentheses are a syntax error', () => {
  expect(withLine2(`{{ ${'('.repeat(9999)}1${')'.repeat(9999)} }}`).error.message).toContain('limit of 500');
});

test('an archive that inflates past the limit is refused, and so is a broken one', () => {
  expect(render({ 'charts/a.tgz': gzipSync(new Uint8Array(65 * 2 ** 20), { level: 1 }) }).error.cause.code).toBe(
    'limit',
  );
  expect(render({ 'charts/a.tgz': 'text' }).error.message).toContain('error unpacking subchart a.tgz in web');
});

test('a schema on the network is refused', () => {
  const { error } = render({ 'values.schema.json': '{"$ref": "https://schemas.example/values.json"}' });
  expect(error.cause.code).toBe('unsupported');
});

test("a schema's patterns for keys have Go's syntax, and cannot hang", () => {
  const patternProperties = { '^(a+)+$': { type: 'string' }, '(?i)^x\\-': { type: 'number' }, '^X': { minimum: 2 } };
  const files = { 'values.schema.json': JSON.stringify({ patternProperties }) };
  const faultsIn = (user) => pathsOf(render(files, { user }).error?.values ?? []);
  expect(faultsIn(`${'a'.repeat(60)}b: 1\nX-a.b: 2`)).toEqual([]);
  expect(faultsIn('aa: 1\nx-a: b\nX-b: 1')).toEqual(['aa', 'x-a', 'X-b']);
});

test('a call of a parser counts as more steps than a plain call', () => {
  const causeOf = (call) => withLine2(`{{ range 16000 }}{{ $_ := ${call} }}{{ end }}`).error?.cause.code;
  expect(['trim "1"', 'fromJson "1"'].map(causeOf)).toEqual([undefined, 'limit']);
});
