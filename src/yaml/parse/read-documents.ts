import { AliasSpans } from './alias-spans.ts';
import { removeAnchors } from './anchors.ts';
import type { CopyBudget } from './compose.ts';
import { field, isNull, textOf, type Node } from '../node.ts';
import { parseDocument } from './parse.ts';
import { YamlError } from '../problem.ts';
import type { Source, Span } from '../source.ts';

export interface ResourceReadOptions {
  /** Gives the text of each document a source of its own. */
  readonly relocate?: ((stretch: Span) => Span) | undefined;
  /** This and the next are release flags, each on by default. */
  readonly chainedMergeKeys?: boolean;
  /** If off, two nodes of the result have the very same span only where kyaml holds them as one node. */
  readonly aliasesAreCopies?: boolean;
}

/** kyaml turns CRLF into LF before it parses, so CR CR LF is one line end too. */
const LONE_RETURN = /\r(?!\r?\n)/g;

/** kyaml's `kio.FromBytes`: the documents of a resource file that are not empty, free of anchors. */
export function readResourceDocuments(source: Source, budget: CopyBudget, options: ResourceReadOptions = {}): Node[] {
  const { chainedMergeKeys = true, aliasesAreCopies = true, relocate = (stretch) => stretch } = options;
  const stretches = splitDocuments(source);
  const documents = stretches.map((stretch) => parseDocument(relocate(stretch), 'v3', budget, LONE_RETURN));
  return documents.flatMap(({ root, hasReferences }) => {
    if (!root || isNull(root)) return [];
    const nodes = (stretches.length === 1 && itemsOfList(root)) || [root];
    if (!hasReferences) return nodes;
    const spans = aliasesAreCopies ? undefined : new AliasSpans(root);
    return nodes.map((node) => removeAnchors(node, chainedMergeKeys, spans));
  });
}

/** kyaml's `yaml.Parse`: the first document, if there is one. Merge keys stay, and aliases are marked as such. */
export function readDocument(source: Source, budget: CopyBudget): Node | undefined {
  return parseDocument({ source, start: 0, end: source.text.length }, 'v3', budget).root;
}

/** Whether the text may hold an alias. It never misses one, but a string or comment can look like one. */
export function usesAliases(source: Source): boolean {
  return /(?:^|[\s[{,:?])&[\w-]/.test(source.text) && /(?:^|[\s[{,:?])\*[\w-]/.test(source.text);
}

/**
 * kyaml cuts the bytes at `---` lines before it parses, and reads only the first document of each piece.
 * So it finds no separator in UTF-16, on the first line, right after another, or on a last line without an end.
 */
function splitDocuments(source: Source): Span[] {
  const { text, encoding } = source;
  const stretches: Span[] = [];
  let start = 0;
  const separators = encoding?.startsWith('utf-16') ? [] : text.matchAll(/\n---([^\n]*)\n/g);
  for (const { index, 0: line, 1: rest = '' } of separators) {
    if (!/^\p{White_Space}*(?:#|$)/u.test(rest)) {
      const span = { source, start: index + 1, end: index + line.trimEnd().length };
      throw new YamlError({ code: 'bad-separator', separator: line.trim(), span });
    }
    stretches.push({ source, start, end: index + 1 });
    start = index + line.length;
  }
  return [...stretches, { source, start, end: text.length }];
}

function itemsOfList(root: Node): readonly Node[] | undefined {
  const kind = textOf(field(root, 'kind'));
  if (kind !== 'List' && kind !== 'ResourceList') return undefined;
  const items = field(root, 'items');
  if (!items) return field(root, 'functionConfig') && [];
  if (items.kind === 'scalar' || items.alias) return [];
  // kyaml takes the children of whatever `items` is.
  return items.kind === 'sequence' ? items.items : items.entries.flatMap(({ key, value }) => [key, value]);
}
