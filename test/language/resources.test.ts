import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/build.ts';
import { cursorAt } from '../../src/language/cursor.ts';
import { roleOf } from '../../src/language/file-role.ts';
import { definedType, listMerges, patchedKinds } from '../../src/language/resources/layer-facts.ts';
import { completeResource, resourceHelpAt } from '../../src/language/resources/resource-help.ts';
import { resourceAround } from '../../src/language/resources/resource-place.ts';
import { flagsOf } from '../../src/model/release-flags.ts';

const WEB = 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n';
const POD = `${WEB}spec:\n  template:\n    spec:\n`;
const TOOL = 'apiVersion: example.com/v1\nkind: Tool\nmetadata:\n  name: saw\n';
const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Tool}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            required: [mode]
            properties:
              mode: {type: string, enum: ['on', slow], description: 'See [this](https://example.com)'}
              parts: {type: array, items: {properties: {id: {type: integer}}}}
`;
const TOP = 'kustomization.yaml';
const LISTS = 'resources: [web.yaml, tool.yaml]\n';
const FILES = {
  [TOP]: `${LISTS}patches:\n- path: patch.yaml\n  target: {name: web}\n`,
  'web.yaml': WEB,
  'tool.yaml': TOOL,
  'patch.yaml': '',
  'crds/tool.yaml': CRD,
};
const inline = (patch, target = 'name: web') =>
  `${LISTS}patches:\n- target: {${target}}\n  patch: |\n${patch.replace(/^/gm, '    ')}`;

/** `^` is the cursor. */
async function ask(answer, marked, file, others = {}, release = '5.8.1') {
  const lines = marked.slice(0, marked.indexOf('^')).split('\n');
  const workspace = { dir: '', release, files: { ...FILES, ...others, [file]: marked.replace('^', '') } };
  const cursor = cursorAt(workspace.files[file], lines.length, lines.at(-1).length + 1);
  const place = resourceAround(cursor, { role: roleOf(workspace, file), flags: flagsOf(release) });
  const engine = new Engine();
  const facts = {
    patchedKinds: async (patch) => patchedKinds(workspace, file, structuredClone(patch), engine),
    definedType: async (gvk) => definedType(workspace, file, gvk, engine),
    listMerges: async (gvk, paths) => listMerges(workspace, file, gvk, paths, engine),
  };
  return place && answer(cursor, place, facts);
}
const inserts = async (...given) => ((await ask(completeResource, ...given)) ?? []).map((it) => it.insert ?? it.label);
const help = (...given) => ask(resourceHelpAt, ...given);

describe('completion', () => {
  test.each([
    [`${WEB}spec:\n  rep^`, 'web.yaml', 'replicas: '],
    [`${POD}      con^`, 'web.yaml', 'containers:\n        - '],
    [`${POD}      containers:\n        ^`, 'web.yaml', '- resources:\n            '],
    [`${POD}      containers:\n      - imagePullPolicy: ^`, 'web.yaml', 'IfNotPresent'],
    [`${WEB}spec: {paused: ^`, 'web.yaml', 'true'],
    ['kind: CronJob\napiVersion: ^', 'web.yaml', 'batch/v1'],
    ['api^', 'new.yaml', 'apiVersion: '],
    ['kind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  s^', 'web.yaml', 'stringData:\n    '],
    [`${TOOL}spec:\n  mode: ^`, 'tool.yaml', expect.stringMatching(/^["']on["']$/)],
    [`${TOOL}spec:\n  parts:\n  - ^`, 'tool.yaml', 'id: '],
    ['kind: Any\nspec:\n  ^', 'patch.yaml', 'replicas: '],
    ['- op: add\n  path: /spec/^', 'patch.yaml', 'replicas'],
    ['[{"op": "add", "path": "/spec/^"}]', 'patch.yaml', 'replicas'],
    [inline('spec:\n  ^'), TOP, 'replicas: '],
    [inline('spec:\n  ^', 'kind: Service'), TOP, 'clusterIP: '],
    [inline('^'), TOP, '- op: '],
    [inline('- op: add\n  ^'), TOP, 'path: '],
    [inline('- path: ^'), TOP, '/spec'],
    [inline('- path: /spec/^', 'name: saw'), TOP, 'parts'],
    [inline('- op: add\n  path: /spec/template/spec/containers/^'), TOP, '-'],
    [inline('- path: /spec/template/spec/containers/0/env/-\n  value:\n    ^'), TOP, 'name: '],
    [`${LISTS}patchesStrategicMerge:\n- |\n  kind: Deployment\n  spec:\n    ^`, TOP, 'replicas: '],
    [
      'kind: Kustomization\nspec:\n  patches:\n  - target: {kind: Job}\n    patch: |\n      - path: /spec/^',
      'flux.yaml',
      'parallelism',
    ],
  ])('%j in %s', async (marked, file, wanted) => expect(await inserts(marked, file)).toContainEqual(wanted));

  test.each([
    [`${WEB}  labels:\n    ^`, 'web.yaml'],
    [`${POD}      containers:\n      - args:\n        - ^`, 'web.yaml'],
    ['apiVersion: other.io/v1\nkind: Deployment\nspec:\n  ^', 'web.yaml'],
    ['level: info\n^', 'settings.yaml'],
    ['patchesStrategicMerge:\n- ^', TOP],
  ])('nothing for %j in %s', async (marked, file) => expect(await inserts(marked, file)).toEqual([]));

  test('leaves out the fields that are there, and keeps the rest of a path', async () => {
    expect(await inserts(`${WEB}^`, 'web.yaml')).toEqual(['spec:\n  ', 'status:\n  ']);
    const [first] = await ask(completeResource, '- path: /spec/te^mp/spec', 'patch.yaml');
    expect(first).toMatchObject({ replaces: 2, replacesAfter: 2 });
  });
});

describe('hover', () => {
  test.each([
    [
      `${POD}      cont^ainers: []`,
      /list of Container, required.*merges this list\*\* by \*name\*.*#container-v1-core\)/s,
    ],
    [`${POD}      tol^erations: []`, /replaces this whole list\*\*: kustomize knows no merge key/],
    [`${POD}      restart^Policy: Never`, /Allowed:\*\* Always.*Never.*#podspec-v1-core/s],
    [`${WEB}  fin^alizers: []`, /merges this list\*\* by value/],
    ['apiVersion: v1\nkind: Service\nspec:\n  po^rts: []', /by \*port\* and \*protocol\*/],
    [
      'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata:\n  fin^alizers: []',
      /no schema for this version/,
    ],
    [
      'apiVersion: networking.k8s.io/v1\nkind: Ingress\nspec:\n  rules:\n  - http:\n      pa^ths: []',
      /all of \*rules\*/,
    ],
    ['apiVersion: other.io/v1\nkind: Other\nspec:\n  it^ems:\n  - a', /^\*\*A patch replaces/],
    [`${TOOL}spec:\n  mo^de: slow`, /string, required\n\nSee \\\[this\\\]/],
  ])('%j', async (marked, wanted) => expect(await help(marked, 'web.yaml')).toMatch(wanted));

  test('describes the part of a path that the cursor is in', async () => {
    expect(await help(inline('- path: /spec/temp^late/spec'), TOP)).toContain('**Type:** PodTemplateSpec');
    expect(await help(inline('- path: /spec/non^sense'), TOP)).toBeUndefined();
  });

  test('takes merge keys from the `openapi` field, as the build does', async () => {
    const parts = { type: 'array', 'x-kubernetes-patch-strategy': 'merge', 'x-kubernetes-patch-merge-key': 'id' };
    const tool = {
      'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Tool' }],
      properties: { spec: { properties: { parts } } },
    };
    const others = {
      [TOP]: `${LISTS}openapi: {path: api.json}`,
      'api.json': JSON.stringify({ definitions: { tool } }),
    };
    const marked = `${TOOL}spec:\n  pa^rts: []`;
    expect(await help(marked, 'tool.yaml')).toContain('replaces this whole list');
    expect(await help(marked, 'tool.yaml', others)).toContain('merges this list** by *id*');
  });
});
