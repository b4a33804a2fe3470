// Go's values, as templates see them.
import { NO_ORIGIN, type Origin } from './origin.ts';

/**
 * A `string` holds bytes, a `number` is a float64 and a `bigint` is an int. `null` is a nil that a map or a list holds,
 * or would hold: a field of it is an error. `undefined` is no value at all, and a field of it is no value again.
 */
export type Value = undefined | null | boolean | string | number | bigint | Integer | Bytes | List | Dict | Struct;

/** Only a traced run wraps values. Maps and lists hold them wrapped, so most functions carry origins without a word. */
export type Held = Value | Traced;

export class Traced {
  readonly value: Value;
  readonly origin: Origin;

  constructor(value: Value, origin: Origin) {
    this.value = value;
    this.origin = origin;
  }
}

export const bare = (held: Held): Value => (held instanceof Traced ? held.value : held);

export const originOf = (held: Held): Origin => (held instanceof Traced ? held.origin : NO_ORIGIN);

/** Another value with the same origin. */
export const like = (held: Held, value: Value): Held =>
  held instanceof Traced ? new Traced(value, held.origin) : value;

/** An integer of any type but int. */
export class Integer {
  readonly value: bigint;
  readonly type: string;
  /** The result of its `String` method, if it has one. */
  readonly text: string | undefined;

  constructor(value: bigint, type: string, text?: string) {
    this.value = value;
    this.type = type;
    this.text = text;
  }
}

export const int64 = (value: bigint): Integer => new Integer(BigInt.asIntN(64, value), 'int64');

export class Bytes {
  readonly type = '[]uint8';
  readonly #read: () => string;

  constructor(read: () => string) {
    this.#read = read;
  }

  get text(): string {
    return this.#read();
  }
}

export const ANY = 'interface {}';
export const ANY_LIST = `[]${ANY}`;
export const ANY_MAP = `map[string]${ANY}`;
export const STRING_MAP = 'map[string]string';

export class List {
  readonly items: readonly Held[];
  readonly type: string;
  /** JSON prints a nil list or map as `null`. */
  isNil = false;
  methods: Methods | undefined;

  constructor(items: readonly Held[], type = ANY_LIST) {
    this.items = items;
    this.type = type;
  }
}

export const strings = (items: readonly Held[]): List => new List(items, '[]string');

/** For a list that Go builds by appending to nil. */
export function nilIfEmpty(list: List): List {
  list.isNil = list.items.length === 0;
  return list;
}

export class Dict {
  readonly entries: Map<string, Held>;
  readonly type: string;
  isNil = false;
  methods: Methods | undefined;

  constructor(entries = new Map<string, Held>(), type = ANY_MAP, methods?: Methods) {
    this.entries = entries;
    this.type = type;
    this.methods = methods;
  }

  sortedKeys(): string[] {
    return [...this.entries.keys()].sort();
  }
}

export const dictOf = (fields: Record<string, Held>, type?: string): Dict =>
  new Dict(new Map(Object.entries(fields)), type);

export interface StructTraits {
  readonly methods?: Methods;
  /** The result of its `String` method. */
  readonly text?: string;
  /** The same, if only a pointer has that method. An action that prints the struct uses it, and functions do not. */
  readonly textInPlace?: string;
  /** What `%v` prints between braces, if not the fields. */
  readonly printed?: readonly Held[];
  /** What JSON makes of it, if not an object of its fields. */
  readonly json?: string | ReadonlyMap<string, Held>;
}

/** A struct, or a pointer to one if its type starts with `*`. */
export class Struct {
  readonly type: string;
  readonly fields: ReadonlyMap<string, Held>;
  readonly traits: StructTraits;

  constructor(type: string, fields: Record<string, Held>, traits: StructTraits = {}) {
    this.type = type;
    this.fields = new Map(Object.entries(fields));
    this.traits = traits;
  }

  get methods(): Methods | undefined {
    return this.traits.methods;
  }
}

/** The type that a function takes, and the form in which it gets it. */
export interface Parameters {
  any: Value;
  /** Any value, with its origin, for a function that only stores it or hands it back. */
  held: Held;
  string: string;
  bool: boolean;
  int: number;
  float64: number;
  map: Dict;
  /** These two come with their origins. */
  heldMap: Held;
  heldString: Held;
  list: List;
}

export type Parameter = keyof Parameters;

export interface TemplateFunction {
  /** Whether a call takes as long as many steps, as a parser or a hash does. */
  readonly isCostly?: boolean;
  readonly parameters: readonly Parameter[];
  /** The type of any further arguments. */
  readonly rest: Parameter | undefined;
  readonly run: (...values: never[]) => Held;
  /** If off, it does not look into the maps and lists that it gets. */
  readonly readsContents: boolean;
  /** For a method: whether its body gets the receiver, after the arguments. */
  readonly takesReceiver?: boolean;
  /** Set if it copies all that they hold, which takes time and reads nothing. */
  readonly walksContents?: boolean;
  /** Whether the lines of its arguments are found again in its result. */
  readonly keepsText?: boolean;
  /** Its name as a `BuiltInRead`, if it brings in data from outside the values. */
  readonly builtIn?: string;
}

export type Methods = Readonly<Record<string, TemplateFunction>>;

export const isNil = (value: Value): value is null | undefined => value === null || value === undefined;

export function integerOf(value: Value): bigint | undefined {
  return typeof value === 'bigint' ? value : value instanceof Integer ? value.value : undefined;
}

export function typeOf(value: Value): string {
  if (isNil(value)) return '<nil>';
  if (typeof value === 'object') return value.type;
  if (typeof value === 'string') return 'string';
  return typeof value === 'boolean' ? 'bool' : typeof value === 'number' ? 'float64' : 'int';
}

export function kindOf(value: Value): string {
  if (isNil(value)) return 'invalid';
  if (value instanceof Dict) return 'map';
  if (value instanceof List || value instanceof Bytes) return 'slice';
  if (value instanceof Struct) return value.type.startsWith('*') ? 'ptr' : 'struct';
  return value instanceof Integer && value.text !== undefined ? 'int64' : typeOf(value);
}

export function lengthOf(value: Value): number | undefined {
  if (typeof value === 'string') return value.length;
  if (value instanceof Dict) return value.entries.size;
  return value instanceof List ? value.items.length : value instanceof Bytes ? value.text.length : undefined;
}

export function isTrue(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value) || Number.isNaN(value);
  return value instanceof Integer ? value.value !== 0n : lengthOf(value) !== 0;
}

export function itemsOf(value: Value): readonly Held[] | undefined {
  if (value instanceof List) return value.items;
  if (!(value instanceof Bytes)) return undefined;
  return Array.from(value.text, (byte) => new Integer(BigInt(byte.charCodeAt(0)), 'uint8'));
}

/** What a map, a list or a struct holds. */
export function contentsOf(value: Value): Iterable<Held> | undefined {
  if (typeof value !== 'object') return undefined;
  if (value instanceof Dict) return value.entries.values();
  return value instanceof List ? value.items : value instanceof Struct ? value.fields.values() : undefined;
}

/** Something taken out of a container. If it has no origin of its own, it gets that of the container. */
export function takenFrom(container: Held, item: Held): Held {
  if (item instanceof Traced || !(container instanceof Traced)) return item;
  return new Traced(item, { from: [container.origin] });
}

/** The value under a key of a map, or the zero value of the map's type. */
export function member(container: Held, key: string): Held {
  const dict = bare(container) as Dict;
  const item = dict.entries.get(key);
  if (item !== undefined) return takenFrom(container, item);
  return absent(container, key, dict.entries.has(key) || dict.type !== STRING_MAP ? null : '');
}

/** Stands for a key that is not there, so that a traced run can name the path that was asked for. */
export function absent(container: Held, key: string, zero: Value): Held {
  if (!(container instanceof Traced)) return zero;
  const { origin } = container;
  return new Traced(zero, origin.value ? { value: origin.value.child(key) } : { chosenBy: [origin] });
}

/** `reflect.DeepEqual`. */
export function isDeepEqual(leftHeld: Held, rightHeld: Held): boolean {
  const [left, right] = [bare(leftHeld) ?? null, bare(rightHeld) ?? null];
  if (left === right) return true;
  if (typeof left !== 'object' || typeOf(left) !== typeOf(right)) return false;
  const haveSame = (ours: ReadonlyMap<string, Held>, theirs: ReadonlyMap<string, Held>) =>
    ours.size === theirs.size &&
    [...ours].every(([key, item]) => theirs.has(key) && isDeepEqual(item, theirs.get(key)));
  if (left instanceof Dict && right instanceof Dict) {
    return left.isNil === right.isNil && haveSame(left.entries, right.entries);
  }
  if (left instanceof Struct && right instanceof Struct) {
    return left.traits.text === right.traits.text && haveSame(left.fields, right.fields);
  }
  const [ours, theirs] = [itemsOf(left), itemsOf(right)];
  if (!ours || !theirs) return integerOf(left) === integerOf(right);
  return ours.length === theirs.length && ours.every((item, at) => isDeepEqual(item, theirs[at]));
}
