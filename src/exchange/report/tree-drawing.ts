import { isFileName } from './lines.ts';

const BRANCH = /^[\s│|]*(?:[├└┣┗╰][─━]*|[─━]{2,}|[|`+\\]-{2,})\s*/;

export const isBranch = (line: string | undefined): boolean => line !== undefined && BRANCH.test(line);

export interface TreeDrawing {
  /** The folder that heads the drawing, or `.`. The `paths` start below it. */
  top: string;
  paths: string[];
}

/** Reads the output of `tree`, or a drawing like it, or names that are only indented under their folders. */
export function readTreeDrawing(lines: string[]): TreeDrawing {
  const rows = lines.flatMap((line) => {
    const column = (BRANCH.exec(line) ?? /^[\s│|]*(?:- )?/.exec(line))?.[0].length ?? 0;
    const [name = ''] = line.slice(column).split(/\s/);
    return name === '' || /^\d+ director/.test(line)
      ? []
      : [{ column, name: name.replace(/\/$/, ''), isBranch: isBranch(line) }];
  });
  const [first, ...rest] = rows;
  const hasTop = first && !first.isBranch && rest.every(({ column }) => column > first.column);
  const open: typeof rows = [];
  const paths = (hasTop ? rest : rows).map((row) => {
    while ((open.at(-1)?.column ?? -1) >= row.column) open.pop();
    open.push(row);
    return open.map(({ name }) => name).join('/');
  });
  return { top: hasTop && /^\w[^:]*$/.test(first.name) ? first.name : '.', paths };
}

/** Whether lines hold only names, of files and of folders, as `find` prints them or as people indent them. */
export function isListing(lines: string[]): boolean {
  const names = lines.map((line) => line.trim().replace(/^- /, '')).filter(Boolean);
  const hasFolder = names.some((name) => name.includes('/') || !isFileName(name));
  return (
    hasFolder && names.every((name) => /^[\w./-]+$/.test(name)) && names.some((name) => /kustomization\./.test(name))
  );
}
