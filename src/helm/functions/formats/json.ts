// Go's JSON encoder.
import { jsonString } from '../../../yaml/index.ts';
import { decode, encode, isAscii, isBadByte, characters } from '../../data/bytes.ts';
import { show } from '../../data/format.ts';
import { originOfParts, type Part } from '../../data/origin.ts';
import { bare, Bytes, Dict, Integer, isNil, List, Struct, takenFrom, Traced } from '../../data/value.ts';
import type { Held, Value } from '../../data/value.ts';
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

/** In a traced run, each key and scalar of the text keeps the origin of its own value. */
export function printJson(root: Held, style: JsonStyle = {}): Held {
  const { indent = '' } = style;
  const parts: Part[] = [];
  let text = '';
  const write = (held: Held, bytes: string): void => {
    if (held instanceof Traced)
      parts.push({ start: text.length, end: text.length + bytes.length, origin: held.origin });
    text += bytes;
  };
  const print = (held: Held, margin: string): void => {
    const view = jsonView(bare(held));
    if (typeof view === 'string') return write(held, stringText(view, style));
    if (typeof view !== 'object' || view === null) return write(held, Object.is(view, -0) ? '-0' : String(view));
    const [open, close] = view instanceof List ? '[]' : '{}';
    const members = view instanceof List ? [...view.items.entries()] : [...view];
    if (members.length === 0) return write(held, `${open}${close}`);
    for (const [at, [key, member]] of members.entries()) {
      const item = takenFrom(held, member);
      text += `${at === 0 ? open : ','}${margin}${indent}`;
      if (typeof key === 'string') write(item, `${stringText(key, style)}:${indent && ' '}`);
      print(item, margin + indent);
    }
    text += `${margin}${close}`;
  };
  print(root, indent && '\n');
  return root instanceof Traced ? new Traced(text, originOfParts(parts)) : text;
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
