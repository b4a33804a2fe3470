// Completion and hover for the fields of resources, of strategic merge patches and of JSON patches.
import { builtInKinds } from '../../cluster/schema/index.ts';
import type { Gvk } from '../../model/index.ts';
import { childAt, ITEM, renderYaml, valueIn, type OutlineNode } from '../../yaml/index.ts';
import type { Suggestion } from '../completion/suggestion.ts';
import type { Cursor } from '../cursor.ts';
import { fieldHelp } from './field-help.ts';
import { completePointer, keysOfPointer, OPERATION_HELP } from './json-patch.ts';
import { builtInResource, customResource, fieldAt, withBuiltInVersion, type KnownField } from './known-fields.ts';
import type { DefinedType, ListMerge } from './layer-facts.ts';
import { pathWithin, type ResourcePlace } from './resource-place.ts';

/** The functions of `layer-facts.ts`, for the open file. Each gives undefined if it has no answer. */
export interface LayerFacts {
  readonly patchedKinds: (patch: OutlineNode) => Promise<Gvk[] | undefined>;
  readonly definedType: (gvk: Gvk) => Promise<DefinedType | undefined>;
  readonly listMerges: (gvk: Gvk, paths: string[][]) => Promise<ListMerge[] | undefined>;
}

interface Subject {
  readonly gvk: Gvk;
  readonly root: KnownField;
}

/** A `target` can select any number of kinds, and each custom one costs a search for its CRD. */
const MOST_KINDS = 8;

export async function completeResource(cursor: Cursor, place: ResourcePlace, facts: LayerFacts): Promise<Suggestion[]> {
  const { node, isInKey } = cursor;
  const path = pathWithin(place.document, isInKey ? node.parent! : node);
  const mayBeKey = isInKey || node.key === undefined;
  if (!mayBeKey && path.length === 1 && (node.key === 'apiVersion' || node.key === 'kind'))
    return place.form === 'resource' ? completeHeader(place.document, node.key) : [];
  const isOperations = isJsonPatch(place);
  if (isOperations && path.length < 2 && mayBeKey) return completeOperation(cursor, path.length === 0);

  for (const subject of await subjectsOf(place, facts)) {
    const found = isOperations
      ? await completeInOperation(cursor, path, place, subject)
      : await completeAt(cursor, path, subject, facts);
    const canStartOperations = place.form !== 'resource' && path.length === 0 && place.document.children.length === 1;
    if (found.length > 0) return canStartOperations ? [...found, ...completeOperation(cursor, true)] : found;
  }
  return [];
}

/** Markdown about the key under the cursor, or about the part of a JSON patch's path that it is in. */
export async function resourceHelpAt(
  { node, isInKey, before, after }: Cursor,
  place: ResourcePlace,
  facts: LayerFacts,
): Promise<string | undefined> {
  const path = pathWithin(place.document, node);
  const isOperations = isJsonPatch(place);
  if (isOperations && isInKey && path.length === 2) return OPERATION_HELP.get(path[1]!);
  if (!isInKey && !(isOperations && isPointer(path))) return undefined;

  const subjects = await subjectsOf(place, facts);
  const keysIn = ({ root }: Subject) => {
    if (!isOperations) return path;
    return isInKey ? keysInValue(root, node, path, place) : keysOfPointer(root, before + after.split('/', 1)[0]);
  };
  const subject = subjects.find((each) => fieldAt(each.root, keysIn(each))) ?? subjects[0]!;
  const { gvk, root } = subject;
  const known = keysIn(subject).length > 0 ? fieldAt(root, keysIn(subject)) : undefined;
  // kustomize merges or replaces a list even where we know no type for it.
  const isList = known ? known.shape === 'list' : node.children[0]?.key === ITEM;
  const [merge] = (isList && !isOperations && gvk.kind && (await facts.listMerges(gvk, [path]))) || [];
  return fieldHelp(known, gvk.kind, merge);
}

/** The kinds that the document may be for. There is always one, which may have only the fields of a header. */
async function subjectsOf({ document, form }: ResourcePlace, facts: LayerFacts): Promise<Subject[]> {
  const [version = '', group = ''] = valueIn(document, 'apiVersion').split('/').reverse();
  const own = { group, version, kind: valueIn(document, 'kind') };
  const target = form === 'embedded-patch' ? childAt(document.parent, 'target') : undefined;
  const named = { group: valueIn(target, 'group'), version: valueIn(target, 'version'), kind: valueIn(target, 'kind') };
  const patched = form === 'patch-file' || form === 'inline-patch' ? await facts.patchedKinds(document) : undefined;
  const kinds = patched?.length
    ? patched.toSorted((left, right) => Number(right.kind === own.kind) - Number(left.kind === own.kind))
    : [named.kind ? named : own];
  return Promise.all(
    kinds.slice(0, MOST_KINDS).map(async (given) => {
      const gvk = withBuiltInVersion(given);
      return { gvk, root: builtInResource(gvk) ?? customResource(gvk.kind ? await facts.definedType(gvk) : undefined) };
    }),
  );
}

/** Without `facts`, the help does not say how a list is merged. */
async function completeAt(cursor: Cursor, path: string[], { gvk, root }: Subject, facts?: LayerFacts) {
  const { node, isInKey } = cursor;
  const known = fieldAt(root, path);
  const mayBeKey = isInKey || node.key === undefined;
  if (known?.shape === 'scalar') return isInKey ? [] : completeValue(known);
  const lacksDash = known?.shape === 'list' && !isInKey && !node.isFlow;
  const holder = lacksDash ? known.items : known;
  if (!mayBeKey || holder?.shape !== 'object') return [];

  const taken = keysBeside(node);
  const fields = [...holder.fields()].filter(([name]) => !taken.has(name));
  const lists = fields.flatMap(([name, { shape }]) => (shape === 'list' ? name : []));
  const paths = lists.map((name) => [...path, ...(lacksDash ? [ITEM] : []), name]);
  const merges = lists.length > 0 ? await facts?.listMerges(gvk, paths) : undefined;
  const column = node.isFlow ? undefined : node.column + (lacksDash ? 2 : 0);
  return fields.map(([name, field]): Suggestion => ({
    kind: 'key',
    label: name,
    insert: (lacksDash ? '- ' : '') + (isInKey ? name : renderYaml(name) + opening(field, column)),
    detail: field.typeName,
    help: fieldHelp(field, gvk.kind, merges?.[lists.indexOf(name)]),
    continues: !isInKey,
  }));
}

function completeValue({ values, typeName }: KnownField): Suggestion[] {
  // A string such as `True` or `off` needs its quotes.
  const written = (value: string) => (typeName === 'string' ? renderYaml(value) : value);
  return values.filter(Boolean).map((label) => ({ kind: 'value', label, insert: written(label) }));
}

/** What stands between a key and the place where its value is typed. */
function opening({ shape }: KnownField, column: number | undefined): string {
  if (column === undefined || shape === 'scalar') return ': ';
  return `:\n${' '.repeat(column + 2)}${shape === 'list' ? '- ' : ''}`;
}

function keysBeside(node: OutlineNode): Set<string | undefined> {
  return new Set(node.parent?.children.filter((other) => other !== node).map(({ key }) => key));
}

/** The built-in kinds or their versions, narrowed by the other of the two fields. */
function completeHeader(document: OutlineNode, key: string): Suggestion[] {
  const [wanted, other] = key === 'kind' ? (['kind', 'apiVersion'] as const) : (['apiVersion', 'kind'] as const);
  const fitting = builtInKinds().filter((each) => ['', each[other]].includes(valueIn(document, other)));
  return [...new Set(fitting.map((each) => each[wanted]))].map((label) => ({ kind: 'name', label }));
}

function isJsonPatch({ document, form }: ResourcePlace): boolean {
  return form !== 'resource' && document.children.some(({ key }) => key === ITEM);
}

function isPointer([, key, ...below]: readonly string[]): boolean {
  return (key === 'path' || key === 'from') && below.length === 0;
}

function completeOperation({ node, isInKey }: Cursor, lacksDash: boolean): Suggestion[] {
  if (lacksDash && (isInKey || node.isFlow)) return [];
  const taken = keysBeside(node);
  return [...OPERATION_HELP]
    .filter(([name]) => (lacksDash ? name === 'op' : !taken.has(name)))
    .map(([label, help]) => ({
      kind: 'field',
      label,
      insert: (lacksDash ? '- ' : '') + label + (isInKey ? '' : ': '),
      help,
      continues: !isInKey,
    }));
}

async function completeInOperation(cursor: Cursor, path: string[], place: ResourcePlace, subject: Subject) {
  const { root, gvk } = subject;
  if (path[1] === 'value') return completeAt(cursor, keysInValue(root, cursor.node, path, place), subject);
  if (!isPointer(path) || cursor.isInKey) return [];
  const canAppend = path[1] === 'path' && !['remove', 'replace', 'test'].includes(valueIn(cursor.node.parent, 'op'));
  return completePointer(root, cursor, canAppend, (known) => fieldHelp(known, gvk.kind));
}

/** Where a node in the `value` of an operation goes in the resource. */
function keysInValue(root: KnownField, node: OutlineNode, path: string[], { document }: ResourcePlace): string[] {
  let operation = node;
  while (operation.parent && operation.parent !== document) operation = operation.parent;
  return [...keysOfPointer(root, valueIn(operation, 'path')), ...path.slice(2)];
}
