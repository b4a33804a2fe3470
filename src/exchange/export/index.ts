// The forms in which a workspace leaves the playground. The page loads this part on demand.
export { toTxtar, toZip } from './archives.ts';
export { toBugReport } from './bug-report.ts';
export { kustomizeCommand } from './command.ts';
export type { Exported } from './exported.ts';
export { toGoTest } from './go-test.ts';
export { codeSpan, fenced, lengthCaveat, markdownProse, MOST_IN_A_COMMENT } from './markdown-text.ts';
export { buildCommand } from './real-command.ts';
export { carryEdits, LINK_MARK, mapEditedParts } from './reply-edits.ts';
export { isEdited, replyOptions, type ExaminedWorkspace } from './reply-options.ts';
export { toReply } from './reply.ts';
export { toScript } from './script.ts';
