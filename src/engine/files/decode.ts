import { memoize } from '../../base/index.ts';
import { foldCase, goFloat32, parseInteger } from '../../go/index.ts';
import type { Decoded, ReleaseFlags, Shape, StructShape } from '../../model/index.ts';
import { isNull, revised, scalar, sortByBytes, textOf, type Entry, type Node } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import type { WrongType } from '../errors/error-cause.ts';

export interface DecodeOptions {
  readonly flags: ReleaseFlags;
  readonly refusesUnknown?: boolean | undefined;
}

/** Go's `json.Unmarshal` of a JSON tree: field names ignore case, and only the first error in key order is reported. */
export function decodeJson<S extends Shape>(tree: Node, shape: S, options: DecodeOptions): Decoded<S> {
  return decode(tree, shape, cursorAtRoot(options, false)) as Decoded<S>;
}

/** `yaml.Unmarshal`, as for a plugin's configuration: it also takes a number or a boolean where it wants text. */
export function decodeConfig<S extends Shape>(tree: Node, shape: S, options: DecodeOptions): Decoded<S> {
  return within({ in: 'json-to-config' }, () => decode(tree, shape, cursorAtRoot(options, true)) as Decoded<S>);
}

interface Cursor extends DecodeOptions, Pick<WrongType, 'struct' | 'path'> {
  readonly coerces: boolean;
}

function cursorAtRoot({ flags, refusesUnknown }: DecodeOptions, coerces: boolean): Cursor {
  return { flags, refusesUnknown, struct: undefined, path: [], coerces };
}

const NO_TEXT = scalar('', '!!str');
const ZERO = scalar('0', '!!int');

function decode(node: Node, shape: Shape, cursor: Cursor): unknown {
  if (shape.kind === 'text' && node.tag === '!!str') return node;
  const refuse = (expected: WrongType['expected']): never => {
    const { struct, path } = cursor;
    return fail({ code: 'wrong-type', span: node.span, node, expected, goType: shape.goType, struct, path });
  };
  if (isNull(node)) {
    if (shape.kind === 'struct') return decodeStruct(node, [], shape, cursor);
    return shape.kind === 'text' ? revised(NO_TEXT, { span: node.span }) : shape.kind === 'any' ? node : zeroOf(shape);
  }
  switch (shape.kind) {
    case 'any':
      return node;
    case 'text':
      if (node.kind !== 'scalar' || !cursor.coerces) return refuse('text');
      return revised(node, {
        tag: '!!str',
        value: node.tag === '!!float' ? goFloat32(Number(node.value)) : node.value,
      });
    case 'flag':
      return node.tag === '!!bool' ? textOf(node) === 'true' : refuse('flag');
    case 'integer':
      return node.tag !== '!!str' && parseInteger(textOf(node)) !== undefined ? node : refuse('integer');
    case 'list':
      return node.kind === 'sequence' ? node.items.map((item) => decode(item, shape.item, cursor)) : refuse('list');
    case 'map':
      if (node.kind !== 'mapping') return refuse('mapping');
      return new Map(
        sortByBytes(node.entries).map(({ key, value }) => [
          textOf(key),
          { key, value: decode(value, shape.value, cursor) },
        ]),
      );
    case 'struct':
      return node.kind === 'mapping' ? decodeStruct(node, sortByBytes(node.entries), shape, cursor) : refuse('mapping');
  }
}

function decodeStruct(node: Node, entries: readonly Entry[], shape: StructShape, cursor: Cursor): unknown {
  const given = new Map<string, Entry>();
  const decoded: Record<string, unknown> = { ...zeroFieldsOf(shape), node, given };
  for (const entry of entries) {
    const key = textOf(entry.key);
    const candidates = fieldsByFoldedKey(shape).get(foldCase(key)) ?? [];
    const field = candidates.find((candidate) => existsIn(cursor.flags, candidate.shape));
    if (!field && cursor.refusesUnknown) {
      fail({
        code: 'unknown-field',
        span: entry.key.span,
        name: key,
        known: keysOf(shape, cursor.flags),
        isKnownWith: (flags) => candidates.some((candidate) => existsIn(flags, candidate.shape)),
      });
    }
    if (!field || isNull(entry.value)) continue;
    const { embeddedIn = [] } = field.shape;
    given.set(field.name, entry);
    decoded[field.name] = decode(entry.value, field.shape, {
      flags: cursor.flags,
      refusesUnknown: cursor.refusesUnknown,
      struct: shape.goType.slice(shape.goType.indexOf('.') + 1),
      path: [...cursor.path, { name: field.shape.key ?? field.name, embeddedIn }],
      // Go's converter finds the wrong type for an embedded field, so it converts nothing inside that field.
      coerces: cursor.coerces && embeddedIn.length === 0,
    });
  }
  return decoded;
}

/** The keys that a struct takes in a release. */
function keysOf(shape: StructShape, flags: ReleaseFlags): string[] {
  const fields = Object.entries(shape.fields).filter(([, field]) => existsIn(flags, field));
  return fields.map(([name, field]) => field.key ?? name);
}

function existsIn(flags: ReleaseFlags, { since, until }: Shape): boolean {
  return (!since || Boolean(flags[since])) && (!until || !flags[until]);
}

const fieldsByFoldedKey = memoize((struct: StructShape) => {
  const fields = new Map<string, { name: string; shape: Shape }[]>();
  for (const [name, shape] of Object.entries(struct.fields)) {
    const key = foldCase(shape.key ?? name);
    fields.set(key, [...(fields.get(key) ?? []), { name, shape }]);
  }
  return fields;
});

const zeroFieldsOf = memoize((struct: StructShape) =>
  Object.fromEntries(Object.entries(struct.fields).map(([name, shape]) => [name, zeroOf(shape)])),
);

function zeroOf({ kind }: Shape): unknown {
  return { text: NO_TEXT, flag: false, integer: ZERO, any: undefined, list: [], map: new Map(), struct: undefined }[
    kind
  ];
}
