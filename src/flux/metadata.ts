// The steps in which Flux sets labels and annotations, and drops what is not an object.
import {
  fail,
  NO_BUILD_ANNOTATIONS,
  readPairs,
  runStep,
  stringNode,
  writePairs,
  type BuiltTop,
  type Slot,
  type WriteRecorder,
} from '../engine/index.ts';
import type { ReleaseFlags, Resource, TextPairs } from '../model/index.ts';
import {
  field,
  isNull,
  itemsOf,
  scalar,
  textOf,
  toJsonValue,
  type Mapping,
  type Node,
  type Scalar,
  type Span,
} from '../yaml/index.ts';
import type { FluxObject } from './object.ts';

export function addOwnerLabels({ context, accumulator, ordered }: BuiltTop, { name, namespace }: FluxObject): void {
  const owner = Object.entries({ name, namespace });
  runStep(context, { kind: 'fluxLabels', node: name }, (step) => {
    for (const slot of ordered) {
      accumulator.resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => {
        const labels = readPairs(node, 'labels', context.build.flags);
        for (const [key, value] of owner) setPair(recorder, labels, `kustomize.toolkit.fluxcd.io/${key}`, value);
        return { buildAnnotations, node: writePairs(recorder, node, 'labels', labels) };
      });
    }
  });
}

/** An object with a list of `items` counts as that list, whatever its kind. An incomplete one is dropped. */
export function selectObjects(built: BuiltTop, { name }: FluxObject): BuiltTop {
  const { resources } = built.accumulator;
  const staysAsItIs = ({ resource }: Slot): boolean =>
    field(resource.node, 'items')?.kind !== 'sequence' && isComplete(resource);
  if (built.ordered.every(staysAsItIs)) return built;
  const ordered = runStep(built.context, { kind: 'fluxObjects', node: name }, (step) =>
    built.ordered.flatMap((slot) => {
      if (staysAsItIs(slot)) return slot;
      resources.remove(slot, step);
      return itemsOf(field(slot.resource.node, 'items')).map((node) => {
        if (node.kind !== 'mapping') return fail({ code: 'wrong-shape', span: node.span, expected: 'mapping', node });
        return resources.create(step, { node, buildAnnotations: NO_BUILD_ANNOTATIONS });
      });
    }),
  );
  return { ...built, ordered };
}

function isComplete({ node, id }: Resource): boolean {
  const isKustomization = id.kind.toLowerCase() === 'kustomization' && id.group === 'kustomize.config.k8s.io';
  const header = [field(node, 'apiVersion'), field(node, 'metadata', 'name')];
  return !isKustomization && header.every((each) => each && textOf(each) !== '' && isText(each));
}

function isText(node: Node): boolean {
  return toJsonValue(node).tag === '!!str';
}

export function setCommonMetadata({ context, accumulator, ordered }: BuiltTop, { spec }: FluxObject): void {
  const common = spec.commonMetadata;
  if (!common) return;
  const { flags } = context.build;
  runStep(context, { kind: 'commonMetadata', node: common.node }, (step) => {
    for (const slot of ordered) {
      accumulator.resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => {
        const labelled = withPairs(recorder, node, 'labels', common.labels, flags);
        return { buildAnnotations, node: withPairs(recorder, labelled, 'annotations', common.annotations, flags) };
      });
    }
  });
}

/** Flux reads a null as "", and a map with any other value that is no string as empty. */
function withPairs(
  recorder: WriteRecorder,
  document: Mapping,
  map: 'labels' | 'annotations',
  added: TextPairs,
  flags: ReleaseFlags,
): Mapping {
  const pairs = readPairs(document, map, flags);
  if ([...pairs.values()].some(({ value }) => !isNull(value) && !isText(value))) {
    if (added.size === 0) return document;
    for (const [key, { value }] of pairs) recorder.remove(['metadata', map, key], value, 'incidental');
    pairs.clear();
  }
  for (const [name, { key, value }] of pairs) {
    if (isNull(value)) pairs.set(name, { key, value: recorder.write(stringNode(''), value, recorder.sideEffect) });
  }
  for (const [name, { key, value }] of added) setPair(recorder, pairs, name, value, key.span);
  return pairs.size === 0 ? document : writePairs(recorder, document, map, pairs);
}

function setPair(
  recorder: WriteRecorder,
  pairs: ReturnType<typeof readPairs>,
  name: string,
  { value, span }: Scalar,
  keySpan?: Span,
): void {
  const written = recorder.write(stringNode(value), pairs.get(name)?.value, { span: span ?? recorder.step.span });
  pairs.set(name, { key: scalar(name, '', 'plain', keySpan), value: written });
}
