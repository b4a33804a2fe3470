// What is wanted is in the output, but under another key, at another depth, or in another item of a list.
import {
  fileAndLine,
  isAlike,
  itemKeyOf,
  likeness,
  PATCH_STEPS,
  printedTree,
  type Edit,
  type Fact,
} from '../../../analysis/index.ts';
import { formatPointer, nearest, quoted, startsWith } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { FieldPath, Step } from '../../../model/index.ts';
import {
  columnAt,
  entriesByKey,
  field,
  inFile,
  itemsOf,
  keyOf,
  nodeAt,
  removeNodes,
  renameKey,
  replaceText,
  replaceValue,
  setField,
  textAt,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { holderOf, leavesIn, patchOf, pointerOf, type Leaf } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { documentFor } from '../edits/patches.ts';
import { replacementPath } from '../edits/replacements.ts';
import { putField, respell, valueOf } from '../edits/values.ts';
import { fieldIn, historyOf, spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { pathName } from '../words.ts';

interface Located {
  readonly node: Node;
  readonly path: FieldPath;
}

/** How far into a missing part we look for a piece that is elsewhere, and how many places we name. */
const MOST = { depth: 3, pieces: 40, places: 3 };

/** `others` are the other unmet facts. One that calls a field unwanted shows that it is misplaced. */
export function misplaced(outline: BuildOutline, fact: ResourceFact, others: readonly Fact[]): Cause[] {
  if (!fact.wanted || fact.kind === 'order') return [];
  const fields = descendants({ node: printedTree(fact.resource), path: [] }, Infinity);
  const surplus = others.filter(
    ({ kind, resource }) => kind !== 'missing' && kind !== 'order' && resource === fact.resource,
  );
  const pieces = descendants({ node: fact.wanted, path: fact.path }, MOST.depth).slice(0, MOST.pieces);
  const found = pieces.flatMap((piece) =>
    fields.flatMap((stray) => {
      if (stray.node.kind !== piece.node.kind || startsWith(stray.path, fact.path) || startsWith(fact.path, stray.path))
        return [];
      const [own, other] = [piece, stray].map(({ path }) =>
        String(path.findLast((key) => typeof key === 'string')),
      ) as [string, string];
      const isSurplus = surplus.some((each) => each !== fact && startsWith(stray.path, each.path));
      const isSibling = startsWith(stray.path, piece.path.slice(0, -1)) && stray.path.length === piece.path.length;
      const step = writerOf(stray.node);
      const isPatched = !!step && (PATCH_STEPS.includes(step.kind) || step.kind === 'replacements');
      const isSuspect =
        own === other
          ? isSurplus || isPatched
          : (isAlike(own, other) && isSibling) || (isSurplus && (isSibling || isAlike(own, other)));
      // Under the right key, a later step may have made the value what is wanted.
      const isTypo = isSurplus && isSibling && own !== other && nearest(own, [other]).length > 0;
      const hasStraySpace = isSibling && own !== other && own === other.trim();
      const mayBecome = isTypo || hasStraySpace || (isSuspect && isSibling && isStartOf(stray.node, piece.node));
      const share = isSuspect ? Math.max(likeness(stray.node, piece.node), mayBecome ? 0.5 : 0) : 0;
      return share >= 0.5
        ? [
            {
              piece,
              stray,
              step,
              score: share + Number(isSurplus) + Number(isSibling) / 2 - (piece.path.length - fact.path.length) / 10,
            },
          ]
        : [];
    }),
  );
  return found
    .toSorted((left, right) => right.score - left.score)
    .slice(0, MOST.places)
    .flatMap(({ piece, stray, step, score }) => causeOf(outline, fact, piece, stray, step, score));
}

function descendants(start: Located, depth: number): Located[] {
  const found = [start];
  for (const { node, path } of found) {
    if (path.length - start.path.length >= depth) continue;
    for (const [at, item] of itemsOf(node).entries()) found.push({ node: item, path: [...path, at] });
    for (const [key, { value }] of entriesByKey(node)) found.push({ node: value, path: [...path, key] });
  }
  return found;
}

/** Whether a prefix, a hash or a tag on its values would make a collection the wanted one. */
function isStartOf(stray: Node, wanted: Node): boolean {
  const own = stray.kind === 'scalar' ? [] : leavesIn(stray);
  const isThere = ({ key, node }: Leaf): boolean =>
    own.some((each) => each.key === key && node.value.includes(each.node.value));
  return own.length > 0 && leavesIn(wanted).every(isThere);
}

/** The step that first put a value there. Undefined if it was read from the resource's file. */
function writerOf(node: Node): Step | undefined {
  const [leaf] = leavesIn(node);
  const write = (node.write ? node : leaf?.node)?.write;
  return write && !write.incidental ? write.step : undefined;
}

function causeOf(
  outline: BuildOutline,
  fact: ResourceFact,
  piece: Located,
  stray: Located,
  lastStep: Step | undefined,
  score: number,
): Cause[] {
  const { resource } = fact;
  const strayFact: ResourceFact = {
    kind: 'unwanted',
    resource,
    path: stray.path,
    actual: stray.node,
    wanted: undefined,
  };
  const history = historyOf(strayFact);
  const first = history[history.findLastIndex(({ node }) => !node) + 1];
  const isOverwrite = lastStep && first && first.state.step !== lastStep && likeness(first.node!, piece.node) < 0.5;
  const arrival = isOverwrite ? history.find(({ state }) => state.step === lastStep) : first;
  if (!arrival?.node) return [];
  const { step } = arrival.state;
  const fork = stray.path.findIndex((key, at) => key !== piece.path[at]);
  const isRespelt =
    stray.path.length === piece.path.length && startsWith(stray.path.slice(fork + 1), piece.path.slice(fork + 1));
  const pieceFact: ResourceFact = {
    ...fact,
    kind: piece.path.length > fact.path.length ? 'missing' : fact.kind,
    path: piece.path,
    wanted: piece.node,
  };
  const source = spanBehind(arrival.node) ?? spanBehind(leavesIn(arrival.node)[0]?.node);
  const operation = holderOf(patchOf(outline.trace, step).operations, source);
  const pointer = operation && pointerOf(operation).length > fork ? field(operation, 'path') : undefined;
  const document = step.kind === 'file' ? firstState(resource).node : documentFor(outline, step, arrival.state);
  let written = writtenAt({ span: source });
  // The place to blame is where the two paths part, if the same text has that.
  for (let depth = stray.path.length - 1; isRespelt && depth > fork && (document ?? operation); depth--)
    written = written?.parent;
  const isKey = typeof stray.path[fork] === 'string';
  const itemKey = isRespelt && !isKey ? itemKeyOf(written?.node) : undefined;
  const blamed = pointer ??
    (itemKey ? field(written?.node, itemKey) : (written?.entry?.key ?? written?.node)) ?? { span: source };
  const [from, to] = [String(stray.path[fork]), String(piece.path[fork])];
  const reason =
    isRespelt && isKey
      ? `${fileAndLine(blamed.span)} has ${quoted(from)} in its place`
      : `${fileAndLine(blamed.span)} puts it in ${pathName(resource, stray.path)}`;

  const propose = (): (Proposal | false | undefined)[] => {
    const before = arrival.state.earlier ?? arrival.state;
    const right = fieldIn(before, pieceFact).path;
    const rightItem = nodeAt(printedTree(resource), piece.path.slice(0, fork + 1));
    const name = itemKey ? field(rightItem, itemKey) : undefined;
    return [
      ...(operation && pointer ? [withoutList(operation), ...pointersTo(operation, right, stray.path)] : []),
      source &&
        from.trimEnd() === to && {
          title: 'Remove the spaces around `=`',
          edits: replaceText(source, textAt(source).replace(/ += */, '=')),
        },
      isRespelt &&
        isKey &&
        !pointer && {
          title: `Change ${quoted(from)} to ${quoted(to)}`,
          edits:
            textOf(written?.entry?.key) === from
              ? renameKey(written?.entry?.key, to)
              : respellFirst(source, step, from, to),
        },
      name && {
        title: `Name the item ${quoted(textOf(name))}`,
        edits: setField(written?.node, itemKey!, valueOf(name)),
      },
      step.kind === 'replacements' && {
        title: `Change the path to ${quoted(replacementPath(before.node, right))}`,
        edits: replaceValue(writtenAt({ span: source })?.node, replacementPath(before.node, right)),
      },
      ...(isRespelt ? [] : reindented(written?.entry?.key ?? written?.node, written?.span)),
      document &&
        written &&
        !isRespelt && {
          title: `Move it to ${pathName(resource, piece.path)}`,
          edits: [
            ...removeNodes(written.node),
            ...putField(document, pieceFact, verbatim(written.node), step.kind !== 'file'),
          ],
        },
    ];
  };
  return [
    {
      code: 'value-misplaced',
      evidence: Math.min(EVIDENCE.idleRequest, EVIDENCE.busyRequest + score - 0.2),
      reason,
      story: [
        told(source, `${fileAndLine(source)} has what is expected`),
        told(blamed.span, `but it ends up in ${pathName(resource, stray.path)}`),
      ],
      details: [
        itemKey &&
          step.kind !== 'file' &&
          `A merge patch finds an item by its \`${itemKey}\`, and adds a new item if none has it.`,
      ],
      marks: [mark(blamed, 'puts it in another place'), mark({ span: source }, 'has the expected value')],
      propose,
    },
  ];
}

/** The key may be in a literal, in the path of a replacement, or in one of the user's field specs. */
function respellFirst(source: Span | undefined, step: Step, from: string, to: string): Edit[] {
  const spans = [
    source,
    ...(step.fields?.specs ?? []).map(({ span }) => field(writtenAt({ span })?.node, 'path')?.span),
  ];
  const span = spans.find((each) => each && textAt(each).includes(from));
  const at = span && step.kind.endsWith('Generator') ? span.start + textAt(span).indexOf(from) : undefined;
  return span && at !== undefined
    ? replaceText({ ...span, start: at, end: at + from.length }, to)
    : respell(span, from, to);
}

/** An operation that adds a list to a list makes one item of it. */
function withoutList(operation: Node): Proposal | false {
  const value = field(operation, 'value');
  const [item, ...others] = itemsOf(value);
  return (
    !!item &&
    others.length === 0 && {
      title: 'Make the item itself the `value`, not a list of it',
      edits: replaceValue(value, verbatim(item)),
    }
  );
}

/** The operation's value holds the last keys of the stray path, so its pointer must end as far before the right one. */
function pointersTo(operation: Node, right: FieldPath, stray: FieldPath): Proposal[] {
  const inValue = stray.length - pointerOf(operation).length;
  const pointer = right.slice(0, right.length - inValue);
  const pointers = [pointer, ...(typeof pointer.at(-1) === 'number' ? [[...pointer.slice(0, -1), '-']] : [])];
  return pointers
    .map(formatPointer)
    .map((text) => ({ title: `Change the path to ${quoted(text)}`, edits: setField(operation, 'path', text) }));
}

/** Moves a field's lines to the left or the right, which puts it under another parent. */
function reindented(first: Node | undefined, value: Span | undefined): Proposal[] {
  if (!first?.span || !value) return [];
  const { source, start } = inFile(first.span);
  const span = { source, start: start - columnAt(source, start), end: inFile(value).end };
  return [2, -2, 4, -4].map((columns) => ({
    title: `Indent ${keyOf(first) ? quoted(textOf(first)) : 'the item'} by ${Math.abs(columns)} ${columns > 0 ? 'more' : 'fewer'} spaces`,
    edits: replaceText(
      span,
      textAt(span).replace(/^ *(?=\S)/gm, (margin) => ' '.repeat(Math.max(0, margin.length + columns))),
    ),
  }));
}
