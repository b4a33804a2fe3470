import { addFile, allSteps, freePath, moveFile, spanKey } from '../../../analysis/index.ts';
import { folderName, groupBy, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { baseName, joinPath } from '../../../go/index.ts';
import type { Step } from '../../../model/index.ts';
import { removeNodes, replaceValue, settingOf, verbatim } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { markResource, originalNames, type Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** Other steps select their resources, and it is normal for a component to select those of its parent. */
const CHANGES_EVERY_RESOURCE: ReadonlySet<Step['kind']> = new Set([
  'namespace',
  'namePrefix',
  'nameSuffix',
  'labels',
  'commonLabels',
  'commonAnnotations',
] as const);

export function componentReach(traceIndex: TraceIndex): Lint[] {
  const reached = traceIndex.steps.flatMap(({ kind, inner }) => {
    if (kind !== 'component' || !inner) return [];
    const own = new Set(allSteps(inner));
    return inner.steps.flatMap((step) => {
      const changed = traceIndex.effectsOf(step).map(({ final }) => ({ step, final }));
      const foreign = changed.filter(({ final }) => !own.has(firstState(final).step));
      // A step that also changes the component's own resources may have been meant only for those.
      return CHANGES_EVERY_RESOURCE.has(step.kind) || foreign.length < changed.length ? foreign : [];
    });
  });
  return groupBy(reached, ({ step }) => `${step.layer} ${step.kind}`).map((group) => {
    const [{ step }] = group;
    const resources = group.map(({ final }) => final);
    const reachesGenerated = traceIndex.trace.flags['components-after-generators'];
    return {
      code: 'component-reach',
      facts: [step.layer, step.kind],
      title: `\`${step.kind}\` in the component ${folderName(step.layer)} also changes resources that it does not list`,
      details: [
        `It changes the ${originalNames(resources)}. A component acts on every resource that its parent has loaded before it.`,
        reachesGenerated
          ? 'Since 5.1.0, this includes the resources that the parent generates. Older releases can give a different output, with no error.'
          : 'From 5.1.0 on, this also includes the resources that the parent generates. So newer releases can give a different output, with no error.',
      ],
      help: "To limit it, move the field and the component's own resources into a Kustomization, and list that under the component's `resources`.",
      marks: [
        ...groupBy(group, (each) => spanKey(each.step.span)).map(([each]) => mark(each.step, 'acts on the parent too')),
        ...resources.map((resource) => markResource(resource, 'is changed')),
      ],
      propose: () => [CHANGES_EVERY_RESOURCE.has(step.kind) && limitToOwnResources(traceIndex, step)],
    };
  });
}

/**
 * A kustomization can name only files in or below its folder, so the component's own files move down with the field.
 */
function limitToOwnResources({ layers, trace }: TraceIndex, { layer, kind: fieldName }: Step): Proposal | undefined {
  const component = layers.get(layer);
  const [resources, movedField] = [settingOf(component?.node, 'resources'), settingOf(component?.node, fieldName)];
  const loads = component?.steps.filter(({ kind }) => kind === 'file' || kind === 'base') ?? [];
  // What the component generates would no longer get the field.
  const generates = component?.steps.some(({ kind }) => kind.endsWith('Generator'));
  if (!component || !resources || !movedField || loads.length === 0 || generates) return undefined;
  const [from, to] = [component.dir, freePath(trace.workspace, joinPath(component.dir, 'own'))];
  const entries = loads.map(({ kind, subject }) => (kind === 'file' ? subject : joinPath('..', subject)));
  return {
    title: `Move \`${fieldName}\` and the component's resources into ${quoted(to)}`,
    edits: [
      ...addFile(joinPath(to, 'kustomization.yaml'), { resources: entries, [fieldName]: verbatim(movedField.value) }),
      ...loads.flatMap(({ kind, subject }) =>
        kind === 'file' ? moveFile(joinPath(from, subject), joinPath(to, subject)) : [],
      ),
      ...replaceValue(resources.value, [baseName(to)]),
      ...removeNodes(movedField.key),
    ],
    effect: () => `Only the component's own resources get \`${fieldName}\`.`,
  };
}
