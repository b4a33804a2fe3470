// The text that a step was given: its entry, and the patch that the entry holds or names.
import { documentsIn, PATCH_STEPS } from '../analysis/index.ts';
import { memoize, partsOfPointer } from '../base/index.ts';
import type { Trace } from '../engine/index.ts';
import { pathIn } from '../go/index.ts';
import type { Step } from '../model/index.ts';
import {
  documentsOf,
  embeddedSource,
  field,
  inFile,
  itemsOf,
  settingOf,
  textOf,
  writtenAt,
  type Node,
  type Scalar,
  type Span,
} from '../yaml/index.ts';

/** A value with the nearest key above it. */
export interface Leaf {
  readonly key: string;
  readonly node: Scalar;
}

export function leavesIn(node: Node | undefined, key = ''): Leaf[] {
  if (node?.kind === 'scalar') return [{ key, node }];
  if (node?.kind !== 'mapping') return itemsOf(node).flatMap((item) => leavesIn(item, key));
  return node.entries.flatMap((entry) => leavesIn(entry.value, textOf(entry.key)));
}

/** A step's entry as the user wrote it. The step's own node has been through JSON. */
export const entryOf = memoize((step: Step): Node => writtenAt(step.node)?.node ?? step.node);

export function setting(node: Node | undefined, name: string): Node | undefined {
  return settingOf(node, name)?.value;
}

export interface PatchInput {
  readonly documents: readonly Node[];
  readonly operations: readonly Node[];
}

const patchInputs = new WeakMap<Step, PatchInput>();

/** Empty for a step that is no patch. */
export function patchOf({ workspace }: Trace, step: Step): PatchInput {
  let input = patchInputs.get(step);
  if (input) return input;
  const entry = entryOf(step);
  const inline = entry.kind === 'scalar' ? entry : (setting(entry, 'patch') ?? setting(entry, 'jsonOp'));
  const inFiles = step.subject === '' ? [] : documentsIn(workspace, pathIn(step.layer, step.subject));
  const all = inFiles.length > 0 || inline?.kind !== 'scalar' ? inFiles : documentsOf(embeddedSource(inline));
  const nodes = PATCH_STEPS.includes(step.kind) ? all : [];
  input = { documents: nodes.filter(({ kind }) => kind === 'mapping'), operations: nodes.flatMap(itemsOf) };
  patchInputs.set(step, input);
  return input;
}

/** The keys and indexes of a JSON patch's `path`. */
export function pointerOf(operation: Node): string[] {
  return partsOfPointer(textOf(field(operation, 'path')));
}

/** The one of these nodes whose text holds the span. */
export function holderOf(nodes: readonly Node[], span: Span | undefined): Node | undefined {
  const inner = span && inFile(span);
  return nodes.find((node) => {
    const outer = node.span && inFile(node.span);
    return inner && outer?.source.file === inner.source.file && outer.start <= inner.start && inner.start < outer.end;
  });
}

export function targetsOf(replacement: Step): readonly Node[] {
  return itemsOf(setting(entryOf(replacement), 'targets'));
}
