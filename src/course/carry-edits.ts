import { applyPatch, structuredPatch } from 'diff';
import { isSameContent, type FileContent } from '../base/index.ts';
import { fileAt } from '../model/index.ts';
import type { Files } from './course.ts';

/** The time to find the shortest diff grows with the square of this. */
const MOST_EDITS = 1000;

/**
 * The edits that lead from `from` to `edited`, made on `onto`. Where both changed the same lines, the edited file is
 * kept as it is, and named in `conflicts`.
 */
export function carryEdits(from: Files, edited: Files, onto: Files): { files: Files; conflicts: string[] } {
  const files = new Map(Object.entries(onto));
  const conflicts: string[] = [];
  for (const path of Object.keys({ ...from, ...edited })) {
    const [old, own, other] = [from, edited, onto].map((each) => fileAt({ files: each }, path));
    if (isSameContent(old, own) || isSameContent(own, other)) continue;
    const isCorrected = !isSameContent(old, other);
    const both = isCorrected ? merged(old, own, other) : undefined;
    if (isCorrected && both === undefined) conflicts.push(path);
    const content = both ?? own;
    if (content === undefined) files.delete(path);
    else files.set(path, content);
  }
  return { files: Object.fromEntries(files), conflicts };
}

function merged(old?: FileContent, own?: FileContent, other?: FileContent): string | undefined {
  if (typeof old !== 'string' || typeof own !== 'string' || typeof other !== 'string') return undefined;
  const patched = (text: string, to: string) => {
    const patch = structuredPatch('', '', old, to, '', '', { context: 1, maxEditLength: MOST_EDITS });
    return patch && applyPatch(text, patch);
  };
  // A patch can fit at a wrong place, or add what is there already. Both orders then seldom agree.
  const result = patched(other, own);
  return typeof result === 'string' && result === patched(own, other) ? result : undefined;
}
