import { traceOf, type Builder, type BuildError, type Trace } from '../../../engine/index.ts';
import type { Workspace } from '../../../model/index.ts';
import type { Explanation } from '../../explanation.ts';
import { toExplanation } from '../../finding.ts';
import { askedByFailingEntries } from '../../fixes/asked.ts';
import { withoutFailingEntries } from '../../fixes/baseline.ts';
import { isErrorGone } from '../../fixes/error-gone.ts';
import { proveFixes } from '../../fixes/prove.ts';
import { errorIdentity } from '../../identity.ts';
import { diagnose } from './diagnose.ts';

export function explainFailure(
  trace: Trace,
  failure: BuildError,
  builder: Builder,
  options: { fixes: boolean },
): Explanation {
  const build = (workspace: Workspace): Trace => traceOf(builder.build(workspace));
  const finding = diagnose(trace, failure, build);
  const nextError = (after: Trace): string => (after.failure ? diagnose(after, after.failure, build).title : '');
  const isGone = (after: Trace): boolean => isErrorGone(trace, after);
  const without = options.fixes ? withoutFailingEntries(trace, build) : undefined;
  const isAsked = without ? askedByFailingEntries(without.entries, without.trace) : () => false;
  const baseline = ({ workspace }: Trace) => (workspace.dir === trace.workspace.dir ? without?.trace : undefined);
  const fixes = options.fixes
    ? proveFixes(finding, { before: trace, builder, isGone, isAsked, baseline, nextError })
    : [];
  // Other errors can keep a proposal from being proved. Its title still tells the user what to try.
  const [untried] =
    fixes.length > 0 || !options.fixes ? [] : (finding.proposals ?? []).flatMap((proposal) => proposal || []);
  return toExplanation(
    { ...finding, help: finding.help ?? (untried && `${untried.title}.`) },
    errorIdentity(failure.cause),
    'error',
    fixes,
  );
}
