// Go's JSON encoder.
import { jsonString } from '../../../yaml/index.ts';
import { decode, encode, isAscii, isBadByte, characters } from '../../data/bytes.ts';
import { show } from '../../data/format.ts';
import { bare, Bytes, Dict, Integer, isNil, List, Struct, type Held, type Value } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';

/** A value as JSON sees it. An object is a `Map` in the order of its members. */
export type JsonView = null | boolean | string | number | bigint | List | ReadonlyMap<string, Held>;

export function jsonView(value: Value): JsonView {
  if (isNil(value)) return null;
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new FunctionError(`json: unsupported value: ${show(value)}`);
  if (typeof value !== 'object') return value;
  if (value instanceof Integer) return value.value;
  if (value instanceof Bytes) return btoa(value.text);
  if (value instanceof Struct) return value.traits.json ?? value.fields;
  if (value.isNil) return null;
  return value instanceof Dict ? new Map(value.sortedKeys().map((key) => [key, value.entries.get(key)])) : value;
}

export interface JsonStyle {
  readonly indent?: string;
  /** Whether `<`, `>` and `&` stay as they are. */
  readonly isRaw?: boolean;
}

export function printJson(held: Held, style: JsonStyle = {}, margin = '\n'): string {
  const view = jsonView(bare(held));
  if (typeof view === 'string') return stringText(view, style);
  if (typeof view !== 'object' || view === null) return Object.is(view, -0) ? '-0' : String(view);
  const { indent } = style;
  const inner = indent ? margin + indent : '';
  const members =
    view instanceof List
      ? view.items.map((item) => printJson(item, style, inner))
      : Array.from(
          view,
          ([key, item]) => `${stringText(key, style)}:${indent ? ' ' : ''}${printJson(item, style, inner)}`,
        );
  const body = members.length > 0 ? inner + members.join(`,${inner}`) + (indent ? margin : '') : '';
  return view instanceof List ? `[${body}]` : `{${body}}`;
}

function stringText(bytes: string, { isRaw }: JsonStyle): string {
  const print = (text: string) =>
    (isRaw ? text.split(/([<>&])/) : [text])
      .map((piece, at) => (at % 2 ? piece : jsonString(piece).slice(1, -1)))
      .join('');
  if (isAscii(bytes)) return `"${print(bytes)}"`;
  return `"${characters(bytes)
    .map((character) => (isBadByte(character) ? '\\ufffd' : encode(print(decode(character)))))
    .join('')}"`;
}
