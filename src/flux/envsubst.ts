// The `${…}` expressions of Flux. They look like those of a shell, and differ as docs/flux.md lists.
import { bytesOf, LIMITS } from '../base/index.ts';
import { fail } from '../engine/index.ts';
import { compileGlob, matchingPrefixes } from '../go/index.ts';

export interface Expanded {
  readonly text: string;
  /** In the order of the text. After a problem, those before it. */
  readonly mentions: readonly Mention[];
  /** Flux's words for an expression that it refuses, and where that starts. */
  readonly problem?: { readonly text: string; readonly offset: number };
}

export interface Mention {
  readonly name: string;
  readonly offset: number;
  readonly hasDefault: boolean;
}

export function envsubst(text: string, valueOf: (name: string) => string): Expanded {
  const expander = new Expander(text, valueOf);
  const { mentions } = expander;
  try {
    return { text: expander.expandAll(), mentions };
  } catch (thrown) {
    if (!(thrown instanceof BadExpression)) throw thrown;
    return { text, mentions, problem: { text: thrown.message, offset: expander.expressionStart } };
  }
}

class BadExpression extends Error {}

function bad(text = 'bad substitution'): never {
  throw new BadExpression(text);
}

const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[-=?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const DEFAULT_OPERATOR = /^(?::.|=)$/;

/** Each runs up to its end mark or the next `${`. Only the two of a replacement have escapes. */
const TEXT = {
  outside: /(?:[^$]+|\$\$|\$(?!\{)){1,1000}/y,
  operand: /(?:[^$}]|\$(?!\{))+/y,
  offset: /(?:[^$:}]|\$(?!\{))+/y,
  pattern: /(?:\$\$|\\[/\\]|[^$/]|\$(?!\{))+/y,
  replacement: /(?:\$\$|\\[/\\]|[^$}]|\$(?!\{))+/y,
};

class Expander {
  readonly mentions: Mention[] = [];
  expressionStart = 0;
  readonly #text: string;
  readonly #valueOf: (name: string) => string;
  #at = 0;

  constructor(text: string, valueOf: (name: string) => string) {
    [this.#text, this.#valueOf] = [text, valueOf];
  }

  expandAll(): string {
    let result = '';
    while (this.#at < this.#text.length) {
      this.expressionStart = this.#at;
      result += this.#take(TEXT.outside)?.replaceAll('$$', '$') ?? this.#expression();
      checkSize(result.length);
    }
    return result;
  }

  /** Starts at `${`. */
  #expression(): string {
    const offset = this.#at;
    this.#at += 2;
    const wantsLength = this.#take(/#/y) !== undefined;
    const name = this.#take(NAME) ?? bad(wantsLength ? undefined : 'unable to parse variable name');
    const operator = wantsLength ? undefined : this.#take(OPERATOR);
    this.mentions.push({ name, offset, hasDefault: DEFAULT_OPERATOR.test(operator ?? '') });
    const value = this.#valueOf(name);
    const result = operator ? this.#operate(operator, value) : wantsLength ? String(bytesOf(value).length) : value;
    if (!this.#take(/\}/y)) bad(operator || wantsLength ? undefined : 'missing closing brace');
    return result;
  }

  #operate(operator: string, value: string): string {
    if (DEFAULT_OPERATOR.test(operator)) {
      let fallback = '';
      while (!this.#isAtEnd()) fallback += this.#operand(TEXT.operand);
      return value || fallback;
    }
    switch (operator[0]) {
      case ':':
        return slice(value, this.#operand(TEXT.offset), this.#take(/:+/y) && this.#operand(TEXT.operand));
      case '/': {
        const pattern = this.#operand(TEXT.pattern);
        if (!this.#take(/\/+/y)) bad();
        return replace(operator, value, pattern, this.#isAtEnd() ? undefined : this.#operand(TEXT.replacement));
      }
      case '#':
        return trimStart(value, this.#operand(TEXT.operand), operator === '##');
      case '%':
        return reversed(trimStart(reversed(value), reversed(this.#operand(TEXT.operand)), operator === '%%'));
      default:
        return changeCase(operator, value);
    }
  }

  /** Either text or one expression, never both. */
  #operand(pattern: RegExp): string {
    if (this.#text.startsWith('${', this.#at)) return this.#expression();
    const text = this.#take(pattern) ?? bad('unable to parse substitution within function');
    const hasEscapes = pattern === TEXT.pattern || pattern === TEXT.replacement;
    return hasEscapes ? text.replace(/\$\$|\\[/\\]/g, (pair) => pair[1]!) : text;
  }

  #isAtEnd(): boolean {
    return this.#text[this.#at] === '}';
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }
}

function checkSize(length: number): void {
  if (length > LIMITS.outputBytes) fail({ code: 'limit', span: undefined, limit: 'outputBytes' });
}

/** Counts bytes. */
function slice(value: string, offset: string, length: string | undefined): string {
  if (![offset, length ?? '0'].every((number) => /^[-+]?\d+$/.test(number))) return value;
  const bytes = bytesOf(value);
  const start = Number(offset) < 0 ? Math.max(0, bytes.length + Number(offset)) : Number(offset);
  const end = start + Number(length ?? Infinity);
  if (end < start && end < bytes.length) bad('a negative length makes Flux crash');
  const part = bytes.subarray(start, Math.max(start, end));
  const isInsideLetter = (at: number): boolean => (bytes[at] ?? 0) >> 6 === 2;
  if (part.length > 0 && (isInsideLetter(start) || isInsideLetter(start + part.length)))
    bad('the slice cuts a character in two');
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(part);
}

function replace(operator: string, value: string, pattern: string, replacement: string | undefined): string {
  if (operator === '/') return value.replace(pattern, () => replacement ?? '');
  if (operator === '//') {
    const pieces = pattern === '' ? ['', ...Array.from(value), ''] : value.split(pattern);
    checkSize(pieces.length * (replacement?.length ?? 0));
    return pieces.join(replacement ?? '');
  }
  if (replacement === undefined) return value;
  if (operator === '/#') return value.startsWith(pattern) ? replacement + value.slice(pattern.length) : value;
  return value.endsWith(pattern) ? value.slice(0, value.length - pattern.length) + replacement : value;
}

function trimStart(value: string, pattern: string, takesLongest: boolean): string {
  const glob = compileGlob(pattern);
  const lengths = glob ? matchingPrefixes(glob, value, { starTakesSlash: true }).filter(Boolean) : [];
  return value.slice(lengths.at(takesLongest ? -1 : 0) ?? 0);
}

function reversed(text: string): string {
  return Array.from(text).reverse().join('');
}

/** Go changes letter by letter, so `ß` stays. */
function changeCase(operator: string, value: string): string {
  if (operator === ',^' || operator === '^,') return value;
  return value.replace(operator.length === 1 ? /^./su : /./gsu, (letter) => {
    const changed = operator[0] === '^' ? letter.toUpperCase() : letter.toLowerCase();
    return changed.length === letter.length ? changed : letter;
  });
}
