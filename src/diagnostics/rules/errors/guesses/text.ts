// Mistakes in the text of a document that show as another error: a misspelt key, or lines in the wrong column.
import { fileAndLine, sourceIn } from '../../../../analysis/index.ts';
import { groupBy, LIMITS, nearest, quoted, sortedByRanks } from '../../../../base/index.ts';
import type { Workspace } from '../../../../model/index.ts';
import {
  columnAt,
  documentRanges,
  documentsOf,
  entriesByKey,
  field,
  inFile,
  itemsOf,
  nodesIn,
  parseDocument,
  renameKey,
  replaceText,
  textOf,
  unlessInvalid,
  type Node,
  type Span,
} from '../../../../yaml/index.ts';
import { misfitsIn, type Misfit } from '../../../fixes/misfits.ts';
import type { Guess, GuessContext } from './guess.ts';
import { lineEditsNear, type LineEdit } from './line-edits.ts';

const MOST = { documents: 4, misfits: 3, guesses: 6 };
/** Each edit is judged by parsing its document again. This many characters take about a quarter of a second. */
const PARSE_BUDGET = 2_000_000;

/** Keys that are one typing error away from a key that their type has, or that the expected output has there. */
export function misspeltKeys({ spans, expected }: GuessContext): Guess[] {
  const keys = keysByPath(expected);
  return documentsAt(spans).flatMap(({ document }) => {
    const root = parsed(document);
    const misfits = root ? [...misfitsIn(root), ...unexpectedKeys(root, keys)] : [];
    return misfits
      .flatMap(({ node, meant }) => {
        if (meant === undefined) return [];
        const [place, key] = [fileAndLine(node.span), quoted(textOf(node))];
        const label = `${place} has the key ${key}, which nothing reads. ${quoted(meant)} is meant.`;
        return {
          title: `Rename ${key} to ${quoted(meant)}`,
          edits: renameKey(node, meant),
          cause: { span: node.span, label },
        };
      })
      .slice(0, MOST.guesses);
  });
}

/** Edits of the layout after which a document has fewer misfits, those that give the most usual document first. */
export function layoutMistakes({ spans, expected, failure }: GuessContext): Guess[] {
  const keys = keysByPath([...expected, ...failure.resources.slice(0, 50).map(({ node }) => node)]);
  let budget = PARSE_BUDGET;
  return documentsAt(spans).flatMap(({ document, offsets }) => {
    const root = parsed(document);
    const misfits = root && misfitsIn(root);
    if (misfits?.length === 0) return [];
    const places = (misfits ?? [])
      .slice(0, MOST.misfits)
      .flatMap(({ node }) => (node.span ? inFile(node.span).start : []));
    const edits = [...new Set([...offsets, ...places])].flatMap((offset) => lineEditsNear(document, offset));
    const judged = groupBy(edits, ({ changes }) => JSON.stringify(changes)).flatMap(([edit]) => {
      const after = (budget -= document.end - document.start) > 0 ? parsed(withEdit(document, edit)) : undefined;
      const count = after ? misfitsIn(after).length : Infinity;
      if (!after || count >= (misfits?.length ?? Infinity)) return [];
      // Lines that end up inside a block string are no keys any more, and so cannot misfit.
      const size = -nodesIn(after).length;
      return { edit, ranks: [count, size, unusualKeys(after, keys), unevenness(after), edit.changes.length] };
    });
    return sortedByRanks(judged, ({ ranks }) => ranks)
      .slice(0, expected.length > 0 ? 2 * MOST.guesses : MOST.guesses)
      .map(({ edit }) => toGuess(edit));
  });
}

/** How much looks wrong in these files. */
export function countMisfits(workspace: Workspace, files: readonly string[]): number {
  const sources = [...new Set(files)].flatMap((file) => sourceIn(workspace, file) ?? []);
  return sources.flatMap((source) => documentsOf(source).flatMap(misfitsIn)).length;
}

function toGuess({ title, mistake, span, changes }: LineEdit): Guess {
  return {
    title: `In ${quoted(span.source.file)}, ${title}`,
    edits: changes.flatMap(({ start, length, text }) => replaceText({ ...span, start, end: start + length }, text)),
    cause: { span, label: `${fileAndLine(span)} ${mistake}.` },
  };
}

function documentsAt(spans: readonly Span[]): { document: Span; offsets: number[] }[] {
  const found = spans.map(inFile).flatMap(({ source, start }) => {
    const range = documentRanges(source.text).find(({ end }) => start <= end);
    return range && !source.file.endsWith('.env')
      ? { document: { source, start: range.start, end: range.end }, start }
      : [];
  });
  return groupBy(found, ({ document }) => `${document.start} ${document.source.file}`)
    .slice(0, MOST.documents)
    .map((group) => ({ document: group[0].document, offsets: group.slice(0, 2).map(({ start }) => start) }));
}

function withEdit({ source, start, end }: Span, { changes }: LineEdit): Span {
  let [text, position] = ['', start];
  for (const change of changes) {
    text += source.text.slice(position, change.start) + change.text;
    position = change.start + change.length;
  }
  text += source.text.slice(position, end);
  return { source: { file: source.file, text }, start: 0, end: text.length };
}

/** The parser stops without an error at a line that is further left than the first. We count that as invalid. */
function parsed(document: Span): Node | undefined {
  const root = unlessInvalid(() => parseDocument(document, 'v2', { remaining: LIMITS.copiedNodes }))?.root;
  const rest = root?.span && document.source.text.slice(root.span.end, document.end);
  return rest && /^\s*[^\s#.]/m.test(rest) ? undefined : root;
}

type KeysByPath = ReadonlyMap<string, ReadonlySet<string>>;

/** Calls `visit` for each mapping, with the kind of its document and the keys that lead to it. */
function visitMappings(
  node: Node,
  visit: (mapping: Node, path: string) => void,
  path = textOf(field(node, 'kind')),
): void {
  if (node.kind === 'mapping') visit(node, path);
  for (const item of itemsOf(node)) visitMappings(item, visit, path);
  for (const [key, { value }] of entriesByKey(node)) visitMappings(value, visit, `${path}/${key}`);
}

function keysByPath(documents: readonly Node[]): KeysByPath {
  const keys = new Map<string, Set<string>>();
  for (const document of documents) {
    visitMappings(document, (mapping, path) =>
      keys.set(path, new Set([...(keys.get(path) ?? []), ...entriesByKey(mapping).keys()])),
    );
  }
  return keys;
}

function unexpectedKeys(root: Node, keys: KeysByPath): Misfit[] {
  const misfits: Misfit[] = [];
  visitMappings(root, (mapping, path) => {
    const known = [...(keys.get(path) ?? [])];
    const absent = known.filter((name) => !field(mapping, name));
    for (const [name, { key }] of entriesByKey(mapping))
      if (!known.includes(name)) misfits.push({ node: key, meant: nearest(name, absent)[0] });
  });
  return misfits;
}

function unusualKeys(root: Node, keys: KeysByPath): number {
  let count = 0;
  visitMappings(root, (mapping, path) => {
    for (const name of entriesByKey(mapping).keys()) if (!keys.get(path)?.has(name)) count++;
  });
  return count;
}

/** How many blocks are indented by another amount than most blocks of their kind. */
function unevenness(root: Node): number {
  const columnOf = ({ span }: Node): number => (span ? columnAt(span.source, span.start) : 0);
  const blocks = nodesIn(root)
    .flatMap((node) => (node.kind === 'mapping' ? node.entries : []))
    .filter(({ value }) => value.kind !== 'scalar' && !value.flow);
  return groupBy(blocks, ({ value }) => value.kind).reduce((sum, ofKind) => {
    const byAmount = groupBy(ofKind, ({ key, value }) => columnOf(value) - columnOf(key));
    return sum + ofKind.length - Math.max(...byAmount.map(({ length }) => length));
  }, columnOf(root));
}
