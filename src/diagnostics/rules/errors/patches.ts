// An entry of `patches`, or of the older fields, whose text cannot be used as it is.
import { addFile, definitionOf, freePath, kindAndName, type Edit } from '../../../analysis/index.ts';
import { quoted, sentence } from '../../../base/index.ts';
import type { PatchText } from '../../../engine/index.ts';
import { baseName, pathIn, relativePath } from '../../../go/index.ts';
import {
  documentsOf,
  field,
  insertAfter,
  itemsOf,
  removeNodes,
  renderYaml,
  replaceText,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type Span,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import {
  errorWithoutFix,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { followPointer } from './json-patches.ts';
import { addName } from './resources.ts';
import { explainYaml } from './yaml.ts';

const ONE_SOURCE = 'Give either `path`, for a file, or `patch`, for the text itself.';

export const PATCHES = {
  'patch-unreadable': unreadable,
  'json-patch-needs-target': needsTarget,
  'several-patches-one-target': ({ patch, documents, span }, context) =>
    severalPatches(patch, documents, span, context),
  'patch-count': ({ documents, span }, context) => severalPatches({ path: '', text: '' }, documents, span, context),
  'patch-source-missing': () =>
    errorWithoutFix(
      'bad-patch',
      'This patch has neither `path` nor `patch`',
      `${ONE_SOURCE} Also check for an extra dash before \`target\`, which starts a new entry.`,
    ),
  'patch-source-twice': () =>
    errorWithoutFix(
      'bad-patch',
      'This patch has both `path` and `patch`',
      `${ONE_SOURCE} A second patch needs its own dash.`,
    ),
  'patch-ambiguous': ({ patch, span }, context) => emptyPatch('bad-patch', patch, entryFor(span, context)),
  'json-patch-empty': () =>
    errorWithoutFix('bad-patch', 'This JSON patch is empty', 'Add an operation, or remove the entry.'),
  'merge-patches-empty': () =>
    errorWithoutFix(
      'bad-patch',
      'There is no patch in what `patchesStrategicMerge` lists',
      'Add a patch, or remove the entry.',
    ),
  'patch-directive-unknown': ({ directive }) =>
    errorWithoutFix(
      'bad-patch',
      `${quoted(`$patch: ${directive}`)} is not a directive that kustomize knows`,
      'Use `delete`, `replace` or `merge`.',
    ),
  'json6902-config': ({ why }) => {
    const [problem, help] = {
      'no-name': [
        'has a `target` without a `name`',
        'Add the name, or move the entry to `patches`, where a target needs none.',
      ],
      'no-source': ['has neither `path` nor `patch`', ONE_SOURCE],
      'two-sources': ['has both `path` and `patch`', ONE_SOURCE],
      'empty-file': ['names an empty file', 'Add an operation, or remove the entry.'],
      empty: ['has no operations', 'Add an operation, or remove the entry.'],
    }[why];
    return errorWithoutFix('bad-patch', `This JSON patch ${problem}`, help ?? '');
  },
} satisfies Partial<Explainers>;

function describePatch({ path }: PatchText): string {
  return path === '' ? 'this patch' : `the patch ${quoted(path)}`;
}

/** Patches are read before any runs, so there is no step yet to name the entry. */
function entryFor(span: Span | undefined, { failure, dir }: FailureContext): Node | undefined {
  const offset = span?.source.host?.source.host?.offsetOf(0) ?? -1;
  return itemsOf(settingOf(failure.layer?.node, 'patches')?.value).find((entry) => {
    const [path, inline] = [settingOf(entry, 'path')?.value, settingOf(entry, 'patch')?.value.span];
    return path
      ? pathIn(dir, textOf(path)) === span?.source.file
      : inline && inline.start <= offset && offset <= inline.end;
  });
}

function foldingSignOf(entry: Node | undefined): Span | undefined {
  const { span } = settingOf(entry, 'patch')?.value ?? {};
  return span?.source.text[span.start] === '>' ? { ...span, end: span.start + 1 } : undefined;
}

function unreadable(
  { patch, span, asMergePatch, asJsonPatch }: CauseOf<'patch-unreadable'>,
  context: FailureContext,
): ErrorFinding {
  const { cause } = asMergePatch;
  if (cause.code === 'patch-count' && cause.documents.length > 1)
    return severalPatches(patch, cause.documents, span, context);
  const entry = entryFor(span, context);
  const [document] = span ? documentsOf(span.source) : [];
  if (cause.code === 'patch-count') return emptyPatch('patch-unreadable', patch, entry);
  const finding = {
    code: 'patch-unreadable',
    title: `${sentence(describePatch(patch))} is neither a list of operations nor a named resource`,
    help: 'A merge patch needs `kind` and `metadata.name`. A JSON patch is a list, and each item starts with `- op:`.',
  } as const;
  const listed = mark(patch.path ? entry : undefined, 'listed here');
  const broken = [cause, asJsonPatch.cause].find((each) => each.code === 'yaml');
  if (broken && (cause.code === 'yaml' || document?.kind === 'sequence')) {
    const { details = [], marks, proposals = [] } = explainYaml(broken.problem);
    const isJson = patch.text.startsWith('[');
    const strictness =
      isJson && 'A patch that starts with `[` must be strict JSON, with every key and string in double quotes.';
    const folded = foldingSignOf(entry);
    const rewrite = isJson &&
      document && {
        title: 'Write it as strict JSON',
        edits: replaceText(document.span, renderYaml(itemsOf(document).map(plainValue), 'json')),
      };
    return {
      ...finding,
      title: `${sentence(describePatch(patch))} is not valid ${isJson ? 'JSON' : 'YAML'}`,
      details: [
        details[0],
        strictness,
        folded && 'After `>`, YAML joins the lines of a text. After `|`, it keeps them.',
      ],
      marks: [...marks, listed],
      proposals: [
        folded && { title: 'Write `|` in place of `>`', edits: replaceText(folded, '|') },
        ...proposals,
        rewrite,
      ],
    };
  }
  const node = 'node' in cause ? cause.node : document;
  const target = settingOf(entry, 'target')?.value;
  const isOperation = field(node, 'op') !== undefined;
  return {
    ...finding,
    details: [
      isOperation
        ? 'It is a single operation. A JSON patch must be a list, even if it has only one operation.'
        : `It has no ${cause.code === 'name-missing' ? '`metadata.name`' : '`kind`'}.${target ? ' A merge patch needs a kind and a name even with a `target`, although the name is then ignored.' : ''}`,
      node?.kind === 'scalar' && patch.path === '' && '`patch` takes the text of a patch; a file goes under `path`.',
    ],
    marks: [mark(node ?? { span }, isOperation ? 'not in a list' : 'no complete header'), listed],
    proposals: [
      node && isOperation && { title: 'Make it a list', edits: replaceValue(node, [verbatim(node)]) },
      node?.kind === 'scalar' && {
        title: 'Write `path` for `patch`',
        edits: replaceText(settingOf(entry, 'patch')?.key.span, 'path'),
      },
      ...(node?.kind === 'mapping' && !isOperation ? completeHeader(node, target, context) : []),
    ],
  };
}

function completeHeader(patch: Node, target: Node | undefined, { failure }: FailureContext): Proposal[] {
  const kind = textOf(field(patch, 'kind'));
  const names = target
    ? [textOf(settingOf(target, 'name')?.value).replace(/^.*[^\w.-].*$/, '') || 'any']
    : failure.resources.filter(({ id }) => id.kind === kind).map(({ id }) => id.name);
  return names.slice(0, MOST_CHOICES).map((name) => {
    if (kind !== '') return addName(patch, name);
    const hasName = field(patch, 'metadata', 'name') !== undefined;
    const addKind = setField(patch, 'kind', textOf(settingOf(target, 'kind')?.value) || 'Any', 'apiVersion');
    // A name inside the last field goes in before what follows that field.
    return { title: 'Complete its header', edits: [...(hasName ? [] : addName(patch, name).edits), ...addKind] };
  });
}

function plainValue(node: Node): YamlValue {
  if (node.kind === 'scalar') return verbatim(node);
  if (node.kind === 'sequence') return node.items.map(plainValue);
  return Object.fromEntries(node.entries.map(({ key, value }) => [textOf(key), plainValue(value)]));
}

function emptyPatch(code: ErrorFinding['code'], patch: PatchText, entry: Node | undefined): ErrorFinding {
  return {
    code,
    title: `${sentence(describePatch(patch))} is empty, which this release does not accept`,
    details: ['Comments do not count. Since 5.8.1 an empty patch is skipped.'],
    help: 'Write the patch, or remove its entry.',
    marks: [mark(entry, 'holds no patch')],
    proposals: [{ title: 'Remove the entry', edits: removeNodes(entry) }],
  };
}

function needsTarget({ patch, span }: CauseOf<'json-patch-needs-target'>, { failure }: FailureContext): ErrorFinding {
  const entry = writtenAt({ span })?.node;
  const operations = itemsOf(documentsOf({ file: '', text: patch.text })[0]);
  if (operations.length === 0) return emptyPatch('json-patch-needs-target', patch, entry);
  const pointer = textOf(field(operations[0], 'path'));
  const depths = failure.resources.map(({ node }) => followPointer(node, pointer).found.length);
  const deepest = depths.reduce((left, right) => Math.max(left, right), 0);
  const likely = failure.resources.filter((_, index) => depths[index] === deepest).slice(0, MOST_CHOICES);
  return {
    code: 'json-patch-needs-target',
    title: `${sentence(describePatch(patch))} is a list of operations, and has no \`target\``,
    details: ['A merge patch names its resource in its own header. A list of operations has no such header.'],
    help: 'Add a `target` with the `kind` and `name` of the resource.',
    marks: [
      mark({ span }, 'no `target`'),
      ...likely.map((resource) => mark(definitionOf(resource), 'its first path could fit this')),
    ],
    proposals: likely.map(({ id }) => ({
      title: `Target the ${kindAndName(id)}`,
      edits: setField(entry, 'target', { kind: id.kind, name: id.name }),
    })),
  };
}

function severalPatches(
  patch: PatchText,
  documents: readonly Node[],
  span: Span | undefined,
  context: FailureContext,
): ErrorFinding {
  const entry = context.failure.step?.node ?? entryFor(span, context);
  const target = settingOf(entry, 'target');
  const takesSeveral = context.flags['multi-document-patch'];
  return {
    code: 'several-patches-one-target',
    title: `${sentence(describePatch(patch))} holds ${documents.length} patches, ${takesSeveral ? 'so it cannot have a `target`' : 'but this release accepts only one in each entry'}`,
    details: [
      takesSeveral
        ? 'Without a `target`, each patch finds its resource by its own kind and name.'
        : 'Since 5.2.0 an entry without a `target` may hold several.',
    ],
    help: 'Give each patch its own file and its own entry.',
    marks: [
      mark(target?.key ?? entry, takesSeveral ? 'allows only one patch' : 'listed here'),
      mark(field(documents[1], 'kind') ?? documents[1], 'the second patch'),
    ],
    proposals: [
      target && takesSeveral && { title: 'Remove `target`', edits: removeNodes(target.key) },
      splitPatch(context, entry, documents),
    ],
  };
}

/** Makes one entry for each document, with the same settings. If the patch was in a file, each gets its own file. */
export function splitPatch(
  { workspace, dir }: FailureContext,
  entry: Node | undefined,
  documents: readonly Node[],
): Proposal {
  const path = textOf(settingOf(entry, 'path')?.value);
  const [target, options] = ['target', 'options']
    .map((key) => settingOf(entry, key)?.value)
    .map((value) => value && verbatim(value));
  const files: Edit[] = [];
  const entries = documents.slice(1).map((document, index) => {
    const text = renderYaml(verbatim(document));
    if (path === '') return { patch: text, target, options };
    const name = baseName(path).replace(/(\.\w+)?$/, `-${index + 2}$1`);
    const file = freePath(workspace, pathIn(dir, path, '..', name));
    files.push(...addFile(file, `${text}\n`));
    return { path: relativePath(dir, file), target, options };
  });
  const [first, last] = [documents[0], documents.at(-1)].map((document) => writtenAt(document)?.span);
  const rest = first && last && replaceText({ ...first, start: first.end, end: last.end }, '');
  const added = insertAfter(entry, entries);
  return {
    title: `Give each patch its own entry${target ? ', with this `target`' : ''}`,
    edits: rest && added.length > 0 ? [...rest, ...files, ...added] : [],
  };
}
