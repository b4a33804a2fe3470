// An operation of a JSON patch that does not apply.
import { kindAndName } from '../../../analysis/index.ts';
import { counted, formatPointer, listed, nearest, partsOfPointer, quoted } from '../../../base/index.ts';
import { INTERNAL } from '../../../engine/index.ts';
import { idOfNode, type ResourceId } from '../../../model/index.ts';
import {
  field,
  itemsOf,
  keyOf,
  removeNodes,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Entry,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, type Mark, type Proposal } from '../../finding.ts';
import { mayHaveField } from '../../fixes/misfits.ts';
import {
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { follow, nearPaths, splitBrackets, type Followed } from './near-paths.ts';

type Failed = CauseOf<'json-patch-failed'>;

export const JSON_PATCHES = { 'json-patch-failed': explainOperation } satisfies Partial<Explainers>;

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

/** How far a JSON pointer leads into a document. */
export function followPointer(document: Node, pointer: string): Followed {
  return follow(document, partsOfPointer(pointer), 'pointer');
}

function explainOperation(cause: Failed, context: FailureContext): ErrorFinding {
  const { why, operation, pointer, document } = cause;
  const written = textOf(operation[pointer]);
  const id = idOfNode(document);
  const malformed = (title: string, help: string, proposal?: Proposal | false): ErrorFinding => ({
    code: 'json-operation-failed',
    title,
    help,
    marks: [mark(cause, 'this operation fails')],
    proposals: [proposal],
  });
  switch (why) {
    case 'unknown-op': {
      const [meant] = nearest(textOf(operation.op), OPERATIONS).concat(
        textOf(operation.op) === 'delete' ? ['remove'] : [],
      );
      const title = operation.op
        ? `A JSON patch has no operation ${quoted(textOf(operation.op))}`
        : 'This operation has no `op`';
      return malformed(
        title,
        `\`op\` is one of ${listed(OPERATIONS.map(quoted))}.`,
        meant !== undefined && { title: `Write ${quoted(meant)}`, edits: replaceValue(operation.op, meant) },
      );
    }
    case 'no-pointer':
    case 'pointer-not-text':
      return malformed(`This operation needs a \`${pointer}\` that is a string`, 'Write one such as `/spec/replicas`.');
    case 'test-failed':
      return malformed(
        `The ${kindAndName(id)} does not have the tested value at ${quoted(written)}`,
        'A failed `test` fails the build; it does not skip the resource. Narrow the `target`, or correct the value.',
      );
    case 'root-not-a-collection':
      return malformed('This operation replaces the whole resource with a single value', 'Give the `path` of a field.');
    case 'no-parent':
    case 'no-key':
    case 'bad-index':
    case 'not-an-index': {
      if (!written.startsWith('/')) {
        const meant = written.includes('/') ? `/${written}` : formatPointer(splitBrackets(written.split('.')));
        return {
          ...malformed(
            `The path ${quoted(written)} does not start with a slash`,
            'A JSON patch separates fields with slashes.',
            changePointer(cause, meant),
          ),
          code: 'json-path-missing',
        };
      }
      const followed = followPointer(document, written);
      return unescapedSlash(cause, followed) ?? pathMissing(cause, followed, id, context);
    }
  }
}

function changePointer({ operation, pointer }: Failed, meant: string): Proposal {
  return { title: `Change the path to ${quoted(meant)}`, edits: replaceValue(operation[pointer], meant) };
}

/** The later operations whose paths start wrong in the same way change too. */
function changePointers(cause: Failed, meant: readonly string[]): Proposal {
  const { operation, pointer, document } = cause;
  const parts = partsOfPointer(textOf(operation[pointer]));
  let kept = 0;
  while (kept < Math.min(parts.length - 1, meant.length) && parts.at(-1 - kept) === meant.at(-1 - kept)) kept++;
  const [wrong, right] = [parts, meant].map((path) => `${formatPointer(path.slice(0, path.length - kept))}/`);
  const later = itemsOf(writtenAt(operation.node)?.parent?.node)
    .filter(({ span }) => span && span.start > (operation.node.span?.start ?? Infinity))
    .flatMap((other) => field(other, 'path') ?? [])
    .filter((path) => textOf(path).startsWith(wrong!) && followPointer(document, textOf(path)).missing.length > 1);
  const own = changePointer(cause, formatPointer(meant));
  return {
    title: later.length > 0 ? `${own.title}, and ${counted(later.length, 'later path')} in the same way` : own.title,
    edits: [...own.edits, ...later.flatMap((path) => replaceValue(path, right + textOf(path).slice(wrong!.length)))],
  };
}

function unescapedSlash(cause: Failed, { found, missing, node }: Followed): ErrorFinding | undefined {
  const parts = [...found, ...missing];
  const holder = parts.findLastIndex(
    (part, index) => index <= found.length && /^(labels|annotations|matchLabels|nodeSelector)$/.test(part),
  );
  const existing = missing.findIndex((_, index) => index > 0 && field(node, missing.slice(0, index + 1).join('/')));
  const hasDomain = missing.length === 2 && /\w\.[a-z]+$/.test(missing[0] ?? '');
  const isInHolder = holder >= 0 && parts.length - holder === 3;
  if (existing < 0 && !hasDomain && !isInHolder) return undefined;
  const start = existing < 0 && isInHolder ? holder + 1 : found.length;
  const end = existing < 0 ? parts.length : start + existing + 1;
  // People also try to escape the slash with a backslash.
  const key = parts.slice(start, end).join('/').replaceAll('\\/', '/');
  const meant = [...parts.slice(0, start), key, ...parts.slice(end)];
  const lacksHolder = start > found.length;
  return {
    code: 'json-path-slash',
    title: `The slash in the key ${quoted(key)} splits this path`,
    details: [
      'In the path of a JSON patch every `/` starts a new field. A slash that is part of a key is written `~1`.',
    ],
    marks: [mark(cause, `read as ${listed(parts.slice(start, end).map(quoted))}`), deepestMark(cause, node)],
    proposals: [
      changePointer(cause, formatPointer(meant)),
      lacksHolder && addWithParents(cause, found, meant.slice(found.length)),
    ],
  };
}

function pathMissing(
  cause: Failed,
  { found, missing, node }: Followed,
  id: ResourceId,
  context: FailureContext,
): ErrorFinding {
  const [part = cause.key, ...rest] = missing;
  const op = textOf(cause.operation.op);
  const isRemoval = op === 'remove';
  const keys = node.kind === 'mapping' ? node.entries.filter(isUserWritten).map(({ key }) => textOf(key)) : [];
  const items = itemsOf(node);
  const parts = [...found, ...missing];
  const isNew = op === 'add' || (cause.pointer === 'path' && ['move', 'copy'].includes(op));
  const mayAdd = (path: readonly string[]): boolean => mayHaveField(id, path);
  const near = nearPaths(cause.document, splitBrackets(parts), { syntax: 'pointer', creates: isNew, mayAdd });
  const appends = node.kind === 'sequence' && isNew && rest.length === 0;
  const split = splitBrackets(parts);
  const meant = [
    ...(appends ? [[...found, '-']] : []),
    ...(split.length > parts.length ? [split] : []),
    ...near.slice(0, MOST_CHOICES - 1),
  ];
  const where = found.length > 0 ? quoted(formatPointer(found)) : 'The top level';
  return {
    code: isRemoval && rest.length === 0 && node.kind === 'mapping' ? 'json-remove-missing' : 'json-path-missing',
    title: `The ${kindAndName(id)} has no ${quoted(formatPointer([...found, part]))}${isRemoval ? ' to remove' : ''}`,
    details: [
      node.kind === 'sequence' &&
        `${where} is a list of ${counted(items.length, 'item')}. A path counts them from 0, and cannot pick one by name.`,
      node.kind === 'mapping' && `${where} has ${keys.length > 0 ? listed(keys.map(quoted), 8) : 'no keys'}.`,
      node.kind === 'scalar' && `${where} is a single value, with nothing inside it.`,
      node.kind !== 'sequence' && part === '-' && '`-` means the end of a list, and this is no list.',
      parts.at(-1) === '' && 'The path ends in a slash. To add to the end of a list, end it in `/-`.',
      isRemoval
        ? '`remove` fails if any resource that the `target` selects lacks the field.'
        : `${quoted(op)} does not create the missing fields or list items before the last key of its path.`,
    ],
    help: isRemoval
      ? 'Narrow the `target`, or set the field to `null` in a merge patch, which does not fail if the field is missing.'
      : 'Add the missing parent with its whole value, correct the path, or use a merge patch, which creates parents.',
    marks: [mark(cause, `${quoted(part)} is missing`), deepestMark(cause, node)],
    proposals: [
      node.kind === 'sequence' &&
        op === 'replace' &&
        part === '-' &&
        rest.length === 0 && {
          title: 'Use `add`, which appends to the list',
          edits: replaceValue(cause.operation.op, 'add'),
        },
      ...meant.map((other) => changePointers(cause, other)),
      node.kind === 'mapping' &&
        mayAdd(parts) &&
        nearest(part, keys).length === 0 &&
        addWithParents(cause, found, missing),
      node.kind === 'mapping' &&
        op === 'replace' &&
        rest.length === 0 &&
        mayAdd(parts) && {
          title: 'Use `add`, which also sets a field that is missing',
          edits: replaceValue(cause.operation.op, 'add'),
        },
      isRemoval && (narrowTarget(cause, id, context) ?? dropOperation(cause, context)),
    ],
  };
}

/** A patch also sees kustomize's build annotations, which the user did not write. */
function isUserWritten({ key, value }: Entry): boolean {
  const isInternal = (name: Node): boolean => textOf(name).startsWith(INTERNAL);
  const holdsOnlyInternal = value.kind === 'mapping' && value.entries.every((entry) => isInternal(entry.key));
  return !isInternal(key) && !(textOf(key) === 'annotations' && holdsOnlyInternal);
}

function deepestMark({ document }: Failed, node: Node): Mark {
  return mark(keyOf(node) ?? (node === document ? field(document, 'kind') : node), 'the path leads this far');
}

function addWithParents(
  { operation }: Failed,
  found: readonly string[],
  [first = '', ...rest]: readonly string[],
): Proposal | false {
  const { op, path, value } = operation;
  if (!value || rest.length === 0 || !['add', 'replace'].includes(textOf(op))) return false;
  const nested = rest.reduceRight<YamlValue>(
    (inner, part) => (/^(-|0)$/.test(part) ? [inner] : { [part]: inner }),
    verbatim(value),
  );
  const parent = formatPointer([...found, first]);
  return {
    title: `Add ${quoted(parent)} with the value inside it`,
    edits: [
      ...(textOf(op) === 'add' ? [] : replaceValue(op, 'add')),
      ...replaceValue(path, parent),
      ...replaceValue(value, nested),
    ],
    effect: () =>
      `The build passes. If the target selects a resource that has ${quoted(parent)}, this replaces its whole value.`,
  };
}

/** Limits the target to the resources of this kind that have the field. */
function narrowTarget({ operation }: Failed, lacking: ResourceId, { failure }: FailureContext): Proposal | undefined {
  const target = settingOf(failure.step?.node, 'target')?.value;
  const pattern = textOf(settingOf(target, 'name')?.value);
  if (!target || pattern === lacking.name || settingOf(target, 'labelSelector')) return undefined;
  const [test] = failure.step?.tests ?? [];
  const names = failure.resources
    .map((resource) => (resource.step === failure.step ? (resource.earlier ?? resource) : resource))
    .filter(
      (resource) =>
        resource.id.kind === lacking.kind &&
        !test?.(resource) &&
        followPointer(resource.node, textOf(operation.path)).missing.length === 0,
    )
    .map(({ id }) => id.name);
  if (names.length === 0) return undefined;
  return {
    title: `Narrow the target to ${listed(names.map(quoted))}`,
    edits: setField(target, 'name', names.join('|'), 'kind'),
  };
}

function dropOperation({ operation }: Failed, { failure }: FailureContext): Proposal {
  const isOnly = itemsOf(writtenAt(operation.node)?.parent?.node).length === 1;
  return isOnly
    ? { title: 'Remove the patch', edits: removeNodes(failure.step?.node), dropsInput: true }
    : { title: 'Remove the operation', edits: removeNodes(operation.node), dropsInput: true };
}
