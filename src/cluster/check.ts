// What an API server would say to the output of a build.
import { getOrCreate, listed, quoted } from '../base/index.ts';
import { outputTraceOf, type BuildResult, type OutputResource, type OutputTrace, type Trace } from '../engine/index.ts';
import { apiVersionOf } from '../model/index.ts';
import { placeOf, type Span } from '../yaml/index.ts';
import { locator } from './blame/findings.ts';
import type { Refusal } from './checks/field.ts';
import { definitionFinder, type FindDefinitions } from './custom/definitions.ts';
import type { ClusterFinding, ClusterReport, NotChecked } from './finding.ts';
import { MOST_ANNOTATION_BYTES } from './rules/metadata.ts';
import { groupOf } from './schema/removed-versions.ts';
import { KUBERNETES_VERSION } from './schema/schema.ts';
import { validate, type ValidateOptions } from './validate.ts';

/** For one resource. To blame each takes time, and nobody reads more. */
const MOST_FINDINGS = 100;

/** A finding with the text behind each of its `places`. It is not plain data. */
export interface TracedFinding extends ClusterFinding {
  spans: Span[];
}

export interface TracedReport extends ClusterReport {
  findings: TracedFinding[];
}

type CheckedBuild = OutputTrace & { readonly ok: boolean };

/** Both must be results that a build gave, and not copies. `before` is what the cluster already has. */
export function checkBuild(result: BuildResult, before?: BuildResult): ClusterReport {
  const checked = (each: BuildResult): CheckedBuild => ({ ...outputTraceOf(each), ok: each.ok });
  const report = check(checked(result), before && checked(before));
  return { ...report, findings: report.findings.map(({ spans: _, ...finding }) => finding) };
}

/** For a caller that marks or edits the blamed text. */
export function checkTrace(trace: Trace, before?: Trace, definitions?: FindDefinitions): TracedReport {
  const checked = (each: Trace): CheckedBuild => ({ ...each, placeOf, ok: !each.failure });
  return check(checked(trace), before && checked(before), definitions);
}

function check(trace: CheckedBuild, earlier: CheckedBuild | undefined, definitions?: FindDefinitions): TracedReport {
  const findDefinitions = definitionFinder(trace, earlier, definitions);
  const findOld = earlier && oldFinder(earlier.output, definitionFinder(earlier, trace));
  const findings: TracedFinding[] = [];
  const skipped = new Map<NotChecked['reason'], number[]>();

  for (const [index, owner] of trace.output.entries()) {
    const options = optionsFor(owner, findDefinitions);
    const verdict = validate(owner.resource.node, { ...options, findOld });
    for (const reason of verdict.skipped) getOrCreate(skipped, reason, () => []).push(index);
    if (verdict.refusals.length === 0) continue;
    const locate = locator(trace, owner, (node) => {
      const { refusals, hidden } = node === owner.resource.node ? verdict : validate(node, options);
      return [...refusals, ...hidden];
    });
    if (verdict.refusals.length > MOST_FINDINGS) getOrCreate(skipped, 'too-many', () => []).push(index);
    for (const refusal of verdict.refusals.slice(0, MOST_FINDINGS)) {
      const { code, field, message, path, facts } = refusal;
      const located = { ...locate(refusal), ...valueOf(refusal, owner) };
      findings.push({ index, field, message, code, path, ...located, facts, kubernetesVersion: KUBERNETES_VERSION });
    }
  }

  if (!trace.ok) skipped.set('build-failed', []);
  else skipped.set('admission', []);
  if (trace.ok && earlier?.ok === false) skipped.set('before-failed', []);
  const notChecked = [...skipped].map(([reason, indexes]) => {
    const kinds = indexes
      .map((index) => trace.output[index]!.resource.id)
      .map((id) => `${apiVersionOf(id)} ${id.kind}`);
    return { reason, message: NOT_CHECKED[reason](listed([...new Set(kinds)].map(quoted))), indexes };
  });
  return { kubernetesVersion: KUBERNETES_VERSION, findings, notChecked };
}

const NOT_CHECKED: Record<NotChecked['reason'], (kinds: string) => string> = {
  'build-failed': () => 'Nothing was checked, because the build fails.',
  'before-failed': () => 'Changes to immutable fields were not checked, because the earlier build fails.',
  'no-crd': (kinds) => `The workspace has no CRD for ${kinds}.`,
  'unusable-crd': (kinds) => `The CRD for ${kinds} is invalid, or the workspace has several that differ.`,
  cel: (kinds) => `The CEL rules of ${kinds} were not run.`,
  format: (kinds) => `Some text formats in the CRD for ${kinds} were not checked.`,
  'too-many': (kinds) => `Only the first ${MOST_FINDINGS} findings of a resource are listed, and ${kinds} has more.`,
  admission: () =>
    'What depends on the cluster was not checked: webhooks, policies, quotas, permissions, feature gates, and whether namespaces exist.',
};

/** JSON has at most six bytes for a character, and the annotations count twice. */
function optionsFor({ printed }: OutputResource, findDefinitions: FindDefinitions): ValidateOptions {
  return { findDefinitions, mayBeLarge: printed.text.length * 9 > MOST_ANNOTATION_BYTES };
}

/** An earlier resource that the server refuses is not in the cluster, so nothing of it is immutable. */
function oldFinder(earlier: readonly OutputResource[], findDefinitions: FindDefinitions): ValidateOptions['findOld'] {
  const byName = new Map<string, OutputResource[]>();
  for (const owner of earlier) {
    const { group, kind, name } = owner.resource.id;
    getOrCreate(byName, `${group} ${kind} ${name}`, () => []).push(owner);
  }
  return ({ root, isNamespaced }) => {
    const key = `${groupOf(root.get('apiVersion').text)} ${root.get('kind').text} ${root.get('metadata.name').text}`;
    const namespace = root.get('metadata.namespace').text || 'default';
    const owner = byName
      .get(key)
      ?.find(({ resource }) => !isNamespaced || (resource.id.namespace || 'default') === namespace);
    return owner && validate(owner.resource.node, optionsFor(owner, findDefinitions)).accepted;
  };
}

function valueOf({ value, path }: Refusal, { resource }: OutputResource): Pick<ClusterFinding, 'value'> {
  const isSecret = resource.id.kind === 'Secret' && (path[0] === 'data' || path[0] === 'stringData');
  return value === undefined || typeof value === 'object' || isSecret ? {} : { value };
}
