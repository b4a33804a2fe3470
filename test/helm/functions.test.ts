// What the recorded cases cannot hold: results that are random, and corners that were checked against both Helms.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { compareSync } from 'bcryptjs';
import { expect, test } from 'vitest';
import { chartYaml, render, seededHost } from './render.ts';

function evaluate(expression, { before = '', ...options } = {}) {
  const result = render({ 'templates/t.yaml': `${before}# {{ ${expression} | toJson }}` }, options);
  return result.ok ? JSON.parse(result.text.split('\n')[2].slice(2)) : result.error.message;
}

test.each([
  'genCA "ca" 30',
  'genCAWithKey "ca" 30 (genPrivateKey "ecdsa")',
  'genCAWithKey "ca" 30 (genPrivateKey "ed25519")',
])('Node accepts a certificate that is signed by %s', (authority) => {
  const before = `{{ $made := ${authority} }}{{ $ca := buildCustomCert (b64enc $made.Cert) (b64enc $made.Key) }}`;
  const signed = 'genSignedCertWithKey "web" (list "10.0.0.1" "::1") (list "web.test") 7 $ca (genPrivateKey "ecdsa")';
  const pairs = evaluate(`list $ca (${signed})`, { before });
  const [ca, leaf] = pairs.map(({ Cert }) => new X509Certificate(Cert));
  expect([ca.ca, leaf.ca, leaf.checkIssued(ca), leaf.verify(ca.publicKey)]).toEqual([true, false, true, true]);
  expect([ca, leaf].map((one, at) => one.checkPrivateKey(createPrivateKey(pairs[at].Key)))).toEqual([true, true]);
  expect([leaf.checkHost('web.test'), leaf.checkIP('10.0.0.1'), leaf.checkIP('::1')]).toEqual([
    'web.test',
    '10.0.0.1',
    '::1',
  ]);
  expect(leaf.validTo).toBe('Jan  9 03:04:05 2030 GMT');
});

test('htpasswd gives a hash of the password', () => {
  expect(compareSync('pé', evaluate('htpasswd "me" "pé"').slice('me:'.length))).toBe(true);
});

test("all randomness is the host's", () => {
  const all =
    'list (randAlphaNum 20) (randInt 0 999999999) uuidv4 (randBytes 9) (encryptAES "k" "t") (genCA "ca" 1).Key';
  const [first, again, other] = ['a', 'a', 'b'].map((seed) => evaluate(all, { host: seededHost(seed) }));
  expect(again).toEqual(first);
  expect(other.filter((value) => first.includes(value))).toEqual([]);
});

test.each([
  ['tpl "{{ range list 1 2 }}{{ range list }}{{ else }}{{ break }}{{ end }}a{{ end }}" .', 'aa'],
  ['printf "%05s %05t %-05d" "a" true 1', '0000a 0true 1    '],
  ['fromToml "a = 1979-05-27"', { a: '1979-05-27T00:00:00Z' }],
  ['typeOf (fromToml "[[a]]\\nb=1").a', '[]map[string]interface {}'],
])('%s', (expression, result) => {
  expect(evaluate(expression)).toEqual(result);
});

const NESTED = {
  'charts/s/Chart.yaml': chartYaml(
    's',
    'dependencies:\n- {name: t, version: 1.x, condition: t.used, import-values: [{child: a, parent: b}]}',
  ),
  'charts/s/templates/t.yaml': '# {{ .Chart.Name }}={{ .Values.b }}',
  'charts/s/charts/t/Chart.yaml': chartYaml('t'),
  'charts/s/charts/t/values.yaml': 'a: {k: v}',
  'charts/s/charts/t/templates/t.yaml': '# inner',
};

test('conditions in a subchart count only if its parent has a list of dependencies', () => {
  const textWith = (more) =>
    render({ ...NESTED, 'Chart.yaml': chartYaml('web', more) }, { user: 's: {t: {used: false}}' }).text;
  expect(textWith('')).toContain('# inner');
  expect(textWith('dependencies: []')).not.toContain('# inner');
});

test('Helm 3 imports values only under the first alias of a chart', () => {
  const dependencies = 'dependencies: [{name: s, version: 1.x}, {name: s, version: 1.x, alias: two}]';
  const files = { ...NESTED, 'Chart.yaml': chartYaml('web', dependencies) };
  expect(render(files, { version: '3.19.0' }).text).toContain('# two=\n');
  expect(render(files).text).toContain('# two=map[k:v]');
});
