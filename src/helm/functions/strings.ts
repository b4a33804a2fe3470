// Functions that cut, join, pad and test strings. Lengths count bytes.
import { characters, encode, quote, trim } from '../data/bytes.ts';
import { toText, toTexts } from '../data/convert.ts';
import { computes, rewrites, type Functions } from '../data/define.ts';
import { show } from '../data/format.ts';
import { bare, Dict, isNil, STRING_MAP, strings, type Value } from '../data/value.ts';
import { checkLimit, FunctionError } from '../failure.ts';

const joinPresent = (print: (value: Value) => string) =>
  rewrites(['...any'], (values) => values.flatMap((value) => (isNil(value) ? [] : print(value))).join(' '));

const trimAll = rewrites(['string', 'string'], (cutset, text) => {
  const [unwanted, all] = [new Set(characters(cutset)), characters(text)];
  const isKept = (character: string) => !unwanted.has(character);
  return all.slice(Math.max(0, all.findIndex(isKept)), all.findLastIndex(isKept) + 1).join('');
});

export const STRINGS: Functions = {
  hello: computes([], () => 'Hello!'),
  toString: rewrites(['any'], toText),
  quote: joinPresent((value) => quote(toText(value))),
  squote: joinPresent((value) => `'${show(value)}'`),
  cat: joinPresent(show),
  indent: rewrites(['int', 'string'], indent),
  nindent: rewrites(['int', 'string'], (width, text) => `\n${indent(width, text)}`),
  repeat: computes(['int', 'string'], (count, text) => repeat(text, count)),
  replace: rewrites(['string', 'string', 'string'], (old, replacement, text) =>
    (old === '' ? ['', ...characters(text), ''] : text.split(old)).join(replacement),
  ),
  trim: rewrites(['string'], trim),
  trimAll,
  trimall: trimAll,
  trimPrefix: rewrites(['string', 'string'], (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: rewrites(['string', 'string'], (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: rewrites(['int', 'string'], (length, text) => (length < 0 ? text.slice(length) : text.slice(0, length))),
  substr: computes(['int', 'int', 'string'], (start, end, text) => {
    const [from, to] = start < 0 ? [0, end] : [start, end < 0 || end > text.length ? text.length : end];
    if (from > to || to > text.length)
      throw new FunctionError(`runtime error: slice bounds out of range [${from}:${to}]`);
    return text.slice(from, to);
  }),
  abbrev: computes(['int', 'string'], (width, text) => (width < 4 ? text : abbreviate(text, 0, width))),
  abbrevboth: computes(['int', 'int', 'string'], (offset, width, text) =>
    width < 4 || (offset > 0 && width < 7) ? text : abbreviate(text, offset, width),
  ),
  // These two take each byte for a character, as Helm does.
  nospace: computes(['string'], (text) => {
    const kept = text.replace(/[\t-\r \x85\xa0]/g, '');
    return kept === text ? text : encode(kept);
  }),
  initials: computes(['string'], (text) =>
    encode(text.match(/(?<![^\t-\r \x85\xa0])[^\t-\r \x85\xa0]/g)?.join('') ?? ''),
  ),
  wrap: computes(['int', 'string'], (width, text) => wrap(text, width, '\n', false)),
  wrapWith: computes(['int', 'string', 'string'], (width, lineEnd, text) => wrap(text, width, lineEnd || '\n', true)),
  contains: computes(['string', 'string'], (part, text) => text.includes(part)),
  hasPrefix: computes(['string', 'string'], (prefix, text) => text.startsWith(prefix)),
  hasSuffix: computes(['string', 'string'], (suffix, text) => text.endsWith(suffix)),
  plural: computes(['string', 'string', 'int'], (one, many, count) => (count === 1 ? one : many)),
  join: computes(['string', 'any'], (separator, value) => (toTexts(value).map(bare) as string[]).join(separator)),
  splitList: computes(['string', 'string'], (separator, text) => strings(split(text, separator))),
  split: computes(['string', 'string'], (separator, text) => numbered(split(text, separator))),
  splitn: computes(['string', 'int', 'string'], (separator, most, text) => {
    const pieces = most === 0 ? [] : split(text, separator);
    if (most > 0 && pieces.length > most) pieces.push(pieces.splice(most - 1).join(separator));
    return numbered(pieces);
  }),
};

function repeat(text: string, count: number): string {
  if (count < 0) throw new FunctionError('strings: negative Repeat count');
  checkLimit('templateItems', count);
  checkLimit('outputBytes', count * text.length);
  return text.repeat(count);
}

function indent(width: number, text: string): string {
  const margin = repeat(' ', width);
  return margin + text.replaceAll('\n', `\n${margin}`);
}

const split = (text: string, separator: string): string[] => (separator ? text.split(separator) : characters(text));

const numbered = (pieces: string[]): Dict =>
  new Dict(new Map(pieces.map((piece, at) => [`_${at}`, piece])), STRING_MAP);

/** Keeps the text around `offset`, in at most `width` bytes with the dots. */
function abbreviate(text: string, offset: number, width: number): string {
  if (text.length <= width) return text;
  const start = Math.min(offset, text.length - (width - 3));
  if (start <= 4) return `${text.slice(0, width - 3)}...`;
  return `...${start + width - 3 < text.length ? abbreviate(text.slice(start), 0, width - 3) : text.slice(3 - width)}`;
}

function wrap(text: string, wanted: number, lineEnd: string, breaksWords: boolean): string {
  const width = Math.max(1, wanted);
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > width) {
    if (text[start] === ' ') {
      start++;
      continue;
    }
    const space = text.slice(start, start + width + 1).lastIndexOf(' ');
    const end = space >= 0 ? start + space : breaksWords ? start + width : text.indexOf(' ', start + width);
    if (end < 0) break;
    lines.push(text.slice(start, end));
    start = space < 0 && breaksWords ? end : end + 1;
  }
  return [...lines, text.slice(start)].join(lineEnd);
}
