// Edits of a replacement: where it reads, where it writes, and which part.
import { kindAndName, statesOf, withoutHash } from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { splitDottedPath } from '../../../engine/index.ts';
import { isLiteral } from '../../../go/index.ts';
import type { FieldPath, Layer, Resource, Step } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  insertAfter,
  itemsOf,
  removeNodes,
  replaceValue,
  setField,
  textOf,
  verbatim,
  type Node,
  type YamlFields,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { splitOffTarget } from '../../fixes/move-entry.ts';
import { entryOf, setting, targetsOf } from '../../inputs.ts';
import type { BuildOutline } from '../outline.ts';
import { toggle } from './entries.ts';

const DELIMITERS = ['.', ':', '/', '=', '-', '@', ',', ' '];
const MOST_PARTS = 8;
const MOST_SOURCES = 4;

/** A path as a replacement writes it. An item is named where it has a name. */
export function replacementPath(root: Node | undefined, path: FieldPath): string {
  let node = root;
  const parts = path.map((key) => {
    node = typeof key === 'number' ? itemsOf(node)[key] : field(node, key);
    const name = typeof key === 'number' ? textOf(field(node, 'name')) : '';
    if (typeof key === 'string') return key.includes('.') ? `[${key}]` : key;
    return name !== '' && isLiteral(name) ? `[name=${name}]` : String(key);
  });
  return parts.join('.');
}

/** Other values for the `options` of a source or a target. `text` is what the delimiter splits. */
export function changeParts(holder: Node | undefined, text: string): Proposal[] {
  if (!holder) return [];
  const options = setting(holder, 'options');
  const [delimiter, index] = [textOf(setting(options, 'delimiter')), textOf(setting(options, 'index')) || '0'];
  const indexesFor = (each: string): number[] =>
    Array.from({ length: Math.min(MOST_PARTS, text.split(each).length + 2) }, (_, at) => at - 1);
  const others = DELIMITERS.filter((each) => each !== delimiter && text.includes(each));
  const set = (values: YamlFields): Proposal => ({
    title: `Set ${Object.entries(values)
      .map(([key, value]) => quoted(`${key}: ${JSON.stringify(value)}`))
      .join(' and ')}`,
    edits: options
      ? Object.entries(values).flatMap(([key, value]) => setField(options, key, value!))
      : setField(holder, 'options', values),
  });
  if (delimiter === '') {
    return others.slice(0, 3).flatMap((each) => indexesFor(each).map((at) => set({ delimiter: each, index: at })));
  }
  return [
    ...indexesFor(delimiter).flatMap((at) => (String(at) === index ? [] : set({ index: at }))),
    ...others.map((each) => set({ delimiter: each })),
    {
      title: 'Remove `delimiter` and `index`, so that the whole value is used',
      edits: removeNodes(setting(options, 'delimiter'), setting(options, 'index')),
    },
  ];
}

export function createField(target: Node): Proposal {
  return toggle(target, [['options', 'create'], true]);
}

export interface OtherSource {
  /** The part of `source` that differs. */
  readonly node: Node;
  readonly resource: Resource;
  readonly path: string;
  readonly proposal: Proposal;
}

/** Fields that held `value` when the replacement ran, and that a small change of its `source` would read. */
export function otherSources(outline: BuildOutline, step: Step, value: string): OtherSource[] {
  const source = setting(entryOf(step), 'source');
  const copied = step.events.find((event) => event.kind === 'copied');
  if (!source || !copied || value === '') return [];
  const ownPath = copied.path.join('.');
  const found = outline.trace.output.flatMap(({ resource: final }) => {
    const isOwn = statesOf(final).includes(copied.source);
    const resource = isOwn ? copied.source : holdsText(final.node, value) && outline.stateSeenBy(step, final);
    if (!resource) return [];
    return pathsTo(resource.node, value, []).flatMap((at) => {
      const path = replacementPath(resource.node, at);
      const isSamePath = [splitDottedPath(path, outline.trace.flags).join('.'), at.join('.')].includes(ownPath);
      const changes = {
        ...(!isSamePath && { fieldPath: path }),
        ...(resource.id.kind !== copied.source.id.kind && { kind: resource.id.kind }),
        ...(!isOwn && resource.id.name !== textOf(setting(source, 'name')) && { name: resource.id.name }),
        ...(!isOwn && resource.id.namespace !== copied.source.id.namespace && { namespace: resource.id.namespace }),
      };
      const [first] = Object.keys(changes);
      if (!first || (!isOwn && !isSamePath)) return [];
      const proposal = {
        title: `Read ${quoted(path)} of the ${kindAndName(resource.id)}`,
        edits: Object.entries(changes).flatMap(([key, text]) => setField(source, key, text)),
      };
      return [{ node: setting(source, first) ?? source, resource, path, proposal }];
    });
  });
  return found.slice(0, MOST_SOURCES);
}

function holdsText(root: Node, value: string): boolean {
  return pathsTo(root, value, []).length > 0;
}

function pathsTo(node: Node, value: string, path: FieldPath): FieldPath[] {
  if (node.kind === 'scalar') return withoutHash(node.value) === withoutHash(value) ? [path] : [];
  if (node.kind === 'sequence') return node.items.flatMap((item, at) => pathsTo(item, value, [...path, at]));
  return [...entriesByKey(node)].flatMap(([key, entry]) => pathsTo(entry.value, value, [...path, key]));
}

/** Gives one target the wanted value itself, in place of the source. */
export function copyConstant(step: Step, target: Node, value: string): Proposal {
  const entry = entryOf(step);
  const kept = [...entriesByKey(target)].filter(([key]) => key !== 'options');
  const alone = {
    sourceValue: value,
    targets: [Object.fromEntries(kept.map(([key, own]) => [key, verbatim(own.value)]))],
  };
  return {
    title: 'Give this target the whole value, as a `sourceValue`',
    edits:
      targetsOf(step).length > 1
        ? [...removeNodes(target), ...insertAfter(entry, [alone])]
        : replaceValue(entry, alone),
    dropsInput: true,
  };
}

export function moveTarget(step: Step, target: Node, layer: Layer): Proposal {
  return {
    title: `Move this target to a replacement in ${folderName(layer.dir)}`,
    edits: splitOffTarget(step, target, layer),
  };
}

export function addTarget(step: Step, { id }: Resource, path: string, isMissing: boolean): Proposal {
  const target = {
    select: { kind: id.kind, name: id.name },
    fieldPaths: [path],
    options: isMissing ? { create: true } : undefined,
  };
  return { title: `Add a target for the ${kindAndName(id)}`, edits: appendItems(entryOf(step), 'targets', [target]) };
}
