import { goFloat, hex } from '../../go/index.ts';
import { mapEntries, mapItems, UnchangedTrees } from '../children.ts';
import { mapping, revised, textOf, withEntries, type Node, type Scalar } from '../node.ts';
import { YamlError } from '../problem.ts';
import { resolveTag } from '../scalars.ts';
import { sortByBytes, sortEntries } from './key-order.ts';
import { BLOCK_KEY, BLOCK_VALUE, fitsSimpleKey, styleOfString } from './scalar-style.ts';

/*
 * A JSON tree is a node whose keys are unique strings and whose scalars are tagged `!!str`, `!!int`, `!!float`,
 * `!!bool` or `!!null`, with JSON's text for all but strings. Its styles and comments mean nothing.
 */

/** `RNode.UnmarshalJSON`: keys are sorted, comments dropped, styles chosen anew, and every number passes a float64. */
export function fromJsonTree(tree: Node): Node {
  if (tree.kind === 'mapping') return fromJson(tree);
  if (tree.tag === '!!null') return revised(mapping([], tree.span, true), { write: tree.write });
  const type =
    tree.kind === 'sequence' ? 'array' : tree.tag === '!!str' ? 'string' : tree.tag === '!!bool' ? 'bool' : 'number';
  const text = `json: cannot unmarshal ${type} into Go value of type map[string]interface {}`;
  throw new YamlError({ code: 'not-a-mapping', text, span: tree.span });
}

function keyFromJson(key: Node): Node {
  return key.kind === 'scalar' ? scalarFromJson(key, true) : fromJson(key);
}

const alreadyConverted = new UnchangedTrees();

function fromJson(node: Node): Node {
  return alreadyConverted.walk(node, convertFromJson);
}

function convertFromJson(node: Node): Node {
  if (node.kind === 'scalar') return scalarFromJson(node, false);
  let converted = node.kind === 'sequence' ? mapItems(node, fromJson) : mapEntries(node, keyFromJson, fromJson);
  if (converted.kind === 'mapping') {
    const { entries } = converted;
    const sorted = sortEntries(entries, 'v3');
    if (sorted !== entries) converted = withEntries(converted, sorted);
  }
  const flow = (converted.kind === 'sequence' ? converted.items : converted.entries).length === 0;
  const tag = node.kind === 'sequence' ? '!!seq' : '!!map';
  return converted.flow === flow && converted.tag === tag && isBare(node)
    ? converted
    : revised(converted, { tag, flow, ...BARE });
}

function scalarFromJson(node: Scalar, isKey: boolean): Scalar {
  let { tag, value } = node;
  let style: Scalar['style'] = 'plain';
  if (tag === '!!str') {
    style = styleOfString(value, isKey && fitsSimpleKey(value) ? BLOCK_KEY : BLOCK_VALUE, 'v3');
    if (value === '<<') tag = '!!merge';
  } else if (tag === '!!int' || tag === '!!float') {
    if (!Number.isFinite(Number(value))) {
      const text = `json: cannot unmarshal number ${value} into Go value of type float64`;
      throw new YamlError({ code: 'json-syntax', text, span: node.span });
    }
    value = goFloat(Number(value));
    tag = resolveTag(value);
  }
  const same = tag === node.tag && value === node.value && style === node.style && isBare(node);
  return same ? node : revised(node, { tag, value, style, ...BARE });
}

const BARE = { tagged: false, comments: undefined, anchor: undefined, alias: undefined } as const;

function isBare(node: Node): boolean {
  return !node.tagged && !node.comments && node.anchor === undefined && !node.alias;
}

export interface JsonOptions {
  /** The release flag `hash-short-escapes`. Default: on. */
  readonly shortEscapes?: boolean;
}

/** Go's `json.Marshal` of a JSON tree. */
export function jsonText(tree: Node, options: JsonOptions = {}): string {
  if (tree.kind === 'scalar') return tree.tag === '!!str' ? jsonString(tree.value, options) : tree.value;
  if (tree.kind === 'sequence') return `[${tree.items.map((item) => jsonText(item, options)).join(',')}]`;
  const members = sortByBytes(tree.entries).map(
    ({ key, value }) => `${jsonString(textOf(key), options)}:${jsonText(value, options)}`,
  );
  return `{${members.join(',')}}`;
}

/** Go's `json.Marshal` of a string, which also escapes what is special in HTML. */
export function jsonString(text: string, { shortEscapes = true }: JsonOptions = {}): string {
  const escape = (code: number) => `\\u${hex(code, 4)}`;
  const json = JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, (character) => escape(character.charCodeAt(0)));
  if (shortEscapes) return json;
  return json.replace(/\\./g, (pair) => (pair === '\\b' ? escape(8) : pair === '\\f' ? escape(12) : pair));
}
