// A served folder holds every file that is beside the kustomizations on disk. Nobody chose to send those files.
import { allReferences, fluxReferencesOf, isKustomizationFile } from '../../analysis/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';

/** The mark stays with the workspace in a draft, and is taken off the copy that is sent. */
export type ServedWorkspace = Workspace & { isServedFolder?: boolean };

export interface UnreadFile {
  path: string;
  /** `refused`: a kustomization names it, but the load restrictor does not let any kustomization read it. */
  why: 'unnamed' | 'refused';
}

export function unreadFiles(workspace: Workspace): UnreadFile[] {
  const references = [...allReferences(workspace), ...fluxReferencesOf(workspace, workspace.dir)];
  const named = new Set(references.map(({ path }) => path));
  const isUnrestricted = workspace.loadRestrictor === 'none' || workspace.flux !== undefined;
  const allowed = new Set(
    references
      .filter(
        ({ path, dir, isRemote, chart }) =>
          isRemote || chart || isUnrestricted || dir === '.' || isInOrBelow(`/${path}`, `/${dir}`),
      )
      .map(({ path }) => path),
  );
  // git reads whole folders.
  const wholeFolders = (workspace.remotes ?? []).map(({ path }) => `/${path}`);
  return Object.keys(workspace.files)
    .filter((path) => !allowed.has(path) && !isKustomizationFile(path))
    .filter((path) => !wholeFolders.some((folder) => isInOrBelow(`/${path}`, folder)))
    .map((path) => ({ path, why: named.has(path) ? 'refused' : 'unnamed' }));
}

/** A refused file stays, empty: without it, kustomize would give the error for a missing file. */
export function withoutFiles(workspace: Workspace, unread: readonly UnreadFile[]): Workspace {
  if (unread.length === 0) return workspace;
  const reasons = new Map(unread.map(({ path, why }) => [path, why]));
  const kept = Object.entries(workspace.files).filter(([path]) => reasons.get(path) !== 'unnamed');
  const files = Object.fromEntries(kept.map(([path, content]) => [path, reasons.has(path) ? '' : content]));
  const { openFile, ...rest } = workspace;
  const copy = openFile === undefined || reasons.has(openFile) ? { ...rest, files } : { ...workspace, files };
  // A folder that a kustomization names must still exist when all its files are left out.
  const paths = Object.keys(files);
  const emptied = [
    workspace.dir,
    ...allReferences(workspace).flatMap(({ path, isFolder }) => (isFolder && path) || []),
  ].filter((folder) => folder !== '.' && !paths.some((path) => path.startsWith(`${folder}/`)));
  return emptied.length > 0 ? { ...copy, folders: [...new Set([...(workspace.folders ?? []), ...emptied])] } : copy;
}
