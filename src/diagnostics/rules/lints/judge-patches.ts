// Parts of a merge patch that kustomize ignores, or takes in another sense.
import { isDummyHeader, namesAround, type Decision } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { formatId, idOfNode } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  itemsOf,
  removeNodes,
  renameKey,
  renderYaml,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  type Node,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import type { Judgement } from './lint.ts';
import { eventsOf, type TraceIndex } from './trace-index.ts';

export function judgeHeader({ layers }: TraceIndex, decision: Decision<'header-ignored'>): Judgement {
  const { step, key, given, target } = decision;
  const isAllItSays = eventsOf(step, 'merged').every(({ patch }) => hasOnlyHeader(patch));
  const option = key === 'name' ? 'allowNameChange' : key === 'kind' ? 'allowKindChange' : undefined;
  const selector = settingOf(step.node, 'target')?.value;
  const operation = {
    op: 'add',
    path: key === 'namespace' ? '/metadata/namespace' : '/apiVersion',
    value: textOf(given),
  };
  const asJsonPatch = {
    target: selector && verbatim(selector),
    patch: `${renderYaml([operation])}\n`,
  };
  return {
    code: 'patch-header-ignored',
    // A patch that says nothing else can be meant only for this.
    severity: isAllItSays ? 'warning' : isDummyHeader(decision) || target.id.namespace !== '' ? undefined : 'note',
    help: option ? `Add \`options: {${option}: true}\` to the entry.` : 'Use a JSON patch for this field.',
    propose: () => [
      option
        ? { title: `Turn \`${option}\` on`, edits: withOption(step.node, option) }
        : {
            title: `Set the ${key} with a JSON patch`,
            edits: [
              ...(key === 'namespace' ? removeNodes(given) : []),
              ...appendItems(layers.get(step.layer)?.node, 'patches', [asJsonPatch]),
            ],
          },
    ],
  };
}

function withOption(entry: Node, option: string): Proposal['edits'] {
  const options = settingOf(entry, 'options')?.value;
  return options ? setField(options, option, true) : setField(entry, 'options', { [option]: true });
}

function hasOnlyHeader(patch: Node): boolean {
  const hasOnly = (holder: Node | undefined, keys: string[]) =>
    [...entriesByKey(holder).keys()].every((key) => keys.includes(key));
  return hasOnly(patch, ['apiVersion', 'kind', 'metadata']) && hasOnly(field(patch, 'metadata'), ['name', 'namespace']);
}

export function judgeNothingToDelete(traceIndex: TraceIndex, decision: Decision<'nothing-to-delete'>): Judgement {
  const { key, written, similar } = namesAround(decision);
  const { given, step } = decision;
  const doesMore =
    traceIndex.writtenBy(step).length > 0 || step.changes.some(({ after }) => !after || after.removals.length > 0);
  // Tools write nulls such as `creationTimestamp: null`, which mean nothing.
  const isAsked = field(given, '$patch') !== undefined;
  const isTypo = similar !== undefined && Math.abs(similar.length - textOf(written).length) <= 1;
  return {
    code: 'nothing-to-delete',
    // What is not there may have left the base since the patch was written. The output is then as it was meant.
    severity: isAsked && (isTypo || !doesMore) ? 'warning' : isAsked || isTypo ? 'note' : undefined,
    help: 'Correct the name, or take it out of the patch.',
    propose: () => [
      similar !== undefined && {
        title: `Delete ${quoted(similar)}`,
        edits: key === undefined ? renameKey(written, similar) : replaceValue(written, asTyped(written, similar)),
      },
      { title: 'Take it out of the patch', edits: removeNodes(given), dropsInput: true },
    ],
  };
}

/** A port is matched by its number. */
function asTyped(written: Node | undefined, text: string): string | number {
  return written?.tag === '!!int' ? Number(text) : text;
}

/** Adding an item is what patches are for. A container that ends up without an image was meant to change another. */
export function judgeItemAdded(traceIndex: TraceIndex, decision: Decision<'item-added'>): Judgement {
  const { step, given, holder, path } = decision;
  const isContainer =
    /^(containers|initContainers)$/.test(String(path.at(-1))) &&
    !field(given, 'image') &&
    itemsOf(holder).some((item) => field(item, 'image'));
  const staysWithoutImage =
    isContainer &&
    traceIndex.writtenBy(step).some(({ node }) => node.write?.span === given.span && !field(node, 'image'));
  return {
    code: 'patch-adds-container',
    severity: staysWithoutImage ? 'warning' : undefined,
    details: [staysWithoutImage && 'The new container has no image, so the cluster refuses the resource.'],
    help: 'To change an item, give it the name that it has in the resource.',
    propose() {
      const { written, others, similar } = namesAround(decision);
      return (similar === undefined ? [...others.keys()].slice(0, 3) : [similar]).map((name) => ({
        title: `Change the name to ${quoted(name)}`,
        edits: replaceValue(written, asTyped(written, name)),
      }));
    },
  };
}

export function judgeReplaceIgnored({ step, target, patch, kept }: Decision<'replace-ignored'>): Judgement {
  const isWhole = kept === target;
  const extra = [...entriesByKey(kept).keys()].filter((key) => !field(patch, key));
  const mappings = [...entriesByKey(patch)].filter(
    ([key, { value }]) => value.kind === 'mapping' && key !== 'metadata',
  );
  return {
    code: 'replace-ignored',
    facts: [step.key, formatId(idOfNode(target)), isWhole ? '' : textOf(field(kept, 'name'))],
    severity: 'warning',
    help: isWhole
      ? 'Put the directive on each field to replace, such as `spec` or `data`.'
      : 'Merge the item and set the fields that should go to `null`, or use a JSON patch with `op: replace`.',
    propose: () => [
      {
        title: 'Replace it field by field',
        edits: [
          ...removeNodes(field(patch, '$patch')),
          ...extra.flatMap((key) => setField(patch, key, null, isWhole ? 'kind' : 'name')),
          ...mappings.flatMap(([, { value }]) => setField(value, '$patch', 'replace')),
        ],
        effect: () => 'Fields that the patch lacks are deleted, and its mappings replace the old ones.',
      },
    ],
  };
}
