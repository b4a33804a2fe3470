// Substitution works on text. This pairs what was read from that text with the nodes that were printed, so that every
// value keeps its origin.
import type { WriteRecorder } from '../engine/index.ts';
import type { WriteCause } from '../model/index.ts';
import {
  entriesByKey,
  mapChildren,
  mapItems,
  revised,
  textOf,
  withEntries,
  type Entry,
  type Mapping,
  type Node,
} from '../yaml/index.ts';
import { expand, usesIn, type PostBuild } from './variables.ts';

/** `after`, made of the nodes of `before` where they are equal, and of recorded writes elsewhere. */
export function recordSubstitution(recorder: WriteRecorder, postBuild: PostBuild, before: Node, after: Node): Node {
  const causeOf = (old: Node | undefined): WriteCause => {
    const names = new Set(usesIn(postBuild, textOf(old)).map(({ name }) => name));
    const set = [...names].flatMap((name) => {
      const value = postBuild.substitute.get(name)?.value;
      return value?.span ? { name: `$${name}`, span: value.span, isDropped: false, value } : [];
    });
    return { span: set[0]?.span ?? recorder.step.span, because: set.slice(1).map(({ value }) => value), parts: set };
  };
  const write = (old: Node | undefined, now: Node, cause = causeOf(old)): Node =>
    recorder.writeTree(withoutSpans(now), old, () => cause);

  const pair = (old: Node, now: Node): Node => {
    if (old.kind === 'mapping' && now.kind === 'mapping') return withEntries(old, pairEntries(old, now));
    if (old.kind === 'sequence' && now.kind === 'sequence' && old.items.length === now.items.length)
      return mapItems(old, (item, index) => pair(item, now.items[index]!));
    const isSame = old.kind === 'scalar' && now.kind === 'scalar' && old.tag === now.tag && old.value === now.value;
    return isSame ? old : write(old, now);
  };
  const pairEntries = (old: Mapping, now: Mapping): Entry[] => {
    const byKey = entriesByKey(old);
    for (const entry of old.entries)
      if (textOf(entry.key).includes('$')) byKey.set(expand(postBuild, textOf(entry.key)).text, entry);
    return now.entries.map(({ key, value }) => {
      const earlier = byKey.get(textOf(key));
      if (!earlier) return { key: write(undefined, key), value: write(undefined, value) };
      if (textOf(earlier.key) === textOf(key)) return { key: earlier.key, value: pair(earlier.value, value) };
      // A line has the origins of its value, so a new key is recorded there too.
      const paired = pair(earlier.value, value);
      return {
        key: write(earlier.key, key),
        value: paired === earlier.value ? recorder.write(paired, paired, causeOf(earlier.key)) : paired,
      };
    });
  };
  return pair(before, after);
}

/** The substituted text is in no file. */
function withoutSpans(node: Node): Node {
  const bare = revised(mapChildren(node, withoutSpans), { span: undefined });
  if (bare.kind !== 'mapping') return bare;
  return withEntries(
    bare,
    bare.entries.map(({ key, value }) => ({ key: withoutSpans(key), value })),
  );
}
