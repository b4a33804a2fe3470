// Go's `fmt`: `Sprint` and `Sprintf`.
import { hex } from '../../go/index.ts';
import { characters, decode, isAscii, quote } from './bytes.ts';
import { formatFloat, formatInteger, zeroFilledWidth, type Verb } from './format-number.ts';
import { ANY, bare, Bytes, Dict, Integer, integerOf, isNil, itemsOf, Struct, typeOf } from './value.ts';
import type { Held, List, Value } from './value.ts';

const PLAIN: Verb = { letter: 'v', flags: '' };

/** `%v`. */
export const show = (value: Value): string => (typeof value === 'string' ? value : format(value, PLAIN, 0));

/** A space goes between two operands if neither is a string. */
export function sprint(values: readonly Value[]): string {
  const needsSpace = (at: number) => at > 0 && typeof values[at] !== 'string' && typeof values[at - 1] !== 'string';
  return values.map((value, at) => (needsSpace(at) ? ' ' : '') + show(value)).join('');
}

const DIRECTIVE =
  /%([-+# 0]*)(\[[^\]]*\])?(\*|\d+)?(?:(\.)(\[[^\]]*\])?(\*|\d+)?)?(\[[^\]]*\])?([\xc2-\xf4][\x80-\xbf]+|[^]|$)/g;
/** Go takes no larger width or precision. */
const LARGEST_WIDTH = 1e6;

export function sprintf(pattern: string, values: readonly Value[]): string {
  let next = 0;
  let isReordered = false;
  const text = pattern.replace(DIRECTIVE, (_, flags: string, ...groups: (string | undefined)[]) => {
    const [widthIndex, widthText, dot, precisionIndex, precisionText, verbIndex, letter] = groups;
    let [complaints, isBadIndex] = ['', false];
    const moveTo = (index: string | undefined) => {
      if (index === undefined) return;
      isReordered = true;
      const position = Number(index.slice(1, -1));
      if (Number.isInteger(position) && position >= 1 && position <= values.length) next = position - 1;
      else isBadIndex = true;
    };
    const amount = (written: string | undefined, complaint: string) => {
      if (written === undefined) return undefined;
      const given = written !== '*' ? written : next < values.length ? integerOf(values[next++]) : undefined;
      if (Math.abs(Number(given)) <= LARGEST_WIDTH) return Number(given);
      complaints += complaint;
      return undefined;
    };
    moveTo(widthIndex);
    const width = amount(widthText, '%!(BADWIDTH)');
    moveTo(precisionIndex);
    const precision = dot ? amount(precisionText ?? '0', '%!(BADPREC)') : undefined;
    moveTo(verbIndex);
    if (!letter) return `${complaints}%!(NOVERB)`;
    if (letter === '%') return `${complaints}%`;
    if (isBadIndex) return `${complaints}%!${letter}(BADINDEX)`;
    if (next >= values.length) return `${complaints}%!${letter}(MISSING)`;
    const verb: Verb = {
      letter,
      flags: width && width < 0 ? `${flags}-` : flags,
      width: width && Math.abs(width),
      precision: precision && precision < 0 ? undefined : precision,
    };
    return complaints + format(values[next++], verb, 0);
  });
  if (isReordered || next >= values.length) return text;
  const extra = values.slice(next).map((value) => (isNil(value) ? '<nil>' : `${typeOf(value)}=${show(value)}`));
  return `${text}%!(EXTRA ${extra.join(', ')})`;
}

const isGoSyntax = ({ letter, flags }: Verb): boolean => letter === 'v' && flags.includes('#');

function format(value: Value, verb: Verb, depth: number): string {
  const { letter } = verb;
  if (letter === 'T') return pad(typeOf(value), verb);
  if (isNil(value)) {
    if (depth > 0) return isGoSyntax(verb) ? `${ANY}(nil)` : '<nil>';
    return letter === 'v' ? pad('<nil>', verb) : `%!${letter}(<nil>)`;
  }
  const ownText = value instanceof Struct ? value.traits.text : value instanceof Integer ? value.text : undefined;
  if (ownText !== undefined && 'vsqxX'.includes(letter)) return format(ownText, verb, depth);
  if (value instanceof Bytes && 'sqxX'.includes(letter)) return format(value.text, verb, depth);
  if (typeof value === 'object' && !(value instanceof Integer)) return formatContainer(value, verb, depth);
  const text = formatScalar(value, verb);
  if (text !== undefined) return pad(text, verb);
  return `%!${letter}(${typeOf(value)}=${format(value, { ...verb, letter: 'v' }, 0)})`;
}

function formatScalar(value: string | boolean | number | bigint | Integer, verb: Verb): string | undefined {
  if (typeof value === 'string') return formatString(value, verb)?.padStart(zeroFilledWidth(verb), '0');
  if (typeof value === 'boolean')
    return 'vt'.includes(verb.letter) ? String(value).padStart(zeroFilledWidth(verb), '0') : undefined;
  if (typeof value === 'number') return formatFloat(value, verb);
  return formatInteger(typeof value === 'bigint' ? value : value.value, verb);
}

function formatString(whole: string, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  if (letter === 'x' || letter === 'X') {
    const prefix = flags.includes('#') ? '0x' : '';
    const pairs = Array.from(whole.slice(0, precision), (byte) => hex(byte.charCodeAt(0), 2));
    const text = whole && prefix + pairs.join(flags.includes(' ') ? ` ${prefix}` : '');
    return letter === 'X' ? text.toUpperCase() : text;
  }
  const text = precision === undefined ? whole : characters(whole).slice(0, precision).join('');
  if (isGoSyntax(verb)) return quote(text);
  if (letter !== 'q') return letter === 's' || letter === 'v' ? text : undefined;
  if (flags.includes('#') && !/[`\0-\x08\n-\x1f\x7f]/.test(text)) return `\`${text}\``;
  if (!flags.includes('+')) return quote(text);
  return decode(quote(text)).replace(/[^\0-\x7f]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
}

function formatContainer(value: Dict | List | Bytes | Struct, verb: Verb, depth: number): string {
  const inner = (held: Held) => format(bare(held), verb, depth + 1);
  const named = ([name, held]: [string, Held]) => `${name}:${inner(held)}`;
  const enclose = (open: string, items: string[], close: string) =>
    isGoSyntax(verb) ? `${value.type}{${items.join(', ')}}` : open + items.join(' ') + close;
  if (value instanceof Dict) {
    const entries = value.sortedKeys().map((key) => named([inner(key), value.entries.get(key)]));
    return enclose('map[', entries, ']');
  }
  if (!(value instanceof Struct)) return enclose('[', itemsOf(value)?.map(inner) ?? [], ']');
  const hasNames = verb.letter === 'v' && /[+#]/.test(verb.flags);
  const fields = hasNames
    ? [...value.fields].map(named)
    : (value.traits.printed ?? [...value.fields.values()]).map(inner);
  return enclose(value.type.startsWith('*') ? '&{' : '{', fields, '}');
}

function pad(text: string, { width, flags }: Verb): string {
  if (!width) return text;
  const padding = ' '.repeat(Math.max(0, width - (isAscii(text) ? text : characters(text)).length));
  return flags.includes('-') ? text + padding : padding + text;
}
