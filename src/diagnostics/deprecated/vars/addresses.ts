// How a replacement names one resource, and one of its fields.
import { decodeJson, firstState, isReplacementSource, replacementTargetTest } from '../../../engine/index.ts';
import { selector, type FieldPath, type ReleaseFlags, type Resource, type Selector } from '../../../model/index.ts';
import { field, itemsOf, mapping, nodeAt, scalar, textOf, type Node } from '../../../yaml/index.ts';

export type Address = Readonly<Record<string, string>>;

export function sourceAddress(resource: Resource, all: readonly Resource[], flags: ReleaseFlags): Address | undefined {
  return addressOf(resource, all, flags, (decoded) => (each) => isReplacementSource(decoded, each));
}

export function targetAddress(resource: Resource, all: readonly Resource[], flags: ReleaseFlags): Address | undefined {
  return addressOf(resource, all, flags, (decoded) => {
    const skips = replacementTargetTest(flags, decoded, []);
    return (each) => !skips(each);
  });
}

/** The shortest that selects no other resource. The first name is best, as it still works when a prefix changes. */
function addressOf(
  resource: Resource,
  all: readonly Resource[],
  flags: ReleaseFlags,
  testOf: (decoded: Selector) => (resource: Resource) => boolean,
): Address | undefined {
  const { kind, group, version, namespace } = resource.id;
  // A target's name is a pattern on some releases, so one that holds a var cannot be written.
  const names = [firstState(resource).id.name, resource.id.name].filter((name) => /^[\w.:@-]+$/.test(name));
  const places = [{}, { namespace: namespace || 'default' }];
  const candidates: Address[] = [{}, { group }, { group, version }].flatMap((api) =>
    [...names.map((name) => ({ name })), {}].flatMap((name) =>
      places.map((place) => ({ ...api, kind, ...name, ...place })),
    ),
  ) as Address[];
  const ofKind = all.filter((each) => [each, firstState(each)].some(({ id }) => id.kind === kind));
  return candidates.find((address) => {
    const entries = Object.entries(address).map(([key, text]) => ({
      key: scalar(key, '!!str'),
      value: scalar(text, '!!str'),
    }));
    const selects = testOf(decodeJson(mapping(entries), selector, { flags, refusesUnknown: true }));
    return ofKind.every((each) => selects(each) === (each === resource));
  });
}

/** `final` is the document at the end of the build: an item is known by its name only if no var changes that. */
export function fieldPathIn(document: Node, final: Node, path: FieldPath): string {
  const parts = path.map((key, depth) => {
    if (typeof key === 'string') return key.includes('.') ? `[${key}]` : key;
    const namesIn = (root: Node): string[] =>
      itemsOf(nodeAt(root, path.slice(0, depth))).map((item) => textOf(field(item, 'name')));
    const [names, finalNames] = [namesIn(document), namesIn(final)];
    const name = names[key] ?? '';
    // `[name=db]` is a pattern, which also selects `db-admin`.
    const isAlone = [names, finalNames].every((each) => each.filter((other) => other.includes(name)).length === 1);
    const isTarget = path[depth + 1] === 'name';
    return /^[\w-]+$/.test(name) && isAlone && !isTarget ? `[name=${name}]` : String(key);
  });
  return parts.join('.');
}
