// A place in a resource, which rules read and refuse.
import { nearest } from '../../base/index.ts';
import { goQuote } from '../../go/index.ts';
import type { FieldPath } from '../../model/index.ts';
import type { RefusalCode, RefusalFacts } from '../finding.ts';
import { typeAt, type FieldType } from '../schema/schema.ts';
import { isList, isObject, type Json } from './json.ts';

/** A finding that has no places yet. */
export interface Refusal {
  readonly code: RefusalCode;
  readonly field: string;
  readonly message: string;
  readonly path: FieldPath;
  readonly value: Json | undefined;
  readonly facts: RefusalFacts;
}

interface Validation {
  readonly type: FieldType | undefined;
  readonly refusals: Refusal[];
}

type Facts = Omit<RefusalFacts, 'related'> & { related?: readonly Field[] };

const LONGEST_SHOWN = 300;

/** The field need not exist: its value is then undefined, and so are those below it. */
export class Field {
  readonly value: Json | undefined;
  readonly key: string | number;
  readonly #parent: Field | undefined;
  readonly #validation: Validation;
  readonly #shownName: (() => string) | undefined;

  private constructor(
    value: Json | undefined,
    key: string | number,
    parent: Field | undefined,
    validation: Validation,
    shownName?: () => string,
  ) {
    this.value = value;
    this.key = key;
    this.#parent = parent;
    this.#validation = validation;
    this.#shownName = shownName;
  }

  static root(value: Json | undefined, type?: FieldType, refusals: Refusal[] = []): Field {
    return new Field(value, '', undefined, { type, refusals });
  }

  get parent(): Field {
    return this.#parent ?? this;
  }

  get root(): Field {
    return this.#parent?.root ?? this;
  }

  /** All that the rules have found in this resource so far. */
  get refusals(): readonly Refusal[] {
    return this.#validation.refusals;
  }

  get path(): FieldPath {
    return this.#parent ? [...this.#parent.path, this.key] : [];
  }

  get type(): FieldType | undefined {
    return typeAt(this.#validation.type, this.path);
  }

  /** What the server calls this field. */
  get name(): string {
    if (this.#shownName) return this.#shownName();
    if (!this.#parent) return '';
    const above = this.#parent.name;
    if (typeof this.key === 'number' || this.#parent.type?.kind === 'map') return `${above}[${this.key}]`;
    return above ? `${above}.${this.key}` : this.key;
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  /** Set to more than Go's zero value. A mapping always counts, as Go holds it by a pointer. */
  get isFilled(): boolean {
    return isList(this.value) ? this.value.length > 0 : Boolean(this.value);
  }

  get text(): string {
    return typeof this.value === 'string' ? this.value : '';
  }

  /** An empty text stands for a field that is left out, but an item of a list is never left out. */
  get hasText(): boolean {
    return this.text !== '' || (this.value === '' && typeof this.key === 'number');
  }

  get number(): number | undefined {
    return typeof this.value === 'number' ? this.value : undefined;
  }

  /** The items of a list, or the entries of a mapping. */
  get items(): Field[] {
    const { value } = this;
    if (isList(value)) return value.map((item, index) => this.holding(index, item));
    return isObject(value) ? Object.keys(value).map((key) => this.holding(key, value[key])) : [];
  }

  child(key: string | number): Field {
    const { value } = this;
    return this.holding(key, isList(value) ? value[Number(key)] : isObject(value) ? value[key] : undefined);
  }

  /** `path` has dots between its keys. */
  get(path: string): Field {
    return path.includes('.') ? this.at(path.split('.')) : this.child(path);
  }

  at(path: FieldPath): Field {
    return path.reduce((field: Field, key) => field.child(key), this);
  }

  sibling(path: string): Field {
    return this.parent.get(path);
  }

  /** A child with this value, whatever the parent has there. */
  holding(key: string | number, value: Json | undefined): Field {
    return new Field(value, key, this, this.#validation);
  }

  /** The same field, where the server reports it under another name. */
  shownAs(name: () => string): Field {
    return new Field(this.value, this.key, this.#parent, this.#validation, name);
  }

  refuse(code: RefusalCode, message: string, { related, ...facts }: Facts = {}): void {
    const { name: field, path, value } = this;
    const allFacts = related ? { ...facts, related: related.map((other) => other.path) } : facts;
    this.#validation.refusals.push({ code, field, message, path, value, facts: allFacts });
  }

  invalid(code: RefusalCode, detail: string, facts?: Facts): void {
    this.refuse(code, `Invalid value: ${shown(facts?.isKey ? this.key : this.value)}${detail}`, facts);
  }

  missing(detail = '', ...related: Field[]): void {
    this.refuse('required', `Required value${detail && `: ${detail}`}`, related.length > 0 ? { related } : {});
  }

  forbidden(detail: string, ...related: Field[]): void {
    this.refuse('conflict', `Forbidden: ${detail}`, { related });
  }

  duplicate(first: Field): void {
    this.refuse('duplicate', `Duplicate value: ${shown(this.value)}`.replace(/: $/, ''), { related: [first] });
  }

  unsupported(allowed: readonly (string | number | boolean)[]): void {
    const listed = allowed.map((value) => JSON.stringify(value)).join(', ');
    const message = `Unsupported value: ${shown(this.value ?? '')}supported values: ${listed}`;
    this.refuse('unsupported-value', message, choicesFor(this.text, allowed));
  }
}

export function choicesFor(written: string, allowed: readonly (string | number | boolean)[]): Facts {
  const [closest] = nearest(written, allowed.map(String));
  return closest === undefined ? { allowed } : { allowed, nearest: closest };
}

/** The server prints a whole list or struct here, which helps nobody and may hold secrets. */
function shown(value: Json | undefined): string {
  if (value === undefined || typeof value === 'object') return '';
  if (typeof value !== 'string') return `${value}: `;
  return `${goQuote(value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value)}: `;
}
