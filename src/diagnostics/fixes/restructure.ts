// Edits that change what belongs to which kustomization.
import { addFile, allReferences, freePath, moveFile, type Edit } from '../../analysis/index.ts';
import { firstState } from '../../engine/index.ts';
import { baseName, folderOf, pathIn, relativePath } from '../../go/index.ts';
import { API_VERSIONS, type Resource, type Workspace } from '../../model/index.ts';
import {
  documentsOf,
  removeNodes,
  renderYaml,
  replaceText,
  setField,
  verbatim,
  writtenAt,
  type Node,
  type YamlFields,
} from '../../yaml/index.ts';

type Kind = keyof typeof API_VERSIONS;

export function addKustomization(dir: string, kind: Kind, fields: YamlFields): Edit[] {
  return addFile(pathIn(dir, 'kustomization.yaml'), { apiVersion: API_VERSIONS[kind], kind, ...fields });
}

export function setKind(kustomization: Node | undefined, kind: Kind): Edit[] {
  return [
    ...setField(kustomization, 'apiVersion', API_VERSIONS[kind]),
    ...setField(kustomization, 'kind', kind, 'apiVersion'),
  ];
}

/** Moves files and folders, old path to new, and corrects every path that names them or that they name. */
export function relocate(workspace: Workspace, moves: ReadonlyMap<string, string>): Edit[] {
  const moved = (path: string): string => moves.get(path) ?? path;
  const corrections = allReferences(workspace).flatMap(({ path, dir, span, isRemote, chart }) => {
    if (!path || isRemote || chart) return [];
    const now = relativePath(moved(dir), moved(path));
    return now === relativePath(dir, path) ? [] : replaceText(span, now);
  });
  const files = [...moves].filter(([from]) => Object.hasOwn(workspace.files, from));
  return [...corrections, ...files.flatMap(([from, to]) => moveFile(from, to))];
}

/** Takes a resource out of the build, and leaves it in a file of its own. `path` is relative to its layer. */
export function detachResource(workspace: Workspace, resource: Resource): { path: string; edits: Edit[] } | undefined {
  const { node, step, id } = firstState(resource);
  const written = writtenAt(node);
  if (step.kind !== 'file' || !written) return undefined;
  const { source } = written.span;
  if (documentsOf(source).length === 1) return { path: step.subject, edits: removeNodes(step.node) };
  const name = baseName(`${id.name}-${id.kind.toLowerCase()}.yaml`);
  const file = freePath(workspace, pathIn(folderOf(source.file), name));
  return {
    path: relativePath(step.layer, file),
    edits: [...removeNodes(node), ...addFile(file, `${renderYaml(verbatim(node))}\n`)],
  };
}
