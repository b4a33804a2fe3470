// The ways to write a patch for one field, best first.
import { kustomizationIn, kustomizationSource, statesOf, type Edit } from '../../analysis/index.ts';
import { formatPointer } from '../../base/index.ts';
import { Schemas, type FieldSchema, type Trace } from '../../engine/index.ts';
import { apiVersionOf, type FieldPath, type Layer, type Resource } from '../../model/index.ts';
import {
  field,
  insertAfter,
  isNull,
  itemsOf,
  nodeAt,
  renderYaml,
  setField,
  settingOf,
  textOf,
  writtenAt,
  type Node,
  type YamlFields,
  type YamlValue,
} from '../../yaml/index.ts';
import { addEntry } from './list-file.ts';

export type ScalarValue = string | number | boolean | null;

export interface PatchForm {
  edits(value: ScalarValue): Edit[];
  /** The index of its step among the layer's steps of the kind `patches`, or -1 for the last. */
  readonly position: number;
}

const KEEP_LINE_END = '# kustomize trims a patch. This line keeps the line end above it.\n';

/** A key, or the merge keys that pick an item of a list. */
type MergeSegment = string | Record<string, ScalarValue>;

/** `state` is the resource as a patch at the end of the layer's `patches` would find it. */
export function patchForms(trace: Trace, layer: Layer, state: Resource, path: FieldPath): PatchForm[] {
  const { workspace } = trace;
  const position = itemsOf(settingOf(kustomizationIn(workspace, layer.dir), 'patches')?.value).length;
  const added = patchEntries(trace, state, path).map((entry): PatchForm => ({
    position,
    edits: (value) => addEntry(workspace, layer.dir, 'patches', entry(value)),
  }));
  const segments = mergePath(trace, state, path);
  if (!segments) return added;

  const file = kustomizationSource(workspace, layer.dir)?.file;
  const ownSteps = new Set(statesOf(state).map(({ step }) => step));
  const extended = layer.steps
    .filter(({ kind }) => kind === 'patches')
    .flatMap((step, at) =>
      step.events.flatMap((event) => {
        const patch = event.kind === 'merged' && ownSteps.has(step) ? writtenAt(event.patch) : undefined;
        // A patch in a file of its own may serve other overlays too.
        if (!patch || patch.span.source.file !== file) return [];
        return [{ position: at, edits: (value: ScalarValue) => extend(patch.node, segments, value) }];
      }),
    );
  return [...extended.slice(-1), ...added];
}

/** The same patches in a `PatchTransformer`, which runs after `images` and `replacements`. */
export function transformerForms(trace: Trace, layer: Layer, state: Resource, path: FieldPath): PatchForm[] {
  const { workspace } = trace;
  const count = itemsOf(settingOf(kustomizationIn(workspace, layer.dir), 'transformers')?.value).length;
  const head = { apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: `patch-${count + 1}` } };
  return patchEntries(trace, state, path).map((entry) => ({
    position: -1,
    edits: (value) => addEntry(workspace, layer.dir, 'transformers', `${renderYaml({ ...head, ...entry(value) })}\n`),
  }));
}

/** A merge patch, where one can reach the field, and a JSON patch. */
function patchEntries(trace: Trace, state: Resource, path: FieldPath): ((value: ScalarValue) => YamlFields)[] {
  const { id } = state;
  const namespace = id.namespace || undefined;
  const pointer = formatPointer(path);
  const jsonPatch = (value: ScalarValue) => ({
    target: { kind: id.kind, name: id.name, namespace },
    patch: `${renderYaml([{ op: 'replace', path: pointer, value }])}\n`,
  });
  const segments = mergePath(trace, state, path);
  if (!segments) return [jsonPatch];

  const endsLine = textOf(nodeAt(state.node, path)).endsWith('\n');
  const mergePatch = (value: ScalarValue) => {
    const { metadata, ...rest } = nested(segments, value) as YamlFields;
    const head = { apiVersion: apiVersionOf(id), kind: id.kind };
    const body = renderYaml({ ...head, metadata: { name: id.name, namespace, ...(metadata as YamlFields) }, ...rest });
    return { patch: `${body}\n${endsLine ? KEEP_LINE_END : ''}` };
  };
  return [mergePatch, jsonPatch];
}

function mergePath({ flags }: Trace, { node, id }: Resource, path: FieldPath): MergeSegment[] | undefined {
  return segmentsTo(node, path, new Schemas(flags).forKind(id));
}

export function scalarValue(node: Node): ScalarValue {
  const text = textOf(node);
  if (isNull(node)) return null;
  if (node.tag === '!!bool') return text.toLowerCase() === 'true';
  if (node.tag === '!!int' && /^0\d+$/.test(text)) return Number.parseInt(text, 8);
  return (node.tag === '!!int' || node.tag === '!!float') && !Number.isNaN(Number(text)) ? Number(text) : text;
}

/** Undefined if a merge patch cannot set the field: it is in a list with no merge key, or it is a merge key itself. */
function segmentsTo(
  node: Node | undefined,
  [key, ...rest]: FieldPath,
  schema: FieldSchema | undefined,
): MergeSegment[] | undefined {
  if (key === undefined) return [];
  if (typeof key === 'string') {
    const below = segmentsTo(field(node, key), rest, schema?.field(key));
    return below && [key, ...below];
  }
  const item = itemsOf(node)[key];
  const keys = schema?.mergeKeys?.filter((name) => field(item, name)) ?? [];
  if (keys.length === 0 || keys.includes(String(rest[0]))) return undefined;
  const below = segmentsTo(item, rest, schema?.items());
  return below && [Object.fromEntries(keys.map((name) => [name, scalarValue(field(item, name)!)])), ...below];
}

function nested([segment, ...rest]: MergeSegment[], value: ScalarValue): YamlValue {
  if (segment === undefined) return value;
  return typeof segment === 'string'
    ? { [segment]: nested(rest, value) }
    : [{ ...segment, ...(nested(rest, value) as YamlFields) }];
}

function extend(node: Node, segments: MergeSegment[], value: ScalarValue): Edit[] {
  const [segment, ...rest] = segments;
  if (segment === undefined) return [];
  if (typeof segment === 'string') {
    const child = field(node, segment);
    return child && rest.length > 0 ? extend(child, rest, value) : setField(node, segment, nested(rest, value));
  }
  const isIt = (item: Node) =>
    Object.entries(segment).every(([key, wanted]) => textOf(field(item, key)) === String(wanted));
  const item = itemsOf(node).find(isIt);
  return item ? extend(item, rest, value) : insertAfter(itemsOf(node).at(-1), nested(segments, value) as YamlValue[]);
}
