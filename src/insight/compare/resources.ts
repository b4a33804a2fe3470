// Two sets of resources side by side, by resource and field.
import { getOrCreate } from '../../engine/memo.ts';
import { formatId, idOfNode, type ResourceId } from '../../engine/resource/id.ts';
import { firstState } from '../../engine/resource/resource.ts';
import type { Trace } from '../../engine/trace/trace.ts';
import type { Place } from '../../engine/workspace.ts';
import { toJsonTree } from '../../engine/yaml/json.ts';
import { mapping, scalar, type Node } from '../../engine/yaml/node.ts';
import { printResource } from '../../engine/yaml/print.ts';
import { placeOf } from '../../engine/yaml/source.ts';
import { formatPath } from '../short-text.ts';
import { fieldDifferences, type SameText } from './fields.ts';

export interface Comparison {
  /** Only the pairs that differ. */
  resources: ResourceDifference[];
  sameCount: number;
  /** How many differing resources past the limit are left out. */
  more: number;
}

export interface ResourceDifference {
  kind: string;
  /** The name on each side, with its namespace. Undefined on a side that lacks the resource. */
  left: Value | undefined;
  right: Value | undefined;
  fields: { path: string; left: Value | undefined; right: Value | undefined }[];
  moreFields: number;
}

export interface Value {
  text: string;
  /** What last wrote it. */
  place: Place | undefined;
}

/** A resource as a JSON tree. `origin` is the same for two that were made by the same text. */
export interface Side {
  readonly tree: Node;
  readonly id: ResourceId;
  readonly origin?: string;
}

/** Each gives a key, and resources that are yet unpaired are paired in order where their keys are equal. */
export type Pairing = readonly ((side: Side) => string | undefined)[];

const MOST_RESOURCES = 100;
const MOST_FIELDS = 30;
const MOST_LINES = 12;
const LONGEST_LINE = 200;

export const BY_ORIGIN: Pairing = [({ id }) => formatId(id), ({ origin }) => origin];

export function sidesOf({ output }: Trace): Side[] {
  return output.map(({ resource }) => {
    const first = firstState(resource);
    const file = (first.node.span ?? first.step.span).source.file;
    return { tree: toJsonTree(resource.node), id: resource.id, origin: `${file} ${formatId(first.id)}` };
  });
}

export function sideOf(document: Node): Side {
  return { tree: toJsonTree(document), id: idOfNode(document) };
}

export function compareSides(
  lefts: readonly Side[],
  rights: readonly Side[],
  pairing: Pairing,
  isSame: SameText = Object.is,
): Comparison {
  const pairs = pair(lefts, rights, pairing).map(([left, right]) => ({
    left,
    right,
    fields: fieldDifferences(left?.tree, right?.tree, isSame),
  }));
  const differing = pairs.filter(({ fields }) => fields.length > 0);
  const resources = differing.slice(0, MOST_RESOURCES).map(({ left, right, fields }) => {
    const shown = left && right ? fields : [];
    return {
      kind: (right ?? left)?.id.kind ?? '',
      left: left && nameOf(left),
      right: right && nameOf(right),
      fields: shown.slice(0, MOST_FIELDS).map((each) => ({
        path: formatPath(each.path).replaceAll('.[', '['),
        left: each.left && valueOf(each.left),
        right: each.right && valueOf(each.right),
      })),
      moreFields: Math.max(0, shown.length - MOST_FIELDS),
    };
  });
  return { resources, sameCount: pairs.length - differing.length, more: differing.length - resources.length };
}

function pair(
  lefts: readonly Side[],
  rights: readonly Side[],
  pairing: Pairing,
): [Side | undefined, Side | undefined][] {
  const partners = new Map<Side, Side>();
  const unpaired = new Set(lefts);
  for (const keyOf of pairing) {
    const waiting = new Map<string | undefined, Side[]>();
    for (const left of unpaired) getOrCreate(waiting, keyOf(left), () => []).push(left);
    waiting.delete(undefined);
    for (const right of rights) {
      const left = partners.has(right) ? undefined : waiting.get(keyOf(right))?.shift();
      if (left && unpaired.delete(left)) partners.set(right, left);
    }
  }
  return [
    ...rights.map((right): [Side | undefined, Side] => [partners.get(right), right]),
    ...[...unpaired].map((left): [Side, undefined] => [left, undefined]),
  ];
}

function nameOf({ id: { name, namespace }, tree }: Side): Value {
  return { text: namespace === '' ? name : `${namespace}/${name}`, place: placeOfNode(tree) };
}

/** As the output prints it, so that `"1"` and `1` look different. */
function valueOf(node: Node): Value {
  const { text } = printResource(mapping([{ key: scalar('k', '!!str'), value: node }]));
  const lines = text
    .slice('k:'.length)
    .replace(/^[ \n]/, '')
    .trimEnd()
    .split('\n', MOST_LINES + 1);
  const shown = lines.map((line, index) =>
    index === MOST_LINES ? '…' : line.slice(node.kind === 'mapping' && line.startsWith('  ') ? 2 : 0, LONGEST_LINE),
  );
  return { text: shown.join('\n'), place: placeOfNode(node) };
}

function placeOfNode({ write, span }: Node): Place | undefined {
  const cause = write?.span ?? span;
  return cause?.source.file ? placeOf(cause) : undefined;
}
