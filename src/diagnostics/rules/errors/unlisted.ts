// The files and folders of a workspace that could be part of its build, and are not.
import {
  allReferences,
  definitionsFrom,
  documentsIn,
  isKustomizationFile,
  kustomizationFolders,
  kustomizationIn,
  referencesFrom,
  type Definition,
  type PathReference,
} from '../../../analysis/index.ts';
import { folderName, listed, memoize, quoted, sortedBy } from '../../../base/index.ts';
import { ancestorsOf, isInOrBelow, relativePath, ROOT } from '../../../go/index.ts';
import { idOfNode, type Workspace } from '../../../model/index.ts';
import { appendItems, field, settingOf, textOf } from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { foldersOfBuild } from './listings.ts';

export interface Unlisted {
  readonly path: string;
  /** The list that it belongs in. */
  readonly key: 'resources' | 'components' | 'generators' | 'transformers';
  /** For a file, the nearest kustomization above it. Only that one may list it. */
  readonly owner: string | undefined;
  readonly definitions: readonly Definition[];
}

/** Each one is read whole, so a very large workspace is searched only near the built folder. */
const MOST_READ = { files: 200, folders: 40 };

/** The nearest to the built folder come first. */
export const unlistedIn = memoize((workspace: Workspace): Unlisted[] => {
  const [folders, inBuild] = [new Set(kustomizationFolders(workspace)), new Set(foldersOfBuild(workspace))];
  const named = new Set(allReferences(workspace).flatMap(({ path, dir }) => (inBuild.has(dir) ? path : [])));
  const nearestFirst = (paths: string[]) =>
    sortedBy(paths, (path) => relativePath(workspace.dir, path).split('/').length);
  const ownerOf = (path: string): string => [...ancestorsOf(path), ROOT].find((folder) => folders.has(folder)) ?? '';
  const files = Object.keys(workspace.files).filter(
    (path) =>
      /\.(?:ya?ml|json)$/.test(path) && !named.has(path) && !isKustomizationFile(path) && inBuild.has(ownerOf(path)),
  );
  return [
    ...nearestFirst(files)
      .slice(0, MOST_READ.files)
      .flatMap((path) => unlistedFile(workspace, path, ownerOf(path))),
    ...nearestFirst([...folders].filter((dir) => !inBuild.has(dir)))
      .slice(0, MOST_READ.folders)
      .flatMap((dir) => unlistedFolder(workspace, dir)),
  ];
});

function unlistedFile(workspace: Workspace, path: string, owner: string): Unlisted[] {
  const documents = documentsIn(workspace, path);
  const definitions = documents.map((document) => {
    const [id, name] = [idOfNode(document), field(document, 'metadata', 'name')];
    return { id, name, dir: owner, isGenerated: false };
  });
  if (definitions.length === 0 || definitions.some(({ id }) => id.kind === '')) return [];
  const { version, kind } = definitions[0]!.id;
  const key = version !== 'builtin' ? 'resources' : kind.endsWith('Generator') ? 'generators' : 'transformers';
  return [{ path, key, owner, definitions }];
}

/** Another overlay of the same base is no part that could be missing. Nor is a folder that lists this build. */
function unlistedFolder(workspace: Workspace, dir: string): Unlisted[] {
  const inBuild = foldersOfBuild(workspace);
  const isShared = ({ path = '', isComponent }: PathReference): boolean => !isComponent && inBuild.includes(path);
  if (referencesFrom(workspace, dir).some(isShared) || isInOrBelow(inBuild[0]!, dir)) return [];
  const isComponent = textOf(settingOf(kustomizationIn(workspace, dir), 'kind')?.value) === 'Component';
  const definitions = definitionsFrom(workspace, dir).filter((definition) => !inBuild.includes(definition.dir));
  return [{ path: dir, key: isComponent ? 'components' : 'resources', owner: undefined, definitions }];
}

/** All of `parts` go in one list. */
export function listIn(workspace: Workspace, dir: string, parts: readonly Unlisted[]): Proposal {
  const entries = parts.map(({ path }) => relativePath(dir, path));
  const key = parts[0]?.key ?? 'resources';
  return {
    title: `List ${listed(entries.map(quoted), 4)} under \`${key}\` in ${folderName(dir)}`,
    edits: entries.length > 0 ? appendItems(kustomizationIn(workspace, dir), key, entries) : [],
  };
}

/** The manifests and bases inside a folder that nothing lists. */
export function unlistedBelow(workspace: Workspace, dir: string): Unlisted[] {
  const parts = unlistedIn(workspace).filter(
    ({ path, key, owner = dir }) => key === 'resources' && owner === dir && isInOrBelow(path, dir),
  );
  const used = new Set(allReferences(workspace).map(({ path }) => path));
  return parts.filter(({ path }) => !used.has(path));
}
