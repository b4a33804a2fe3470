// Two sets of resources side by side, by resource and field.
import { getOrCreate, type Place } from '../../base/index.ts';
import { firstState, type Trace } from '../../engine/index.ts';
import { formatId, idOfNode, type ResourceId } from '../../model/index.ts';
import { mapping, placeOf, printResource, scalar, textOf, toJsonTree, type Node } from '../../yaml/index.ts';
import { formatPath } from '../short-text.ts';
import { beginningOf, excerptsOf, type DiffExcerpt } from './excerpts.ts';
import { fieldDifferences, type FieldDifference, type SameText } from './fields.ts';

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
  left: ComparedValue | undefined;
  right: ComparedValue | undefined;
  fields: { path: string; left: ComparedValue | undefined; right: ComparedValue | undefined }[];
  moreFields: number;
}

export interface ComparedValue {
  text: string;
  /** For a long value, the parts that differ. */
  marks?: DiffExcerpt['marks'];
  /** What last wrote it. */
  place: Place | undefined;
}

/** A resource as a JSON tree. `origin` is the same for two that were made by the same text. */
export interface ComparedResource {
  readonly tree: Node;
  readonly id: ResourceId;
  readonly origin?: string;
}

/** Each function gives a key. They are tried in order, and pair the remaining resources whose keys are equal. */
export type Pairing = readonly ((side: ComparedResource) => string | undefined)[];

const MOST_RESOURCES = 100;
const MOST_FIELDS = 30;
/** Values up to this length are compared at a glance, with no marks. */
const BRIEF_CHARACTERS = 60;

export const BY_ORIGIN: Pairing = [({ id }) => formatId(id), ({ origin }) => origin];

export function comparedOutput({ output }: Trace): ComparedResource[] {
  return output.map(({ resource }) => {
    const first = firstState(resource);
    const file = (first.node.span ?? first.step.span).source.file;
    return { tree: toJsonTree(resource.node), id: resource.id, origin: `${file} ${formatId(first.id)}` };
  });
}

export function comparedDocument(document: Node): ComparedResource {
  return { tree: toJsonTree(document), id: idOfNode(document) };
}

export function compareResources(
  lefts: readonly ComparedResource[],
  rights: readonly ComparedResource[],
  pairing: Pairing,
  isSame: SameText = Object.is,
): Comparison {
  const pairs = pairResources(lefts, rights, pairing).map(([left, right]) => ({
    left,
    right,
    fields: fieldDifferences(left?.tree, right?.tree, isSame),
  }));
  const differing = pairs.filter(({ fields }) => fields.length > 0);
  return summarizePairs(differing, pairs.length - differing.length);
}

interface DifferingPair {
  readonly left: ComparedResource | undefined;
  readonly right: ComparedResource | undefined;
  readonly fields: readonly FieldDifference[];
}

export function summarizePairs(differing: readonly DifferingPair[], sameCount: number): Comparison {
  const resources = differing.slice(0, MOST_RESOURCES).map(({ left, right, fields }) => {
    const shown = left && right ? fields : [];
    return {
      kind: (right ?? left)?.id.kind ?? '',
      left: left && nameOf(left),
      right: right && nameOf(right),
      fields: shown.slice(0, MOST_FIELDS).map(describeField),
      moreFields: Math.max(0, shown.length - MOST_FIELDS),
    };
  });
  return { resources, sameCount, more: differing.length - resources.length };
}

export function pairResources(
  lefts: readonly ComparedResource[],
  rights: readonly ComparedResource[],
  pairing: Pairing,
): [ComparedResource | undefined, ComparedResource | undefined][] {
  const partners = new Map<ComparedResource, ComparedResource>();
  const unpaired = new Set(lefts);
  for (const keyOf of pairing) {
    const waiting = new Map<string | undefined, ComparedResource[]>();
    for (const left of unpaired) getOrCreate(waiting, keyOf(left), () => []).push(left);
    waiting.delete(undefined);
    for (const right of rights) {
      const left = partners.has(right) ? undefined : waiting.get(keyOf(right))?.shift();
      if (left && unpaired.delete(left)) partners.set(right, left);
    }
  }
  return [
    ...rights.map((right): [ComparedResource | undefined, ComparedResource] => [partners.get(right), right]),
    ...[...unpaired].map((left): [ComparedResource, undefined] => [left, undefined]),
  ];
}

function nameOf({ id: { name, namespace }, tree }: ComparedResource): ComparedValue {
  return { text: namespace === '' ? name : `${namespace}/${name}`, place: placeOfNode(tree) };
}

export function describeField({ path, left, right, isOrder }: FieldDifference): ResourceDifference['fields'][number] {
  const label = formatPath(path).replaceAll('.[', '[') + (isOrder ? ' (order)' : '');
  const [own, other] = [left, right].map((node) => node && printed(node));
  const valueOf = (node: Node | undefined, excerpt: Pick<ComparedValue, 'text' | 'marks'>) =>
    node && { ...excerpt, place: placeOfNode(node) };
  if (left && right && own !== undefined && other !== undefined && !(isBrief(own) && isBrief(other))) {
    // The printer folds and escapes a long string, which would look like more differences.
    const isText = isString(left) && isString(right);
    const excerpts = isText ? excerptsOf(textOf(left), textOf(right)) : excerptsOf(own, other);
    return { path: label, left: valueOf(left, excerpts[0]), right: valueOf(right, excerpts[1]) };
  }
  return {
    path: label,
    left: valueOf(left, { text: beginningOf(own ?? '') }),
    right: valueOf(right, { text: beginningOf(other ?? '') }),
  };
}

const isBrief = (text: string): boolean => text.length <= BRIEF_CHARACTERS && !text.includes('\n');
const isString = (node: Node): boolean => node.kind === 'scalar' && node.tag === '!!str';

/** As the output prints it, so that `"1"` and `1` look different. */
function printed(node: Node): string {
  const { text } = printResource(mapping([{ key: scalar('k', '!!str'), value: node }]));
  const value = text
    .slice('k:'.length)
    .replace(/^[ \n]/, '')
    .trimEnd();
  return node.kind === 'mapping' ? value.replace(/^ {2}/gm, '') : value;
}

function placeOfNode({ write, span }: Node): Place | undefined {
  const cause = write?.span ?? span;
  return cause?.source.file ? placeOf(cause) : undefined;
}
