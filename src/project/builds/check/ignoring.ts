// The comment that silences a finding: `# kustomize-playground: ignore CODE`.
import { getOrCreate, type Place } from '../../../base/index.ts';
import type { Repository } from '../repository/repository.ts';

const COMMENT = /(?:^|\s)#\s*kustomize-playground:\s*ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/;

/** A comment counts at the end of a finding's line, and among the lines of comments just above it. */
export function ignoreTest(
  repository: Repository,
  codes: readonly string[],
): (finding: { code: string; place: Place }) => boolean {
  const linesByFile = new Map<string, string[]>();
  return ({ code, place: { file, line } }) => {
    if (codes.includes(code)) return true;
    const lines = getOrCreate(linesByFile, file, () => repository.textAt(file).split(/\r\n?|\n/));
    let first = line - 1;
    while (lines[first - 1]?.trimStart().startsWith('#')) first--;
    return lines.slice(first, line).some((text) =>
      COMMENT.exec(text)?.[1]!
        .split(/\s*,\s*/)
        .includes(code),
    );
  };
}
