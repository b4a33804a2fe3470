// What looks wrong in a document, judged by the fields that its type has: keys that nothing reads, values of the
// wrong shape, and required keys that are missing.
import { isKustomizationFile } from '../../analysis/index.ts';
import { nearest } from '../../base/index.ts';
import {
  anything,
  configurationFile,
  idOfNode,
  kustomization,
  listOf,
  mapOf,
  PLUGIN_SHAPES,
  replacement,
  struct,
  text,
  type Gvk,
  type Shape,
} from '../../model/index.ts';
import {
  documentsOf,
  embeddedSource,
  field,
  isNull,
  settingOf,
  textAt,
  textOf,
  type Mapping,
  type Node,
  type Scalar,
} from '../../yaml/index.ts';
import { shapeOfResource } from './known-fields.ts';

export interface Misfit {
  readonly node: Node;
  /** For a key that nothing reads: the key of which it may be a misspelling. */
  readonly meant?: string | undefined;
}

const OPERATIONS = listOf(struct('Operation', { op: text, path: text, from: text, value: anything }));

/** For each type, the keys that it needs. Of those joined by `|`, it needs one. */
const REQUIRED: Record<string, readonly string[] | undefined> = {
  Operation: ['op', 'path'],
  Container: ['name'],
  Variable: ['name'],
  'types.Patch': ['path|patch'],
  'types.ConfigMapArgs': ['name'],
  'types.SecretArgs': ['name'],
  'types.Image': ['name'],
  'types.Replica': ['name', 'count'],
  'types.Replacement': ['source|sourceValue', 'targets'],
  'types.ReplacementField': ['path|source|sourceValue', 'path|targets'],
  'types.TargetSelector': ['select'],
  'types.Var': ['name', 'objref'],
};

/** Also those in its inline patches. */
export function misfitsIn(document: Node): Misfit[] {
  const { source } = document.span ?? {};
  if (source && !source.host && isKustomizationFile(source.file)) return misfitsOf(document, kustomization);
  const sample = document.kind === 'sequence' ? document.items[0] : document;
  const has = (keys: readonly string[]): boolean => !field(sample, 'kind') && keys.some((key) => field(sample, key));
  if (has(['source', 'targets'])) return misfitsOf(document, sample === document ? replacement : listOf(replacement));
  if (document.kind === 'sequence' || has(['op'])) return misfitsOf(document, OPERATIONS);
  if (has(Object.keys(configurationFile.fields))) return misfitsOf(document, configurationFile);
  const header = [field(document, 'kind'), field(document, 'metadata', 'name')];
  return [...misfitsAs(document, idOfNode(document)), ...header.flatMap((part) => (part ? [] : { node: document }))];
}

/** As if the document were of this kind. */
export function misfitsAs(document: Node, gvk: Gvk): Misfit[] {
  const plugins: Record<string, Shape | undefined> = PLUGIN_SHAPES;
  const plugin = gvk.version === 'builtin' && Object.hasOwn(plugins, gvk.kind) ? plugins[gvk.kind] : undefined;
  const header = { apiVersion: text, kind: text, metadata: anything };
  const shape = plugin?.kind === 'struct' ? struct(plugin.goType, { ...header, ...plugin.fields }) : undefined;
  return misfitsOf(document, shape ?? shapeOfResource(gvk));
}

/** Whether a resource of this kind can have a field at a path. True where we do not know. */
export function mayHaveField(gvk: Gvk, path: readonly string[]): boolean {
  let shape: Shape | undefined = shapeOfResource(gvk);
  for (const part of path) {
    const isItem = /^(?:-|\*|\d+|\[.*=.*\])$/.test(part);
    if (!isItem && /[[\]]|^$/.test(part)) return false;
    if (shape.kind === 'list') shape = isItem ? shape.item : undefined;
    else if (shape.kind !== 'any') shape = shapeUnder(shape, part);
    if (!shape) return false;
  }
  return true;
}

function misfitsOf(node: Node, shape: Shape, key = ''): Misfit[] {
  if (node.kind === 'scalar') {
    const isText = !['struct', 'map', 'list'].includes(shape.kind);
    if (isNull(node)) return node.value === '' ? [{ node }] : [];
    if (!isText || isFolded(node)) return [{ node }];
    const isInline = ['patch', 'jsonOp'].includes(key) || (shape.mayBeInline && node.value.includes('\n'));
    return isInline && shape.kind === 'text' ? misfitsInline(node) : [];
  }
  if (node.kind === 'mapping') return misfitsOfFields(node, shape);
  const item = shape.kind === 'list' ? shape.item : shape.kind === 'any' ? shape : undefined;
  return item ? node.items.flatMap((each) => misfitsOf(each, item)) : [{ node }];
}

function misfitsOfFields(node: Mapping, given: Shape): Misfit[] {
  const shape = given.kind === 'any' ? mapOf(anything) : given;
  if (shape.kind !== 'struct' && shape.kind !== 'map') return [{ node }];
  const absent = Object.keys(fieldsOf(shape)).filter((name) => !field(node, name));
  const missing = (REQUIRED[shape.goType] ?? []).filter((keys) => !keys.split('|').some((key) => settingOf(node, key)));
  // In kustomize's own types, the only unknown key most likely stands for the only one that is missing.
  const unknown = node.entries.filter(({ key, value }) => value.kind === 'scalar' && !shapeUnder(shape, textOf(key)));
  const [replaced] =
    shape.goType.includes('.') && missing.length === 1 && unknown.length === 1 ? missing[0]!.split('|') : [];
  const seen = new Set<string>();
  const ofEntries = node.entries.flatMap(({ key, value }): Misfit[] => {
    const name = textOf(key);
    if (name.startsWith('$')) return [];
    if (seen.has(name)) return [{ node: key }];
    seen.add(name);
    const inner = shapeUnder(shape, name);
    const isUnknown = !inner || (shape.kind === 'map' && !Object.hasOwn(fieldsOf(shape), name));
    const [meant] = isUnknown ? nearest(name, absent).filter((each) => Math.abs(each.length - name.length) <= 1) : [];
    return !inner || meant ? [{ node: key, meant: meant ?? replaced }] : misfitsOf(value, inner, name);
  });
  return [...ofEntries, ...missing.map(() => ({ node }))];
}

function misfitsInline(text: Scalar): Misfit[] {
  const documents = documentsOf(embeddedSource(text));
  // Unreadable text may hide any number of mistakes, so it must weigh more than readable text that has a few.
  return documents.length === 0 ? Array.from({ length: 5 }, () => ({ node: text })) : documents.flatMap(misfitsIn);
}

function fieldsOf(shape: Shape): Readonly<Record<string, Shape>> {
  return shape.kind === 'struct' ? shape.fields : (shape.knownKeys ?? {});
}

/** kustomize reads its own types in any letter case. Their Go names have a package. */
function shapeUnder(shape: Shape, key: string): Shape | undefined {
  const fields = fieldsOf(shape);
  const isSame = (name: string): boolean => shape.goType.includes('.') && name.toLowerCase() === key.toLowerCase();
  const name = Object.hasOwn(fields, key) ? key : Object.keys(fields).find(isSame);
  return name === undefined ? (shape.kind === 'map' ? shape.value : undefined) : fields[name];
}

/** A list item that is indented too far becomes part of the text before it. */
function isFolded({ style, span }: Scalar): boolean {
  return style === 'plain' && span !== undefined && /\n\s*- /.test(textAt(span));
}
