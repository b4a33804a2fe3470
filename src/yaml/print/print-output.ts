import { keyAfterJson, numberAfterJson, stringAfterJson } from '../convert/json-as-yaml.ts';
import { sortEntries } from '../convert/key-order.ts';
import { textOf, type Entry, type Mapping, type Node, type Sequence } from '../node.ts';
import { BLOCK_KEY, BLOCK_VALUE, fitsSimpleKey, isPlainWord, styleOfString } from '../convert/scalar-style.ts';
import { endsInBreak, scalarText } from '../scalar-text.ts';
import { toJsonTree } from '../convert/to-json.ts';

export interface PrintedResource {
  readonly text: string;
  readonly lineCount: number;
  /** One for each line of `text`, worked out on first use. */
  readonly lines: readonly PrintedLine[];
}

/** A node of the printed document and the way to it. */
export interface PrintedField {
  /** The node as it was passed in, with its span and write. */
  readonly node: Node;
  /** Undefined for an item of a sequence and for the root. */
  readonly key: Node | undefined;
  /** The position in a sequence. */
  readonly index: number | undefined;
  /** The collection that holds it; undefined for the root. */
  readonly parent: PrintedField | undefined;
}

/** The innermost field that starts or continues on a line. */
export interface PrintedLine extends PrintedField {
  /** The 0-based line of a literal scalar's value that is printed here. It is 0 on the header and in other styles. */
  readonly valueLine: number;
}

/** `Resource.AsYAML`: the resource goes through JSON and is printed anew by go-yaml v2. */
export function printResource(node: Node): PrintedResource {
  return new Printout(node);
}

class Printout implements PrintedResource {
  readonly text: string;
  readonly lineCount: number = 0;
  readonly #node: Node;
  #lines: PrintedLine[] | undefined;

  constructor(node: Node) {
    this.#node = node;
    this.text = valueText(toJsonTree(node), -2, 0, 'root');
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) this.lineCount++;
  }

  get lines(): readonly PrintedLine[] {
    const root = { node: this.#node, key: undefined, index: undefined, parent: undefined };
    if (!this.#lines) listLines(toJsonTree(this.#node), root, -2, 0, 'root', (this.#lines = []));
    return this.#lines;
  }
}

/** The keys and indexes that lead to a field. */
export function pathOfField(field: PrintedField): (string | number)[] {
  return field.parent ? [...pathOfField(field.parent), field.index ?? textOf(field.key)] : [];
}

/** What stands before a value on its line: nothing, `key:`, or one of `-`, `?` and `:`. */
type Lead = 'root' | 'key' | 'indicator';

const WIDTH = 80;

/** A value's text from the end of its lead to the end of its last line. `indent` is that of its parent. */
function valueText(node: Node, indent: number, column: number, lead: Lead): string {
  const space = lead === 'root' ? '' : ' ';
  if (node.kind === 'scalar') {
    if (node.tag !== '!!str') return `${space}${numberAfterJson(node.value)}\n`;
    if (isPlainWord(node.value)) return `${space}${node.value}\n`;
    const value = stringAfterJson(node);
    const style = styleOfString(value, BLOCK_VALUE, 'v2');
    const text = scalarText(value, style, { column: column + 1, indent: indent + 2, width: WIDTH });
    return style === 'literal' && endsInBreak(value) ? space + text : `${space}${text}\n`;
  }
  if (isEmpty(node)) return `${space}${node.kind === 'mapping' ? '{}' : '[]'}\n`;
  const inner = innerIndent(node, indent, lead);
  return (lead === 'key' ? `\n${' '.repeat(inner)}` : space) + collectionText(node, inner);
}

/** Shorter texts are quicker to print again than to remember. */
const CACHED_LENGTH = 4096;
const printedCollections = new WeakMap<Node, { readonly indent: number; readonly text: string }>();

/** The first line comes without its indentation. */
function collectionText(node: Mapping | Sequence, indent: number): string {
  const cached = printedCollections.get(node);
  if (cached?.indent === indent) return cached.text;
  const margin = ' '.repeat(indent);
  let text = '';
  if (node.kind === 'sequence') {
    for (const item of node.items) text += `${text && margin}-${valueText(item, indent, indent + 1, 'indicator')}`;
  } else {
    for (const { key, value } of sortEntries(node.entries, 'v2')) {
      const name = simpleKeyText(key);
      if (text) text += margin;
      text +=
        name === undefined
          ? `?${valueText(key, indent, indent + 1, 'indicator')}${margin}:${valueText(value, indent, indent + 1, 'indicator')}`
          : `${name}:${valueText(value, indent, indent + name.length + 1, 'key')}`;
    }
  }
  if (text.length >= CACHED_LENGTH) printedCollections.set(node, { indent, text });
  return text;
}

/** Undefined for a key that is printed after a `?`. */
function simpleKeyText(key: Node): string | undefined {
  if (isPlainWord(textOf(key))) return textOf(key);
  const name = key.kind === 'scalar' ? keyAfterJson(key) : '';
  if (!fitsSimpleKey(name)) return undefined;
  const style = styleOfString(name, BLOCK_KEY, 'v2');
  return style === 'plain' ? name : scalarText(name, style, { column: 0, indent: 0, width: Infinity });
}

function innerIndent(node: Mapping | Sequence, indent: number, lead: Lead): number {
  return node.kind === 'sequence' && lead === 'key' ? indent : indent + 2;
}

function isEmpty(node: Mapping | Sequence): boolean {
  return (node.kind === 'mapping' ? node.entries : node.items).length === 0;
}

/** Adds a line for each line feed of `valueText`. `node` is the JSON form of `field.node`. */
function listLines(
  node: Node,
  field: PrintedField,
  indent: number,
  column: number,
  lead: Lead,
  lines: PrintedLine[],
): void {
  if (node.kind === 'scalar' || isEmpty(node)) {
    const text = valueText(node, indent, column, lead);
    const isLiteral = text.startsWith(' |');
    const count = text.split('\n').length - 1;
    for (let line = 0; line < count; line++) lines.push({ valueLine: isLiteral ? Math.max(0, line - 1) : 0, ...field });
    return;
  }
  if (lead === 'key') lines.push({ valueLine: 0, ...field });
  const inner = innerIndent(node, indent, lead);
  const original = field.node;
  if (node.kind === 'sequence') {
    node.items.forEach((item, index) => {
      const child = (original.kind === 'sequence' && original.items[index]) || item;
      listLines(item, { node: child, key: undefined, index, parent: field }, inner, inner + 1, 'indicator', lines);
    });
    return;
  }
  const originals = new Map<string, Entry>();
  if (original !== node && original.kind === 'mapping') {
    for (const entry of original.entries) originals.set(textOf(entry.key), entry);
  }
  for (const entry of sortEntries(node.entries, 'v2')) {
    const { key, value } = originals.get(textOf(entry.key)) ?? entry;
    const child = { node: value, key, index: undefined, parent: field };
    const name = simpleKeyText(entry.key);
    if (name === undefined) listLines(entry.key, child, inner, inner + 1, 'indicator', lines);
    listLines(
      entry.value,
      child,
      inner,
      inner + (name?.length ?? 0) + 1,
      name === undefined ? 'indicator' : 'key',
      lines,
    );
  }
}
