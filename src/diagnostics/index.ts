// Explanations of errors and of surprising results, their fixes, and Shrink.
export { ANSWER_PAGES } from './answers/pages.ts';
export {
  updateDeprecated,
  UpdateSession,
  type Update,
  type UpdateItem,
  type UpdateOptions,
  type UpdateProgress,
} from './deprecated/update-all.ts';
export { explainResult, type ExplainOptions } from './explain.ts';
export type { Explanation, Fix, LabelledPlace, RefusedField, Severity, StoryStep } from './explanation.ts';
export { relocate } from './fixes/restructure.ts';
export { answerWithoutFix, problemsOf, type BuildProblem } from './hints.ts';
export { failureKey } from './identity.ts';
export { keyPhraseOf } from './key-phrase.ts';
export { recognizeError } from './quoted-errors/phrases.ts';
export { readQuotedError, type QuotedError } from './quoted-errors/quoted-error.ts';
export { quotesRefusal, recognizeRefusal } from './quoted-errors/quoted-refusal.ts';
export { reachOfFix, type FixReach } from './release-advice.ts';
export { ERROR_PAGES } from './rules/errors/pages/all.ts';
export { findingForLine, type LineFinding } from './rules/lints/line-finding.ts';
export { OtherUses } from './rules/lints/other-uses.ts';
export { LINT_PAGES } from './rules/lints/pages.ts';
export { lintsIn } from './rules/lints/run-lints.ts';
export type { DiagnosticPage } from './rules/page.ts';
export { ShrinkSession, type ShrinkProgress } from './shrink/session.ts';
export type { Symptom } from './shrink/symptom.ts';
export { threadsOfCode } from './upstream/cite.ts';
