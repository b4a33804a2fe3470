import { allSteps, spanKey } from '../../analysis/index.ts';
import { groupBy, sortedBy } from '../../base/index.ts';
import type { FindDefinitions, NotChecked } from '../../cluster/index.ts';
import { traceOf, type Builder, type BuildResult, type Trace } from '../../engine/index.ts';
import type { FieldPath } from '../../model/index.ts';
import type { Explanation, Severity } from '../explanation.ts';
import { toExplanation, type Finding, type IsAsked, type ProvedFix } from '../finding.ts';
import { askedAtMarks } from '../fixes/asked.ts';
import { proveFixes } from '../fixes/prove.ts';
import { describePlaceholder, describeRefusals, type Refusals } from './describe.ts';
import { placeholderOf } from './placeholders.ts';
import { proposalsFor } from './proposals.ts';
import { refusalsIn, stopsReading, type Refusal } from './refusals.ts';
import { unfinishedReasons } from './unfinished.ts';

export interface RefusalOptions {
  /** The build whose output the cluster already has. */
  before?: BuildResult | undefined;
  /** Each fix is proved by more builds, so this is off unless asked for. */
  fixes?: boolean | undefined;
  /** In place of the CRDs in the workspace's files, for a workspace that is only a part of its repository. */
  definitions?: FindDefinitions;
  /** What only a client-side apply is refused for is then a note. Flux always applies on the server. */
  mayApplyOnServer?: boolean;
}

export interface ClusterExplanations {
  kubernetesVersion: string;
  /** The warnings, then the notes. Each has `refused`. */
  explanations: Explanation[];
  notChecked: NotChecked[];
}

/** Each proof builds and checks again, so only the first explanations get fixes. A larger build gets fewer. */
const PROVED = { most: 20, least: 2, resourceBudget: 2000 };

const ONLY_CLIENT_SIDE =
  'Only plain `kubectl apply` is refused, as it keeps a copy of the resource in an annotation. Flux and `kubectl apply --server-side` keep none.';

/** What an API server would refuse in the output, one explanation for each cause. `builder` has given `result`. */
export function explainRefusals(
  result: BuildResult,
  builder: Builder,
  options: RefusalOptions = {},
): ClusterExplanations {
  const [trace, before] = [traceOf(result), options.before && traceOf(options.before)];
  const { refusals, ...report } = refusalsIn(trace, before, options.definitions);
  if (refusals.length === 0) return { ...report, explanations: [] };

  const hasVars = allSteps(trace.layer).some(({ kind }) => kind === 'vars');
  const whyUnfinished = unfinishedReasons(trace.workspace, builder);
  const isOnServer = options.mayApplyOnServer || trace.workspace.flux !== undefined;
  const excuseFor = (refusal: Refusal) =>
    isOnServer && refusal.facts.isOfClientSideApply ? ONLY_CLIENT_SIDE : whyUnfinished(refusal);
  const judged = refusals.map((refusal) => {
    const placeholder = placeholderOf(refusal, hasVars);
    return { refusal, placeholder, excuse: placeholder ? undefined : excuseFor(refusal) };
  });
  const causes = groupBy(judged, ({ refusal, placeholder, excuse }) => placeholder ?? `${causeOf(refusal)} ${excuse}`);
  const proved = Math.max(PROVED.least, Math.min(PROVED.most, PROVED.resourceBudget / trace.output.length));

  const explanations = sortedBy(causes, ([first]) => Number(!!(first.placeholder ?? first.excuse))).map(
    ([{ refusal, placeholder, excuse }, ...others], index) => {
      const group: Refusals = [refusal, ...others.map((other) => other.refusal)];
      if (placeholder) return explained(describePlaceholder(group, placeholder), group, 'note');
      const finding = describeRefusals(group);
      if (excuse) return explained({ ...finding, details: [excuse, ...(finding.details ?? [])] }, group, 'note');
      const getsFixes = options.fixes && index < proved;
      return explained(
        finding,
        group,
        'warning',
        getsFixes ? fixesOf(finding, group, { trace, before, builder, refusals }) : [],
      );
    },
  );
  return { ...report, explanations };
}

/** One line can make many resources invalid. A line that lacks two fields is two causes. */
function causeOf({ code, spans: [span], path, index }: Refusal): string {
  const isAboutKey = code === 'required' || code === 'unknown-field';
  return `${code} ${span ? spanKey(span) : index} ${isAboutKey ? path.at(-1) : ''}`;
}

function explained(finding: Finding, group: Refusals, severity: Severity, fixes: ProvedFix[] = []): Explanation {
  const refused = group.map(({ index, line, field, identity }) => ({ index, line, field, identity }));
  return { ...toExplanation(finding, group[0].identity, severity, fixes), refused };
}

interface Checked {
  readonly trace: Trace;
  readonly before: Trace | undefined;
  readonly builder: Builder;
  readonly refusals: readonly Refusal[];
}

function fixesOf({ marks }: Finding, group: Refusals, { trace, before, builder, refusals }: Checked): ProvedFix[] {
  const known = new Set(refusals.map(({ identity }) => identity));
  const mended = new Set(group.map(({ identity }) => identity));
  const countIn = (all: readonly Refusal[]) => all.filter(({ identity }) => mended.has(identity)).length;
  const newIn = (all: readonly Refusal[]) => all.filter(({ identity }) => !known.has(identity));
  // A value that could not be read has hidden the faults of the other fields. Any other new fault is the fix's own.
  const wasHidden = ({ index, path }: Refusal) =>
    group.some((each) => each.index === index && stopsReading(each) && !overlaps(each.path, path));
  const isGone = (after: Trace) => {
    const left = refusalsIn(after, before).refusals;
    return countIn(left) <= countIn(refusals) - group.length && newIn(left).every(wasHidden);
  };
  const effect = (after: Trace) => {
    const left = refusalsIn(after, before).refusals;
    if (left.length === 0) return 'The check then finds nothing that a cluster would refuse.';
    return newIn(left).length > 0
      ? 'This refusal goes away, and shows another that it hid.'
      : 'This refusal goes away.';
  };
  const atMarks = askedAtMarks(marks.slice(0, 1), trace);
  const paths = group.flatMap(({ path, facts }) => [
    path,
    ...(facts.related ?? []),
    ...(facts.belongsAt ? [facts.belongsAt] : []),
  ]);
  const isAsked: IsAsked = (change, after) =>
    atMarks(change, after) ||
    (change.path.length > 0 &&
      group.some(({ resource }) => resource === change.earlier) &&
      paths.some((path) => overlaps(path, change.path)));
  const proposals = proposalsFor(group[0], trace).map((proposal) => ({ ...proposal, effect }));
  return proveFixes({ proposals }, { before: trace, builder, isGone, isAsked, isAskedEverywhere: true });
}

/** Whether one path leads into the other. A change names a list item by its name, so an index meets any item. */
function overlaps(left: FieldPath, right: FieldPath): boolean {
  return left.every(
    (key, at) => at >= right.length || key === right[at] || (typeof key === 'number' && typeof right[at] === 'string'),
  );
}
