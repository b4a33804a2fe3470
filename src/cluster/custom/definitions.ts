// Finds the CRD of a custom resource.
import { definitionsIn } from '../../analysis/index.ts';
import { getOrCreate } from '../../base/index.ts';
import type { OutputTrace } from '../../engine/index.ts';
import { field, textOf, type Node } from '../../yaml/index.ts';

export type FindDefinitions = (group: string, kind: string) => readonly Node[];

const KIND = 'CustomResourceDefinition';

/** Gives the CRDs of a kind from the first source that has any: this output, the other one, or else the files. */
export function definitionFinder(
  trace: OutputTrace,
  other: OutputTrace | undefined,
  inRepository?: FindDefinitions,
): FindDefinitions {
  const inOutput = (built: OutputTrace | undefined) => () => built?.output.map(({ resource }) => resource.node) ?? [];
  const sources = [inOutput(trace), inOutput(other), ...(inRepository ? [] : [() => definitionsIn(trace.workspace)])];
  const indexes = new Map<unknown, Map<string, Node[]>>();
  return (group, kind) => {
    for (const source of sources) {
      const found = getOrCreate(indexes, source, () => indexOf(source())).get(`${group} ${kind}`);
      if (found) return found;
    }
    return inRepository?.(group, kind) ?? [];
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
