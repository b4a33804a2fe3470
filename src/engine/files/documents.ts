import { valueOf, type ReleaseFlags } from '../../model/index.ts';
import {
  field,
  isEmpty,
  isNull,
  mapping,
  readResourceDocuments,
  resolveTag,
  scalar,
  sequence,
  sortByBytes,
  textOf,
  toJsonValue,
  type Mapping,
  type Node,
  type Source,
  type Span,
} from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import { parseOnce } from './parse.ts';
import type { ReadContext } from './read-context.ts';

/** The resources in a text, or its merge patches or plugin configurations, which are read alike. */
export function readDocuments(
  build: ReadContext,
  source: Source,
  relocate?: (document: Span) => Span,
): readonly Mapping[] {
  const { flags } = build;
  const chainedMergeKeys = flags['chained-merge-keys'];
  const aliasesAreCopies = flags['aliases-are-copies'];
  const key = `documents ${chainedMergeKeys} ${aliasesAreCopies} ${flags['list-kind-without-items']}`;
  return parseOnce(build, source, key, () => {
    const documents = within({ in: 'documents' }, () =>
      readResourceDocuments(source, build.budget, { chainedMergeKeys, aliasesAreCopies, relocate }),
    );
    return expandLists(validated(documents), flags);
  });
}

export function expectResource(node: Node): Mapping {
  const metadata = field(node, 'metadata');
  const kind = valueOf(field(node, 'kind'));
  if (node.kind !== 'mapping' || kind === '') {
    const header = ['name', 'namespace', 'labels', 'annotations'].map((key) => field(metadata, key));
    const isBare = [...header, field(node, 'apiVersion'), field(node, 'kind')].every(isEmpty);
    fail({ code: isBare ? 'not-a-resource' : 'kind-missing', span: node.span, node });
  }
  if (!kind.endsWith('List') && valueOf(field(metadata, 'name')) === '') {
    fail({ code: 'name-missing', span: (metadata ?? node).span, node });
  }
  return node;
}

function validated(documents: readonly Node[]): Mapping[] {
  return documents.filter((document) => !isEmpty(document)).map(expectResource);
}

/** The items of a list go to the end of the file. */
function expandLists(queue: Mapping[], flags: ReleaseFlags): Mapping[] {
  const documents: Mapping[] = [];
  for (const node of queue) {
    const kind = textOf(field(node, 'kind'));
    const items = field(node, 'items');
    if (!kind.endsWith('List') || (!items && flags['list-kind-without-items'])) documents.push(node);
    else if (items && !isNull(items)) {
      const decoded = within({ in: 'list-expansion', kind, node }, () => toJsonValue(items));
      if (decoded.kind !== 'sequence') fail({ code: 'items-not-a-list', span: items.span, kind, items: decoded });
      for (const item of validated(decoded.items.map(asParsedJson).flatMap(unwrapList))) queue.push(item);
    }
  }
  return documents;
}

/** Each item is read as a file of its own, and a file that is one `List` is unwrapped in place. */
function unwrapList(node: Node): readonly Node[] {
  const items = field(node, 'items');
  return items?.kind === 'sequence' && /^(Resource)?List$/.test(textOf(field(node, 'kind'))) ? items.items : [node];
}

/** kustomize turns each item into JSON and reads that as YAML, which quotes every string. */
function asParsedJson(node: Node): Node {
  const { span } = node;
  if (node.kind === 'sequence') return sequence(node.items.map(asParsedJson), span, true);
  if (node.kind === 'scalar') {
    const { value } = node;
    return node.tag === '!!str'
      ? scalar(value, '!!str', 'double', span)
      : scalar(value, resolveTag(value), 'plain', span);
  }
  const entries = node.entries.map(({ key, value }) => ({ key: asParsedJson(key), value: asParsedJson(value) }));
  return mapping(sortByBytes(entries), span, true);
}
