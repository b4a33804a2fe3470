// A generator's data as a merge patch, which runs later than any generator and keeps all else that a resource has.
import { addFile, applyEdits, kustomizationIn, kustomizationSource, type Edit } from '../../../analysis/index.ts';
import { withDir, type Resource, type Step } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  removeNodes,
  renderYaml,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
} from '../../../yaml/index.ts';
import type { FailureContext } from './failure-context.ts';

/** `step` is the generator, and `target` the resource that it is for. Its data is found by building it alone. */
export function generatorAsPatch(
  step: Step | undefined,
  target: Pick<Resource, 'id'> & Partial<Resource>,
  { workspace, build }: FailureContext,
): Edit[] {
  if (!step || writtenAt(step.node)?.parent?.node.kind !== 'sequence') return [];
  const { node: generator, layer: dir } = step;
  const { id } = target;
  const sources = ['literals', 'files', 'envs', 'env'].flatMap((key) => {
    const value = settingOf(generator, key)?.value;
    return value ? [[key, verbatim(value)] as const] : [];
  });
  const alone = { [step.kind]: [{ name: id.name, ...Object.fromEntries(sources) }] };
  const probe = applyEdits(withDir(workspace, dir), addFile(kustomizationSource(workspace, dir)?.file ?? '', alone));
  const generated = probe && build?.(probe).output[0]?.resource.node;
  // A patch would lose these.
  if (!generated || field(generated, 'binaryData') || settingOf(generator, 'options')) return [];
  const pairs = [...entriesByKey(field(generated, 'data'))].map(([key, { value }]) => [key, textOf(value)] as const);
  const replaces = textOf(settingOf(generator, 'behavior')?.value) === 'replace';
  // In a cluster, a key under `stringData` overrides the same key under `data`.
  const overridden = pairs
    .filter(([key]) => field(target.node, 'stringData', key))
    .map(([key]) => [key, null] as const);
  const patch = renderYaml({
    apiVersion: 'v1',
    kind: id.kind,
    metadata: { name: id.name, namespace: id.namespace || undefined },
    data: { $patch: replaces ? 'replace' : undefined, ...Object.fromEntries(pairs) },
    stringData: overridden.length > 0 ? Object.fromEntries(overridden) : undefined,
  });
  return [...removeNodes(generator), ...appendItems(kustomizationIn(workspace, dir), 'patches', [{ patch }])];
}
