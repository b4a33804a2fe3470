// Moves what a step asks for into another kustomization, where it runs at another time and sees other resources.
import { freePath, moveFile, type Edit } from '../../analysis/index.ts';
import { baseName, pathIn, relativePath } from '../../go/index.ts';
import type { Layer, Step, Workspace } from '../../model/index.ts';
import {
  appendItems,
  itemsOf,
  removeNodes,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type YamlValue,
} from '../../yaml/index.ts';

export interface Listing {
  /** The field of the kustomization. */
  readonly key: string;
  /** An item of that field's list, or the whole value of the field. */
  readonly node: Node;
  /** Empty if the field is no list. */
  readonly siblings: readonly Node[];
}

/** Where a step stands in its kustomization. For a step in a file of its own, the entry that names that file. */
export function listingIn({ node: root, dir }: Layer, step: Step): Listing | undefined {
  const kustomization = writtenAt(root)?.node;
  const { file } = step.span.source;
  const isOwn = file === kustomization?.span?.source.file;
  const start = step.span.source.host?.offsetOf(step.span.start) ?? step.span.start;
  const isIt = (node: Node): boolean =>
    isOwn ? !!node.span && node.span.start <= start && start < node.span.end : pathIn(dir, pathOf(node)) === file;
  for (const { key, value } of kustomization?.kind === 'mapping' ? kustomization.entries : []) {
    const siblings = itemsOf(value);
    const node = (value.kind === 'sequence' ? siblings : [value]).find(isIt);
    if (node) return { key: textOf(key), node, siblings };
  }
  return undefined;
}

function pathOf(entry: Node): string {
  return textOf(settingOf(entry, 'path')?.value ?? entry);
}

export function moveListing(workspace: Workspace, step: Step, from: Layer, to: Layer): Edit[] {
  const listing = listingIn(from, step);
  const isList = !!listing && listing.siblings.length > 0;
  if (!listing || from.dir === to.dir || (!isList && settingOf(to.node, listing.key))) return [];
  const { value, moves } = carried(workspace, step, listing, to);
  const add = isList ? appendItems(to.node, listing.key, [value]) : setField(to.node, listing.key, value);
  return [...removeNodes(listing.node), ...add, ...moves];
}

/** A kustomization may read only the files below it, so the file that an entry names moves with it. */
function carried(workspace: Workspace, step: Step, { node }: Listing, to: Layer): { value: YamlValue; moves: Edit[] } {
  const from = pathIn(step.layer, pathOf(node));
  const isFile = Object.hasOwn(workspace.files, from);
  if (!isFile && !step.inner) return { value: verbatim(node), moves: [] };
  const staysInReach = !isFile || !relativePath(to.dir, from).startsWith('..');
  const path = staysInReach ? from : freePath(workspace, pathIn(to.dir, baseName(from)));
  const named = relativePath(to.dir, path);
  const value =
    node.kind === 'mapping'
      ? { ...Object.fromEntries(node.entries.map(({ key, value: own }) => [textOf(key), verbatim(own)])), path: named }
      : named;
  return { value, moves: staysInReach ? [] : moveFile(from, path) };
}

/** Takes one of several targets out of a replacement, into a replacement of its own. No edits for any other step. */
export function splitOffTarget(step: Step, target: Node, to: Layer): Edit[] {
  const entry = writtenAt(step.node)?.node;
  const source = settingOf(entry, 'source') ?? settingOf(entry, 'sourceValue');
  if (!source || itemsOf(settingOf(entry, 'targets')?.value).length < 2 || to.dir === step.layer) return [];
  const replacement = { [textOf(source.key)]: verbatim(source.value), targets: [verbatim(target)] };
  return [...removeNodes(target), ...appendItems(to.node, 'replacements', [replacement])];
}
