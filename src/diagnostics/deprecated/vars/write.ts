// Writes replacements into a kustomization, and takes out the vars that they stand for. A var's comments move with it.
import type { Edit } from '../../../analysis/index.ts';
import {
  appendItems,
  childCount,
  columnAt,
  replaceValue,
  indented,
  documentsOf,
  sourceOf,
  verbatim,
  type YamlValue,
  itemsOf,
  removeNodes,
  renameKey,
  renderYaml,
  replaceText,
  settingOf,
  textAt,
  writtenAt,
  type Entry,
  type Node,
  type Span,
  type YamlFields,
} from '../../../yaml/index.ts';
import { blockUnder, commentsIn, lineEnd, removeField } from '../block-text.ts';
import { nameOfVar } from './uses.ts';

type Replacements = ReadonlyMap<string, YamlFields>;

export function swapVars(kustomization: Node, removed: ReadonlySet<string>, replacements: Replacements): Edit[] {
  const vars = settingOf(kustomization, 'vars');
  const list = settingOf(kustomization, 'replacements');
  const gone = itemsOf(vars?.value).filter((item) => removed.has(nameOfVar(item)));
  const [own, target] = [vars && blockUnder(vars), list && blockUnder(list)];
  const appended = (): Edit[] =>
    replacements.size > 0
      ? appendItems(
          kustomization,
          'replacements',
          [...replacements].map(([name, each]) => named(name, each)),
        )
      : [];
  if (!vars || gone.length === 0) return appended();
  // kustomize refuses a kustomization that has no field left.
  const staysEmpty =
    replacements.size === 0 && gone.length === childCount(vars.value) && isOnlyField(kustomization, vars);
  if (staysEmpty) {
    const comments = own ? commentsIn(textAt(own.span)) : [];
    const emptied = own ? replaceText(own.span, ['', ...comments, '  []'].join('\n')) : [];
    return [...renameKey(vars.key, 'replacements'), ...(comments.length > 0 ? emptied : replaceValue(vars.value, []))];
  }
  if (!own || (list && !target)) return [...appended(), ...removeNodes(...gone)];

  const lines = linesOfItems(vars, own.span);
  const commentsOf = (item: Node): string[] => commentsIn(textAt(lines.get(item)!));
  const entries = [...replacements].flatMap(([name, replacement]) => [
    ...gone.filter((item) => nameOfVar(item) === name).flatMap(commentsOf),
    renderYaml([named(name, replacement)]),
  ]);
  const left = (item: Node): string[] => (replacements.has(nameOfVar(item)) ? [] : commentsOf(item));
  const keyColumn = columnAt(own.span.source, vars.key.span!.start);
  const block = (texts: readonly string[], column: number): string => indented(['', ...texts].join('\n'), column);
  const after = ({ source, end }: Span, text: string): Edit[] => replaceText({ source, start: end, end }, text);

  if (gone.length < lines.size) {
    const removals = gone.flatMap((item) => replaceText(lines.get(item), block(left(item), own.column)));
    if (target) return [...removals, ...after(target.span, block(entries, target.column))];
    const field = entries.length > 0 ? block(['replacements:'], keyColumn) + block(entries, own.column) : '';
    return [...removals, ...after(own.span, field)];
  }
  const stray = gone.flatMap(left);
  if (!list && entries.length > 0)
    return [
      ...renameKey(vars.key, 'replacements'),
      ...replaceText(own.span, block([...entries, ...stray], own.column)),
    ];
  const field = { ...own.span, start: vars.key.span!.start };
  const comments = [...commentsIn(textAt({ ...field, end: own.span.start })), ...stray];
  return [
    ...(comments.length > 0 ? replaceText(field, indented(comments.join('\n'), keyColumn)) : removeField(vars)),
    ...(target ? after(target.span, block(entries, target.column)) : []),
  ];
}

function isOnlyField(kustomization: Node, entry: Entry): boolean {
  return (
    childCount(kustomization) ===
    [entry, settingOf(kustomization, 'apiVersion'), settingOf(kustomization, 'kind')].filter(Boolean).length
  );
}

/** The resources still say `$(NAME)`, so a comment tells which replacement fills that in. */
function named(name: string, replacement: YamlFields): YamlValue {
  const text = renderYaml(replacement).replace('\n', () => ` # $(${name})\n`);
  const [document] = documentsOf(sourceOf('', text));
  return document ? verbatim(document) : replacement;
}

/** The lines of each item, with the comments above it. Each span starts at the end of the line before. */
function linesOfItems({ value }: Entry, block: Span): Map<Node, Span> {
  const { source } = block;
  let { start } = block;
  return new Map(
    itemsOf(value).map((item) => {
      const span = { source, start, end: lineEnd(source, Math.max(start, writtenAt(item)?.span.end ?? start)) };
      start = span.end;
      return [item, span];
    }),
  );
}
