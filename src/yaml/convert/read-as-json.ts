import { goFloat32 } from '../../go/index.ts';
import { mapItems } from '../children.ts';
import { revised, scalar, withEntries, type Entry, type Mapping, type Node, type Scalar } from '../node.ts';
import { withoutAnchor } from '../parse/anchors.ts';
import type { CopyBudget } from '../parse/compose.ts';
import { parseDocument } from '../parse/parse.ts';
import { YamlError } from '../problem.ts';
import { MAX_INT64 } from '../scalars.ts';
import { lineWithin, type Source } from '../source.ts';
import { goValue } from './go-value.ts';
import { jsonScalar, resolveScalar, retyped } from './json-scalar.ts';

/** sigs.k8s.io/yaml's `YAMLToJSON`: the first document, typed by YAML 1.1, as a JSON tree. */
export function readAsJson(source: Source, budget: CopyBudget, options: { readonly strict?: boolean } = {}): Node {
  const { root } = parseDocument({ source, start: 0, end: source.text.length }, 'v2', budget);
  if (!root) return scalar('null', '!!null', 'plain', { source, start: 0, end: 0 });
  const repeats: Repeat[] = [];
  const decoded = decode(root, repeats);
  const [first] = repeats;
  if (options.strict && first) {
    const complaints = repeats.map(({ entry: { key, value } }) => {
      const span = value.alias?.span ?? value.span;
      return `line ${span ? lineWithin(span) : 0}: key ${goValue(key, 'v2')} already set in map`;
    });
    const { key } = first.entry;
    throw new YamlError({
      code: 'duplicate-key',
      key: key.value,
      span: key.span,
      firstSpan: first.key.span,
      complaints,
    });
  }
  return toJson(decoded);
}

/** As `readAsJson`, for a tree that is parsed already. */
export function nodeAsJson(node: Node): Node {
  return toJson(decode(node, []));
}

interface Repeat {
  readonly entry: Entry & { readonly key: Scalar };
  /** The earlier key. */
  readonly key: Node;
}

/** Carries out merge keys and drops the values that later ones replace, which Go never turns into JSON. */
function decode(node: Node, repeats: Repeat[]): Node {
  const bare = withoutAnchor(node);
  if (bare.kind === 'scalar') return bare;
  if (bare.kind === 'sequence') return mapItems(bare, (item) => decode(item, repeats));
  const entries = new Map<string, Entry>();
  collectEntries(bare, entries, repeats);
  return withEntries(bare, [...entries.values()]);
}

/** Unlike in the YAML specification, a merge key overrides the keys written before it. */
function collectEntries(node: Mapping, entries: Map<string, Entry>, repeats: Repeat[]): void {
  for (const { key, value } of node.entries) {
    if (key.kind !== 'scalar') throw new YamlError({ code: 'collection-key', key: goValue(key, 'v2'), span: key.span });
    if (key.tag === '!!merge') {
      for (const source of value.kind === 'sequence' && !value.alias ? value.items.toReversed() : [value]) {
        if (source.kind === 'mapping') collectEntries(source, entries, repeats);
        else throw new YamlError({ code: 'bad-merge', fault: 'decoded', span: source.alias?.span ?? source.span });
      }
      continue;
    }
    const identity = goValue(key, 'v2');
    const decoded = decode(value, repeats);
    const earlier = entries.get(identity);
    if (earlier) repeats.push({ entry: { key, value }, key: earlier.key });
    entries.set(identity, { key, value: decoded });
  }
}

function toJson(node: Node): Node {
  if (node.kind === 'scalar') return jsonScalar(node, 'v2');
  if (node.kind === 'sequence') return revised(mapItems(node, toJson), { tag: '!!seq', tagged: false });
  const entries = new Map<string, Entry>();
  for (const { key, value } of node.entries) {
    if (key.kind !== 'scalar') continue;
    const name = jsonKey(key, value);
    entries.set(name.value, { key: name, value: toJson(value) });
  }
  return revised(node, { tag: '!!map', tagged: false, entries: [...entries.values()] });
}

function jsonKey(key: Scalar, value: Node): Scalar {
  const resolved = resolveScalar(key, 'v2');
  if (resolved.tag === '!!float') return retyped(key, '!!str', goFloat32(resolved.value));
  const isNull = resolved.tag === '!!null';
  if (isNull || (resolved.tag === '!!int' && resolved.value > MAX_INT64)) {
    const shown = (node: Node) => goValue(node, 'v2').replace(/^interface \{\}\(nil\)$/, '<nil>');
    const type = isNull ? '%!s(<nil>)' : 'uint64';
    throw new YamlError({ code: 'unsupported-key', type, key: shown(key), value: shown(value), span: key.span });
  }
  return retyped(key, '!!str', jsonScalar(key, 'v2').value);
}
