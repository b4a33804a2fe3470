// Ordinary errors that have a cause of their own when a chart is involved.
import {
  addFile,
  applyEdits,
  chartBehind,
  chartTraceOf,
  fileAndLine,
  freePath,
  kindAndName,
  setOptions,
  spanOfSupply,
  valuesBehind,
} from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { firstState, outsideArchive } from '../../../engine/index.ts';
import { baseName, pathIn } from '../../../go/index.ts';
import type { Resource, Step } from '../../../model/index.ts';
import {
  appendItems,
  itemsOf,
  keyOf,
  removeNodes,
  renderYaml,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { isUsersOwn, skipMerge } from '../../fixes/chart-values.ts';
import { contextOf, type CauseOf, type ErrorFinding, type FailureContext } from './failure-context.ts';

type Retold = Omit<ErrorFinding, 'code'>;

/** What to say in place of the error's own explainer. The code stays. */
export function causedByChart(context: FailureContext): Retold | undefined {
  const { cause, step } = context.failure;
  if (cause.code === 'yaml' && cause.problem.code === 'duplicate-key') return keyPrintedTwice(context, cause.problem);
  if (cause.code === 'merge-target-missing') return generatorBeforeChart(context, cause);
  if (step?.kind !== 'helmCharts') return undefined;
  const entry = writtenAt(step.node)?.node;
  const readsDefaults = !settingOf(entry, 'valuesFile') && !contextOf(context, 'additional-values');
  if (readsDefaults && (cause.code === 'not-found' || cause.code === 'file-outside-root'))
    return defaultsUnreadable(context, step, entry, cause);
  if (cause.code === 'wrong-shape' && contextOf(context, 'values-merge')) return valueOfOtherKind(entry, cause);
  return cause.code === 'generator-name-taken' ? renderedTwice(step, entry, cause.existing) : undefined;
}

function defaultsUnreadable(
  { workspace, dir }: FailureContext,
  step: Step,
  entry: Node | undefined,
  cause: CauseOf<'not-found' | 'file-outside-root'>,
): Retold {
  const isMissing = cause.code === 'not-found';
  const own = freePath(workspace, pathIn(dir, `${baseName(step.subject)}-values.yaml`));
  return {
    title: `kustomize reads the \`values.yaml\` of the chart ${quoted(step.subject)} itself, and ${isMissing ? 'the chart has none' : `that file is outside ${folderName(dir)}`}`,
    details: [
      `Unless \`valuesFile\` names another file, kustomize reads ${quoted(pathIn(cause.path))} and hands it to Helm.`,
      isMissing
        ? 'Helm alone does not need that file.'
        : 'The load restrictor applies to that read. It does not apply to the rest of the chart, which Helm reads.',
    ],
    marks: [mark(settingOf(entry, 'name')?.value ?? step, 'has no `valuesFile`')],
    proposals: [
      !!settingOf(entry, 'valuesInline') && skipMerge(entry),
      {
        title: 'Add an empty values file of your own',
        edits: [...addFile(own, '{}\n'), ...setField(entry, 'valuesFile', baseName(own))],
      },
      !isMissing && {
        title: 'Build with the load restrictor off',
        edits: setOptions({ loadRestrictor: 'none' }),
        isWorkaround: true,
      },
    ],
  };
}

function valueOfOtherKind(entry: Node | undefined, { node, counterpart }: CauseOf<'wrong-shape'>): Retold {
  const kindOf = (each: Node | undefined): string =>
    each?.kind === 'scalar' ? 'a single value' : each?.kind === 'mapping' ? 'a map' : 'a list';
  const [inline, inFile] =
    node.span?.source.file === entry?.span?.source.file ? [node, counterpart] : [counterpart, node];
  const [own, other] = [inline, inFile].map((each) => keyOf(writtenAt(each)?.node) ?? each);
  return {
    title: `${quoted(textOf(own))} is ${kindOf(inline)} in \`valuesInline\`, and ${kindOf(inFile)} in the values file`,
    details: [
      'Helm allows that. But kustomize first merges the two itself, as it merges a patch, and that merge refuses it.',
    ],
    help: 'Give the value in a file under `additionalValuesFiles`, or set `valuesMerge: replace`. Helm then does the merge.',
    marks: [mark(own, `is ${kindOf(inline)}`), mark(other, `is ${kindOf(inFile)}`)],
    proposals: [skipMerge(entry)],
  };
}

function keyPrintedTwice(
  context: FailureContext,
  problem: { key: string; span: Node['span']; firstSpan: Node['span'] },
): Retold | undefined {
  const use = chartBehind(context, problem.span);
  if (!use) return undefined;
  const printed = [problem.firstSpan, problem.span].map((span) => {
    const value =
      span &&
      valuesBehind(use.chart, span)
        .map((whole) => (whole.type === 'map' ? chartTraceOf(use.chart)!.valueAt([...whole.path, problem.key]) : whole))
        .find(({ supply }) => supply);
    const given = value?.supply && spanOfSupply(value.supply);
    return { span, value, given: given && outsideArchive(given) };
  });
  const own = printed.find(({ value }) => isUsersOwn(use, value?.supply));
  return {
    title: `The chart ${quoted(use.step.subject)} prints the key ${quoted(problem.key)} twice`,
    story: printed.map(({ span, given }, at) =>
      told(
        span,
        `${at > 0 ? 'then ' : ''}${fileAndLine(span)} prints it${at > 0 ? ' again' : ''}${given ? `, from the value at ${fileAndLine(given)}` : ''}`,
      ),
    ),
    details: ['Helm lets a repeated key pass. kustomize does not, and it fails before a patch could remove one.'],
    help: 'Take the key out of the values, or correct the template.',
    marks: [
      mark({ span: own?.given }, 'gives the key'),
      ...printed.toReversed().map(({ span }) => mark({ span }, 'prints it')),
    ],
    proposals: [
      own && {
        title: `Remove ${quoted(problem.key)} from the values`,
        edits: removeNodes(writtenAt({ span: own.value?.supply?.span })?.node),
        dropsInput: true,
      },
    ],
  };
}

function generatorBeforeChart(
  { failure, build, workspace }: FailureContext,
  { id, generator }: CauseOf<'merge-target-missing'>,
): Retold | undefined {
  const root = writtenAt(failure.layer?.node)?.node;
  const charts = settingOf(root, 'helmCharts');
  const entry = writtenAt(generator)?.node;
  if (!charts || !entry || !failure.step?.kind.endsWith('Generator')) return undefined;
  // Only a build without the generator can tell whether a chart has this resource.
  const without = build && applyEdits(workspace, removeNodes(entry));
  const isFromChart = (resource: Resource): boolean =>
    firstState(resource).step.kind === 'helmCharts' &&
    firstState(resource).id.name === id.name &&
    resource.id.kind === id.kind;
  const after = without && build(without);
  if (after && !after.failure && !after.output.some(({ resource }) => isFromChart(resource))) return undefined;
  const literals = itemsOf(settingOf(entry, 'literals')?.value).map(
    (each) => /^([^=]*)=(.*)$/s.exec(textOf(each))?.slice(1) ?? [],
  );
  const isPlain =
    id.kind === 'ConfigMap' &&
    textOf(settingOf(entry, 'behavior')?.value) === 'merge' &&
    !settingOf(entry, 'files') &&
    !settingOf(entry, 'envs');
  const data = Object.fromEntries(
    literals.map(([key = '', value = '']) => [key, value.replace(/^(["'])(.*)\1$/s, '$2')]),
  );
  const patch = `${renderYaml({ apiVersion: 'v1', kind: id.kind, metadata: { name: id.name }, data })}\n`;
  return {
    title: `The generator cannot change the ${kindAndName(id)} of a chart in the same kustomization`,
    story: [
      told(
        failure.step.span,
        `the generator at ${fileAndLine(failure.step.span)} runs first, and finds nothing to merge into`,
      ),
      told(
        charts.key.span,
        `\`helmCharts\` at ${fileAndLine(charts.key.span)} runs later, wherever it stands in the file`,
      ),
    ],
    help: 'Move `helmCharts` to a base of its own, or change the resource with a patch.',
    marks: [mark(failure.step, 'runs before the chart'), mark(charts.key, 'runs later')],
    proposals: [
      isPlain && {
        title: 'Use a patch, which runs after the chart',
        edits: [
          ...removeNodes(entry),
          ...appendItems(root, 'patches', [{ target: { kind: id.kind, name: id.name }, patch }]),
        ],
      },
    ],
  };
}

function renderedTwice(step: Step, entry: Node | undefined, existing: Resource): Retold | undefined {
  const earlier = firstState(existing).step;
  if (earlier.kind !== 'helmCharts' || earlier.subject !== step.subject) return undefined;
  const isOverlay = earlier.layer !== step.layer;
  return {
    title: `The chart ${quoted(step.subject)} is rendered twice, so the ${kindAndName(existing.id)} comes twice`,
    story: [
      told(earlier.span, `${fileAndLine(earlier.span)} renders the chart`),
      told(step.span, `then ${fileAndLine(step.span)} renders it again`),
    ],
    details: [
      isOverlay &&
        'Entries of `helmCharts` are not merged. An overlay gets the base’s output, and cannot change the values that gave it.',
    ],
    help: isOverlay
      ? 'Keep `helmCharts` only in the overlays, or patch the output of the base.'
      : 'Give each entry its own `releaseName`.',
    marks: [mark(step, 'renders it again'), mark(earlier, 'renders it first')],
    proposals: [
      isOverlay && {
        title: `Render it only in ${folderName(step.layer)}`,
        edits: replaceValue(
          writtenAt(earlier.node)?.parent?.node,
          itemsOf(writtenAt(earlier.node)?.parent?.node)
            .filter((item) => item.span?.start !== earlier.span.start)
            .map(verbatim),
        ),
      },
      !!entry && {
        title: `Remove the entry from ${folderName(step.layer)}`,
        edits: removeNodes(entry),
        dropsInput: true,
      },
    ],
  };
}
