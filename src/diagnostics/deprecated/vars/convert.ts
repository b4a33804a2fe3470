// Converts the vars of one kustomization. A var is read at the end of a build, and a replacement in its own layer. So we
// go through the builds from the base upwards, and give each the replacements that its output still needs.
import { applyEdits, kustomizationIn, spanKey, type Edit } from '../../../analysis/index.ts';
import { folderName, groupBy, listed, quoted } from '../../../base/index.ts';
import { appendItems, itemsOf, settingOf, type Node, type YamlFields } from '../../../yaml/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import type { Work, WorkspaceBuilds } from '../workspace-builds.ts';
import { planReplacements, type Obstacle, type Plan } from './plan.ts';
import { nameOfVar } from './uses.ts';
import { swapVars } from './write.ts';

export interface Conversion {
  /** With the vars in `converted` gone. It is proved. */
  readonly workspace: Workspace;
  readonly converted: readonly string[];
  /** Those of `converted` that no build puts in anywhere, and so need no replacement. */
  readonly unused: readonly string[];
  /** The folders that got replacements. */
  readonly folders: readonly string[];
  /** One or more for each var that stays. */
  readonly obstacles: readonly Obstacle[];
}

export function* convertVars(builds: WorkspaceBuilds, workspace: Workspace, dir: string): Work<Conversion> {
  const declared = varsIn(workspace, dir);
  const blame = (names: readonly string[], reason: string): Obstacle[] => [
    { names, span: declared.find((each) => nameOfVar(each) === names[0])?.span, reason },
  ];
  let done = unchanged(workspace, []);
  const obstacles: Obstacle[] = [];
  // Each try starts again from `workspace`. If one fails and no var is to blame, we try its halves.
  const waiting = [declared.map(nameOfVar)];
  for (let names = waiting.shift(); names; names = waiting.shift()) {
    if (names.length === 0) continue;
    const tried = yield* convertTogether(builds, workspace, dir, new Set([...done.converted, ...names]));
    const blamed =
      typeof tried === 'string'
        ? []
        : tried.obstacles.filter((each) => each.names.some((name) => names.includes(name)));
    if (typeof tried !== 'string' && tried.obstacles.length === 0) done = tried;
    else if (blamed.length > 0) {
      obstacles.push(...blamed);
      waiting.unshift(names.filter((name) => !blamed.some((each) => each.names.includes(name))));
    } else if (names.length > 1) waiting.unshift(names.slice(0, names.length >> 1), names.slice(names.length >> 1));
    else obstacles.push(...blame(names, typeof tried === 'string' ? tried : tried.obstacles[0]!.reason));
  }
  const distinct = groupBy(obstacles, ({ names, span }) => `${names.join()} ${span && spanKey(span)}`);
  const reasons = distinct.map(([first]) => first);
  const gap = yield* builds.gapInProof(workspace, done.workspace);
  return gap ? unchanged(workspace, [...reasons, ...blame(done.converted, gap)]) : { ...done, obstacles: reasons };
}

function unchanged(workspace: Workspace, obstacles: readonly Obstacle[]): Conversion {
  return { workspace, converted: [], unused: [], folders: [], obstacles };
}

/** What a conversion of the vars in `home` does, in sentences. */
export function describeConversion({ converted, unused, folders }: Conversion, home: string): string[] {
  const used = converted.filter((name) => !unused.includes(name));
  const subject = (names: readonly string[], one: string, many: string): string =>
    `${listed(names.map(quoted))} ${names.length > 1 ? many : one}`;
  const where = folders.every((dir) => dir === home) ? '' : ` in ${listed(folders.map(folderName), 4)}`;
  return [
    ...(used.length > 0 ? [`${subject(used, 'moves', 'move')} to \`replacements\`${where}.`] : []),
    ...(unused.length > 0
      ? [`${subject(unused, 'is', 'are')} never put in, and so ${unused.length > 1 ? 'are' : 'is'} removed.`]
      : []),
  ];
}

function varsIn(workspace: Workspace, dir: string): readonly Node[] {
  return itemsOf(settingOf(kustomizationIn(workspace, dir), 'vars')?.value);
}

/** All of these vars or none. A text says why the result is not proved. */
function* convertTogether(
  builds: WorkspaceBuilds,
  start: Workspace,
  home: string,
  names: ReadonlySet<string>,
): Work<Conversion | string> {
  const declarations = varsIn(start, home).filter((each) => names.has(nameOfVar(each)));
  const [unused, folders]: [Set<string>, string[]] = [new Set(names), []];
  let workspace = start;
  for (const dir of builds.readersOf([home])) {
    const removed = dir === home ? names : new Set<string>();
    if (!(yield* builds.passes(dir))) {
      workspace = edited(workspace, dir, (node) => swapVars(node, removed, new Map()));
      continue;
    }
    const original = yield* builds.trace(start, dir);
    const current = workspace === start ? original : yield* builds.trace(workspace, dir);
    if (current.failure) return (yield* builds.differenceIn(workspace, dir))!;
    const plan = planReplacements(original, current, declarations);
    if (plan.obstacles.length > 0) return unchanged(start, plan.obstacles);
    for (const name of plan.replacements.keys()) unused.delete(name);
    if (plan.replacements.size > 0) folders.push(dir);

    const prepared = prepare(workspace, dir, plan);
    workspace = edited(prepared, dir, (node) => swapVars(node, removed, plan.replacements));
    const hasPlugins = settingOf(kustomizationIn(prepared, dir), 'transformers') !== undefined;
    if (hasPlugins && plan.replacements.size > 0 && (yield* builds.differenceIn(workspace, dir)))
      workspace = asTransformer(
        edited(prepared, dir, (node) => swapVars(node, removed, new Map())),
        dir,
        plan,
      );
  }
  const stays = varsIn(workspace, home).some((each) => names.has(nameOfVar(each)));
  const objection = stays ? 'Its text cannot be rewritten.' : yield* builds.harmOf(start, workspace);
  return objection ?? { workspace, converted: [...names], unused: [...unused], folders, obstacles: [] };
}

/** Makes the changes that the replacements rely on. */
function prepare(workspace: Workspace, dir: string, { edits, patches, nameReferences }: Plan): Workspace {
  const distinct = groupBy(edits, (edit) => (edit.kind === 'text' ? spanKey(edit.span) : edit)).map(([first]) => first);
  let prepared = applyEdits(workspace, distinct) ?? workspace;
  if (patches.length > 0) prepared = edited(prepared, dir, (node) => appendItems(node, 'patches', patches));
  const nameReference = groupBy(nameReferences, (each) => JSON.stringify(each)).map(([first]) => first);
  return nameReference.length > 0
    ? withListedFile(prepared, dir, 'configurations', 'name-references', { nameReference })
    : prepared;
}

/** `transformers` run after `replacements`. Where they change a source, the replacements must be the last of them. */
function asTransformer(workspace: Workspace, dir: string, { replacements }: Plan): Workspace {
  const name = ['replacements', ...replacements.keys()].slice(0, 2).join('-').toLowerCase().replaceAll('_', '-');
  return withListedFile(workspace, dir, 'transformers', 'replacements', {
    apiVersion: 'builtin',
    kind: 'ReplacementTransformer',
    metadata: { name },
    replacements: [...replacements.values()],
  });
}

function withListedFile(workspace: Workspace, dir: string, key: string, stem: string, content: YamlFields): Workspace {
  return edited(workspace, dir, (node) => addListedFile({ workspace }, { dir, node }, key, stem, content));
}

function edited(workspace: Workspace, dir: string, editsOf: (kustomization: Node) => Edit[]): Workspace {
  const node = kustomizationIn(workspace, dir);
  return (node && applyEdits(workspace, editsOf(node))) ?? workspace;
}
