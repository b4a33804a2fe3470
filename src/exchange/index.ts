// The ways in and out of a workspace. Parts that load on demand have entries of their own.
export { ImportError } from './import-error.ts';
export { fromLink, toLink } from './link.ts';
export { LinkError } from './link/error.ts';
export { adviseOnLength } from './link/length.ts';
export { withContents } from './link/sent-edits.ts';
export { missingFiles } from './missing-files.ts';
export { topFolders } from './top-folder.ts';
export { verdictOf, type Verdict } from './verdict/verdict.ts';
export { describeVerdict } from './verdict/words.ts';
