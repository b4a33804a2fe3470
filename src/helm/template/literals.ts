// The values of Go's string, character and number literals. Each function gives undefined for a malformed one.
import { decode, encode } from '../data/bytes.ts';
import { fitsInt64, parseFloatText, parseIntegerLiteral } from '../data/convert.ts';
import { show } from '../data/format.ts';
import { Struct } from '../data/value.ts';

const NAMED_ESCAPES = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' }),
);
const ESCAPE = /\\(x[\da-fA-F]{2}|[0-3][0-7]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])/g;

/** Both the literal, with its quotes, and the result are bytes. */
export function unquote(literal: string): string | undefined {
  const body = literal.slice(1, -1);
  if (literal.startsWith('`')) return body.replaceAll('\r', '');
  let isValid = true;
  const text = body.replace(ESCAPE, (_, escape: string) => {
    const bytes = escape === literal[0] ? escape : (NAMED_ESCAPES.get(escape) ?? numericEscape(escape));
    isValid &&= bytes !== undefined;
    return bytes ?? '';
  });
  return isValid ? text : undefined;
}

function numericEscape(escape: string): string | undefined {
  if (escape.length === 1) return undefined;
  const code = /^\d/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
  if (escape.length === 3) return String.fromCharCode(code);
  return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? undefined : encode(String.fromCodePoint(code));
}

export function characterValue(literal: string): bigint | undefined {
  const bytes = unquote(literal) ?? '';
  const [only, more] = bytes.length === 1 ? bytes : decode(bytes);
  return only === undefined || more !== undefined ? undefined : BigInt(only.codePointAt(0) ?? 0);
}

export function numberValue(literal: string): bigint | number | Struct | undefined {
  if (literal.endsWith('i')) return imaginary(parseFloatText(literal.slice(0, -1)));
  const integer = parseIntegerLiteral(literal);
  if (integer !== undefined) return fitsInt64(integer) ? integer : undefined;
  return /[.ep]/i.test(literal) ? parseFloatText(literal) : undefined;
}

/** No function computes with a complex number, so it only has to print. */
function imaginary(size: number | undefined): Struct | undefined {
  return size === undefined
    ? undefined
    : new Struct('complex128', {}, { text: `(0${size < 0 ? '' : '+'}${show(size)}i)` });
}
