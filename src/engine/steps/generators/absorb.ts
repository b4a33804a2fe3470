// A generated resource joins the others, or merges into or replaces the one that has its name.
import { compareBytes } from '../../../go/index.ts';
import {
  idOfNode,
  valueOf,
  type AnnotatedDocument,
  type ReleaseFlags,
  type Resource,
  type Step,
} from '../../../model/index.ts';
import {
  entriesByKey,
  field,
  mapping,
  revised,
  scalar,
  withEntries,
  withoutKey,
  withValue,
  type Mapping,
  type Node,
} from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import {
  BUILD_ANNOTATION_KEYS,
  NEEDS_HASH,
  NO_BUILD_ANNOTATIONS,
  readBuildAnnotations,
  showBuildAnnotations,
} from '../../resource/build-annotations.ts';
import { identityTest } from '../../resource/identities.ts';
import { readPairs, retyped, withAnnotationsMap, writePairs, type Pairs } from '../../resource/metadata.ts';
import type { ResourceChange } from '../../resource/next-state.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import type { TestContext } from '../../resource/select/selector.ts';
import { inStyleOf } from '../../resource/set-field.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { ORIGIN } from '../build-metadata.ts';

const DATA_FIELDS = ['data', 'binaryData'];

export function absorb(
  resources: ResourceSet,
  step: Step,
  generated: AnnotatedDocument,
  { flags, schemas, aliases }: TestContext & Pick<Resource, 'aliases'>,
): void {
  const id = idOfNode(generated.node);
  const behavior = generated.buildAnnotations.behavior || 'unspecified';
  const overrides = behavior === 'merge' || behavior === 'replace';
  const matches = resources.withAnyId(resources.effectiveId({ id }));
  step.tests.push(identityTest(schemas, id));
  const [slot] = matches;
  const facts = { span: step.span, id, generator: step.node };
  if (!slot) {
    if (overrides) fail({ code: 'merge-target-missing', ...facts });
    resources.create(step, generated, aliases);
    return;
  }
  if (matches.length > 1)
    fail({ code: 'merge-target-ambiguous', ...facts, matches: matches.map(({ resource }) => resource) });
  const existing = slot.resource;
  if (!overrides) fail({ code: 'generator-name-taken', ...facts, behavior, existing });
  step.events.push({ kind: 'absorbed', behavior, existing, generated });
  const takeIn: ResourceChange = (_, recorder) => {
    const node = withMetadataOf(recorder, existing, generated, flags);
    const absorbed = behavior === 'merge' ? withDataOf(recorder, existing.node, node) : node;
    const read = readBuildAnnotations(succeed(recorder, existing.node, absorbed, []) as Mapping);
    const { behavior: firstBehavior, needsHash } = read.buildAnnotations;
    const hasLists = existing.buildAnnotations.previousNames.length > 0;
    return {
      node: hasLists ? withAnnotationsMap(read.node) : read.node,
      buildAnnotations: { ...existing.buildAnnotations, behavior: firstBehavior, needsHash },
    };
  };
  resources.edit(slot, step, takeIn, () => [generated]);
}

/** The old name, labels, annotations and build annotations stay, even with `behavior: replace`. */
function withMetadataOf(
  recorder: WriteRecorder,
  existing: Resource,
  generated: AnnotatedDocument,
  flags: ReleaseFlags,
): Mapping {
  // The lists of earlier names stay as they are. Under many layers they are too long to print and read back.
  const { behavior, needsHash } = existing.buildAnnotations;
  const old = showBuildAnnotations({
    node: existing.node,
    buildAnnotations: { ...NO_BUILD_ANNOTATIONS, behavior, needsHash },
  });
  const fresh = showBuildAnnotations(generated);
  const pairsOf = (document: Mapping, name: 'labels' | 'annotations'): Pairs => readPairs(document, name, flags);
  const labels = new Map([...pairsOf(old, 'labels'), ...pairsOf(fresh, 'labels')]);
  const [annotations, added] = [pairsOf(old, 'annotations'), pairsOf(fresh, 'annotations')];
  const keepsOrigin = generated.buildAnnotations.behavior === 'merge' && annotations.has(ORIGIN);
  for (const [key, entry] of added) {
    if (!BUILD_ANNOTATION_KEYS.has(key) && !(key === ORIGIN && keepsOrigin)) annotations.set(key, entry);
  }
  // The first definition decides whether there is a hash. A later one can only take it away.
  if (flags['merge-can-disable-hash'] && !added.has(NEEDS_HASH)) annotations.delete(NEEDS_HASH);

  const document = writePairs(recorder, writePairs(recorder, fresh, 'labels', labels), 'annotations', annotations);
  let metadata = field(document, 'metadata') as Mapping;
  for (const key of ['name', 'namespace'] as const) {
    const [kept, own] = [field(old, 'metadata', key), field(metadata, key)];
    if (!kept || existing.id[key] === '') metadata = withoutKey(metadata, key);
    else
      metadata = withValue(metadata, key, own ? inStyleOf(own, revised(kept, { tag: '' })) : retyped(recorder, kept));
  }
  return withValue(document, 'metadata', metadata);
}

/** Only `data` and `binaryData` are merged: other old fields, such as `stringData` and `type`, are lost. */
function withDataOf(recorder: WriteRecorder, old: Mapping, fresh: Mapping): Mapping {
  return DATA_FIELDS.reduce((document, name) => {
    const merged = new Map([...entriesByKey(field(old, name)), ...entriesByKey(field(fresh, name))]);
    const entries = [...merged]
      .toSorted(([left], [right]) => compareBytes(left, right))
      .map(([key, { value }]) => ({ key: scalar(key), value: retyped(recorder, value, valueOf(value)) }));
    const holder = field(fresh, name) ?? field(old, name);
    const cleared = withoutKey(document, name);
    if (entries.length === 0) return cleared;
    return withValue(cleared, name, revised(mapping(entries, holder?.span), { write: holder?.write }));
  }, fresh);
}

/** Links each value that this step wrote to the one it takes the place of, and records those that are gone. */
function succeed(recorder: WriteRecorder, old: Node | undefined, fresh: Node, path: string[]): Node {
  if (!old) return fresh;
  const { write } = fresh;
  const isNew = write?.step === recorder.step && !write.incidental;
  if (old.kind !== 'mapping' || fresh.kind !== 'mapping') return isNew ? recorder.write(fresh, old, write) : fresh;
  const [before, after] = [entriesByKey(old), entriesByKey(fresh)];
  for (const [key, { value }] of before) if (!after.has(key)) recorder.remove([...path, key], value, 'asked');
  const entries = [...after].map(([name, { key, value }]) => ({
    key,
    value: succeed(recorder, before.get(name)?.value, value, [...path, name]),
  }));
  return isNew ? recorder.write(withEntries(fresh, entries), old, write) : withEntries(fresh, entries);
}
