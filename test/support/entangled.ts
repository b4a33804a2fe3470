// A tree whose bases give different results for reasons outside their own files: what a cache is likeliest to miss.
import type { Workspace } from '../../src/index.ts';

const gadget = (name: string, part: string) =>
  `apiVersion: example.com/v1\nkind: Gadget\nmetadata:\n  name: ${name}\nspec:\n  parts:\n    - name: ${part}\n`;

const PARTS = {
  type: 'array',
  items: { type: 'object' },
  'x-kubernetes-patch-merge-key': 'name',
  'x-kubernetes-patch-strategy': 'merge',
};
const GADGET = {
  type: 'object',
  properties: { spec: { type: 'object', properties: { parts: PARTS } } },
  'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Gadget' }],
};

const REMOTE = 'github.com/acme/shop';
const COPY = '[{op: copy, from: /spec/parts, path: /parts}]';

const files = {
  // The list of `gadget` is merged only after a sibling has brought the schema.
  'schema/kustomization.yaml': 'openapi:\n  path: schema.json\n',
  'schema/schema.json': JSON.stringify({ definitions: { 'v1.Gadget': GADGET } }),
  'gadget/kustomization.yaml': 'resources:\n  - gadget.yaml\npatches:\n  - path: patch.yaml\n',
  'gadget/gadget.yaml': gadget('gadget', 'first'),
  'gadget/patch.yaml': gadget('gadget', 'second'),
  // The load restrictor decides whether `reader` builds.
  'reader/kustomization.yaml': 'resources:\n  - ../loose.yaml\n',
  'loose.yaml': gadget('loose', 'first'),
  // `middle` closes a cycle only when it is reached from inside `outer`.
  'middle/kustomization.yaml': 'resources:\n  - ../outer\n',
  'outer/kustomization.yaml': 'configMapGenerator:\n  - name: outer\n',
  'outer/inner/kustomization.yaml': 'resources:\n  - ../../middle\n',
  // `remotes` decides which copy `fetcher` gets.
  'fetcher/kustomization.yaml': `resources:\n  - ${REMOTE}\n`,
  'copies/old/kustomization.yaml': 'configMapGenerator:\n  - name: old\n',
  'copies/new/kustomization.yaml': 'configMapGenerator:\n  - name: new\n',
  // Long enough for its printed text to be kept, and copied to another depth.
  'long/kustomization.yaml': `resources: [long.yaml]\npatches:\n  - target: {name: long}\n    patch: '${COPY}'\n`,
  'long/long.yaml': gadget('long', 'first') + '    - name: one of many parts that make a long list\n'.repeat(100),
  'all/kustomization.yaml': 'resources:\n  - ../schema\n  - ../gadget\n  - ../reader\n  - ../middle\n  - ../fetcher\n',
  'some/kustomization.yaml': 'resources:\n  - ../middle\n  - ../gadget\n  - ../reader\n  - ../fetcher\n',
  'large/kustomization.yaml': 'resources:\n  - ../long\n',
};

const all: Workspace = { files, dir: 'all', loadRestrictor: 'none', remotes: [{ url: REMOTE, path: 'copies/old' }] };

/** The same files each time. */
export const ENTANGLED: Workspace[] = [
  all,
  { ...all, dir: 'some' },
  { ...all, dir: 'large' },
  { ...all, dir: 'outer/inner' },
  { ...all, loadRestrictor: 'rootOnly' },
  { ...all, remotes: [{ url: REMOTE, path: 'copies/new' }] },
];
