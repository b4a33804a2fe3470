// `helm template`, from the files to the text. A plain run records nothing. A trace, or an error, takes a second run.
import { LIMITS } from '../base/index.ts';
import { goQuote } from '../go/index.ts';
import { BEHAVIOURS, type HelmBehaviours } from './behaviours.ts';
import type { Chart } from './chart/chart.ts';
import { loadChart } from './chart/load.ts';
import { decode } from './data/bytes.ts';
import { DEBUG_ADVICE, HelmFailure } from './failure.ts';
import { allFunctions } from './functions/all.ts';
import { HostCalls } from './functions/host-calls.ts';
import { isCompatible } from './functions/semver.ts';
import { kubeVersionOf, type KubeVersion } from './objects/capabilities.ts';
import { scopedTemplates } from './objects/scopes.ts';
import { crdsOf, documentsOf, type Document } from './output/documents.ts';
import { printDocuments } from './output/print.ts';
import { runTemplates } from './output/run-templates.ts';
import { Interpreter } from './template/interpreter.ts';
import { Tracer } from './template/tracer.ts';
import { traceOf } from './trace/trace.ts';
import type { ChartRequest, ChartResult, ChartTrace, HelmError, HelmHost } from './types.ts';
import { resolveRelease, type Release } from './values/dependencies.ts';
import { SuppliedValue } from './values/records.ts';
import { checkSchemas } from './values/schema.ts';
import { layOver, readValues, Table } from './values/table.ts';

export function renderChart(request: ChartRequest, host: HelmHost): ChartResult {
  let prepared: Prepared;
  try {
    prepared = prepare(request);
  } catch (thrown) {
    return { ok: false, error: errorOf(thrown) };
  }
  const hostCalls = new HostCalls(host, { beforeFirstKey: () => checkKeyCount(prepared, host) });
  // A trace may be asked for when the caller can no longer give files that this run did not read.
  const omittedCrds = request.includeCrds ? [] : crdsOf(prepared.release.root);
  const runTraced = () => {
    const { release } = prepared;
    const tracing = { top: SuppliedValue.of(release.root, release.values), tracer: new Tracer() };
    const { placed, omitted } = run(prepared, new HostCalls(host, { firstRun: hostCalls }), tracing);
    return traceOf({
      ...tracing,
      release,
      placed,
      omitted: [...omittedCrds, ...omitted],
    });
  };
  try {
    const { text } = run(prepared, hostCalls);
    let trace: ChartTrace | undefined;
    return { ok: true, text, usesHost: hostCalls.results.length > 0, trace: () => (trace ??= runTraced()) };
  } catch (thrown) {
    return { ok: false, error: withValues(errorOf(thrown), runTraced) };
  }
}

/** One key can take seconds. So a dry run counts them first, and a chart with too many is refused before it makes any. */
function checkKeyCount(prepared: Prepared, host: HelmHost): void {
  const hostCalls = new HostCalls(host, { isDryRun: true });
  try {
    run(prepared, hostCalls);
  } catch (thrown) {
    // Any other error of the chart is left to the real run.
    if (!(thrown instanceof HelmFailure) || hostCalls.keyCount > LIMITS.generatedKeys) throw thrown;
  }
}

function errorOf(thrown: unknown): HelmError {
  if (thrown instanceof HelmFailure) return thrown.error;
  throw thrown;
}

/** A traced run fails in the same way, and knows the values. After a limit, it would only take long. */
function withValues(error: HelmError, runTraced: () => unknown): HelmError {
  if (error.cause.code === 'limit') return error;
  try {
    runTraced();
    return error;
  } catch (thrown) {
    return errorOf(thrown).message === error.message ? errorOf(thrown) : error;
  }
}

interface Prepared {
  readonly request: ChartRequest;
  readonly behaviours: HelmBehaviours;
  readonly kubeVersion: KubeVersion;
  readonly release: Release;
}

/** All that comes before the templates. Running them changes none of it. */
function prepare(request: ChartRequest): Prepared {
  const behaviours = BEHAVIOURS[request.version];
  const kubeVersion = kubeVersionOf(request.kubeVersion, behaviours);
  const userValues = request.values.map((input) => {
    const [file, mergedFrom] = 'node' in input ? [input.node.span?.source.file, input.mergedFrom] : [input.source.file];
    return readValues(input, { chartPath: undefined, mergedFrom }, `failed to parse ${file ?? 'values'}`, behaviours);
  });
  const chart = loadChart(request.files, request.chart);
  if (chart.metadata.type === 'library') {
    throw new HelmFailure(
      'library charts are not installable',
      { code: 'library-chart' },
      { span: chart.metadata.spanOf('type') },
    );
  }
  const release = resolveRelease(chart, userValues.reduce(layOver, new Table()), behaviours);
  checkSchemas(release);
  checkKubeVersion(chart, kubeVersion);
  return { request, behaviours, kubeVersion, release };
}

function checkKubeVersion({ metadata }: Chart, { version, normal }: KubeVersion): void {
  const required = metadata.kubeVersion;
  if (required === '' || isCompatible(required, normal)) return;
  throw new HelmFailure(
    `chart requires kubeVersion: ${required} which is incompatible with Kubernetes ${version}${DEBUG_ADVICE}`,
    { code: 'kube-version', required, actual: version },
    { span: metadata.spanOf('kubeVersion') },
  );
}

function run(prepared: Prepared, hostCalls: HostCalls, tracing?: { top: SuppliedValue; tracer: Tracer }) {
  const { request, behaviours, kubeVersion, release } = prepared;
  const interpreter = new Interpreter(allFunctions(behaviours, hostCalls), behaviours, tracing?.tracer);
  const settings = {
    behaviours,
    kubeVersion,
    releaseName: releaseNameOf(request, interpreter),
    namespace: request.namespace || 'default',
    apiVersions: request.apiVersions ?? [],
  };
  const files = runTemplates(scopedTemplates(release, settings, tracing?.top), interpreter);
  const documents = [...(request.includeCrds ? crdsOf(release.root) : []), ...documentsOf(files, behaviours)];
  const isOmitted = ({ role }: Document) =>
    role === 'test' ? request.skipTests || request.skipHooks : role === 'hook' && request.skipHooks;
  return {
    ...printDocuments(documents.filter((document) => !isOmitted(document))),
    omitted: documents.filter(isOmitted),
  };
}

const RELEASE_NAME = '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$';

function releaseNameOf({ releaseName, nameTemplate }: ChartRequest, interpreter: Interpreter): string {
  if (releaseName && nameTemplate) {
    throw new HelmFailure('cannot set --name-template and also specify a name', {
      code: 'flag-invalid',
      flag: 'nameTemplate',
    });
  }
  const name = nameTemplate ? renderName(nameTemplate, interpreter) : releaseName || 'release-name';
  if (name.length <= 53 && new RegExp(RELEASE_NAME).test(name)) return name;
  throw new HelmFailure(
    `release name ${goQuote(name)}: invalid release name, must match regex ${RELEASE_NAME} and the length must not be longer than 53`,
    { code: 'flag-invalid', flag: nameTemplate ? 'nameTemplate' : 'releaseName' },
  );
}

function renderName(text: string, interpreter: Interpreter): string {
  const name = 'name-template';
  const file = { name, content: () => text, source: () => ({ file: '', text }) };
  try {
    return decode(runTemplates([{ name, file, enter: () => undefined }], interpreter)[0]?.text ?? '');
  } catch (thrown) {
    throw new HelmFailure(errorOf(thrown).message.replace(DEBUG_ADVICE, ''), {
      code: 'flag-invalid',
      flag: 'nameTemplate',
    });
  }
}
