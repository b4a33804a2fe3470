// Makes a finding of the story of a piece of input: its code, its fixes, and how likely it is to be a mistake.
import {
  spanKey,
  tellDecision,
  tellOverwritten,
  type Decision,
  type OverwrittenValue,
  type Story,
} from '../../../analysis/index.ts';
import { textAt } from '../../../yaml/index.ts';
import { judgeHeader, judgeItemAdded, judgeNothingToDelete, judgeReplaceIgnored } from './judge-patches.ts';
import { judgeImageUnmatched, judgeNothingSelected } from './judge-selections.ts';
import {
  judgeFieldNotFound,
  judgeIndexOutside,
  judgeOption,
  judgeOverwritten,
  judgeTypeChanged,
} from './judge-values.ts';
import type { Judgement, Lint } from './lint.ts';
import { judgeCopiedTooEarly } from './replacements.ts';
import type { TraceIndex } from './trace-index.ts';
import { judgeVarChangesType, judgeVarMisspelt } from './vars.ts';

export type Cause = Decision | OverwrittenValue;

/** Undefined for what is normal, and so is told only to someone who asks. */
export function judgeCause(traceIndex: TraceIndex, cause: Cause): Lint | undefined {
  const judgement = judgementOf(traceIndex, cause);
  return judgement.severity && lintOfCause(traceIndex, cause, judgement);
}

export function lintOfCause(traceIndex: TraceIndex, cause: Cause, judgement = judgementOf(traceIndex, cause)): Lint {
  const { severity, story: own, ...rest } = judgement;
  const story: Story =
    own ?? (cause.kind === 'overwritten' ? tellOverwritten(cause) : tellDecision(traceIndex.trace, cause));
  const { step, span } = cause.kind === 'overwritten' ? cause.origin : { step: cause.step, span: cause.input };
  const isWholeEntry = spanKey(span) === spanKey(step.span);
  const facts = [step.key, ...(isWholeEntry ? [] : [textAt(span).trim().split('\n', 1)[0] ?? ''])];
  return {
    facts,
    ...rest,
    isNote: severity === 'note',
    title: story.title,
    marks: story.marks,
    story: story.sentences,
  };
}

function judgementOf(traceIndex: TraceIndex, cause: Cause): Judgement {
  switch (cause.kind) {
    case 'nothing-selected':
      return judgeNothingSelected(traceIndex, cause);
    case 'image-unmatched':
      return judgeImageUnmatched(traceIndex, cause);
    case 'header-ignored':
      return judgeHeader(traceIndex, cause);
    case 'nothing-to-delete':
      return judgeNothingToDelete(traceIndex, cause);
    case 'item-added':
      return judgeItemAdded(traceIndex, cause);
    case 'replace-ignored':
      return judgeReplaceIgnored(cause);
    case 'option-ignored':
      return judgeOption(traceIndex, cause);
    case 'field-not-found':
      return judgeFieldNotFound(cause);
    case 'index-outside':
      return judgeIndexOutside(traceIndex, cause);
    case 'type-changed':
      return judgeTypeChanged(traceIndex, cause);
    case 'copied-too-early':
      return judgeCopiedTooEarly(traceIndex, cause);
    case 'var-misspelt':
      return judgeVarMisspelt(cause);
    case 'var-changes-type':
      return judgeVarChangesType(traceIndex, cause);
    case 'overwritten':
      return judgeOverwritten(cause);
    // These have rules of their own, which start from the output.
    case 'no-merge-key':
      return { code: 'list-replaced', severity: undefined };
    case 'var-unused':
    case 'var-not-expanded':
      return { code: 'var-not-replaced', severity: undefined };
  }
}
