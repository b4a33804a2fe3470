// A fix for an error can make the build pass, and still not give what the user expects.
import { questionsOf } from '../../analysis/index.ts';
import { traceOf, type Engine } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import type { Explanation } from '../explanation.ts';
import { verdictsOn } from './expectation.ts';
import { BuildOutline } from './outline.ts';
import { Trials } from './trials.ts';

/** If the first fix needs more edits to meet the questions, a fix with those edits too is put before it. */
export function withCompleteFix(error: Explanation, workspace: Workspace, engine: Engine): Explanation {
  const asked = questionsOf(workspace).flatMap(({ question }) => ('input' in question ? [] : question));
  const [first] = error.fixes;
  if (!first || asked.length === 0) return error;
  const trace = { ...traceOf(engine.build(first.workspace)), workspace: first.workspace };
  if (trace.failure || !trace.layer) return error;
  const trials = new Trials(trace, engine, asked, []);
  const facts = trials.factsIn(trace);
  const verdicts = facts.length > 0 ? verdictsOn(new BuildOutline(trace, trace.layer), facts, trials) : [];
  const next = verdicts.flatMap((verdict) => verdict.fixes).find(({ distance, harm }) => distance === 0 && !harm)?.fix;
  if (!next) return error;
  const alsoChanges = [...first.alsoChanges, ...next.alsoChanges];
  return { ...error, fixes: [{ ...next, title: `${first.title}. ${next.title}`, alsoChanges }, ...error.fixes] };
}
