// Functions of regular expressions, in Go's syntax.
import type { RE2JS } from 're2js';
import { getOrCreate } from '../../base/index.ts';
import { compileRegexp } from '../../go/index.ts';
import { decode, encode } from '../data/bytes.ts';
import { computes, rewrites, withMustForms, type Functions } from '../data/define.ts';
import { nilIfEmpty, strings } from '../data/value.ts';
import { FunctionError } from '../failure.ts';

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match comes first. */
  readonly groups: readonly string[];
}

/** Each pattern is compiled once in a render. */
export function patternFunctions(): Functions {
  const compiled = new Map<string, RE2JS | string>();
  const tryCompile = (pattern: string) => getOrCreate(compiled, decode(pattern), compileRegexp);
  const compile = (pattern: string) => {
    const regex = tryCompile(pattern);
    if (typeof regex === 'string') throw new FunctionError(`regexp: Compile(\`${pattern}\`): ${encode(regex)}`);
    return regex;
  };
  const replacer = (fill: (replacement: string, match: Match, regex: RE2JS) => string) =>
    rewrites(['string', 'string', 'string'], (pattern, bytes, replacement) => {
      const [regex, text] = [compile(pattern), decode(bytes)];
      let [result, cursor] = ['', 0];
      for (const match of matchesOf(regex, text)) {
        result += text.slice(cursor, match.start) + fill(decode(replacement), match, regex);
        cursor = match.end;
      }
      return encode(result + text.slice(cursor));
    });
  const findAll = (pattern: string, bytes: string, most: number) =>
    matchesOf(compile(pattern), decode(bytes), most).map(({ groups }) => encode(groups[0] ?? ''));
  return {
    ...withMustForms({
      regexMatch: computes(['string', 'string'], (pattern, bytes) => compile(pattern).test(decode(bytes))),
      regexFind: computes(['string', 'string'], (pattern, bytes) => findAll(pattern, bytes, 1)[0] ?? ''),
      regexFindAll: computes(['string', 'string', 'int'], (...values) => nilIfEmpty(strings(findAll(...values)))),
      regexReplaceAll: replacer(expand),
      regexReplaceAllLiteral: replacer((replacement) => replacement),
      regexSplit: computes(['string', 'string', 'int'], (pattern, bytes, most) => {
        const pieces = split(compile(pattern), decode(bytes), most).map(encode);
        return nilIfEmpty(strings(pattern && !bytes && most ? [''] : pieces));
      }),
    }),
    // Only the `must` form fails on a bad pattern.
    regexMatch: computes(['string', 'string'], (pattern, bytes) => {
      const regex = tryCompile(pattern);
      return typeof regex !== 'string' && regex.test(decode(bytes));
    }),
    regexQuoteMeta: computes(['string'], quoteMeta),
  };
}

export const quoteMeta = (text: string): string => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');

/** An empty match right after another match does not count. A negative `most` means all. */
function matchesOf(regex: RE2JS, text: string, most = -1): Match[] {
  const matcher = regex.matcher(text);
  const matches: Match[] = [];
  for (let from = 0; matches.length !== most && from <= text.length && matcher.find(from);) {
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > start || start !== matches.at(-1)?.end) {
      const groups = Array.from({ length: regex.groupCount() + 1 }, (_, group) => matcher.group(group) ?? '');
      matches.push({ start, end, groups });
    }
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return matches;
}

/** A name is as long as it can be, so `$1x` is the group `1x`. */
function expand(replacement: string, { groups }: Match, regex: RE2JS): string {
  return replacement.replace(
    /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu,
    (_, plain?: string, braced?: string) => {
      const name = plain ?? braced;
      if (name === undefined) return '$';
      return groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (regex.namedGroups()[name] ?? -1)] ?? '';
    },
  );
}

function split(regex: RE2JS, text: string, most: number): string[] {
  if (most === 0) return [];
  const pieces: string[] = [];
  let [cursor, lastStart] = [0, 0];
  for (const { start, end } of matchesOf(regex, text, most)) {
    if (pieces.length === most - 1) break;
    if (end > 0) pieces.push(text.slice(cursor, start));
    [cursor, lastStart] = [end, start];
  }
  return lastStart === text.length ? pieces : [...pieces, text.slice(cursor)];
}
