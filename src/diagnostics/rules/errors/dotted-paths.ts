// The dotted field paths of replacements and vars.
import { isTypoOf, listed, quoted } from '../../../base/index.ts';
import { splitDottedPath } from '../../../engine/index.ts';
import { field, itemsOf, nodesIn, replaceValue, settingOf, textOf, type Node } from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { contextOf, MOST_CHOICES, type FailureContext } from './failure-context.ts';
import { follow, nearPaths, splitBrackets } from './near-paths.ts';

export interface FollowedPath {
  readonly parts: readonly string[];
  /** The node that the path leads to before it fails. */
  readonly node: Node;
  readonly detail: string;
  /** The paths that may have been meant, the likeliest first. */
  readonly meant: readonly string[];
  /** Whether one of them differs only in how it is written, or by a typing error. */
  readonly isMistyped: boolean;
  /** The path with each of the few keys or items that are there. */
  readonly others: readonly string[];
}

export function followPath(root: Node, path: string, { flags }: FailureContext): FollowedPath {
  const parts = splitDottedPath(path, flags);
  const { found, missing, node } = follow(root, parts, 'dotted');
  const [part, ...rest] = missing;
  const where = found.length > 0 ? quoted(join(found)) : 'The top level';
  if (part === undefined)
    return {
      parts,
      node,
      detail: `${where} is empty, which counts as missing.`,
      meant: [],
      isMistyped: false,
      others: [],
    };
  const choices =
    node.kind === 'mapping'
      ? node.entries.map(({ key }) => textOf(key))
      : itemsOf(node).map((item, index) =>
          field(item, 'name') ? `[name=${textOf(field(item, 'name'))}]` : String(index),
        );
  const hints = new Map([
    [join([...found, missing.join('.')]), 'A key with dots in it goes in brackets.'],
    [
      join(splitBrackets(path.match(/(?:[^.[]|\[[^\]]*\])+/g) ?? [])),
      'A list item is a part of its own, after a dot: `containers.0` or `containers.[name=web]`.',
    ],
    [join(path.split('/').filter(Boolean)), 'The parts of this path are separated by dots, not slashes.'],
  ]);
  const respelt = [...hints.keys()].filter(
    (other) => follow(root, splitDottedPath(other, flags), 'dotted').found.length > found.length,
  );
  const near = nearPaths(root, splitDottedPath(respelt[0] ?? path, flags), {
    syntax: 'dotted',
    creates: false,
    mayAdd: () => false,
  });
  return {
    parts,
    node,
    detail:
      `${where} has ${choices.length > 0 ? listed(choices.map(quoted), 8) : 'nothing in it'}, and no ${quoted(part)}. ${hints.get(respelt[0] ?? '') ?? ''}`.trim(),
    meant: [...respelt, ...near.map(join)].slice(0, MOST_CHOICES),
    isMistyped: respelt.length > 0 || (node.kind === 'mapping' && choices.some((choice) => isTypoOf(part, choice))),
    others:
      choices.length <= MOST_CHOICES && found.length > 0
        ? choices.map((choice) => join([...found, choice, ...rest]))
        : [],
  };
}

/** For a replacement that stops at `node`, on the way along the path of its source or of one of its targets. */
export function otherPathsPast(node: Node, context: FailureContext): Proposal[] {
  const { step, resources } = context.failure;
  const path =
    contextOf(context, 'replacement-target')?.path ??
    settingOf(settingOf(step?.node, 'source')?.value, 'fieldPath')?.value;
  const holder = resources.find((resource) => nodesIn(resource.node).includes(node));
  return path && holder
    ? followPath(holder.node, textOf(path), context).meant.map((other) => changePath(path, other))
    : [];
}

export function changePath(written: Node | undefined, path: string): Proposal {
  return { title: `Change the path to ${quoted(path)}`, edits: replaceValue(written, path) };
}

function join(parts: readonly string[]): string {
  return parts.map((part) => (part.includes('.') && !part.startsWith('[') ? `[${part}]` : part)).join('.');
}
