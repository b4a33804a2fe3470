// Reads YAML and JSON text into values.
import { LIMITS } from '../../../base/index.ts';
import { readAsJson, readJson, textOf, YamlError, type Node, type Scalar } from '../../../yaml/index.ts';
import { decode, encode, offsetsOf } from '../../data/bytes.ts';
import { originOfStretch } from '../../data/origin.ts';
import { ANY_LIST, ANY_MAP, bare, Dict, List, Traced, type Held, type Value } from '../../data/value.ts';
import { FunctionError, refusal } from '../../failure.ts';

/** Every number is a float64. */
export function scalarValue({ tag, value }: Scalar): string | number | boolean | null {
  if (tag === '!!str') return encode(value);
  return tag === '!!null' ? null : tag === '!!bool' ? value === 'true' : Number(value);
}

export const YAML_PROBLEM = 'error converting YAML to JSON: ';
export const TYPE_PROBLEM = 'error unmarshaling JSON: while decoding JSON: ';

/** Such as "json: cannot unmarshal array into Go value of type string". */
export function cannotUnmarshal({ kind, tag }: Node, target: string): string {
  const name =
    kind === 'mapping'
      ? 'object'
      : kind === 'sequence'
        ? 'array'
        : tag === '!!str'
          ? 'string'
          : tag === '!!bool'
            ? 'bool'
            : 'number';
  return `json: cannot unmarshal ${name} into Go ${target}`;
}

/** `type` is the Go type that the document must have, if any. */
export function readDocument(text: Held, format: 'yaml' | 'json', type?: typeof ANY_MAP | typeof ANY_LIST): Held {
  const source = { file: '', text: decode(bare(text) as string) };
  let root: Node;
  try {
    root = format === 'json' ? readJson(source) : readAsJson(source, { remaining: LIMITS.copiedNodes });
  } catch (thrown) {
    if (!(thrown instanceof YamlError)) throw thrown;
    if (thrown.problem.code === 'limit') throw refusal('limit', thrown.message);
    throw new FunctionError(encode((format === 'yaml' ? YAML_PROBLEM : '') + thrown.message));
  }
  if (type && root.tag === '!!null') {
    // The YAML reader leaves its target as it is, and the JSON reader sets it to nil.
    return Object.assign(type === ANY_MAP ? new Dict() : new List([]), { isNil: format === 'json' });
  }
  if (type && root.kind !== (type === ANY_MAP ? 'mapping' : 'sequence')) {
    throw new FunctionError((format === 'yaml' ? TYPE_PROBLEM : '') + cannotUnmarshal(root, `value of type ${type}`));
  }
  return valueOf(root, text instanceof Traced ? tracerOf(text) : (value) => value);
}

type Wrap = (value: Value, node: Node) => Held;

/** A scalar comes from its own stretch of the text, and a collection from its key or its first character. */
function tracerOf({ value: bytes, origin }: Traced): Wrap {
  const { inBytes } = offsetsOf(bytes as string);
  return (value, { kind, span }) => {
    const start = span?.start ?? 0;
    const end = kind === 'scalar' ? Math.max(span?.end ?? 0, start + 1) : start + 1;
    return new Traced(value, originOfStretch(origin, inBytes(start), inBytes(end)));
  };
}

function valueOf(node: Node, wrap: Wrap, key: Node = node): Held {
  if (node.kind === 'scalar') return wrap(scalarValue(node), node);
  if (node.kind === 'sequence') return wrap(new List(node.items.map((item) => valueOf(item, wrap))), key);
  const dict = new Dict();
  for (const entry of node.entries) dict.entries.set(encode(textOf(entry.key)), valueOf(entry.value, wrap, entry.key));
  return wrap(dict, key);
}
