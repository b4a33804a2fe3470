// The steps in which Flux sets labels and annotations.
import { readPairs, runStep, stringNode, writePairs, type BuiltTop, type WriteRecorder } from '../engine/index.ts';
import type { ReleaseFlags, TextPairs } from '../model/index.ts';
import { isNull, scalar, toJsonValue, type Mapping, type Scalar, type Span } from '../yaml/index.ts';
import type { FluxObject } from './object.ts';

const MANAGED_BY = 'app.kubernetes.io/managed-by';

export function addOwnerLabels({ context, accumulator, ordered }: BuiltTop, { name, namespace }: FluxObject): void {
  const owner = Object.entries({ name, namespace });
  runStep(context, { kind: 'fluxLabels', node: name }, (step) => {
    for (const slot of ordered) {
      accumulator.resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => {
        const labels = readPairs(node, 'labels', context.build.flags);
        for (const [key, value] of owner) setPair(recorder, labels, `kustomize.toolkit.fluxcd.io/${key}`, value);
        const managedBy = labels.get(MANAGED_BY)?.value;
        // The kustomize inside Flux does not know its own version.
        if (managedBy?.write?.step.kind === 'buildMetadata')
          setPair(recorder, labels, MANAGED_BY, scalar('kustomize-(devel)'));
        return { buildAnnotations, node: writePairs(recorder, node, 'labels', labels) };
      });
    }
  });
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
  if ([...pairs.values()].some(({ value }) => !isNull(value) && toJsonValue(value).tag !== '!!str')) {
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
