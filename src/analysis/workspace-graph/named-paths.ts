// The paths that one kustomization or one file of plugin configs names.
import { memoize } from '../../base/index.ts';
import {
  fieldsWith,
  kustomization,
  mergePatches,
  pathFieldsIn,
  PLUGIN_SHAPES,
  yamlFile,
  type PathTarget,
} from '../../model/index.ts';
import {
  embeddedSource,
  field as fieldOf,
  inFile,
  looseDocuments,
  textOf,
  textsAt,
  type Node,
  type Scalar,
  type Source,
  type Span,
} from '../../yaml/index.ts';
import { chartOfPlugin, chartsOfKustomization, type NamedChart } from './named-charts.ts';

export interface NamedPath {
  readonly field: string;
  readonly pathTo: readonly PathTarget[];
  readonly written: string;
  /** Set for the name of a chart. */
  readonly chart?: NamedChart;
  readonly span: Span;
}

type PathField = ReturnType<typeof pathFieldsIn>[number];

const KUSTOMIZATION_PATHS: PathField[] = [
  ...pathFieldsIn(kustomization),
  // Users mix up the forms of these two fields, and old releases accept the first.
  { keys: ['patches'], shape: mergePatches.item },
  { keys: ['patchesStrategicMerge', 'path'], shape: yamlFile },
];

/** By the kind of the plugin. */
const PLUGIN_PATHS = new Map(Object.entries(PLUGIN_SHAPES).map(([kind, shape]) => [kind, pathFieldsIn(shape)]));

/** In the order of the file, with the paths that its inline plugin configs name. */
export const namedByKustomization = memoize((source: Source): NamedPath[] => {
  const named = looseDocuments(source, 1).flatMap((root) => [
    ...KUSTOMIZATION_PATHS.flatMap((field) => pathsAt(root, field)),
    ...chartsOfKustomization(root).map(asPath),
    ...fieldsWith('lists')
      .flatMap(({ name, lists }) => (lists === 'plugins' ? textsAt(root, [name]) : []))
      .filter(isInline)
      .flatMap((entry) => namedByPlugins(embeddedSource(entry))),
  ]);
  return named.toSorted((left, right) => left.span.start - right.span.start);
});

export const isComponentFile = memoize((source: Source): boolean =>
  looseDocuments(source, 1).some((root) => textsAt(root, ['kind'])[0]?.value === 'Component'),
);

export const namedByPlugins = memoize((source: Source): NamedPath[] =>
  looseDocuments(source).flatMap((config) => {
    const kind = textOf(fieldOf(config, 'kind'));
    const charts = kind === 'HelmChartInflationGenerator' ? chartOfPlugin(config).map(asPath) : [];
    return [...charts, ...(PLUGIN_PATHS.get(kind) ?? []).flatMap((field) => pathsAt(config, field, `${kind}.`))];
  }),
);

function asPath(chart: NamedChart): NamedPath {
  return { chart, field: chart.field, span: chart.span, pathTo: ['charts'], written: chart.folders[0]! };
}

function pathsAt(root: Node, { keys, shape: { pathTo = [], mayBeInline } }: PathField, prefix = ''): NamedPath[] {
  const field = prefix + keys.join('.');
  return textsAt(root, keys).flatMap((entry) => {
    if (mayBeInline && isInline(entry)) return [];
    const start = field.endsWith('.files') ? entry.value.indexOf('=') + 1 : 0;
    const written = entry.value.slice(start);
    const span = inFile({ source: embeddedSource(entry), start, end: entry.value.length });
    return written === '' ? [] : [{ field, pathTo, written, span }];
  });
}

function isInline({ value }: Scalar): boolean {
  return /\n|:\s|^\s*[[{]/.test(value);
}
