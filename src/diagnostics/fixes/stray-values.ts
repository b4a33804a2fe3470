// A chart value that the user has written, but under a misspelt key or at another depth.
import { documentsIn, type ChartStep } from '../../analysis/index.ts';
import { memoize, nearest, startsWith } from '../../base/index.ts';
import type { ValuePath } from '../../helm/index.ts';
import type { Workspace } from '../../model/index.ts';
import {
  entriesByKey,
  nodeAt,
  removeNodes,
  renameKey,
  replaceValue,
  verbatim,
  type Entry,
  type Node,
} from '../../yaml/index.ts';
import type { Proposal } from '../finding.ts';
import { defaultsFileOf, nestedUnder, putAt, usersValues, valuePathName } from './chart-values.ts';

export interface StrayValue {
  /** The user's `valuesInline`, or their values file. */
  readonly root: Node;
  readonly entry: Entry;
  readonly from: ValuePath;
  readonly to: ValuePath;
}

/**
 * The user's keys that may be meant for a value that they do not set, or for a map around it.
 * A key that has a default is taken as meant.
 */
export function straysFor(workspace: Workspace, use: ChartStep, wanted: ValuePath): StrayValue[] {
  const defaults = defaultsOf(workspace, use);
  return usersValues(workspace, use).flatMap((root) =>
    wanted.flatMap((_, depth) => {
      const [to, rest] = [wanted.slice(0, depth + 1), wanted.slice(depth + 1)];
      if (nodeAt(root, to)) return [];
      return keysIn(root)
        .filter(({ path, entry }) => mayMean(path, to) && nodeAt(entry.value, rest) && !nodeAt(defaults, path))
        .map(({ path, entry }) => ({ root, entry, from: path, to }));
    }),
  );
}

/** The keys of the chart's own `values.yaml` that one of the user's may be meant for. */
export function meaningsOf(workspace: Workspace, use: ChartStep, from: ValuePath): StrayValue[] {
  const defaults = defaultsOf(workspace, use);
  if (!defaults) return [];
  return keysIn(defaults)
    .filter(({ path }) => mayMean(from, path))
    .flatMap(({ path }) => straysFor(workspace, use, path))
    .filter((stray) => stray.from.join() === from.join());
}

function defaultsOf(workspace: Workspace, use: ChartStep): Node | undefined {
  return documentsIn(workspace, defaultsFileOf(use))[0];
}

export function moveStray({ root, entry, from, to }: StrayValue): Proposal {
  const names = `${valuePathName(from)} to ${valuePathName(to)}`;
  if (isSibling(from, to)) return { title: `Change ${names}`, edits: renameKey(entry.key, String(to.at(-1))) };
  const moved = verbatim(entry.value);
  // To remove the only key of a map would remove the map too, and the new key with it.
  const emptied = from.findIndex((_, depth) => from.every((__, at) => at < depth || keyCount(root, from, at) === 1));
  const edits =
    emptied >= 0 && startsWith(to, from.slice(0, emptied))
      ? replaceValue(nodeAt(root, from.slice(0, emptied)), nestedUnder(to.slice(emptied), moved))
      : [...removeNodes(entry.key), ...putAt(root, to, moved)];
  return { title: `Move ${names}`, edits };
}

function keyCount(root: Node, path: ValuePath, depth: number): number {
  return entriesByKey(nodeAt(root, path.slice(0, depth))).size;
}

function isSibling(left: ValuePath, right: ValuePath): boolean {
  return left.length === right.length && startsWith(left, right.slice(0, -1));
}

/** A typo, a wrong indent, or a parent too few or too many. */
function mayMean(from: ValuePath, to: ValuePath): boolean {
  const [key, meant] = [String(from.at(-1)), String(to.at(-1))];
  if (isSibling(from, to)) return key !== meant && nearest(key, [meant]).length > 0;
  const [outer = [], inner = []] = [from, to].map((path) => path.slice(0, -1)).toSorted((a, b) => a.length - b.length);
  return key === meant && (startsWith(inner, outer) || startsWith(inner.toReversed(), outer.toReversed()));
}

const keysIn = memoize((node: Node): { path: ValuePath; entry: Entry }[] =>
  [...entriesByKey(node)].flatMap(([key, entry]) => [
    { path: [key], entry },
    ...keysIn(entry.value).map((inner) => ({ ...inner, path: [key, ...inner.path] })),
  ]),
);
