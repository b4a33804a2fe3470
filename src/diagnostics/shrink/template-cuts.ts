// Cuts a chart's template into parts that can go without breaking its syntax. Indentation says nothing about those.
import { TEMPLATE_ACTION } from '../../model/index.ts';
import type { TextRange } from '../../yaml/index.ts';

interface Part extends TextRange {
  /** For `if`, `with`, `range`, `define` and `block`: the parts of each branch. */
  readonly branches: Part[][];
}

/** A line of text, or an action with the whole line if it stands alone there. */
const PIECE = new RegExp(
  `^[ \\t]*(${TEMPLATE_ACTION.source})[ \\t]*\\r?\\n|(${TEMPLATE_ACTION.source})|(?:(?!\\{\\{)[^\\n])+\\n?|[^]`,
  'gm',
);

/** Depth 0 gives the outermost lines and blocks, 1 gives those inside these blocks, and so on. */
export function templateBlocksAt(text: string, depth: number): TextRange[] {
  let levels = [partsOf(text)];
  for (let level = 0; level < depth; level++) levels = levels.flat().flatMap(({ branches }) => branches);
  return levels.flatMap((parts) => joinedByLine(text, parts));
}

/** Each text that has one block replaced by one of its branches. */
export function withOneBranch(text: string): string[] {
  const parts = partsOf(text);
  for (const part of parts) for (const inner of part.branches.flat()) parts.push(inner);
  return parts.flatMap(({ start, end, branches }) =>
    branches
      .filter((branch) => branch.length > 0)
      .map((branch) => text.slice(0, start) + text.slice(branch[0]!.start, branch.at(-1)!.end) + text.slice(end)),
  );
}

/** An `end` with no block, and a block with no `end`, are kept as plain parts: that may be the error to show. */
function partsOf(text: string): Part[] {
  const outermost: Part[] = [];
  const open: { opening: Part; branches: Part[][] }[] = [];
  const add = (part: Part) => (open.at(-1)?.branches.at(-1) ?? outermost).push(part);
  for (const { 0: piece, 1: alone, 2: action = alone, index } of text.matchAll(PIECE)) {
    const part = { start: index, end: index + piece.length, branches: [] };
    const word = /^\{\{-?\s*(\w*)/.exec(action ?? '')?.[1] ?? '';
    const block = open.at(-1);
    if (/^(?:if|with|range|define|block)$/.test(word)) open.push({ opening: part, branches: [[]] });
    else if (block && word === 'else') block.branches.push([]);
    else if (block && word === 'end') {
      open.pop();
      add({ start: block.opening.start, end: part.end, branches: block.branches });
    } else add(part);
  }
  return [...outermost, ...open.flatMap(({ opening, branches }) => [opening, ...branches.flat()])];
}

function joinedByLine(text: string, parts: readonly Part[]): TextRange[] {
  const lines: TextRange[] = [];
  for (const { start, end } of parts) {
    const isContinued = lines.length > 0 && text[start - 1] !== '\n';
    lines.push({ start: isContinued ? lines.pop()!.start : start, end });
  }
  return lines;
}
