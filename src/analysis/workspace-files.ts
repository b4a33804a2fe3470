// Finds the files and kustomizations of a workspace.
import { pathIn } from '../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type Workspace } from '../model/index.ts';
import { documentsOf, sourceOf, type Node, type Source, type Span } from '../yaml/index.ts';

/** `wanted`, or that with a number if a file or folder has the path. */
export function freePath({ files }: Workspace, wanted: string): string {
  const isTaken = (path: string): boolean => Object.keys(files).some((file) => `${file}/`.startsWith(`${path}/`));
  let path = wanted;
  for (let number = 2; isTaken(path); number++) path = wanted.replace(/(\.[a-z]+)?$/, `-${number}$1`);
  return path;
}

export function sourceIn({ files }: Workspace, path: string): Source | undefined {
  const content = Object.hasOwn(files, path) ? files[path] : undefined;
  return content === undefined ? undefined : sourceOf(path, content);
}

export function documentsIn(workspace: Workspace, path: string): readonly Node[] {
  const source = sourceIn(workspace, path);
  return source ? documentsOf(source) : [];
}

/** The documents of the files that may hold a CRD. CRDs are often applied on their own, from a folder that no build reads. */
export function definitionsIn(workspace: Workspace): Node[] {
  return Object.keys(workspace.files)
    .filter(
      (path) => /\.(?:ya?ml|json)$/i.test(path) && sourceIn(workspace, path)?.text.includes('CustomResourceDefinition'),
    )
    .flatMap((path) => documentsIn(workspace, path));
}

export function firstLineOf(source: Source | undefined): { span: Span } | undefined {
  return source && { span: { source, start: 0, end: source.text.search(/[\r\n]|$/) } };
}

export function kustomizationSource(workspace: Workspace, dir: string): Source | undefined {
  return KUSTOMIZATION_FILE_NAMES.map((name) => sourceIn(workspace, pathIn(dir, name))).find(Boolean);
}

export function kustomizationIn(workspace: Workspace, dir: string): Node | undefined {
  const source = kustomizationSource(workspace, dir);
  return source && documentsOf(source)[0];
}
