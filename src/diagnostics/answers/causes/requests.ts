// Finds the lines of the input that ask for a fact, whether or not they had any effect on it.
import { isAlike, itemKeyOf, PATCH_STEPS, withoutHash } from '../../../analysis/index.ts';
import { splitDottedPath, splitImage } from '../../../engine/index.ts';
import type { Step } from '../../../model/index.ts';
import { field, isNull, itemsOf, nodesIn, textOf, type Node } from '../../../yaml/index.ts';
import { entryOf, leavesIn, patchOf, pointerOf, setting, targetsOf, type Leaf } from '../../inputs.ts';
import type { ResourceFact } from '../cause.ts';
import { followPath } from '../history.ts';
import type { BuildOutline } from '../outline.ts';

export interface Request {
  readonly step: Step;
  /** The value, or the directive that deletes. */
  readonly node: Node;
  /** From 0 to 1: how much of the fact it asks for. */
  readonly fit: number;
  /** Which of the step's `tests` is for it: the index of a patch's document or of a replacement's target. */
  readonly part: number;
}

/** With more requests than this, the value is too common to point anywhere. */
const MOST_REQUESTS = 8;

export function requestsFor(outline: BuildOutline, fact: ResourceFact): Request[] {
  const wanted = wantedLeaves(fact);
  const requests = outline.steps.flatMap((step) => {
    if (PATCH_STEPS.includes(step.kind)) return inPatch(outline, step, fact, wanted);
    if (step.kind === 'replacements') return inReplacement(outline, step, fact, wanted);
    const node = inSetting(step, fact, wanted);
    return node ? [{ step, node, fit: 1, part: 0 }] : [];
  });
  return requests.toSorted((left, right) => right.fit - left.fit).slice(0, MOST_REQUESTS);
}

export function wantedLeaves({ wanted, path }: Pick<ResourceFact, 'wanted' | 'path'>): Leaf[] {
  return leavesIn(wanted, String(path.findLast((key) => typeof key === 'string') ?? ''));
}

/** Whether a text is in the wanted value, and is not in the value that is there. */
function adds(text: string, { node }: Leaf, { actual }: Pick<ResourceFact, 'actual'>): boolean {
  const count = (whole: string): number => whole.split(text).length;
  return (
    text !== '' &&
    (text === node.value
      ? text !== textOf(actual) || node.tag !== actual?.tag
      : text.length > 1 && count(node.value) > count(textOf(actual)))
  );
}

/** The share of the wanted values that are among `given`, under the same key or one like it, and the first of them. */
export function fitOf(given: readonly Leaf[], wanted: readonly Leaf[], fact: Pick<ResourceFact, 'actual'>) {
  const found = wanted.slice(0, 50).map((leaf) =>
    given.find(({ key, node }) => {
      const isWhole = node.value === leaf.node.value;
      // A later step may add a prefix to a name, or a tag to an image.
      return (
        (key === leaf.key || (isWhole && isAlike(key, leaf.key))) &&
        (isWhole || node.value.length > 2) &&
        adds(node.value, leaf, fact)
      );
    }),
  );
  const nodes = found.flatMap((leaf) => leaf?.node ?? []);
  return { node: nodes[0], fit: nodes.length / Math.max(1, found.length) };
}

function inPatch({ trace }: BuildOutline, step: Step, fact: ResourceFact, wanted: readonly Leaf[]): Request[] {
  const { documents, operations } = patchOf(trace, step);
  const isRemoval = fact.kind === 'unwanted';
  const ofDocuments = documents.map((document, part) => {
    if (isRemoval) return { part, node: deletionIn(document, fact), fit: 1 };
    const header = new Set([
      field(document, 'apiVersion'),
      field(document, 'kind'),
      field(document, 'metadata', 'name'),
    ]);
    const isAboutHeader = /^(?:kind|metadata\.name)$/.test(fact.path.join('.'));
    const found = fitOf(
      leavesIn(document).filter(({ node }) => isAboutHeader || !header.has(node)),
      wanted,
      fact,
    );
    const own = followPath(document, fact, false).node;
    return { part, ...found, fit: found.fit * (own ? 1 : 0.8) };
  });
  const ofOperations = operations.map((operation) => {
    const keys = pointerOf(operation).filter((key) => !/^(?:\d+|-)$/.test(key));
    const [own, last] = [fact.path.findLast((key) => typeof key === 'string') ?? '', keys.at(-1) ?? ''];
    if (isRemoval)
      return {
        part: 0,
        node: textOf(field(operation, 'op')) === 'remove' && isAlike(last, String(own)) ? operation : undefined,
        fit: 1,
      };
    const value = field(operation, 'value');
    const found = fitOf(leavesIn(value, last), wanted, fact);
    const isExact =
      value?.kind === 'scalar' &&
      wanted.length === 1 &&
      adds(value.value, wanted[0]!, fact) &&
      value.value === wanted[0]!.node.value;
    return { part: 0, ...(found.node || !isExact ? found : { node: value, fit: 0.6 }) };
  });
  return [...ofDocuments, ...ofOperations].flatMap(({ node, ...rest }) =>
    node && rest.fit >= 0.3 ? { step, node, ...rest } : [],
  );
}

/** A `null` or a `$patch: delete` that is meant for the unwanted field, item or resource. */
function deletionIn(document: Node, { path, actual }: ResourceFact): Node | undefined {
  const isDelete = (node: Node): boolean => textOf(field(node, '$patch')) === 'delete';
  if (path.length === 0) return isDelete(document) ? field(document, '$patch') : undefined;
  const [last, key] = [path.at(-1), itemKeyOf(actual) ?? ''];
  for (const node of nodesIn(document)) {
    if (typeof last === 'number' && isDelete(node) && isAlike(textOf(field(node, key)), textOf(field(actual, key))))
      return field(node, key);
    const entries = node.kind === 'mapping' && typeof last === 'string' ? node.entries : [];
    const entry = entries.find(
      (each) => isAlike(textOf(each.key), String(last)) && (isNull(each.value) || isDelete(each.value)),
    );
    if (entry) return entry.key;
  }
  return undefined;
}

function inReplacement({ trace }: BuildOutline, step: Step, fact: ResourceFact, wanted: readonly Leaf[]): Request[] {
  const copied = step.events.find((event) => event.kind === 'copied');
  const source = copied?.value ?? setting(entryOf(step), 'sourceValue');
  const delimiter = textOf(setting(setting(setting(entryOf(step), 'source'), 'options'), 'delimiter'));
  const texts = leavesIn(source).flatMap(({ node }) => (delimiter ? node.value.split(delimiter) : node.value));
  const hasValue = texts.some((text) => wanted.some((leaf) => adds(withoutHash(text), leaf, fact)));
  const keys = new Set([
    ...fact.path.filter((key) => typeof key === 'string').slice(-1),
    ...wanted.map(({ key }) => key),
  ]);
  const own = targetsOf(step).flatMap((target, part) => {
    const paths = itemsOf(setting(target, 'fieldPaths'));
    const keysOf = (path: Node): string[] =>
      splitDottedPath(textOf(path), trace.flags).filter((key) => !/^(?:\d+|\*|\[.*=.*\])$/.test(key));
    const node =
      paths.find((path) => keys.has(keysOf(path).at(-1) ?? '')) ??
      paths.find((path) =>
        [...keys].some(
          (key) =>
            isAlike(key, keysOf(path).at(-1) ?? '') ||
            (keysOf(path).slice(-3).includes(key) && fact.actual?.kind === 'scalar'),
        ),
      );
    const isDefault = paths.length === 0 && fact.path.join('.') === 'metadata.name';
    const kind = textOf(setting(setting(target, 'select'), 'kind'));
    const fit = (hasValue ? 0.9 : 0.3) + (kind === fact.resource.id.kind ? 0.1 : 0);
    return (node || isDefault) && fact.kind !== 'unwanted' ? [{ step, node: node ?? target, fit, part }] : [];
  });
  return own.length > 0 || !hasValue ? own : [{ step, node: entryOf(step), fit: 0.5, part: -1 }];
}

/** The setting of a transformer or a generator that holds the wanted value. */
function inSetting(step: Step, fact: ResourceFact, wanted: readonly Leaf[]): Node | undefined {
  const entry = entryOf(step);
  const gives = (node: Node | undefined, isFor: (leaf: Leaf) => boolean): boolean =>
    wanted.some((leaf) => isFor(leaf) && adds(textOf(node), leaf, fact));
  const ifGives = (isFor: (leaf: Leaf) => boolean): Node | undefined => (gives(step.node, isFor) ? entry : undefined);
  const isScalar = fact.wanted?.kind === 'scalar';
  switch (step.kind) {
    case 'namespace':
      return ifGives(({ key, node }) => (isScalar || /namespace/i.test(key)) && node.value === step.subject);
    case 'namePrefix':
      return fact.kind === 'value' ? ifGives(({ node }) => node.value.includes(step.subject)) : undefined;
    case 'nameSuffix':
      return fact.kind === 'value' ? ifGives(({ node }) => node.value.includes(step.subject)) : undefined;
    case 'replicas':
      return [setting(entry, 'count')].find((count) =>
        gives(
          count,
          ({ key, node }) =>
            node.value === textOf(count) && (isScalar ? /replica|count|size|instance/i : /replicas/).test(key),
        ),
      );
    case 'images': {
      const name = textOf(setting(entry, 'name'));
      const isImage = ({ key }: Leaf): boolean =>
        fact.kind === 'value' && (/image/i.test(key) || isAlike(splitImage(textOf(fact.actual)).name, name));
      return ['newTag', 'digest', 'newName', 'tagSuffix']
        .map((key) => setting(entry, key))
        .find(
          (node) =>
            gives(node, isImage) ||
            (node &&
              wanted.some(
                (leaf) =>
                  isImage(leaf) &&
                  splitImage(leaf.node.value).tag === textOf(node) &&
                  splitImage(textOf(fact.actual)).tag !== textOf(node),
              )),
        );
    }
    case 'labels':
    case 'commonLabels':
    case 'commonAnnotations': {
      const pairs = setting(entry, 'pairs') ?? setting(entry, 'labels') ?? setting(entry, 'annotations') ?? entry;
      return leavesIn(step.kind === 'labels' || pairs.kind === 'mapping' ? pairs : entry).find(({ key, node }) =>
        gives(node, (leaf) => leaf.key === key && leaf.node.value === node.value),
      )?.node;
    }
    default:
      return undefined;
  }
}
