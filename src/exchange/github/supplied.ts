// The user's own copy of a remote that we cannot fetch.
import { kustomizationFolders, referencesFrom } from '../../analysis/index.ts';
import { listed, quoted, type FileContent } from '../../base/index.ts';
import { baseName, joinPath } from '../../go/index.ts';
import { filesIn, isRemoteFile, KUSTOMIZATION_FILE_NAMES, parseRepoSpec } from '../../model/index.ts';
import { ImportError } from '../import-error.ts';
import type { FolderContents } from './downloader.ts';
import { placedIn, REMOTES_FOLDER, type RemoteCopies } from './remotes.ts';

export function suppliedFile(workspace: RemoteCopies, url: string, content: FileContent): RemoteCopies {
  if (!isRemoteFile(url)) {
    throw new ImportError(`${quoted(url)} is a repository, not a file. Choose its folder, or an archive of it.`);
  }
  const path = `${freeFolder(workspace, url)}/${safeName(baseName(url.replace(/[?#].*/s, '')))}`;
  return { files: { [path]: content }, remotes: [{ url, path }] };
}

/** `picked` is the repository, a folder around it, or a folder on the way down to the base. Only what it needs stays. */
export function suppliedBase(workspace: RemoteCopies, url: string, picked: FolderContents): RemoteCopies {
  const spec = parseRepoSpec(url);
  if (!spec) throw new ImportError(`${quoted(url)} is a file, not a repository. Choose that one file.`);
  const dir = joinPath('.', spec.subPath);
  const repository = asRepository(picked, dir);
  const needed = new Set([
    ...KUSTOMIZATION_FILE_NAMES.map((name) => joinPath(dir, name)),
    ...referencesFrom(repository, dir).flatMap(({ path, isLayer }) =>
      path !== undefined && isLayer ? KUSTOMIZATION_FILE_NAMES.map((name) => joinPath(path, name)) : (path ?? []),
    ),
  ]);
  const files = Object.fromEntries(Object.entries(repository.files).filter(([path]) => needed.has(path)));
  const root = freeFolder(workspace, url);
  return { ...placedIn(root, { files }), remotes: [{ url, path: root }] };
}

function asRepository({ files }: FolderContents, dir: string): FolderContents {
  const layers = kustomizationFolders({ files }).toSorted((a, b) => a.length - b.length);
  const holder = layers.find((layer) => layer === dir) ?? layers.find((layer) => dir === '.' || endsIn(layer, dir));
  if (holder !== undefined) return { files: filesIn(files, withoutEnd(holder, dir)) };
  const tail = layers.findLast((layer) => layer === '.' || endsIn(dir, layer));
  if (tail !== undefined) return placedIn(withoutEnd(dir, tail), { files });
  const found = layers.length > 0 ? `They have one in ${listed(layers.map(quoted))}.` : 'They have none at all.';
  throw new ImportError(`These files have no kustomization in ${quoted(dir)}, which the URL names. ${found}`);
}

const endsIn = (path: string, end: string) => path.endsWith(`/${end}`);
const withoutEnd = (path: string, end: string) => (end === '.' ? path : joinPath('.', path.slice(0, -end.length)));

function freeFolder({ files }: RemoteCopies, url: string): string {
  const host = /^(?:git::)?(?:\w+:\/\/)?(?:[^@/]*@)?([^:/?]*)/i.exec(url)?.[1] ?? '';
  const paths = Object.keys(files);
  for (let number = 1; ; number++) {
    const folder = `${REMOTES_FOLDER}/${safeName(host)}/supplied-${number}`;
    if (!paths.some((path) => `${path}/`.startsWith(`${folder}/`))) return folder;
  }
}

function safeName(text: string): string {
  return text.replaceAll(/^\.+|[^\w.-]+/g, '-') || 'remote';
}
