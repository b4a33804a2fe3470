// Where a merge patch does something other than what it says.
import { contentOf, kindAndName, spanKey } from '../../../analysis/index.ts';
import { escapePointerPart, groupBy, listed, quoted } from '../../../base/index.ts';
import { firstState, NEEDS_HASH } from '../../../engine/index.ts';
import { formatId, idOfNode } from '../../../model/index.ts';
import { appendItems, entryOf, field, removeNodes, settingOf, textAt, textOf, type Node } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { causeSpanOf, dotted, keysOf, markCause, summaryOf } from './fields.ts';
import { markResource, originalNames, type Lint } from './lint.ts';
import { patchName } from './patch-text.ts';
import { eventsOf, isMergePatch, type OutputField, type TraceIndex } from './trace-index.ts';

export function nullBecomesText(traceIndex: TraceIndex): Lint[] {
  const nulls = traceIndex.steps.filter(isMergePatch).flatMap((step) =>
    traceIndex.writtenBy(step).flatMap((label) => {
      const { node, parent } = label;
      const isOwn = parent?.parent?.key === 'metadata' && !parent.parent.parent?.parent;
      const span = isOwn && (parent.key === 'labels' || parent.key === 'annotations') ? causeSpanOf(node) : undefined;
      return span && node.kind === 'scalar' && /^(null|Null|NULL|~|)$/.test(textAt(span)) ? [{ step, label }] : [];
    }),
  );
  return groupBy(nulls, ({ label }) => spanKey(causeSpanOf(label.node))).map((group) => {
    const [{ step, label }] = group;
    const what = `${label.parent?.key === 'labels' ? 'label' : 'annotation'} ${quoted(String(label.key))}`;
    const target = settingOf(step.node, 'target');
    const layer = traceIndex.layers.get(step.layer);
    const removals = group.filter((each) => each.label.node.write?.replaced).map((each) => jsonRemoval(each.label));
    return {
      code: 'null-becomes-text',
      facts: [step.key, ...keysOf(label)],
      title: `The ${patchName(step)} sets the ${what} to the text ${quoted(textOf(label.node))} and does not delete it`,
      details: [
        `${target ? 'In a patch with a `target`' : 'Under `patchesStrategicMerge`'}, kustomize turns every label and annotation into text before it merges, even a null. So the ${what} stays on the ${originalNames(group.map((each) => each.label.resource))}.`,
      ],
      help: 'A null deletes the key only under `patches` without a `target`. Otherwise use a JSON patch with `op: remove`.',
      marks: [markCause(label.node, 'becomes text'), mark(target?.key ?? step, 'because of this')],
      propose: (): Proposal[] => [
        {
          title: 'Delete it with a JSON patch',
          edits: [
            ...removeNodes(label.node),
            ...(removals.length > 0 ? appendItems(layer?.node, 'patches', removals) : []),
          ],
        },
      ],
    };
  });
}

function jsonRemoval({ resource, key, parent }: OutputField): {
  target: { kind: string; name: string };
  patch: string;
} {
  const { kind, name } = firstState(resource).id;
  const path = `/metadata/${parent?.key}/${escapePointerPart(String(key))}`;
  return { target: { kind, name }, patch: `- op: remove\n  path: ${path}` };
}

export function listItemsLost(traceIndex: TraceIndex): Lint[] {
  const losses = traceIndex.events('items-lost').flatMap((event) => {
    const kept = new Set(event.kept.map(contentOf));
    const lost = event.lost.filter((item) => !kept.has(contentOf(item)));
    return lost.length > 0 ? [{ ...event, lost }] : [];
  });
  return groupBy(losses, ({ lost }) => spanKey(causeSpanOf(lost[0]))).map(
    ([{ step, target, path, mergeKeys, lost }]) => {
      const keys = listed(mergeKeys.map(quoted));
      const reason = (item: Node): string => {
        const missing = mergeKeys.find((key) => !field(item, key));
        return missing === undefined ? `shares its ${keys} with another item` : `has no ${quoted(missing)}`;
      };
      return {
        code: 'list-items-lost',
        facts: [step.key, formatId(idOfNode(target)), ...path],
        title: `The ${patchName(step)} loses items of ${quoted(dotted(path))} in the ${kindAndName(idOfNode(target))}`,
        details: [
          `The merge drops ${listed(
            lost.map((item) => quoted(summaryOf(item))),
            3,
          )}.`,
          `This list is merged by ${keys}, even when the patch does not mention it. Items can be lost if they lack that key, or if several have the same value for it.`,
        ],
        help: `Give each item its own ${keys}, or use a JSON patch, which merges nothing.`,
        marks: [...lost.map((item) => markCause(item, `is lost: it ${reason(item)}`)), mark(step, 'merges the list')],
      };
    },
  );
}

export function hashLost(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('patches', 'patchesStrategicMerge').flatMap((runs) => {
    const [step] = runs;
    const unhashed = runs
      .flatMap((run) => traceIndex.effectsOf(run))
      .filter(
        ({ before, after, final }) =>
          before?.buildAnnotations.needsHash && !after.buildAnnotations.needsHash && !final.buildAnnotations.needsHash,
      )
      .map(({ final }) => final);
    const erasers = eventsOf(step, 'merged')
      .flatMap(({ patch }) => entryOf(field(patch, 'metadata'), 'annotations') ?? [])
      .filter(({ value }) => (value.kind === 'scalar' || field(value, '$patch')) && !field(value, NEEDS_HASH));
    const [eraser] = erasers;
    if (unhashed.length === 0 || !eraser) return [];
    return {
      code: 'hash-lost',
      facts: [step.key],
      title: `The ${patchName(step)} removes the name hash from the ${originalNames(unhashed)}`,
      details: [
        'kustomize uses an internal annotation to remember that a name needs a hash. A patch that deletes or replaces all `annotations` deletes that one too. An empty `annotations:` is a null, so it also deletes them all.',
      ],
      help: 'Leave `annotations` out of the patch, or set single annotations to `null`. To drop the hash on purpose, use `disableNameSuffixHash`.',
      marks: [
        ...erasers.map(({ key }) => mark(key, "also erases kustomize's own annotations")),
        ...unhashed.map((resource) => markResource(resource, 'gets no hash')),
      ],
      propose: () => [
        {
          title: eraser.value.kind === 'scalar' ? 'Remove `annotations` from the patch' : 'Remove the directive',
          edits: removeNodes(...erasers.map(({ key, value }) => field(value, '$patch') ?? key)),
        },
      ],
    };
  });
}
