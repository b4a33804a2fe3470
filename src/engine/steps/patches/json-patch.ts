// RFC 6902 as kustomize's library has it: negative indexes count from the end, `replace` also adds a missing key,
// and whatever stands before a pointer's first slash is ignored.
import { partsOfPointer } from '../../../base/index.ts';
import { parseInteger } from '../../../go/index.ts';
import type { Operation } from '../../../model/index.ts';
import {
  childrenOf,
  field,
  isNull,
  jsonText,
  scalar,
  textOf,
  withItem,
  withItems,
  withoutKey,
  withValue,
  type Mapping,
  type Node,
  type Sequence,
} from '../../../yaml/index.ts';
import { crash, fail } from '../../errors/abort.ts';
import type { JsonPatchFailed } from '../../errors/error-cause.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { chargeCopy } from '../../resource/field-paths/copy-budget.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';

type Container = Mapping | Sequence;
type Pointer = JsonPatchFailed['pointer'];

/** A pointer, followed as far as the container of its last part. */
interface Location {
  readonly parent: Container;
  readonly key: string;
  readonly path: readonly string[];
  /** The document with the parent exchanged. */
  rebuild(parent: Container): Node;
  refuse(why: JsonPatchFailed['why']): never;
}

/** Applies one operation to a JSON tree. */
export function applyOperation(
  build: BuildContext,
  recorder: WriteRecorder,
  document: Node,
  operation: Operation,
): Node {
  const { op, path, value: given } = operation;
  const span = operation.node.span ?? recorder.step.span;
  const value = (replaced: Node | undefined): Node =>
    recorder.writeAsGiven(given ?? scalar('null', '!!null', 'plain', span), replaced);
  const at = (pointer: Pointer, within = document): Location => locate(build, recorder, within, operation, pointer);
  const carry = (node: Node | undefined, target: Location): Node => {
    const carried = node ?? scalar('null', '!!null');
    chargeCopy(textOf(op) === 'copy' ? build.budget : { remaining: Infinity }, carried, target.path.length, span);
    return add(target, (replaced) => recorder.writeTree(carried, replaced, (source) => ({ span, because: [source] })));
  };
  const refuse = (why: JsonPatchFailed['why'], node = operation.node): never =>
    fail({ code: 'json-patch-failed', span: node.span, operation, pointer: 'path', why, key: '', document });
  const knowsRoot = !build.flags['json-patch-4-11'] && !build.flags['json-patch-5'];
  const isRoot = knowsRoot && path?.tag === '!!str' && textOf(path) === '';
  const checksNull = build.flags['json-patch-null-checks'];

  switch (op?.tag === '!!str' ? textOf(op) : '') {
    case 'add':
      return add(at('path'), value);
    case 'remove':
      return remove(recorder, at('path'), operation);
    case 'replace':
      if (!isRoot) return replace(at('path'), value);
      if (!given) crash('a `replace` of the whole document has no value', span);
      if (given.kind !== 'scalar') return value(document);
      // Old releases take this for success.
      return checksNull ? refuse('root-not-a-collection', given) : document;
    case 'move': {
      const source = at('from');
      return carry(get(source), at('path', remove(recorder, source, operation)));
    }
    case 'copy':
      return carry(get(at('from')), at('path'));
    case 'test': {
      const found = isRoot ? document : get(at('path'));
      const isAbsent = !found || isNull(found);
      if (!given && (isRoot || (isAbsent && !checksNull))) crash('a `test` has no value', span);
      const holds = isAbsent ? !given || isNull(given) : given && isEqual(found, given, operation);
      return holds ? document : refuse('test-failed', given);
    }
    default:
      return refuse('unknown-op', op);
  }
}

function locate(
  build: BuildContext,
  recorder: WriteRecorder,
  document: Node,
  operation: Operation,
  pointer: Pointer,
): Location {
  const written = operation[pointer];
  const path = partsOfPointer(textOf(written));
  const key = path.at(-1) ?? '';
  const refuse = (why: JsonPatchFailed['why']): never =>
    fail({ code: 'json-patch-failed', span: (written ?? operation.node).span, operation, pointer, why, key, document });
  if (!written || isNull(written)) refuse('no-pointer');
  if (written?.tag !== '!!str') refuse('pointer-not-text');
  if (path.length === 0 || document.kind === 'scalar') return refuse('no-parent');

  const crashOnNegative = ({ kind }: Container, part: string): void => {
    if (build.flags['json-patch-4-11'] && kind === 'sequence' && (parseInteger(part) ?? 0) < 0)
      crash('a path reads a list at a negative index', written?.span);
  };
  let parent: Container = document;
  let rebuild = (changed: Container): Node => changed;
  for (const part of path.slice(0, -1)) {
    const [holder, rebuildHolder]: [Container, typeof rebuild] = [parent, rebuild];
    crashOnNegative(holder, part);
    const index = holder.kind === 'sequence' ? positionIn(holder.items.length, part) : undefined;
    const child: Node | undefined = holder.kind === 'mapping' ? field(holder, part) : holder.items[index ?? -1];
    if (isNull(child) && child?.write?.step === recorder.step && !build.flags['json-patch-null-checks']) {
      crash('a path goes through a null that the patch added', written?.span);
    }
    if (!child || child.kind === 'scalar') return refuse('no-parent');
    parent = child;
    rebuild = (changed) =>
      rebuildHolder(
        holder.kind === 'mapping' ? withValue(holder, part, changed) : withItem(holder, index ?? 0, changed),
      );
  }
  if (pointer === 'from' || ['replace', 'test'].includes(textOf(operation.op))) crashOnNegative(parent, key);
  return { parent, key, path, rebuild, refuse };
}

function positionIn(length: number, key: string): number | undefined {
  const index = parseInteger(key);
  return index === undefined || index >= length || index < -length ? undefined : index < 0 ? index + length : index;
}

function expectPosition(location: Location, length: number): number {
  return (
    positionIn(length, location.key) ??
    location.refuse(parseInteger(location.key) === undefined ? 'not-an-index' : 'bad-index')
  );
}

function get(location: Location): Node | undefined {
  const { parent, key } = location;
  return parent.kind === 'mapping' ? field(parent, key) : parent.items[expectPosition(location, parent.items.length)];
}

function add(location: Location, value: (replaced: Node | undefined) => Node): Node {
  const { parent, key } = location;
  if (parent.kind === 'mapping') return replace(location, value);
  const index = key === '-' ? parent.items.length : expectPosition(location, parent.items.length + 1);
  return location.rebuild(withItems(parent, parent.items.toSpliced(index, 0, value(undefined))));
}

function replace(location: Location, value: (replaced: Node | undefined) => Node): Node {
  const { parent, key } = location;
  const written = value(get(location));
  if (parent.kind === 'mapping')
    return location.rebuild(withValue(parent, key, written, scalar(key, '!!str', 'double')));
  return location.rebuild(withItem(parent, expectPosition(location, parent.items.length), written));
}

function remove(recorder: WriteRecorder, location: Location, operation: Operation): Node {
  const { parent, key } = location;
  recorder.remove(location.path, get(location) ?? location.refuse('no-key'), 'asked', operation.node.span);
  if (parent.kind === 'mapping') return location.rebuild(withoutKey(parent, key));
  return location.rebuild(withItems(parent, parent.items.toSpliced(expectPosition(location, parent.items.length), 1)));
}

/**
 * Scalars are compared as JSON text, so `1.0` is not `1`, and in a JSON file `"&"` is not the document's `"\u0026"`.
 */
function isEqual(found: Node, given: Node | undefined, operation: Operation): boolean {
  if (found.kind !== given?.kind || childrenOf(found).length !== childrenOf(given).length) return false;
  if (found.kind === 'mapping')
    return found.entries.every(({ key, value }) => isEqual(value, field(given, textOf(key)), operation));
  if (found.kind === 'sequence')
    return found.items.every((item, at) => isEqual(item, childrenOf(given)[at], operation));
  const { span } = given;
  return (
    jsonText(found) === (operation.isJson && span ? span.source.text.slice(span.start, span.end) : jsonText(given))
  );
}
