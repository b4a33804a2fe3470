// The strategic merge. kustomize walks all of the resource, also where the patch says nothing, and that has side
// effects: it drops blank nulls, quotes strings that look like numbers, and takes repeats out of merged lists.
import { shortSort } from '../../../base/index.ts';
import { compareBytes } from '../../../go/index.ts';
import { idOfNode, type StepEvent } from '../../../model/index.ts';
import {
  childCount,
  entriesByKey,
  entryOf,
  field,
  hasRepeatedKey,
  isNull,
  mapItems,
  resolveTag,
  revised,
  scalar,
  textOf,
  withEntries,
  type Entry,
  type Mapping,
  type Node,
  type Sequence,
} from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import type { FieldSchema } from '../../resource/schema/catalogue.ts';
import { inStyleOf, quotedIfAmbiguous } from '../../resource/set-field.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { directiveIn, takeDirective, takeListDirective } from './directive.ts';
import { listEvents, type ItemMerge } from './list-events.ts';
import { hasOwnKeys, mergeList } from './merge-list.ts';
import { settledItems, settledWith, splitList, WORTH_REMEMBERING, type Settled } from './settled.ts';

/** The resource with the patch merged in, or undefined if the patch deletes it. */
export function strategicMerge(
  build: BuildContext,
  recorder: WriteRecorder,
  resource: Mapping,
  patch: Mapping,
): Mapping | undefined {
  const { events } = recorder.step;
  events.push({ kind: 'merged', patch });
  const merged = new Merger(build, recorder, resource).merge(
    resource,
    recorder.writeAsGiven(patch, undefined),
    undefined,
  );
  if (directiveIn(patch) !== 'replace') return merged as Mapping | undefined;
  // kustomize works out a replacement for the whole resource, and then does not use it.
  events.push({ kind: 'replace-ignored', target: resource, patch, kept: resource });
  return resource;
}

class Merger {
  readonly #run: BuildContext;
  readonly #recorder: WriteRecorder;
  readonly #resource: Mapping;
  readonly #path: (string | number)[] = [];
  #nodeCount = 0;

  constructor(build: BuildContext, recorder: WriteRecorder, resource: Mapping) {
    this.#resource = resource;
    this.#run = build;
    this.#recorder = recorder;
  }

  /** What a patch adds is merged with itself, which resolves its directives and nulls: then `old` is `patch`. */
  merge(old: Node | undefined, patch: Node | undefined, given: FieldSchema | undefined): Node | undefined {
    const countBefore = this.#nodeCount++;
    const existing = isNull(old) ? undefined : old;
    if (isNull(patch)) return undefined;
    if (existing && patch && existing.kind !== patch.kind) {
      fail({ code: 'wrong-shape', span: patch.span, expected: existing.kind, node: patch, counterpart: existing });
    }
    const node = existing ?? patch;
    if (!node) return old && this.#keptNull(old);
    if (node.kind === 'scalar') return patch ?? node;
    const { schemas } = this.#run;
    const schema =
      schemas.inCommentOf(existing) ??
      schemas.inCommentOf(patch) ??
      given ??
      this.#schemaByKind(existing) ??
      this.#schemaByKind(patch);
    if (!patch && this.#settled(node, schema)?.part === 'all') return node;
    const merged =
      node.kind === 'mapping'
        ? this.#mergeMapping(existing as Mapping | undefined, patch as Mapping | undefined, schema)
        : this.#mergeSequence(existing as Sequence | undefined, patch as Sequence | undefined, schema);
    const isLarge = this.#nodeCount - countBefore >= WORTH_REMEMBERING.nodes;
    if (!patch && merged === node && isLarge && !this.#settled(node, schema))
      this.#settle(node, { schema, part: 'all' });
    return merged;
  }

  #settled(node: Node, schema: FieldSchema | undefined): Settled | undefined {
    const settled = settledWith(this.#run.schemas.state).get(node);
    return settled?.schema === schema ? settled : undefined;
  }

  #settle(node: Node, settled: Settled | undefined): void {
    if (settled) settledWith(this.#run.schemas.state).set(node, settled);
  }

  #mergeMapping(
    existing: Mapping | undefined,
    patch: Mapping | undefined,
    schema: FieldSchema | undefined,
  ): Node | undefined {
    if (!patch) return existing && this.#passFields(existing, schema);
    // An unknown directive is refused only where there is something to merge with.
    const { directive, rest } =
      existing || directiveIn(patch) ? takeDirective(patch) : { directive: 'merge', rest: patch };
    if (directive === 'delete') return undefined;
    if (!existing || existing === patch || directive === 'replace') return this.#mergeFields(rest, rest, schema);
    return this.#mergeFields(
      childCount(existing) === 0 ? revised(existing, { flow: patch.flow }) : existing,
      rest,
      schema,
    );
  }

  /** `#mergeFields` where the patch says nothing, which is most of a resource. */
  #passFields(target: Mapping, schema: FieldSchema | undefined): Mapping {
    if (isWide(target) || hasRepeatedKey(target)) return this.#mergeFields(target, undefined, schema);
    let kept: Entry[] | undefined;
    for (let index = 0; index < target.entries.length; index++) {
      const entry = target.entries[index] as Entry;
      const value = this.#mergeField(textOf(entry.key), entry, undefined, schema);
      if (value !== entry.value) kept ??= target.entries.slice(0, index);
      if (value) kept?.push(value === entry.value ? entry : { key: entry.key, value });
    }
    return kept ? withEntries(target, kept) : target;
  }

  #mergeFields(target: Mapping, patch: Mapping | undefined, schema: FieldSchema | undefined): Mapping {
    const { flags } = this.#run;
    const settled = target === patch || !isWide(target) ? undefined : this.#settled(target, schema);
    const existing = settled?.part === 'fields' ? undefined : entriesByKey(target);
    const open = settled?.part === 'fields' ? settled.except : [...existing!.keys()];
    const incoming = entriesByKey(patch);
    const keys = patch ? shortSort([...new Set([...open, ...incoming.keys()])], compareBytes) : open;
    const unsettled: string[] = [];
    const changed = new Map<Entry, Node | undefined>();
    const added: Entry[] = [];
    for (const key of keys) {
      const own = existing ? existing.get(key) : entryOf(target, key);
      const given = incoming.get(key);
      const value = this.#mergeField(key, own, given, schema);
      if (given && !value && (!own || target === patch)) {
        const holder = target === patch ? undefined : target;
        this.#note({ kind: 'nothing-to-delete', given: given.value, holder, ...this.#place([], key) });
      }
      if (value && (given || value !== own?.value)) unsettled.push(key);
      if (own && value !== own.value) changed.set(own, value);
      if (own || !given || !value) continue;
      const style = flags['patch-keeps-key-quotes'] && given.key.kind === 'scalar' ? given.key.style : 'plain';
      added.push({ key: scalar(key, '', style, given.key.span), value });
    }
    const merged = changed.size === 0 && added.length === 0 ? target : withChanged(target, changed, added);
    const hasOwnFieldKeys = !existing || existing.size === target.entries.length;
    if (isWide(merged) && hasOwnFieldKeys) this.#settle(merged, { schema, part: 'fields', except: unsettled });
    return merged;
  }

  #mergeField(
    key: string,
    own: Entry | undefined,
    given: Entry | undefined,
    schema: FieldSchema | undefined,
  ): Node | undefined {
    const { schemas } = this.#run;
    const fieldSchema = schemas.inCommentOf(own?.key) ?? schemas.inCommentOf(given?.key) ?? schema?.field(key);
    this.#path.push(key);
    const value = this.#placed(own?.value, given?.value, this.merge(own?.value, given?.value, fieldSchema));
    this.#path.pop();
    return value;
  }

  /** The merged value as it goes into its field, with the write or removal recorded. */
  #placed(old: Node | undefined, patch: Node | undefined, merged: Node | undefined): Node | undefined {
    const recorder = this.#recorder;
    const isResources = old !== undefined && old !== patch;
    if (!merged) {
      if (isResources) recorder.remove([...this.#path], old, patch ? 'asked' : 'incidental', patch?.span);
      return undefined;
    }
    if (!isResources) return quotedIfAmbiguous(merged);
    if (patch?.write && merged.write === patch.write) {
      if (old.kind !== 'scalar') recorder.remove([...this.#path], old, 'replaced', patch.span);
      return recorder.write(inStyleOf(old, merged), old, patch.write);
    }
    if (merged !== old) return merged;
    const quoted = quotedIfAmbiguous(old);
    const isRetyped = quoted !== old && old.tag === '' && resolveTag(textOf(old)) !== '!!str';
    return isRetyped ? recorder.write(quoted, old, recorder.sideEffect) : quoted;
  }

  #mergeSequence(
    existing: Sequence | undefined,
    patch: Sequence | undefined,
    schema: FieldSchema | undefined,
  ): Node | undefined {
    const keys = schema?.mergeKeys;
    if (!schema || !keys) {
      if (existing && patch && existing !== patch) {
        const hasSchema = this.#schemaByKind(this.#resource) !== undefined;
        this.#note({ kind: 'no-merge-key', given: patch, old: existing, hasSchema, ...this.#place([]) });
      }
      return patch ?? existing;
    }
    if (existing && !patch && !isWide(existing) && hasOwnKeys(existing.items, keys))
      return this.#passItems(existing, schema.items());
    const taken = existing && patch ? takeListDirective(patch) : undefined;
    if (taken?.directive === 'delete') return undefined;
    const incoming = taken?.rest ?? patch;
    const target = !existing || existing === patch || taken?.directive === 'replace' ? incoming : existing;
    if (!target) return undefined;
    const merges: ItemMerge[] = [];
    const patchItems = incoming?.items ?? [];
    const split = splitList(target, target === incoming ? undefined : this.#settled(target, schema), patchItems, keys);
    const items = mergeList(split.open, patchItems, {
      keys,
      mergeItem: (old, given, index) => {
        const merged = this.#mergeItem(split.positionOf(index), old, given, schema.items());
        merges.push({ old, given, merged });
        if (given?.kind === 'mapping' && (!old || target === incoming)) {
          const holder = target === incoming ? undefined : target;
          if (!merged) this.#note({ kind: 'nothing-to-delete', given, holder, ...this.#place(keys) });
          else if (holder) this.#note({ kind: 'item-added', given, holder, ...this.#place(keys) });
        }
        const isRepeat = old?.kind === 'scalar' && old !== given && merged === given;
        return isRepeat && given?.write ? this.#recorder.write(old, old, given.write) : merged;
      },
      onRemoved: (item, index, given) =>
        this.#recorder.remove(
          [...this.#path, split.positionOf(index)],
          item,
          given ? 'asked' : 'incidental',
          given?.span,
        ),
    });
    if (keys.length > 0) {
      const list = { target: this.#resource, path: this.#path, mergeKeys: keys, kept: items };
      for (const event of listEvents(list, [...split.open, ...patchItems], merges)) this.#note(event);
    }
    const all = items.concat(split.rest);
    const isSame = all.length === target.items.length && all.every((item, index) => item === target.items[index]);
    const result = isSame ? target : revised(target, { items: all, flow: false });
    if (isWide(result)) {
      const unchanged = new Set(merges.map(({ old, given, merged }) => (!given && merged === old ? old : undefined)));
      this.#settle(result, settledItems(items, unchanged, split, schema));
    }
    return result;
  }

  /** `#mergeSequence` where the patch says nothing and no item can be lost or moved. */
  #passItems(list: Sequence, schema: FieldSchema | undefined): Sequence {
    const passed = mapItems(list, (item, index) => this.#mergeItem(index, item, undefined, schema) ?? item);
    return passed === list ? list : revised(passed, { flow: false });
  }

  #mergeItem(
    index: number,
    old: Node | undefined,
    patch: Node | undefined,
    schema: FieldSchema | undefined,
  ): Node | undefined {
    this.#path.push(index);
    const merged = this.merge(old, patch, schema);
    this.#path.pop();
    return merged;
  }

  #note(event: StepEvent): void {
    this.#recorder.step.events.push(event);
  }

  /** Where the merge is now, or the field `key` there. */
  #place(mergeKeys: readonly string[], ...key: string[]) {
    return { target: this.#resource, path: [...this.#path, ...key], mergeKeys };
  }

  /** A null that the patch does not mention stays only if it is written as a word, and not left blank. */
  #keptNull(node: Node): Node | undefined {
    const { flags } = this.#run;
    if (textOf(node) === '' || !flags['patch-keeps-null']) return undefined;
    return flags['null-stays-null'] ? node : revised(node, { tag: '' });
  }

  #schemaByKind(node: Node | undefined): FieldSchema | undefined {
    const isResource = node && textOf(field(node, 'kind')) !== '' && textOf(field(node, 'apiVersion')) !== '';
    return isResource ? this.#run.schemas.forKind(idOfNode(node)) : undefined;
  }
}

function isWide(node: Node): boolean {
  return childCount(node) >= WORTH_REMEMBERING.children;
}

/** An undefined value removes its entry. */
function withChanged(target: Mapping, changed: ReadonlyMap<Entry, Node | undefined>, added: readonly Entry[]): Mapping {
  if (changed.size === 0) return withEntries(target, target.entries.concat(added));
  const kept: Entry[] = [];
  for (const entry of target.entries) {
    const value = changed.has(entry) ? changed.get(entry) : entry.value;
    if (value) kept.push(value === entry.value ? entry : { key: entry.key, value });
  }
  return withEntries(target, kept.concat(added));
}
