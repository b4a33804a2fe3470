// Flux reads its own result again, as Kubernetes objects.
import { fail, NO_BUILD_ANNOTATIONS, runStep, type BuiltTop, type Slot, type WriteRecorder } from '../engine/index.ts';
import type { Resource } from '../model/index.ts';
import { field, itemsOf, mapChildren, MAX_INT64, scalar, textOf, toJsonValue, type Node } from '../yaml/index.ts';
import type { FluxObject } from './object.ts';

/** An object with a list of `items` counts as that list, whatever its kind. An incomplete one is dropped. */
export function rereadObjects(built: BuiltTop, { name }: FluxObject): BuiltTop {
  const { resources } = built.accumulator;
  const ordered = runStep(built.context, { kind: 'fluxObjects', node: name }, (step) => {
    const objectsOf = (slot: Slot): Slot | Slot[] => {
      const items = field(slot.resource.node, 'items');
      if (items?.kind !== 'sequence' && isComplete(slot.resource)) return slot;
      resources.remove(slot, step);
      return itemsOf(items).map((node) => {
        if (node.kind !== 'mapping') return fail({ code: 'wrong-shape', span: node.span, expected: 'mapping', node });
        return resources.create(step, { node, buildAnnotations: NO_BUILD_ANNOTATIONS });
      });
    };
    const objects = built.ordered.flatMap(objectsOf);
    for (const slot of objects)
      resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => ({
        node: withRoundedIntegers(recorder, node),
        buildAnnotations,
      }));
    return objects;
  });
  return { ...built, ordered };
}

function isComplete({ node, id }: Resource): boolean {
  const isKustomization = id.kind.toLowerCase() === 'kustomization' && id.group === 'kustomize.config.k8s.io';
  const header = [field(node, 'apiVersion'), field(node, 'metadata', 'name')];
  return !isKustomization && header.every((each) => each && textOf(each) !== '' && toJsonValue(each).tag === '!!str');
}

/** No shorter text, even in hexadecimal, is past the largest signed integer. */
const SHORTEST_LARGE_INTEGER = 18;

/** An integer that needs all 64 bits becomes a float. */
function withRoundedIntegers<Tree extends Node>(recorder: WriteRecorder, tree: Tree): Tree {
  return mapChildren(tree, (node) => {
    if (node.kind !== 'scalar') return withRoundedIntegers(recorder, node);
    const read = node.tag !== '!!str' && node.value.length >= SHORTEST_LARGE_INTEGER ? toJsonValue(node) : undefined;
    if (read?.tag !== '!!int' || BigInt(textOf(read)) <= MAX_INT64) return node;
    return recorder.write(scalar(String(Number(textOf(read)))), node, recorder.sideEffect);
  });
}
