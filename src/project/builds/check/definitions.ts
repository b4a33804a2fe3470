// The CRDs of a repository. They are often applied by a build of their own.
import { definitionsIn } from '../../../analysis/index.ts';
import { getOrCreate } from '../../../base/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { field, sourceOf, textOf, type Node } from '../../../yaml/index.ts';

/** CRDs are large, so a file is parsed only when a kind that its text names is asked for. */
export function definitionFinder({ files }: Workspace): (group: string, kind: string) => readonly Node[] {
  const [byKind, byFile] = [new Map<string, Node[]>(), new Map<string, Node[]>()];
  let candidates: { file: string; text: string }[] | undefined;
  return (group, kind) =>
    getOrCreate(byKind, `${group} ${kind}`, () => {
      candidates ??= Object.entries(files)
        .map(([path, content]) => sourceOf(path, content))
        .filter(({ text }) => text.includes('CustomResourceDefinition'));
      return candidates
        .filter(({ text }) => text.includes(`.${group}`) && text.includes(kind))
        .flatMap(({ file, text }) =>
          getOrCreate(byFile, file, () => definitionsIn({ files: { [file]: text }, dir: '.' })),
        )
        .filter((node) => textOf(field(node, 'kind')) === 'CustomResourceDefinition')
        .filter((node) => textOf(field(node, 'spec', 'group')) === group)
        .filter((node) => textOf(field(node, 'spec', 'names', 'kind')) === kind);
    });
}
