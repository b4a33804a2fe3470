// Go's strings are bytes. So inside the renderer, a string has one character for each byte of its UTF-8.
import { decodeUtf8, fromByteString, toByteString } from '../../base/index.ts';
import { goQuote, hex, trimSpace } from '../../go/index.ts';

const NOT_ASCII = /[^\0-\x7f]/;
const CHARACTER =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]/g;
const ANY_CHARACTER = new RegExp(`[\\0-\\x7f]|${CHARACTER.source}`, 'g');

export const isAscii = (text: string): boolean => !NOT_ASCII.test(text);

export const encode = (text: string): string => text.replace(/[^\0-\x7f]+/g, (run) => toByteString(run));

/** Like Go, this puts one U+FFFD for each bad byte. */
export const decode = (bytes: string): string => bytes.replace(CHARACTER, decodeCharacter);

const decodeCharacter = (bytes: string): string => decodeUtf8(fromByteString(bytes));

/** The bytes of each character. A bad byte stands alone. */
export const characters = (bytes: string): string[] => bytes.match(ANY_CHARACTER) ?? [];

export const isBadByte = (character: string): boolean => character.length === 1 && character >= '\x80';

/** Applies a function of text to bytes. */
export const onText = (bytes: string, change: (text: string) => string): string => encode(change(decode(bytes)));

/** Go's `%q`. */
export function quote(bytes: string): string {
  if (isAscii(bytes)) return goQuote(bytes);
  const quoted = characters(bytes).map((character) =>
    isBadByte(character) ? `\\x${hex(character.charCodeAt(0), 2)}` : onText(character, goQuote).slice(1, -1),
  );
  return `"${quoted.join('')}"`;
}

const isSpace = (bytes: string): boolean => trimSpace(decode(bytes)) === '';
const isAsciiSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

/** The offset after the white space that starts at `start`. */
export function skipSpace(bytes: string, start = 0, end = bytes.length): number {
  let at = start;
  while (at < end) {
    const code = bytes.charCodeAt(at);
    const width = code < 0x80 ? 1 : code < 0xe0 ? 2 : 3;
    if (!(width === 1 ? isAsciiSpace(code) : isSpace(bytes.slice(at, at + width)))) break;
    at += width;
  }
  return at;
}

/** The offset before the white space that ends at `end`. */
export function skipSpaceBack(bytes: string, start = 0, end = bytes.length): number {
  let at = end;
  while (at > start) {
    const code = bytes.charCodeAt(at - 1);
    const width = code < 0x80 ? 1 : bytes.charCodeAt(at - 2) === 0xc2 ? 2 : 3;
    if (!(width === 1 ? isAsciiSpace(code) : at - width >= start && isSpace(bytes.slice(at - width, at)))) break;
    at -= width;
  }
  return at;
}

export function trim(bytes: string): string {
  const start = skipSpace(bytes);
  return bytes.slice(start, skipSpaceBack(bytes, start));
}

/** Turns offsets into the bytes into offsets into their text, and back. */
export function offsetsOf(bytes: string): Record<'inText' | 'inBytes', (offset: number) => number> {
  const [byteEnds, textEnds] = [[0], [0]];
  let saved = 0;
  for (const { index, 0: character } of bytes.matchAll(CHARACTER)) {
    saved += character.length - (character.length === 4 ? 2 : 1);
    byteEnds.push(index + character.length);
    textEnds.push(index + character.length - saved);
  }
  const convert = (from: number[], to: number[]) => (offset: number) => {
    const at = countUpTo(from, (end) => end <= offset) - 1;
    return Math.min(offset - (from[at] ?? 0) + (to[at] ?? 0), to[at + 1] ?? Infinity);
  };
  return { inText: convert(byteEnds, textEnds), inBytes: convert(textEnds, byteEnds) };
}

/** How many items pass a test that holds for a first run of them, by binary search. */
export function countUpTo<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
