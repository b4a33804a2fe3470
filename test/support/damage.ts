// Random harm to a line of a file, as a slip of the keyboard or a wrong idea of the format would do it.
import fc from 'fast-check';
import type { Workspace } from '../../src/index.ts';

const VALUES = [
  '',
  'null',
  '[]',
  '{}',
  '[null]',
  '[[]]',
  '{a: b}',
  '[{}]',
  '0',
  '-1',
  '1e999',
  'true',
  '""',
  '..',
  '/',
];
const FRAGMENTS = [
  ...VALUES,
  '*a',
  '&a ',
  '<<: ',
  '!!int ',
  '\n---\n',
  '- ',
  ': ',
  '|',
  '"',
  '\t',
  '\0',
  '\ud800',
  '$patch',
  '(',
  '__proto__',
];

type Lines = string[];

/** Ways to damage the lines of a file at one line and column. */
const DAMAGE = {
  dropLine: (lines: Lines, line: number) => lines.toSpliced(line, 1),
  doubleLine: (lines: Lines, line: number) => lines.toSpliced(line, 0, lines[line]),
  indentLine: (lines: Lines, line: number) => lines.with(line, `  ${lines[line]}`),
  cutFile: (lines: Lines, line: number, column: number) => [...lines.slice(0, line), lines[line].slice(0, column)],
  insert: (lines: Lines, line: number, column: number) =>
    lines.with(line, lines[line].slice(0, column % 40) + pick(FRAGMENTS, column) + lines[line].slice(column % 40)),
  /** Puts a value of another shape in place of this line's, and of all that is nested under it. */
  replaceValue: (lines: Lines, line: number, column: number) => {
    const head = /^[ -]*(?:[^:]*:(?= |$))?/.exec(lines[line])?.[0] ?? '';
    const depth = lines[line].search(/[^ -]|$/);
    const end = lines.findIndex((text, at) => at > line && text.search(/[^ -]|$/) <= depth);
    return lines.toSpliced(line, (end < 0 ? lines.length : end) - line, `${head.trimEnd()} ${pick(VALUES, column)}`);
  },
};

export interface Damage {
  how: keyof typeof DAMAGE;
  file: number;
  line: number;
  column: number;
}

/** Stands for an item of any list: see `pick`. */
export const position = fc.noBias(fc.nat(999));

// Most damage only breaks the syntax; a value of the wrong shape reaches further into the engine.
const how = fc.oneof(fc.constant('replaceValue'), fc.constantFrom(...Object.keys(DAMAGE)));
export const damage = fc.record({ how, file: position, line: position, column: position }) as fc.Arbitrary<Damage>;

export function applyDamage(workspace: Workspace, { how: name, file, line, column }: Damage): Workspace {
  const texts = Object.entries(workspace.files).filter(([, content]) => typeof content === 'string');
  if (texts.length === 0) return workspace;
  const [path, text] = pick(texts, file);
  const lines = (text as string).split('\n');
  const damaged = DAMAGE[name](lines, line % lines.length, column).join('\n');
  return { ...workspace, files: { ...workspace.files, [path]: damaged } };
}

export function pick<Item>(items: readonly Item[], at: number): Item {
  return items[at % items.length];
}
