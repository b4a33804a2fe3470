// What an import would open. The user can change it in the preview.
import { kustomizationFolders } from '../../../analysis/index.ts';
import { quoted, type FileContent } from '../../../base/index.ts';
import { missingFiles, topFolders } from '../../../exchange/index.ts';
import type { PlacedFile, ReportBlock, ReportReading } from '../../../exchange/report/index.ts';
import { ancestorsOf, ROOT } from '../../../go/index.ts';
import { matchVersion, type Workspace } from '../../../model/index.ts';
import { FileError } from '../file-error.ts';
import { parsePath } from '../typed-paths.ts';

export interface ImportProposal {
  name: string;
  /** Whose files these are, where a thread has several sets. */
  origin?: string;
  settings: Omit<Workspace, 'files'>;
  rows: ProposedFile[];
  dirGuess?: string;
  releaseGuess?: string;
  notes: string[];
}

export interface ProposedFile {
  id: number;
  /** As it is typed. */
  path: string;
  content: FileContent;
  isIncluded: boolean;
  /** Why its path is a guess, or why it was left out. */
  remark?: string;
  /** The reader did not take it for a file. */
  isLeftOut?: boolean;
  isRenamed?: boolean;
}

interface Described {
  name?: string;
  notes?: string[];
}

export function proposeWorkspace({
  workspace,
  name,
  notes = [],
}: Described & { workspace: Workspace; name: string }): ImportProposal {
  const { files, ...settings } = workspace;
  const rows = Object.entries(files).map(([path, content], id) => ({ id, path, content, isIncluded: true }));
  return { name, settings, rows, notes };
}

export function proposeReading(reading: ReportReading, { name, notes = [] }: Described = {}): ImportProposal {
  const { workspace, placed, leftOut, isDirGuessed, commenter } = reading;
  const { files: _files, ...settings } = workspace;
  const rows = [
    ...Array.from(placed, ([path, file]) => ({
      path,
      content: file.text,
      isIncluded: true,
      remark: guessAbout(path, file),
    })),
    ...leftOut.map((block) => ({
      path: block.name ?? '',
      content: block.text,
      isIncluded: false,
      isLeftOut: true,
      remark: whyLeftOut(block, workspace),
    })),
  ].map((row, id) => ({ ...row, id }));
  const version = settings.report?.versions
    ?.map((each) => ({ ...matchVersion(each.name), ...each }))
    .find(({ release }) => release === settings.release);
  const comment = commenter ? `The comment by ${commenter}` : 'A comment';
  return {
    name: name ?? (settings.dir === ROOT ? 'Pasted report' : `Pasted report: ${settings.dir}`),
    origin: commenter === undefined ? 'The opening post' : comment,
    settings,
    rows,
    dirGuess: isDirGuessed ? 'No other kustomization refers to it.' : undefined,
    releaseGuess:
      version && version.fit !== 'exact'
        ? `The report names ${version.name}, which the playground cannot run. This is the nearest.`
        : undefined,
    notes: commenter === undefined ? notes : [...notes, `${comment} shows these files. The opening post does not.`],
  };
}

function guessAbout(path: string, { text, block }: PlacedFile): string | undefined {
  if (!block) return 'The report does not show this file. With it, the build gives what the report quotes.';
  if (text !== block.text) return 'The report shows it without `resources`, so that list was added.';
  if (block.name === path) return undefined;
  const given = block.name === undefined ? 'gives it no name' : `calls it ${quoted(block.name)}`;
  return `The report ${given}. This path fits the rest of the report.`;
}

function whyLeftOut({ shape, role, name }: ReportBlock, { files }: Workspace): string {
  if (shape === 'message') return 'An error message';
  if (role === 'actual') return 'Looks like the actual output';
  if (role === 'workaround') return 'Looks like a workaround';
  if (role) return 'Looks like a part of the expected output';
  if (name === undefined) return 'Has no name, and no kustomization asks for it';
  return Object.hasOwn(files, name) ? 'Another version of a file' : 'Does not look like a complete file';
}

/** The workspace that the proposal gives now. `pathErrors` says, by row id, why a file could not be included. */
export function proposedWorkspace({ rows, settings }: ImportProposal): {
  workspace: Workspace;
  pathErrors: Map<number, string>;
} {
  const contents = new Map<string, FileContent>();
  const folders = new Set<string>();
  const pathErrors = new Map<number, string>();
  for (const row of rows.filter(({ isIncluded }) => isIncluded)) {
    try {
      const path = row.isRenamed ? parsePath(row.path) : row.path;
      if (path === ROOT || path === '') throw new FileError('Type a path for it.');
      if (contents.has(path) || folders.has(path)) throw new FileError('Another file or folder has this path.');
      const around = ancestorsOf(path);
      if (around.some((folder) => contents.has(folder)))
        throw new FileError('This path uses another file as a folder.');
      for (const folder of around) folders.add(folder);
      contents.set(path, row.content);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      pathErrors.set(row.id, error.message);
    }
  }
  const files = Object.fromEntries(contents);
  const dir =
    settings.flux || kustomizationFolders({ files }).includes(settings.dir)
      ? settings.dir
      : (topFolders({ files })[0] ?? ROOT);
  const workspace = { ...settings, files, dir };
  if (!settings.report) return { workspace, pathErrors };
  const missing = missingFiles(workspace).map(({ path }) => path);
  return { workspace: { ...workspace, report: { ...settings.report, missingFiles: missing } }, pathErrors };
}

/** Adds the files that `missingFiles` suggests, and opens the first of them. */
export function withMissingFiles(workspace: Workspace): Workspace {
  const missing = missingFiles(workspace);
  const files = { ...workspace.files, ...Object.fromEntries(missing.map(({ path, content }) => [path, content])) };
  return { ...workspace, files, ...(missing[0] && { openFile: missing[0].path }) };
}
