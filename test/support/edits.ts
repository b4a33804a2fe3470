// What a user does to a workspace between two builds. Most of it leaves the build passing.
import { posix } from 'node:path';
import fc from 'fast-check';
import { isMap, isSeq, parseDocument, type Document } from 'yaml';
import { RELEASES } from '../../src/model/releases.ts';
import type { Workspace } from '../../src/index.ts';
import { CASES } from './cases.ts';
import { applyDamage, damage, pick, position, type Damage } from './damage.ts';

/** `where` picks a file or a folder, and `what` picks a line or a value. */
type Change = (workspace: Workspace, where: number, what: number) => Workspace;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: NAME
spec:
  template:
    spec:
      containers:
        - name: web
          image: nginx:1
          envFrom:
            - configMapRef:
                name: NAME
`;

/** Each with two values, so that a later edit can change the one that an earlier edit set. */
const FIELDS = ['one', 'two'].flatMap((word): [string, unknown][] => [
  ['namePrefix', `${word}-`],
  ['nameSuffix', `-${word}`],
  ['namespace', word],
  ['commonLabels', { team: word }],
  ['commonAnnotations', { team: word }],
  ['labels', [{ pairs: { tier: word }, includeTemplates: true }]],
  ['images', [{ name: 'nginx', newTag: word }]],
  ['generatorOptions', { disableNameSuffixHash: word === 'one' }],
  ['buildMetadata', [word === 'one' ? 'originAnnotations' : 'transformerAnnotations']],
  ['sortOptions', { order: word === 'one' ? 'fifo' : 'legacy' }],
  ['patches', [{ target: { name: '.*' }, patch: `{kind: Any, metadata: {name: any, labels: {patched: ${word}}}}` }]],
  ['patches', [{ target: { kind: 'Deployment' }, patch: `[{op: add, path: /spec/paused, value: ${word}}]` }]],
]);

/** Settings in a file of their own, which reach beyond the kustomization that names them. */
const SETTINGS: [field: string, value: unknown, content: string][] = [
  ['configurations', ['settings.yaml'], 'namePrefix:\n  - path: spec/template/spec/containers/name\n'],
  ['configurations', ['settings.yaml'], 'namespace:\n  - path: metadata/labels/namespace\n    create: true\n'],
  ['openapi', { path: 'settings.yaml' }, '{"definitions": {}}\n'],
];

const CHANGES = {
  /** Moves origins and nothing else. */
  addComment: inFile((text, what) => inLine(text, what, /^/, (line) => `# A comment\n${line}`)),
  lengthenValue: inFile((text, what) => inLine(text, what, /[:=] ?[\w./:-]+$/, (line) => `${line}1`)),
  /** Keeps the length of the file and every position in it. */
  retypeValue: inFile((text, what) => inLine(text, what, /[:=].*\w$/, (line) => `${line.slice(0, -1)}${what % 10}`)),
  reverseDocuments: inFile((text) =>
    `${text.trimEnd()}\n`
      .split(/^---\n/m)
      .toReversed()
      .join('---\n'),
  ),
  saveAsBytes: inFile((text) => new TextEncoder().encode(text)),
  saveWithCrlf: inFile((text) => text.replace(/\r?\n/g, '\r\n')),

  commentOnKustomization: (workspace, where, what) => {
    const path = pick(kustomizationsOf(workspace), where);
    const text = workspace.files[path];
    if (typeof text !== 'string') return workspace;
    return withFiles(workspace, { [path]: inLine(text, what, /^/, (line) => `# A comment\n${line}`) });
  },
  setField: inKustomization((document, what) => document.set(...pick(FIELDS, what))),
  dropField: inKustomization((document, what) => document.delete(pick(Object.keys(document.toJS()), what))),
  dropEntry: inList((items, what) => items.toSpliced(what % items.length, 1)),
  repeatEntry: inList((items, what) => [pick(items, what), ...items].filter(Boolean)),
  reverseEntries: inList((items) => items.toReversed()),
  addResource: inKustomization((document, what) => {
    append(document, 'resources', `added-${what}.yaml`);
    append(document, 'configMapGenerator', { name: `added-${what}`, envs: [`added-${what}.env`] });
    return { [`added-${what}.yaml`]: DEPLOYMENT.replaceAll('NAME', `added-${what}`), [`added-${what}.env`]: 'A=1\n' };
  }),
  addComponent: inKustomization((document, what) => {
    append(document, 'components', `part-${what}`);
    const component = { kind: 'Component', ...Object.fromEntries([pick(FIELDS, what)]) };
    return { [`part-${what}/kustomization.yaml`]: JSON.stringify(component, undefined, 2) };
  }),
  addSettings: inKustomization((document, what) => {
    const [field, value, content] = pick(SETTINGS, what);
    document.set(field, value);
    return { 'settings.yaml': content };
  }),
  /** Only the load restrictor decides whether this builds. */
  readOutside: inKustomization((document, what) => {
    append(document, 'resources', `../outside-${what}.yaml`);
    return { [`../outside-${what}.yaml`]: DEPLOYMENT.replaceAll('NAME', `outside-${what}`) };
  }),
  /** Makes a cycle, a base that is reached twice, or one that is reached from a new side. */
  nameOtherLayer: (workspace, where, what) =>
    inKustomization((document, _, folder) => {
      append(document, 'resources', posix.relative(folder, posix.dirname(pick(kustomizationsOf(workspace), what))));
    })(workspace, where, what),
  addOverlay: (workspace, _, what) => {
    const dir = `overlay-${what}`;
    const overlay = { resources: [posix.join('..', workspace.dir)], ...Object.fromEntries([pick(FIELDS, what)]) };
    return { ...withFiles(workspace, { [`${dir}/kustomization.yaml`]: JSON.stringify(overlay, undefined, 2) }), dir };
  },

  removeFile: (workspace, where) => without(workspace, pathAt(workspace, where)),
  fileToFolder: (workspace, where) => {
    const path = pathAt(workspace, where);
    return { ...without(workspace, path), folders: [...(workspace.folders ?? []), path] };
  },
  /** The same text under another name has other origins. */
  renameFile: (workspace, where) => {
    const path = pathAt(workspace, where);
    const [from, to] = [posix.basename(path), posix.basename(path).replace(/\.yaml$/, '.yml')];
    const files = Object.entries(workspace.files).map(([each, content]) => [
      each === path ? posix.join(path, '..', to) : each,
      typeof content === 'string' ? content.replaceAll(from, to) : content,
    ]);
    return { ...workspace, files: Object.fromEntries(files) };
  },
  addSecondKustomization: inKustomization(() => ({ Kustomization: 'namePrefix: second-\n' })),
  /** Cases use the same few paths for quite different files. */
  openOtherCase: (_, where, what) => pick(pick(CASES, where).builds, what).workspace,

  changeDir: (workspace, where) => ({
    ...workspace,
    dir: posix.dirname(pick(kustomizationsOf(workspace), where) ?? '.'),
  }),
  changeRelease: (workspace, _, what) => ({ ...workspace, release: pick(RELEASES, what) }),
  /** No kustomization names it, so only a listing of the folder shows it. */
  addTemplate: (workspace, where, what) => {
    const chart = pick(
      Object.keys(workspace.files).filter((path) => path.endsWith('/Chart.yaml')),
      where,
    );
    const template = DEPLOYMENT.replaceAll('NAME', `{{ .Release.Name }}-${what}`);
    return chart
      ? withFiles(workspace, { [posix.join(chart, `../templates/added-${what}.yaml`)]: template })
      : workspace;
  },
  changeHelm: (workspace) => ({ ...workspace, helm: workspace.helm === '3.19.0' ? '4.2.0' : '3.19.0' }),
  changeRestrictor: (workspace) => ({
    ...workspace,
    loadRestrictor: workspace.loadRestrictor === 'none' ? 'rootOnly' : 'none',
  }),
} satisfies Record<string, Change>;

type ChangeName = keyof typeof CHANGES;

type Action = { change: ChangeName; where: number; what: number } | { damage: Damage };

/** `mendAfter`: the action is taken back, but only after this other one, so the builder does not meet a state it knows. */
type Edit = Action | { action: Action; mendAfter: Action } | { undo: number };

const BREAKING: ChangeName[] = [
  'removeFile',
  'fileToFolder',
  'addSecondKustomization',
  'nameOtherLayer',
  'readOutside',
];
const GENTLE = (Object.keys(CHANGES) as ChangeName[]).filter((name) => !BREAKING.includes(name));
const COMMON: ChangeName[] = [
  'setField',
  'changeDir',
  'addComment',
  'commentOnKustomization',
  'retypeValue',
  'changeRelease',
  'changeRestrictor',
];

const oneOf = (names: ChangeName[]) =>
  fc.record({ change: fc.noBias(fc.constantFrom(...names)), where: position, what: position });
const gentle = oneOf([...GENTLE, ...COMMON, ...COMMON]);
const breaking = fc.oneof(oneOf(BREAKING), fc.record({ damage }));

export const edit: fc.Arbitrary<Edit> = fc.oneof(
  { arbitrary: gentle, weight: 14 },
  { arbitrary: fc.record({ action: breaking, mendAfter: gentle }), weight: 2 },
  { arbitrary: breaking, weight: 1 },
  { arbitrary: fc.record({ undo: position }), weight: 3 },
);

/** The workspace as it is at first, and after each action. */
export function statesOf(first: Workspace, edits: Edit[]): Workspace[] {
  const states = [first];
  for (const each of edits) {
    const now = states[states.length - 1];
    if ('undo' in each) states.push(pick(states, each.undo));
    else if ('action' in each) {
      const broken = act(now, each.action);
      states.push(broken, act(broken, each.mendAfter), act(now, each.mendAfter));
    } else states.push(act(now, each));
  }
  return states;
}

function act(workspace: Workspace, action: Action): Workspace {
  if ('damage' in action) return applyDamage(workspace, action.damage);
  if (Object.keys(workspace.files).length === 0) return workspace;
  return CHANGES[action.change](workspace, action.where, action.what);
}

function inFile(change: (text: string, what: number) => string | Uint8Array): Change {
  return (workspace, where, what) => {
    const path = pathAt(workspace, where);
    const content = workspace.files[path];
    const text = typeof content === 'string' ? content : new TextDecoder().decode(content);
    return withFiles(workspace, { [path]: change(text, what) });
  };
}

function inLine(text: string, what: number, pattern: RegExp, change: (line: string) => string): string {
  const lines = text.split('\n');
  const fitting = [...lines.keys()].filter((at) => pattern.test(lines[at]));
  if (fitting.length === 0) return text;
  const at = pick(fitting, what);
  return lines.with(at, change(lines[at])).join('\n');
}

/** `change` may give files to add, by their paths from the kustomization's folder. */
function inKustomization(
  change: (document: Document, what: number, folder: string) => Record<string, string> | boolean | void,
): Change {
  return (workspace, where, what) => {
    const path = pick(kustomizationsOf(workspace), where);
    const text = workspace.files[path];
    // Dropping a field could take an anchor with it, and such a document cannot be printed.
    if (typeof text !== 'string' || /[&*]\w/.test(text)) return workspace;
    const document = parseDocument(text, { logLevel: 'error' });
    if (document.errors.length > 0 || !isMap(document.contents)) return workspace;
    const added = Object.entries(change(document, what, posix.dirname(path)) ?? {})
      .map(([name, content]) => [posix.join(path, '..', name), content])
      .filter(([name]) => !name.startsWith('../'));
    return withFiles(workspace, { [path]: String(document), ...Object.fromEntries(added) });
  };
}

function inList(change: (items: unknown[], what: number) => unknown[]): Change {
  return inKustomization((document, what) => {
    const lists = Object.keys(document.toJS()).map((key) => document.get(key));
    const list = pick(lists.filter(isSeq), what);
    if (list) list.items = change(list.items, Math.floor(what / 10));
  });
}

function append(document: Document, field: string, entry: unknown): void {
  const list = document.get(field);
  if (isSeq(list)) list.add(document.createNode(entry));
  else document.set(field, [entry]);
}

export function kustomizationsOf({ files }: Workspace): string[] {
  return Object.keys(files).filter((path) => /kustomization\.ya?ml$/.test(path));
}

function pathAt({ files }: Workspace, where: number): string {
  return pick(Object.keys(files), where);
}

function withFiles(workspace: Workspace, files: Workspace['files']): Workspace {
  return { ...workspace, files: { ...workspace.files, ...files } };
}

function without(workspace: Workspace, path: string): Workspace {
  return { ...workspace, files: Object.fromEntries(Object.entries(workspace.files).filter(([each]) => each !== path)) };
}
