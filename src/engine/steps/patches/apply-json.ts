import type { AnnotatedDocument, Operation } from '../../../model/index.ts';
import { fromJsonTree, mapChildren, toJsonTree, UnchangedTrees, type Mapping, type Node } from '../../../yaml/index.ts';
import {
  INTERNAL,
  LEGACY_INTERNAL,
  readBuildAnnotations,
  showBuildAnnotations,
} from '../../resource/build-annotations.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { withoutLink } from '../../resource/linked-writes.ts';
import { readPairs, writePairs } from '../../resource/metadata.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { applyOperation } from './json-patch.ts';

/** The whole resource goes through JSON and back. kustomize's own annotations are put back afterwards. */
export function applyJsonPatch(
  build: BuildContext,
  recorder: WriteRecorder,
  annotated: AnnotatedDocument,
  operations: readonly Operation[],
): AnnotatedDocument {
  const { flags } = build;
  recorder.hasCopiedDocument = true;
  const shown = showBuildAnnotations(annotated);
  const internal = [...readPairs(shown, 'annotations', flags)].filter(
    ([key]) => key.startsWith(INTERNAL) || LEGACY_INTERNAL.includes(key),
  );
  const patched = operations.reduce(
    (document, operation) => applyOperation(build, recorder, document, operation),
    unlinked(toJsonTree(shown)),
  );
  const document = fromJsonTree(withLossesRecorded(recorder, patched)) as Mapping;
  const annotations = new Map([...readPairs(document, 'annotations', flags), ...internal]);
  return readBuildAnnotations(writePairs(recorder, document, 'annotations', annotations));
}

const [withoutLinks, withoutLosses] = [new UnchangedTrees(), new UnchangedTrees()];

/** Fields that shared a node each get their own. */
function unlinked(node: Node): Node {
  return node.write?.link ? withoutLink(node) : withoutLinks.walk(node, (parent) => mapChildren(parent, unlinked));
}

/** On the way back every number passes through a float64, which rounds large integers. */
function withLossesRecorded(recorder: WriteRecorder, root: Node): Node {
  const visit = (node: Node): Node => withoutLosses.walk(node, change);
  const change = (node: Node): Node => {
    if (node.kind !== 'scalar') return mapChildren(node, visit);
    const isRounded = node.tag === '!!int' && node.value !== '-0' && String(Number(node.value)) !== node.value;
    return isRounded ? recorder.write(node, node, recorder.sideEffect) : node;
  };
  return visit(root);
}
