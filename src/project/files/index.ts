// What the page holds: the files, and every change to them.
export { draftAddress, exampleAddress, lessonAddress, resolveAddress } from './addresses.ts';
export {
  changeBetween,
  firstChangedLine,
  originalsOf,
  settingsOf,
  type WorkspaceChange,
  type WorkspaceSettings,
} from './change.ts';
export { addChart, type AddedChart } from './charts.ts';
export { goalFolder, isExercise, withoutSolutions } from './exercise.ts';
export { EXPORT_FORMATS, type ExportFormat } from './export-formats.ts';
export { FileError } from './file-error.ts';
export { proposedWorkspace, withMissingFiles, type ImportProposal, type ProposedFile } from './import/proposal.ts';
export { readPullRequest, type ImportedPullRequest } from './import/pull-request.ts';
export { readImport, type Imported, type ImportSource } from './import/read-import.ts';
export type { NewLayerKind } from './layers.ts';
export { openLesson } from './lessons.ts';
export { Project, type ProjectOptions, type ProjectState } from './project.ts';
export { addRemotesFromGitHub, addSuppliedRemote, type AddedRemotes } from './remotes.ts';
export { acceptAsOnDisk, followDisk, takeFromDisk, unsavedEdits, type UnsavedEdit } from './served/follow-disk.ts';
export { obstacleTo, toGitPatch } from './served/git-patch.ts';
export type { SaveRequest, ServedFolder } from './served/protocol.ts';
export type { PathListing } from './snapshot.ts';
export { parseFilePath, parsePath, stemOf } from './typed-paths.ts';
export { skipLast } from './undo-history.ts';
