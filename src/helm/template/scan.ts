// Cuts a template into tokens.
import { hex } from '../../go/index.ts';
import type { Extent } from './syntax.ts';

export interface Token extends Extent {
  readonly kind:
    | 'text'
    | 'open'
    | 'close'
    | 'word'
    | 'field'
    | 'variable'
    | 'number'
    | 'string'
    | 'character'
    | 'symbol'
    | 'end'
    | 'error';
  /** For an error, its message. */
  readonly text: string;
  readonly followsSpace: boolean;
}

const NAME = /[\w\x80-\uffff]*/y;
const NUMBER =
  /[-+]?(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][-+]?[\d_]*)?|0[oObB][\d_]*|[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?[\d_]*)?)i?/y;
const QUOTED: Readonly<Record<string, [pattern: RegExp, kind: Token['kind'], name: string]>> = {
  '"': [/"(?:[^"\\\n]+(?=["\\])|\\[^\n])*"/y, 'string', 'quoted string'],
  '`': [/`[^`]*`/y, 'string', 'raw quoted string'],
  "'": [/'(?:[^'\\\n]|\\[^\n])*'/y, 'character', 'character constant'],
};

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 9 || code === 13;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** The last token is `end` or `error`. A bad token is not thrown, since the parser may find an earlier mistake. */
export function scan(text: string): Token[] {
  return new Scanner(text).tokens;
}

class Scanner {
  readonly tokens: Token[] = [];
  readonly #text: string;
  #at = 0;
  #followsSpace = false;

  constructor(text: string) {
    this.#text = text;
    while (this.#textAndAction());
  }

  /** Each of these methods returns whether scanning goes on. */
  #add(kind: Token['kind'], end: number, text = this.#text.slice(this.#at, end)): boolean {
    this.tokens.push({ kind, start: this.#at, end, text, followsSpace: this.#followsSpace });
    this.#at = end;
    this.#followsSpace = false;
    return kind !== 'error' && kind !== 'end';
  }

  #fail(problem: string): boolean {
    return this.#add('error', Math.min(this.#at + 1, this.#text.length), problem);
  }

  #textAndAction(): boolean {
    const text = this.#text;
    const open = text.indexOf('{{', this.#at);
    if (open < 0) {
      if (this.#at < text.length) this.#add('text', text.length);
      return this.#add('end', text.length);
    }
    const trims = text[open + 2] === '-' && isSpace(text.charCodeAt(open + 3));
    let end = open;
    while (trims && end > this.#at && isSpace(text.charCodeAt(end - 1))) end--;
    if (end > this.#at) this.#add('text', end);
    this.#at = open;
    const inside = open + (trims ? 4 : 2);
    if (text.startsWith('/*', inside)) return this.#comment(inside);
    this.#add('open', inside, '{{');
    return this.#action();
  }

  #comment(start: number): boolean {
    const end = this.#text.indexOf('*/', start + 2);
    if (end < 0) return this.#fail('unclosed comment');
    const length = this.#closeLength(end + 2);
    if (length === 0) return this.#fail('comment ends before closing delimiter');
    this.#at = end + 2 + length;
    if (length > 2) this.#skipSpace();
    return true;
  }

  /** The length of the `}}` or ` -}}` at an offset, or 0. */
  #closeLength(at: number): number {
    if (isSpace(this.#text.charCodeAt(at))) return this.#text.startsWith('-}}', at + 1) ? 4 : 0;
    return this.#text.startsWith('}}', at) ? 2 : 0;
  }

  #skipSpace(): void {
    while (isSpace(this.#text.charCodeAt(this.#at))) this.#at++;
  }

  #action(): boolean {
    let depth = 0;
    for (;;) {
      const length = this.#closeLength(this.#at);
      if (length > 0) {
        if (depth > 0) return this.#fail('unclosed left paren');
        this.#add('close', this.#at + length, '}}');
        if (length > 2) this.#skipSpace();
        return true;
      }
      const character = this.#text[this.#at];
      if (character === undefined) return this.#fail('unclosed action');
      if (character === '(') depth++;
      if (character === ')' && --depth < 0) return this.#fail('unexpected right paren');
      if (isSpace(character.charCodeAt(0))) {
        this.#at++;
        this.#followsSpace = true;
      } else if (!this.#token(character)) return false;
    }
  }

  #token(character: string): boolean {
    const next = this.#text.charCodeAt(this.#at + 1);
    if (character === '$') return this.#name('variable');
    if (character === '.' && !isDigit(next)) return this.#name('field');
    if (/[a-zA-Z_\x80-\uffff]/.test(character)) return this.#name('word');
    if (character === ':') return next === 61 ? this.#add('symbol', this.#at + 2) : this.#fail('expected :=');
    if (/[-+.\d]/.test(character)) {
      const end = this.#endOf(NUMBER, this.#at);
      if (this.#endOf(NAME, end) === end) return this.#add('number', end);
      return this.#fail(`bad number syntax: "${this.#text.slice(this.#at, end + 1)}"`);
    }
    const quoted = QUOTED[character];
    if (quoted) {
      const end = this.#endOf(quoted[0], this.#at);
      return end > 0 ? this.#add(quoted[1], end) : this.#fail(`unterminated ${quoted[2]}`);
    }
    if (character > ' ') return this.#add('symbol', this.#at + 1);
    return this.#fail(`unrecognized character in action: ${nameOf(character)}`);
  }

  #name(kind: Token['kind']): boolean {
    const end = this.#endOf(NAME, this.#at + 1);
    const next = this.#text.charAt(end);
    const isEnded = ' \n\t\r.,|:()'.includes(next) || this.#closeLength(end) > 0;
    return isEnded ? this.#add(kind, end) : this.#fail(`bad character ${nameOf(next)}`);
  }

  /** 0 if the pattern does not match there. */
  #endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.#text) ? pattern.lastIndex : 0;
  }
}

function nameOf(character: string): string {
  return `U+${hex(character.charCodeAt(0), 4).toUpperCase()}${character < ' ' ? '' : ` '${character}'`}`;
}
