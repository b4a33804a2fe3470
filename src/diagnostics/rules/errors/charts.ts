// Errors of `helmCharts`: those of kustomize's side, and those that Helm reports.
import { setOptions } from '../../../analysis/index.ts';
import { listed, quoted } from '../../../base/index.ts';
import { parentOf, pathIn } from '../../../go/index.ts';
import { HELM_VERSIONS, helmFor, RELEASE_FLAGS } from '../../../model/index.ts';
import { keyOf, replaceValue, settingOf, textOf, writtenAt } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { helmFailed } from './chart-templates.ts';
import type { Explainers } from './failure-context.ts';

export const CHARTS = {
  'helm-disabled': (cause, { flags }) => {
    const chart = writtenAt(cause)?.node;
    const name = textOf((settingOf(chart, 'name') ?? settingOf(chart, 'chartName'))?.value);
    const helm = helmFor(flags);
    return {
      code: 'helm-disabled',
      title: `The chart ${name && `${quoted(name)} `}needs Helm, which is off`,
      details: ['kustomize renders a chart only if it is given `--enable-helm`.'],
      marks: [mark(cause, 'needs Helm')],
      proposals: [{ title: `Build with \`--enable-helm\` (Helm ${helm})`, edits: setOptions({ helm }) }],
    };
  },
  'unknown-helm': ({ version }, { flags }) => ({
    code: 'unknown-helm',
    title: `The playground has no Helm ${quoted(version)}`,
    details: [`It has ${listed(HELM_VERSIONS)}.`],
    marks: [],
    proposals: [{ title: `Build with Helm ${helmFor(flags)}`, edits: setOptions({ helm: helmFor(flags) }) }],
  }),
  'helm-too-new': (cause, { flags }) => {
    const release = RELEASE_FLAGS['helm-4'].first;
    return {
      code: 'helm-too-new',
      title: `This release of kustomize cannot run Helm ${cause.version}`,
      details: [
        `It calls \`helm version -c\`, and Helm 4 has no such flag. Helm 4 works with kustomize ${release} and later.`,
      ],
      marks: [mark(cause, 'needs Helm 3 on this release')],
      proposals: [
        { title: `Build with Helm ${helmFor(flags)}`, edits: setOptions({ helm: helmFor(flags) }) },
        { title: `Build with ${release}`, edits: setOptions({ release }) },
      ],
    };
  },
  'chart-unnamed': (cause) => ({
    code: 'bad-chart-entry',
    title: 'This chart has no `name`',
    help: 'Add `name`, with the name of the chart’s folder.',
    marks: [mark(cause, 'has no `name`')],
  }),
  'chart-name-is-path': (cause) => ({
    code: 'bad-chart-entry',
    title: `The name of a chart cannot be a path such as ${quoted(cause.name)}`,
    details: ['kustomize names a temporary file after the chart, and does not make a folder for it.'],
    help: 'Put the folder around the chart in `helmGlobals.chartHome`, and only the last part in `name`.',
    marks: [mark(cause, 'has a slash')],
  }),
  'values-merge-unknown': (cause) => ({
    code: 'bad-chart-entry',
    title: `${quoted(cause.mode)} is not a way to merge values`,
    details: [
      'With `override`, the default, `valuesInline` wins over the values file. With `merge` the file wins. With `replace` the file is not read.',
    ],
    marks: [mark(cause, 'is not `override`, `merge` or `replace`')],
    proposals: ['override', 'merge', 'replace'].map((mode) => ({
      title: `Write \`valuesMerge: ${mode}\``,
      edits: replaceValue(writtenAt(cause)?.node, mode),
    })),
  }),
  'chart-missing': (cause) => ({
    code: 'chart-missing',
    title: `There is no chart at ${quoted(pathIn(cause.path))}`,
    details: [
      cause.isFile && 'That path is a file. kustomize needs a folder, so a packed chart must be unpacked.',
      'kustomize looks in the folder `charts` beside the kustomization that names the chart, or in its `helmGlobals.chartHome`. A base does not get that setting from an overlay.',
    ],
    help: 'Put the chart there, set `helmGlobals.chartHome`, or add the chart’s `repo`.',
    marks: [mark(cause, 'is not found')],
  }),
  'chart-not-fetched': (cause) => ({
    code: 'chart-not-fetched',
    title: `The chart ${quoted(cause.name)} is not fetched`,
    details: [`kustomize would pull it from ${quoted(cause.repo)}. A build here never uses the network by itself.`],
    help: `Get the chart. Unpacked, it belongs in ${quoted(pathIn(parentOf(cause.path)))}, so that ${quoted(pathIn(cause.path, 'Chart.yaml'))} exists.`,
    marks: [mark(cause, 'is not among the files')],
  }),
  'values-file-empty': (cause, { failure }) => ({
    code: 'values-not-merged',
    title: 'kustomize cannot merge `valuesInline` with an empty values file',
    help: 'Write `{}` in the file, or set `valuesMerge: replace`.',
    marks: [mark(cause, 'holds no YAML'), mark(failure.step, 'has inline values')],
  }),
  'values-alias-conflict': (cause) => ({
    code: 'values-not-merged',
    title: `kustomize cannot merge an inline value with the alias ${quoted(`*${cause.alias}`)}`,
    help: 'Write out the value in place of the alias, or give the inline values in `additionalValuesFiles`.',
    marks: [mark(cause, 'an alias'), mark(keyOf(cause.inline), 'sets the same value')],
  }),
  'helm-failed': helmFailed,
} satisfies Partial<Explainers>;
