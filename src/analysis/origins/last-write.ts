// Apart from `writes.ts`, which the first screen does not download.
import { firstState } from '../../engine/index.ts';
import type { Step } from '../../model/index.ts';
import { childrenOf, type Node } from '../../yaml/index.ts';
import type { OutputLine } from './output-lines.ts';

/** The step that last wrote a line, or else the one that made its resource. */
export function lastStepOf(line: OutputLine): Step {
  return subjectOf(line).write?.step ?? firstState(line.owner.resource).step;
}

/** A mapping that kustomize created, such as that of the labels, is there because of what it holds. */
export function subjectOf({ field, owner }: OutputLine): Node {
  let node: Node | undefined = field.node;
  while (node && !node.write && !node.span) node = childrenOf(node)[0];
  return node ?? firstState(owner.resource).node;
}
