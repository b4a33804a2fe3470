// `toYaml` and `toYamlPretty`. In a traced run, each key and scalar of the text keeps the origin of its own value.
import { BLOCK_KEY, BLOCK_VALUE, compareKeys, endsInBreak, fitsSimpleKey, isPlainWord } from '../../../yaml/index.ts';
import { numberAfterJson, scalar, scalarText, stringAfterJson, styleOfString } from '../../../yaml/index.ts';
import { decode, encode } from '../../data/bytes.ts';
import { show } from '../../data/format.ts';
import { originOfParts, type Part } from '../../data/origin.ts';
import { bare, Dict, List, takenFrom, Traced, type Held } from '../../data/value.ts';
import { jsonView, type JsonView } from './json.ts';

export interface YamlStyle {
  /** With `v2`, the value goes through JSON first. */
  readonly dialect: 'v2' | 'v3';
  readonly width: number;
  readonly indentsLists: boolean;
}

export const PLAIN_YAML: YamlStyle = { dialect: 'v2', width: 80, indentsLists: false };
export const PRETTY_YAML: YamlStyle = { dialect: 'v3', width: Infinity, indentsLists: true };

/** Without the last line break. */
export function printYaml(held: Held, style: YamlStyle): Held {
  const printer = new Printer(style);
  printer.value(held, -2, 0, 'root');
  const text = printer.text.slice(0, -1);
  const parts = printer.parts.map((part) => ({ ...part, end: Math.min(part.end, text.length) }));
  return held instanceof Traced ? new Traced(text, originOfParts(parts)) : text;
}

/** What stands before a value on its line. */
type Lead = 'root' | 'key' | 'indicator';

class Printer {
  text = '';
  readonly parts: Part[] = [];
  readonly #style: YamlStyle;

  constructor(style: YamlStyle) {
    this.#style = style;
  }

  /** Prints from the end of the lead to the end of the value's last line. `indent` is that of its parent. */
  value(held: Held, indent: number, column: number, lead: Lead): void {
    const view = this.#viewOf(held);
    const isCollection = typeof view === 'object' && view !== null;
    const isFilled = isCollection && (view instanceof List ? view.items.length : view.size) > 0;
    const inner = view instanceof List && lead === 'key' && !this.#style.indentsLists ? indent : indent + 2;
    if (lead !== 'root') this.text += isFilled && lead === 'key' ? `\n${' '.repeat(inner)}` : ' ';
    if (!isCollection) this.#scalar(held, view, Math.max(inner, 2), lead === 'root' ? 0 : column + 1);
    else if (!isFilled) this.#write(held, view instanceof List ? '[]' : '{}', '\n');
    else if (view instanceof List) this.#list(held, view, inner);
    else this.#map(held, view, inner);
  }

  #viewOf(held: Held): JsonView {
    const value = bare(held);
    if (this.#style.dialect === 'v3' && (typeof value === 'number' || value instanceof List)) return value;
    return value instanceof Dict && (!value.isNil || this.#style.dialect === 'v3') ? value.entries : jsonView(value);
  }

  #write(held: Held, bytes: string, after: string): void {
    const start = this.text.length;
    if (held instanceof Traced) this.parts.push({ start, end: start + bytes.length, origin: held.origin });
    this.text += bytes + after;
  }

  #scalar(held: Held, view: null | boolean | string | number | bigint, indent: number, column: number): void {
    const { dialect, width } = this.#style;
    if (typeof view === 'number') {
      this.#write(held, dialect === 'v2' ? numberAfterJson(String(view)) : show(view), '\n');
    } else if (typeof view !== 'string' || isPlainWord(view)) this.#write(held, String(view), '\n');
    else {
      const value = dialect === 'v2' ? stringAfterJson(scalar(decode(view))) : decode(view);
      const style = styleOfString(value, BLOCK_VALUE, dialect);
      const text = encode(scalarText(value, style, { column, indent, width }));
      this.#write(held, text, style === 'literal' && endsInBreak(value) ? '' : '\n');
    }
  }

  #list(list: Held, { items }: List, indent: number): void {
    items.forEach((item, at) => {
      this.text += at > 0 ? `${' '.repeat(indent)}-` : '-';
      this.value(takenFrom(list, item), indent, indent + 1, 'indicator');
    });
  }

  #map(map: Held, entries: ReadonlyMap<string, Held>, indent: number): void {
    const { dialect } = this.#style;
    const margin = ' '.repeat(indent);
    const members = Array.from(entries, ([bytes, item]) => ({ bytes, key: decode(bytes), item: takenFrom(map, item) }));
    members.sort((left, right) => compareKeys(left.key, right.key, dialect));
    members.forEach(({ bytes, key, item }, at) => {
      if (at > 0) this.text += margin;
      if (fitsSimpleKey(key)) {
        const name = scalarText(key, styleOfString(key, BLOCK_KEY, dialect), { column: 0, indent: 0, width: Infinity });
        this.#write(item, `${encode(name)}:`, '');
        this.value(item, indent, indent + name.length + 1, 'key');
      } else {
        this.text += '?';
        this.value(bytes, indent, indent + 1, 'indicator');
        this.text += `${margin}:`;
        this.value(item, indent, indent + 1, 'indicator');
      }
    });
  }
}
