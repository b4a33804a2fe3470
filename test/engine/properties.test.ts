import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RELEASES } from '../../src/engine/releases.ts';
import { build, createBuilder, type BuildResult, type Workspace } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';

const WORKSPACES = CASES.flatMap(({ builds }) => builds.map(({ workspace }) => workspace));

/** Set SEED and RUNS to search further than the quick default. */
const SEARCH = { seed: Number(process.env.SEED ?? 5170), numRuns: Number(process.env.RUNS ?? 2000) };

test('a build changes none of its inputs, and gives the same result twice', () => {
  for (const workspace of WORKSPACES) {
    const before = structuredClone(workspace);
    const first = visible(build(workspace));
    expect(workspace).toEqual(before);
    expect(visible(build(workspace))).toEqual(first);
  }
});

test('damaged files never make a build throw', () => {
  const property = fc.property(indexOf(WORKSPACES), edits, fc.constantFrom(...RELEASES), (index, series, release) => {
    const result = build({ ...series.reduce(applyEdit, WORKSPACES[index]), release });
    expect(result.ok ? result.yaml : result.error.message).toBeTypeOf('string');
    // A fault of ours that was caught and passed on as a refusal is a throw all the same.
    if (!result.ok) expect(result.error.message).not.toMatch(JAVASCRIPT_FAULT);
  });
  fc.assert(property, SEARCH);
});

test('a builder that has seen earlier edits gives what a fresh build gives', () => {
  const property = fc.property(indexOf(WORKSPACES), edits, (index, series) => {
    const builder = createBuilder();
    const original = WORKSPACES[index];
    const states = series.map((_, count) => series.slice(0, count + 1).reduce(applyEdit, original));
    for (const workspace of [original, ...states, original]) {
      expect(visible(builder.build(workspace))).toEqual(visible(build(workspace)));
    }
  });
  fc.assert(property, { ...SEARCH, numRuns: Math.ceil(SEARCH.numRuns / 5) });
});

const JAVASCRIPT_FAULT =
  /TypeError|RangeError|Cannot read propert|is not a function|not iterable|call stack|\[object Object]/;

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

interface Edit {
  damage: keyof typeof DAMAGE;
  file: number;
  line: number;
  column: number;
}

// Most damage only breaks the syntax; a value of the wrong shape reaches further into the engine.
const damage = fc.oneof(fc.constant('replaceValue'), fc.constantFrom(...Object.keys(DAMAGE)));
const position = fc.noBias(fc.nat(999));
const edits = fc.array(fc.record({ damage, file: position, line: position, column: position }), {
  minLength: 1,
  maxLength: 3,
}) as fc.Arbitrary<Edit[]>;

function applyEdit(workspace: Workspace, edit: Edit): Workspace {
  const texts = Object.entries(workspace.files).filter(([, content]) => typeof content === 'string');
  if (texts.length === 0) return workspace;
  const [path, text] = pick(texts, edit.file);
  const lines = (text as string).split('\n');
  const damaged = DAMAGE[edit.damage](lines, edit.line % lines.length, edit.column).join('\n');
  return { ...workspace, files: { ...workspace.files, [path]: damaged } };
}

function indexOf(items: unknown[]) {
  return fc.noBias(fc.nat(items.length - 1));
}

function pick<Item>(items: Item[], position: number): Item {
  return items[position % items.length];
}

function visible(result: BuildResult) {
  return { text: result.ok ? result.yaml : result.error.message, ok: result.ok, warnings: result.warnings };
}
