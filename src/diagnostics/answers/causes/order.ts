// Resources or list items come in another order than the one that is wanted.
import { fileAndLine, PATCH_STEPS, pairItems, printedTree, type Fact } from '../../../analysis/index.ts';
import { formatPointer } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { itemsOf, keyOf, setField, textOf } from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { patchOf, pointerOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { reorderEntry } from '../edits/entries.ts';
import { documentFor, nameItemsInOrder } from '../edits/patches.ts';
import { followPath, historyOf } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName } from '../words.ts';

export function orderOfResources(outline: BuildOutline, fact: Fact): Cause[] {
  const { top, trace } = outline;
  const options = setting(top.node, 'sortOptions');
  const list = keyOf(setting(top.node, 'resources')) ?? top.node;
  const isListedOrder = textOf(setting(options, 'order')) === 'fifo';
  const resources = trace.output
    .map(({ resource }) => resource)
    .filter((resource) => itemsOf(fact.actual).includes(printedTree(resource)));
  const entries = new Set(
    resources.flatMap((resource) => [
      firstState(resource).step,
      ...outline.entriesAbove(outline.layerOf(firstState(resource).step)),
    ]),
  );
  const fifo = {
    title: 'Print the resources in the order that they are listed, with `sortOptions`',
    edits: setField(top.node, 'sortOptions', { order: 'fifo' }),
  };
  const moves = [...entries].slice(0, 4).flatMap((entry) => reorderEntry(outline, entry));
  const below = outline.layers
    .slice(1)
    .map(({ node }) => keyOf(setting(node, 'sortOptions')))
    .find(Boolean);
  const at = isListedOrder ? list : (below ?? keyOf(options) ?? list);
  return [
    {
      code: 'order-differs',
      evidence: EVIDENCE.lost,
      reason: isListedOrder ? 'they are listed in another order' : 'kustomize sorts its output by kind and name',
      story: [
        told(list.span, `${fileAndLine(list.span)} lists the resources`),
        !isListedOrder &&
          told(
            at.span,
            below
              ? `\`sortOptions\` at ${fileAndLine(at.span)} is ignored, since only that of the top kustomization counts`
              : 'then they are sorted, unless `sortOptions` has `order: fifo`',
          ),
      ],
      marks: [mark(at, 'decides the order'), mark(list, 'lists them')],
      propose: () =>
        isListedOrder
          ? moves
          : [
              fifo,
              ...moves.map(({ title, edits }) => ({
                title: `${fifo.title}. ${title}`,
                edits: [...edits, ...fifo.edits],
              })),
            ],
    },
  ];
}

/** Each step that changed the list may have put an item in the wrong place. The last is the likeliest. */
export function orderOfItems(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind !== 'order') return [];
  const items = itemsOf(fact.actual);
  const partners = pairItems(items, itemsOf(fact.wanted), false);
  const inOrder = [...itemsOf(fact.wanted).keys()].flatMap((at) => items[partners.get(at) ?? -1] ?? []);
  const history = historyOf(fact);
  const changes = history.filter(
    ({ node, state }, at) =>
      node && node !== history[at - 1]?.node && (at === 0 || PATCH_STEPS.includes(state.step.kind)),
  );
  return changes
    .toReversed()
    .slice(0, 4)
    .flatMap(({ state, node, path }, at): Cause[] => {
      const { step } = state;
      const document = step.kind === 'file' ? state.node : documentFor(outline, step, state);
      const list = document && followPath(document, fact, false).node;
      const operations = patchOf(outline.trace, step).operations.filter((each) =>
        formatPointer(pointerOf(each)).startsWith(formatPointer(path)),
      );
      const blamed = keyOf(list) ?? operations[0];
      if (!blamed) return [];
      const isMerge = list && step.kind !== 'file';
      const positions = operations.flatMap((operation) =>
        pointerOf(operation).length === path.length + 1
          ? ['-', ...itemsOf(node).keys()]
              .slice(0, 8)
              .map((index) => formatPointer([...path, index]))
              .map((text) => ({ title: `Change the path to \`${text}\``, edits: setField(operation, 'path', text) }))
          : [],
      );
      return [
        {
          code: 'order-differs',
          evidence: EVIDENCE.nearMiss - at / 2,
          reason: isMerge
            ? `the items of ${stepName(step)} come first`
            : step.kind === 'file'
              ? `${fileAndLine(blamed.span)} has them in this order`
              : `${stepName(step)} puts an item there`,
          story: [
            told(
              blamed.span,
              `${fileAndLine(blamed.span)} ${isMerge ? 'names some of the items, and a merged list starts with those of the patch' : 'sets the order'}`,
            ),
          ],
          marks: [mark(blamed, 'decides the order'), mark(step, 'runs it')],
          propose: (): (Proposal | undefined)[] => [
            document && nameItemsInOrder(document, fact, inOrder),
            ...positions,
            ...(step.kind === 'file'
              ? []
              : [step, ...outline.entriesAbove(outline.layerOf(step)).slice(0, 1)].flatMap((each) =>
                  reorderEntry(outline, each),
                )),
          ],
        },
      ];
    });
}
