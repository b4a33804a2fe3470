// The answer to "Why did this do nothing?" as a finding.
import { doesNothing, effectOfLine, InputLine } from '../../../analysis/index.ts';
import type { Trace } from '../../../engine/index.ts';
import { rangeOf } from '../../../yaml/index.ts';
import type { Finding } from '../../finding.ts';
import { lintOfCause } from './judge-cause.ts';
import type { Lint } from './lint.ts';
import { lintsIn } from './run-lints.ts';
import { TraceIndex } from './trace-index.ts';

export interface LineFinding extends Finding {
  /** As in `inputEffectOf`. A line that does something has a finding too, which says what. */
  readonly doesNothing: boolean;
  /** For a line that a rule knows. */
  readonly facts?: Lint['facts'];
}

/**
 * It tells the story that the editor tells for this line. Undefined for a blank line or a comment, and for a build that
 * failed.
 */
export function findingForLine(trace: Trace, file: string, line: number): LineFinding | undefined {
  const effect = effectOfLine(trace, file, line);
  if (!effect || !trace.layer) return undefined;
  const { cause, story, text } = effect;
  const isIdle = doesNothing(effect);
  const own = cause && lintOfCause(new TraceIndex(trace, trace.layer), cause);
  // A line can be in the output and still not do its job, such as a reference that keeps an old name.
  const lint = own?.propose ? own : (lintAt(trace, file, line) ?? own);
  if (lint) return { story: story?.sentences ?? [], ...lint, proposals: lint.propose?.() ?? [], doesNothing: isIdle };
  const asked = {
    span: new InputLine(trace.workspace, file, line).span,
    label: isIdle ? 'has no effect' : 'has an effect',
  };
  return {
    code: 'input-effect',
    title: story?.title ?? text.slice(0, -1),
    story: story?.sentences ?? [],
    details: [story && !isIdle && text],
    marks: [...(story?.marks ?? []), asked],
    doesNothing: isIdle,
  };
}

function lintAt(trace: Trace, file: string, line: number): Lint | undefined {
  return lintsIn(trace).find(({ code, marks: [first] }) => {
    const range = first?.span && rangeOf(first.span);
    return range?.file === file && (range.line === line || code === 'unused-file') && code !== 'deprecated-field';
  });
}
