import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lineOf, render } from './render.ts';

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
  ['keys', '{{ range 999 }}{{ $_ := genPrivateKey "ed25519" }}{{ end }}', 'keys and password hashes'],
  ['a template that calls itself', '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}', 'too deeply'],
  ['a map that holds itself', '{{ $d := dict }}{{ set $d "d" $d | toYaml }}', 'holds itself'],
])('%s is refused at its line', (_, text, words) => {
  const { error } = withLine2(text);
  expect([error.cause.code, lineOf(error.span)]).toEqual(['limit', 'templates/t.yaml:2']);
  expect(error.message).toContain(words);
  expect(error.message).toContain('web/templates/t.yaml:2:');
});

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
