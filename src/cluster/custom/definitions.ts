// Finds the CRD of a custom resource.
import { documentsIn, sourceIn } from '../../analysis/index.ts';
import { getOrCreate } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import { field, textOf, type Node } from '../../yaml/index.ts';

const KIND = 'CustomResourceDefinition';

/** Gives the CRDs that define a kind, from the first of these sources that has any. */
export function definitionFinder(
  outputs: readonly (readonly Node[])[],
  workspace: Workspace,
): (group: string, kind: string) => readonly Node[] {
  const sources = [...outputs.map((nodes) => () => nodes), () => documentsWithDefinitions(workspace)];
  const indexes = new Map<unknown, Map<string, Node[]>>();
  return (group, kind) => {
    for (const source of sources) {
      const found = getOrCreate(indexes, source, () => indexOf(source())).get(`${group} ${kind}`);
      if (found) return found;
    }
    return [];
  };
}

function indexOf(nodes: readonly Node[]): Map<string, Node[]> {
  const index = new Map<string, Node[]>();
  for (const node of nodes) {
    if (textOf(field(node, 'kind')) !== KIND) continue;
    const key = `${textOf(field(node, 'spec', 'group'))} ${textOf(field(node, 'spec', 'names', 'kind'))}`;
    getOrCreate(index, key, () => []).push(node);
  }
  return index;
}

/** CRDs are often applied on their own, from a folder that this build does not read. */
function documentsWithDefinitions(workspace: Workspace): Node[] {
  return Object.keys(workspace.files)
    .filter((path) => /\.(?:ya?ml|json)$/i.test(path) && sourceIn(workspace, path)?.text.includes(KIND))
    .flatMap((path) => documentsIn(workspace, path));
}
