// Finds the `delimiter` and `index` with which a replacement writes just the part of a text that a var stands for.

export interface Piece {
  text: string;
  /** For `$(NAME)`, or the value that a lower layer has put in its place. */
  readonly name?: string | undefined;
}

/** Empty for a var that is the whole text. */
export type Cut = { readonly delimiter?: string; readonly index?: number };

const LONGEST_DELIMITER = 40;

/** Splits a text as the `vars` step reads it. Only these names count as vars, and each `$$` is a piece of its own. */
export function piecesOf(template: string, names: ReadonlySet<string>): Piece[] {
  const pieces: Piece[] = [];
  for (const text of template.split(/(\$\$|\$\([^)]*\))/).filter(Boolean)) {
    const name = /^\$\((.*)\)$/s.exec(text)?.[1];
    pieces.push({ text, name: name !== undefined && names.has(name) ? name : undefined });
  }
  return pieces;
}

/** The pieces as they stand in `text`, where a var may hold one of `values` by now, and a `$$` may be `$`. */
export function alignPieces(pieces: readonly Piece[], text: string, values: readonly string[]): Piece[] | undefined {
  const deadEnds = new Set<string>();
  const align = (index: number, offset: number): Piece[] | undefined => {
    const piece = pieces[index];
    if (!piece) return offset === text.length ? [] : undefined;
    if (deadEnds.has(`${index} ${offset}`)) return undefined;
    const others = piece.name === undefined ? (piece.text === '$$' ? ['$'] : []) : values;
    for (const form of [piece.text, ...others]) {
      const rest = text.startsWith(form, offset) && align(index + 1, offset + form.length);
      if (rest) return [{ ...piece, text: form }, ...rest];
    }
    deadEnds.add(`${index} ${offset}`);
    return undefined;
  };
  return align(0, 0);
}

/**
 * A delimiter is fixed text that stands on each side of the piece, except where the text ends. We prefer a short one,
 * that does not cut a word, and that the new value does not hold.
 */
export function cutFor(pieces: readonly Piece[], at: number, value: string): Cut | undefined {
  if (pieces.length === 1) return {};
  const join = (some: readonly Piece[]): string => some.map(({ text }) => text).join('');
  const [before, after] = [pieces.slice(0, at), pieces.slice(at + 1)];
  const isVar = ({ name }: Piece): boolean => name !== undefined;
  const left = join(before.slice(before.findLastIndex(isVar) + 1));
  const right = join(after.some(isVar) ? after.slice(0, after.findIndex(isVar)) : after);
  const longest = Math.min(LONGEST_DELIMITER, (after.length > 0 ? right : left).length);
  const cuts = Array.from({ length: longest }, (_, less) =>
    after.length > 0 ? right.slice(0, less + 1) : left.slice(-less - 1),
  ).flatMap((delimiter) => {
    const index = join(before).split(delimiter).length - 1;
    const written = join(pieces).split(delimiter).with(index, '\0').join(delimiter);
    return written === `${join(before)}\0${join(after)}` ? { delimiter, index } : [];
  });
  const cutsWord = ({ delimiter }: Required<Cut>): boolean =>
    after.length > 0
      ? /^\w\w/.test(right.slice(delimiter.length - 1))
      : /\w\w$/.test(left.slice(0, left.length - delimiter.length + 1));
  return cuts.find((cut) => !cutsWord(cut) && !value.includes(cut.delimiter)) ?? cuts[0];
}
