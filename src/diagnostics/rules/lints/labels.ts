// Labels that change more fields than the user expects.
import { spanKey, stepTitle } from '../../../analysis/index.ts';
import { folderName, groupBy, listed, quoted } from '../../../base/index.ts';
import { field, textOf, type Node } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { causeSpanOf, dotted, keysOf, markCause, type DocumentField } from './fields.ts';
import { markResource, originalName, originalNames, type Lint } from './lint.ts';
import { commonLabelsAsLabels } from '../../deprecated/modernize.ts';
import type { TraceIndex } from './trace-index.ts';

const FIXED_SELECTORS = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job']);

export function labelInSelector(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('commonLabels').flatMap((runs) => {
    const [step] = runs;
    const entered = runs
      .flatMap((run) => traceIndex.writtenBy(run))
      .filter((each) => isChanged(each) && isInSelector(each));
    if (entered.length === 0) return [];
    const keys = [...new Set(entered.map(({ key }) => String(key)))];
    const resources = entered.map(({ resource }) => resource);
    const workload = resources.find(({ id }) => FIXED_SELECTORS.has(id.kind));
    // Without these labels such a selector would be missing, which is worse.
    const isWholeSelector = entered.some(({ parent }) => parent?.node.write?.step.kind === 'commonLabels');
    const layer = traceIndex.layers.get(step.layer);
    return {
      code: 'label-in-selector',
      facts: [step.layer],
      title: `\`commonLabels\` in ${folderName(step.layer)} puts ${listed(keys.map(quoted), 4)} in selectors too`,
      details: [
        `It changes the selectors of the ${originalNames(resources)}.`,
        workload &&
          `A ${workload.id.kind}'s selector cannot change once it is applied, so the cluster will refuse it if you add, change or remove such a label later.`,
      ],
      help: 'To label resources and pods but leave selectors alone, use `labels` with `includeTemplates: true`.',
      marks: [
        ...keys.map((key) => mark(field(step.node, key), 'enters selectors')),
        ...entered.map(({ parent, resource }) =>
          parent?.node.span ? mark(parent.node, 'this selector gets it') : markResource(resource, 'gets a selector'),
        ),
      ],
      propose: () => [
        !isWholeSelector &&
          layer && {
            title: 'Use `labels` with `includeTemplates: true`',
            edits: commonLabelsAsLabels(layer, 'includeTemplates'),
            effect: () => 'Resources and pod templates keep the labels, and selectors no longer get them.',
          },
      ],
    };
  });
}

export function sharedLabelChanged(traceIndex: TraceIndex): Lint[] {
  const alsoChanged = traceIndex.fields.filter(
    (each) => each.node.write?.link && each.node.write.incidental && isChanged(each) && keysOf(each)[0] !== 'metadata',
  );
  return groupBy(alsoChanged, ({ node }) => spanKey(causeSpanOf(node))).flatMap((fields) => {
    const [{ node, key, resource }] = fields;
    const { write } = node;
    if (!write) return [];
    const paths = [...new Set(fields.map((each) => quoted(dotted(keysOf(each).slice(0, -1)))))];
    const where = fields.some(isInSelector) ? 'a selector' : 'a template';
    return {
      code: 'shared-label-changed',
      facts: [write.step.key, key],
      title: `Setting ${quoted(String(key))} to ${quoted(textOf(node))} also changes ${where} of the ${originalName(resource)}`,
      details: [
        `An earlier step added ${quoted(String(key))} to several fields at once, and kustomize keeps one value for them all. So the ${stepTitle(write.step)} in ${folderName(write.step.layer)} also changes ${listed(paths, 4)}, although it does not name these fields.`,
      ],
      help: 'Use another key, or change the value where it is first added. A JSON patch changes only the field it names.',
      marks: [
        markCause(node, 'changes every field that shares the value'),
        markCause(firstShared(node), 'adds it to several fields'),
      ],
    };
  });
}

function firstShared(node: Node): Node {
  let first = node;
  while (first.write?.replaced?.write?.link) first = first.write.replaced;
  return first;
}

function isChanged({ node }: DocumentField): boolean {
  const replaced = node.write?.replaced;
  return node.kind === 'scalar' && (!replaced || textOf(replaced) !== node.value);
}

function isInSelector(label: DocumentField): boolean {
  return keysOf(label)
    .slice(0, -1)
    .some((key) => /selector$/i.test(key));
}
