import { mapEntries, mapItems } from './children.ts';
import { textOf, type Entry, type Mapping, type Node } from './node.ts';
import { YamlError } from './problem.ts';

/** kyaml's `DeAnchor`: no anchors or aliases are left, and merge keys are carried out. */
export function removeAnchors(node: Node, chainedMergeKeys: boolean): Node {
  const visit = (child: Node) => removeAnchors(child, chainedMergeKeys);
  const bare = node.anchor === undefined && !node.alias ? node : { ...node, anchor: undefined, alias: undefined };
  if (bare.kind === 'scalar') return bare;
  if (bare.kind === 'sequence') return mapItems(bare, visit);
  return mapEntries(merge(bare, chainedMergeKeys), visit, visit);
}

/** The mapping's own keys come first and win. kyaml visits a list of sources backwards, so the first one wins. */
function merge(node: Mapping, chainedMergeKeys: boolean): Mapping {
  const [mergeEntry, second] = node.entries.filter(({ key }) => key.tag === '!!merge');
  if (!mergeEntry) return node;
  if (second) throw new YamlError({ code: 'bad-merge', fault: 'repeated', span: second.key.span });

  const own = node.entries.filter((entry) => entry !== mergeEntry);
  const ownKeys = new Set(own.map(({ key }) => textOf(key)));
  const merged = new Map<string, Entry>();
  for (const source of sourcesOf(mergeEntry.value).reverse()) {
    // An anchor's own merge key was carried out where it stands. One written in place is left for the JSON decoder.
    const { entries } = source.alias && chainedMergeKeys ? merge(source, chainedMergeKeys) : source;
    for (const entry of entries) {
      if (!ownKeys.has(textOf(entry.key))) merged.set(textOf(entry.key), entry);
    }
  }
  return { ...node, entries: [...own, ...merged.values()] };
}

function sourcesOf(value: Node): Mapping[] {
  const sources = value.kind === 'sequence' && !value.alias ? value.items : [value];
  return sources.map((source) => {
    if (source.kind === 'mapping') return source;
    const fault = source.alias ? 'alias' : source.kind === 'sequence' ? 'nested' : 'scalar';
    throw new YamlError({ code: 'bad-merge', fault, span: source.alias?.span ?? source.span });
  });
}
