import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const PROGRAM = `
import { createRequire } from 'node:module';
import { build, explain, fromLink, LinkError } from 'kustomize-playground';

const loaded = () => Object.keys(createRequire(import.meta.url).cache).flatMap((file) => /lib.(\\w+)\\.js$/.exec(file)?.[1] ?? []);
const chart = {
  'kustomization.yaml': 'helmCharts:\\n- name: web\\n',
  'charts/web/Chart.yaml': 'apiVersion: v2\\nname: web\\nversion: 1.0.0\\n',
  'charts/web/values.yaml': 'name: shop\\n',
  'charts/web/templates/a.yaml': 'apiVersion: v1\\nkind: Service\\nmetadata:\\n  name: {{ .Values.name }}\\n',
};
const seen = { refused: build({ files: chart, dir: '.' }).error.message, loadedAtFirst: loaded() };
seen.yaml = build({ files: chart, dir: '.', helm: '4.2.0' }).yaml;
seen.explained = explain({ files: chart, dir: '.' })[0].code;
try { fromLink('#nonsense'); } catch (error) { seen.isLinkError = error instanceof LinkError; }
console.log(JSON.stringify({ ...seen, loadedAtLast: loaded() }));
`;

test.each([
  ['Node.js, which loads each part on first use', [], ['helm', 'tools']],
  ['a bundler, which takes in every part', ['--conditions=browser'], []],
])('the package works in %s', (_, flags, loadedAtLast) => {
  const printed = execFileSync(process.execPath, [...flags, '--input-type=module', '--eval', PROGRAM]);
  expect(JSON.parse(String(printed))).toEqual({
    refused: expect.stringContaining('--enable-helm'),
    loadedAtFirst: [],
    yaml: expect.stringContaining('name: shop'),
    explained: 'helm-disabled',
    isLinkError: true,
    loadedAtLast,
  });
});
