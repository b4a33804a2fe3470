// What an import would open, as the preview lets it be changed.
import type { FileContent, Workspace } from '../../engine/workspace.ts';
import { ImportError } from '../../exchange/import-error.ts';
import { examineReport, NO_FILES } from '../../exchange/report/index.ts';
import { topFolders } from '../../exchange/top-folder.ts';
import { kustomizationFolders } from '../../insight/references/index.ts';
import { listed, quoted } from '../../insight/words.ts';
import { ancestorsOf, FileError, parsePath, ROOT } from '../../workspace/paths.ts';
import { browserNetwork } from '../github/network.ts';
import { listLocalFiles } from './local-files.ts';
import type { ImportSource } from './store.ts';

export interface Proposal {
  name: string;
  settings: Omit<Workspace, 'files'>;
  rows: Row[];
  dirGuess?: string;
  releaseGuess?: string;
  notes: string[];
}

export interface Row {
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

export async function propose(
  source: ImportSource,
  signal: AbortSignal,
  onProgress: (share: number, words?: string) => void,
): Promise<Proposal> {
  if ('workspace' in source) {
    const { files, ...settings } = source.workspace;
    const rows = Object.entries(files).map(([path, content], id) => ({ id, path, content, isIncluded: true }));
    return { name: source.name, settings, rows, notes: source.notes ?? [] };
  }
  if ('text' in source) return proposeFromText(source);
  if ('github' in source) {
    const { importFromGitHub } = await import('../../exchange/github/import.ts');
    return propose(await importFromGitHub(source.github, browserNetwork(signal, onProgress)), signal, onProgress);
  }
  const [files, { readLocalFiles }] = await Promise.all([
    listLocalFiles(source.local, signal),
    import('../../exchange/archive/index.ts'),
  ]);
  const read = await readLocalFiles(files, (share) => {
    signal.throwIfAborted();
    onProgress(share);
  });
  return propose('report' in read ? { text: read.report, name: read.name } : read, signal, onProgress);
}

function proposeFromText({ text, name, notes = [] }: Extract<ImportSource, { text: string }>): Proposal {
  const { workspace, guesses, leftOut, dirGuess, version, unreadCommands } = examineReport(text);
  const { files, ...settings } = workspace;
  const rows = [
    ...Object.entries(files).map(([path, content]) => ({ path, content, isIncluded: true, remark: guesses.get(path) })),
    ...leftOut.map(({ name: path = '', text: content, reason }) => ({
      path,
      content,
      isIncluded: false,
      isLeftOut: true,
      remark: reason,
    })),
  ].map((row, id) => ({ ...row, id }));
  if (rows.length === 0) throw new ImportError(NO_FILES);
  const unread = `These commands change files in ways that are not worked out here: ${listed(unreadCommands.map(quoted))}.`;
  return {
    name: name ?? (settings.dir === ROOT ? 'Pasted report' : `Pasted report: ${settings.dir}`),
    settings,
    rows,
    dirGuess,
    releaseGuess:
      version && version.fit !== 'exact' ? `The nearest to ${version.asked}, which the report names.` : undefined,
    notes: [
      ...notes,
      ...(Object.keys(files).length === 0 ? [NO_FILES] : []),
      ...(unreadCommands.length > 0 ? [unread] : []),
    ],
  };
}

/** The workspace as it stands, and by row what keeps a file out of it. */
export function assemble({ rows, settings }: Proposal): { workspace: Workspace; faults: Map<number, string> } {
  const contents = new Map<string, FileContent>();
  const folders = new Set<string>();
  const faults = new Map<number, string>();
  for (const row of rows.filter(({ isIncluded }) => isIncluded)) {
    try {
      const path = row.isRenamed ? parsePath(row.path) : row.path;
      if (path === ROOT || path === '') throw new FileError('Type a path for it.');
      if (contents.has(path) || folders.has(path)) throw new FileError('Another file or folder has this path.');
      const around = ancestorsOf(path);
      if (around.some((folder) => contents.has(folder))) throw new FileError('A file cannot hold another.');
      for (const folder of around) folders.add(folder);
      contents.set(path, row.content);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      faults.set(row.id, error.message);
    }
  }
  const files = Object.fromEntries(contents);
  const dir = kustomizationFolders({ files }).includes(settings.dir)
    ? settings.dir
    : (topFolders({ files })[0] ?? ROOT);
  return { workspace: { ...settings, files, dir }, faults };
}
