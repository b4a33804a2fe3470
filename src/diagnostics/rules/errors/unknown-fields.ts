// A key in a kustomization that kustomize does not know: too new, misspelt, or one level off.
import { setOptions } from '../../../analysis/index.ts';
import { listed, nearest, quoted } from '../../../base/index.ts';
import {
  flagsOf,
  idOfNode,
  isInferred,
  kustomizationField,
  NEWEST_RELEASE,
  releasesNewerThan,
} from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  itemsOf,
  removeNodes,
  renameKey,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { contextOf, type CauseOf, type ErrorFinding, type FailureContext } from './failure-context.ts';

type UnknownField = CauseOf<'unknown-field'>;

/** The fields that only group others, and so are often left out. */
const GROUPS = ['options', 'pairs', 'select', 'target'];

export function unknownField(cause: UnknownField, context: FailureContext): ErrorFinding {
  const { name, known } = cause;
  const written = writtenAt(cause);
  const holder = written?.parent;
  const within = holder?.entry ?? holder?.parent?.entry;
  const release = context.workspace.release ?? NEWEST_RELEASE;
  const knowing = releasesNewerThan(release).filter((other) => cause.isKnownWith(flagsOf(other)));
  const [newer, recorded] = [knowing.at(-1), knowing.findLast((other) => !isInferred(other))];
  const meant = newer ? [] : nearest(name, known);
  const isTopField = within && contextOf(context, 'kustomization-text') && kustomizationField(name) !== undefined;
  const isUnlike = !newer && meant.length === 0;
  const split = holder && splitApiVersion(cause, holder.node);
  return {
    code: 'unknown-field',
    title: `${within ? quoted(textOf(within.key)) : quoted(cause.span?.source.file ?? '')} has a field ${quoted(name)} that kustomize ${newer ? `${release} ` : ''}does not know`,
    details: [
      newer && `It is newer than this release: ${newer} has it. The kustomize inside \`kubectl\` is often an old one.`,
      meant.length > 0 && `The nearest field is ${quoted(meant[0] ?? '')}.`,
      isTopField && 'It is a field of the kustomization itself, so it may be indented too far.',
    ],
    help: isUnlike ? `The fields here are ${listed(known.map(quoted), known.length)}.` : undefined,
    marks: [mark(cause, 'unknown')],
    proposals: [
      recorded && { title: `Build with ${recorded}`, edits: setOptions({ release: recorded }) },
      ...(split ? [split] : meant.flatMap((other) => [rename(cause, other), renameToList(cause, other)])),
      isUnlike && holder && ungroup(cause, holder.node),
      ...(isUnlike && holder && !isTopField ? group(cause, holder.node) : []),
    ],
  };
}

function rename(cause: UnknownField, other: string): Proposal {
  const { node: key, entry, parent } = writtenAt(cause) ?? {};
  // A second key of the same name would silently replace the first.
  if (!settingOf(parent?.node, other)) return { title: `Rename it to ${quoted(other)}`, edits: renameKey(key, other) };
  const items = itemsOf(entry?.value).map(verbatim);
  return {
    title: `Move its items to ${quoted(other)}`,
    edits: items.length > 0 ? [...appendItems(parent?.node, other, items), ...removeNodes(key)] : [],
  };
}

/** Such as one `fieldPath` where the field is `fieldPaths`. */
function renameToList(cause: UnknownField, other: string): Proposal | false {
  const { entry, parent } = writtenAt(cause) ?? {};
  if (!entry || entry.value.kind === 'sequence' || !other.endsWith('s') || settingOf(parent?.node, other)) return false;
  return {
    title: `Rename it to ${quoted(other)}, and make it a list`,
    edits: [...renameKey(entry.key, other), ...replaceValue(entry.value, [verbatim(entry.value)])],
  };
}

/** A selector has no `apiVersion`, but its two halves. */
function splitApiVersion({ name, known }: UnknownField, holder: Node): Proposal | undefined {
  const { group, version } = idOfNode(holder);
  if (name !== 'apiVersion' || group === '' || !known.includes('group')) return undefined;
  return {
    title: `Write it as ${quoted(`group: ${group}`)} and ${quoted(`version: ${version}`)}`,
    edits: replaceFields(holder, [name], { group, version }),
  };
}

/** Such as `metadata` around the `name` of a target. */
function ungroup({ name, known }: UnknownField, holder: Node): Proposal | false {
  const inner = fieldsOf(settingOf(holder, name)?.value);
  const fits = inner.length > 0 && inner.every(([key]) => known.includes(key) && !settingOf(holder, key));
  return (
    fits && {
      title: `Move ${listed(inner.map(([key]) => quoted(key)))} out of ${quoted(name)}`,
      edits: replaceFields(holder, [name], Object.fromEntries(inner)),
    }
  );
}

/** Such as a `delimiter` that belongs under `options`. Beside a `pairs` that is there, a key is no label. */
function group({ known }: UnknownField, holder: Node): Proposal[] {
  const strays = fieldsOf(holder).filter(([key]) => !known.some((each) => each.toLowerCase() === key.toLowerCase()));
  const keys = strays.map(([key]) => key);
  return GROUPS.filter((name) => known.includes(name) && !(name === 'pairs' && settingOf(holder, name))).map(
    (name) => ({
      title: `Move ${listed(keys.map(quoted), 4)} under ${quoted(name)}`,
      edits: replaceFields(holder, [...keys, name], {
        [name]: Object.fromEntries([...fieldsOf(settingOf(holder, name)?.value), ...strays]),
      }),
    }),
  );
}

function fieldsOf(mapping: Node | undefined): [string, YamlValue][] {
  return [...entriesByKey(mapping)].map(([key, { value }]) => [key, verbatim(value)]);
}

/** Writes `fields` where the first of the `old` keys is, and removes the others. */
function replaceFields(holder: Node, old: readonly string[], fields: Record<string, YamlValue>): Proposal['edits'] {
  const [first, ...others] = [...entriesByKey(holder)].flatMap(([key, entry]) => (old.includes(key) ? entry : []));
  const [[name, value] = ['', ''], ...more] = Object.entries(fields);
  return [
    ...renameKey(first?.key, name),
    ...replaceValue(first?.value, value),
    ...more.flatMap(([key, each]) => setField(holder, key, each, textOf(first?.key))),
    ...removeNodes(...others.map(({ key }) => key)),
  ];
}
