// The built-in generator HelmChartInflationGenerator: it finds a chart, gathers its values, and runs `helm template`.
import { isInOrBelow, joinPath, parentOf, workspacePath } from '../../../../go/index.ts';
import type { ChartRequest } from '../../../../helm/index.ts';
import {
  chartFolderFor,
  foldersOfChart,
  isCopyOf,
  type AnnotatedDocument,
  type HelmVersion,
  type ReleaseFlags,
  type Step,
} from '../../../../model/index.ts';
import { jsonText, nodesIn, type Mapping, type Node } from '../../../../yaml/index.ts';
import { fail, within } from '../../../errors/abort.ts';
import { HELM_TEMP_FOLDER, valuesCopyOf, type HelmFlags } from '../../../errors/helm-command.ts';
import { entryAt, loadFile } from '../../../files/folder.ts';
import type { LoadedFile } from '../../../files/source-cache.ts';
import { FOLDER } from '../../../files/tree.ts';
import { HELM_GENERATED, readBuildAnnotations, withAnnotation } from '../../../resource/build-annotations.ts';
import { routeOf, type LayerContext } from '../../../resource/build-context.ts';
import { keepChart, type ChartConfig } from '../../../resource/charts/chart-record.ts';
import { outsideArchive, renderedDocuments } from '../../../resource/charts/rendered-documents.ts';
import type { Render } from '../../../resource/charts/render-cache.ts';
import { failOnRepeatedId } from '../../../resource/resource-set.ts';
import type { Generation } from '../generator.ts';
import { mergeValues, VALUES_MERGES } from './values.ts';

/** `decode` gives the configuration. kustomize reads that only if Helm is on. */
export function chartGenerator(context: LayerContext, node: Node, decode: () => ChartConfig): Generation {
  const { build } = context;
  const version = build.helm ?? fail({ code: 'helm-disabled', span: node.span });
  const config = decode();
  if (config.name.value === '') fail({ code: 'chart-unnamed', span: node.span });
  const additional = config.additionalValuesFiles.map((path) =>
    within({ in: 'additional-values' }, () => loadFile(context, path)),
  );
  const { value: mode, span } = config.valuesMerge;
  if (mode !== '' && !VALUES_MERGES.includes(mode)) fail({ code: 'values-merge-unknown', span, mode });
  const render = (step: Step): Render => renderChart(context, step, { config, version, additional });
  return {
    kind: 'helmCharts',
    node,
    subject: config.name.value,
    filesRead: (step) => [render(step)],
    generate: ({ step }) => documentsOf(context, step, render(step)),
  };
}

interface ConfiguredChart {
  readonly config: ChartConfig;
  readonly version: HelmVersion;
  readonly additional: readonly LoadedFile[];
}

function renderChart(context: LayerContext, step: Step, { config, version, additional }: ConfiguredChart): Render {
  const { build } = context;
  const { flags } = build;
  if (version === '4.2.0' && !flags['helm-4']) fail({ code: 'helm-too-new', span: step.span, version });
  const chart = findChart(context, config);
  const inline = config.valuesInline.size > 0 ? config.given.get('valuesInline')?.value : undefined;
  const mode = config.valuesMerge.value || 'override';
  const path = config.valuesFile.value ? config.valuesFile : { ...config.name, value: joinPath(chart, 'values.yaml') };
  const file = inline && mode === 'replace' ? undefined : loadFile(context, path);
  const helmFlags = helmFlagsOf(config, chart);
  const files = file ? [file, ...additional] : additional;
  const { render, result } = build.renders.get(build, {
    use: `${routeOf(context.folder)}\0${step.key}`,
    inputs: [
      JSON.stringify([version, helmFlags, inline && [mode, jsonText(inline), flags['helm-values-as-patch']]]),
      ...files.flatMap(({ source, content }) => [source.file, content]),
    ],
    places: inline ? nodesIn(inline).map(({ span }) => span) : [],
    request(): Omit<ChartRequest, 'files'> {
      const first = inline ? mergeValues(build, step, { inline, mode, file: file?.source }) : file!;
      failIfNotWritable(config);
      return { ...helmFlags, version, values: [first, ...additional] };
    },
  });
  const valuesFiles = files.map(({ source }) => source);
  keepChart(step, {
    config,
    folder: workspacePath(chart),
    valuesFiles,
    inline,
    output: render.output,
    usesHost: render.result.ok && render.result.usesHost,
    result,
  });
  if (render.result.ok) return render;
  const failed = result();
  const { error } = failed.ok ? render.result : failed;
  const paths = additional.map(({ source }) => `/${source.file}`);
  return fail({
    code: 'helm-failed',
    span: error.span && outsideArchive(error.span),
    error,
    command: { ...helmFlags, name: config.name.value, paths },
  });
}

/** The chart's folder. Helm reads it, so the load restrictor has no say. */
function findChart({ build, folder }: LayerContext, config: ChartConfig): string {
  const chart = { name: config.name.value, repo: config.repo.value, version: config.version.value };
  const folders = foldersOfChart(chart, config.chartHome.value).map((each) =>
    joinPath(config.chartHome.value.startsWith('/') ? '' : folder.root, each),
  );
  const path = chartFolderFor(build.flags, folders);
  const entry = entryAt(build, path);
  if (entry === FOLDER) return path;
  // This release would pull the same files that were fetched for another release, into its own folder.
  const fetched = folders.find((each) =>
    build.remotes.some((remote) => remote.path === workspacePath(each) && isCopyOf(remote, chart)),
  );
  if (fetched && entryAt(build, fetched) === FOLDER) return fetched;
  const { span } = config.name;
  if (chart.repo !== '') fail({ code: 'chart-not-fetched', span, path, ...chart });
  return fail({ code: 'chart-missing', span, path, isFile: entry !== undefined });
}

function helmFlagsOf(config: ChartConfig, chart: string): HelmFlags {
  return {
    chart,
    releaseName: config.releaseName.value || undefined,
    nameTemplate: config.nameTemplate.value || undefined,
    namespace: config.namespace.value || undefined,
    kubeVersion: config.kubeVersion.value || undefined,
    apiVersions: config.apiVersions.map(({ value }) => value),
    includeCrds: config.includeCRDs,
    skipTests: config.skipTests,
    skipHooks: config.skipHooks,
  };
}

/** kustomize names its copy of the values after the chart, and makes no folder for it. */
function failIfNotWritable({ name }: ChartConfig): void {
  if (!isInOrBelow(HELM_TEMP_FOLDER, parentOf(valuesCopyOf(name.value))))
    fail({ code: 'chart-name-is-path', span: name.span, name: name.value });
}

function documentsOf({ build }: LayerContext, step: Step, render: Render): AnnotatedDocument[] {
  return within({ in: 'chart-output' }, () => {
    const documents = renderedDocuments(build, render);
    failOnRepeatedId(build, step, documents);
    return documents.map((document) => readBuildAnnotations(markedAsGenerated(document, build.flags)));
  });
}

function markedAsGenerated(document: Mapping, flags: ReleaseFlags): Mapping {
  if (!flags['helm-generated-annotation']) return document;
  return withAnnotation(document, HELM_GENERATED, 'true');
}
