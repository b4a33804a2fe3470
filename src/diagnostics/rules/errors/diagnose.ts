import { firstLineOf, kustomizationSource, routeTo } from '../../../analysis/index.ts';
import type { BuildError, ErrorCause, Trace } from '../../../engine/index.ts';
import { pathIn } from '../../../go/index.ts';
import { mark, type Mark } from '../../finding.ts';
import { appliedTwice } from './applied-twice.ts';
import { causedByChart } from './chart-entries.ts';
import { CHARTS } from './charts.ts';
import { DUPLICATES } from './duplicates.ts';
import type { ErrorFinding, Explainers, FailureContext } from './failure-context.ts';
import { FLUX, retoldForFlux } from './flux.ts';
import { FOLDERS } from './folders.ts';
import { GENERATOR_DATA } from './generator-data.ts';
import { GENERATOR_NAMES } from './generator-names.ts';
import { historyOf, stopsAt, type History } from './history.ts';
import { withInvisibleCharacter } from './invisible.ts';
import { JSON_PATCHES } from './json-patches.ts';
import { KUSTOMIZATIONS } from './kustomizations.ts';
import { lookupOf } from './lookups.ts';
import { MERGE_TARGETS } from './merge-targets.ts';
import { whereaboutsOf } from './missing-resource.ts';
import { PATCH_TARGETS } from './patch-targets.ts';
import { PATCHES } from './patches.ts';
import { PATHS } from './paths.ts';
import { REFERENCES } from './references.ts';
import { REFUSALS } from './refusals.ts';
import { REPLACEMENTS } from './replacements.ts';
import { RESOURCES } from './resources.ts';
import { TRANSFORMERS } from './transformers.ts';
import { VARS } from './vars.ts';
import { wideTarget } from './wide-targets.ts';
import { YAML } from './yaml.ts';

/** An error code without an explainer does not compile. */
const EXPLAINERS: Explainers = {
  ...REFUSALS,
  ...PATHS,
  ...FOLDERS,
  ...YAML,
  ...KUSTOMIZATIONS,
  ...RESOURCES,
  ...DUPLICATES,
  ...GENERATOR_DATA,
  ...GENERATOR_NAMES,
  ...CHARTS,
  ...FLUX,
  ...MERGE_TARGETS,
  ...PATCHES,
  ...PATCH_TARGETS,
  ...JSON_PATCHES,
  ...REPLACEMENTS,
  ...TRANSFORMERS,
  ...REFERENCES,
  ...VARS,
};

export function diagnose(trace: Trace, failure: BuildError, build?: FailureContext['build']): ErrorFinding {
  const context = failureContext(trace, failure, build);
  const explainer = EXPLAINERS[failure.cause.code] as (cause: ErrorCause, context: FailureContext) => ErrorFinding;
  const plain = explainer(failure.cause, context);
  const finding = retoldForFlux(plain, context) ?? plain;
  const retold = causedByChart(context);
  if (retold) return { code: finding.code, ...retold };
  const [first, ...others] = finding.marks;
  const fallback = failure.span ? failure : firstLineOf(kustomizationSource(trace.workspace, context.dir));
  const stop = first?.span?.source.file ? first : mark(fallback, first?.label ?? 'the build stops here');
  const lookup = lookupOf(failure.cause);
  const history =
    appliedTwice(context) ?? (lookup ? whereaboutsOf(lookup, context) : (historyOf(context) ?? wideTarget(context)));
  return withInvisibleCharacter(withHistory({ ...finding, marks: [stop, ...others] }, stop, history));
}

export function failureContext(trace: Trace, failure: BuildError, build: FailureContext['build']): FailureContext {
  const dir = failure.layer?.dir ?? pathIn(trace.workspace.dir);
  return { ...trace, failure, dir, route: routeTo(trace.layer, failure.layer), build };
}

function withHistory(finding: ErrorFinding, stop: Mark, history: History | undefined): ErrorFinding {
  if (!history?.story.length) return finding;
  const { story, culprit, isStopInnocent, instead, related = [], proposals = [] } = history;
  const first = !culprit ? [stop] : isStopInnocent ? [culprit, stop] : [stop, culprit];
  return {
    ...finding,
    ...instead,
    story: [...story, stopsAt(stop.span)],
    marks: [...first, ...related, ...(instead ? [] : finding.marks.slice(1))],
    proposals: [...proposals, ...(instead ? [] : (finding.proposals ?? []))],
  };
}
