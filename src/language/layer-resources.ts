// The resources that a layer has to work on. Its kustomization is probably half typed, so we build only the fields that
// bring resources in. If that build fails too, we read the resources from the text of their files.
import { CLOSING_STEPS, kustomizationSource, ReferenceWalker, sourceIn, statesOf } from '../analysis/index.ts';
import {
  abortOf,
  defaultSpecs,
  firstState,
  NO_BUILD_ANNOTATIONS,
  traceOf,
  type Builder,
  type Trace,
} from '../engine/index.ts';
import { pathIn } from '../go/index.ts';
import {
  fieldsWith,
  idOfNode,
  kustomizationField,
  withDir,
  type Resource,
  type Step,
  type TransformerConfig,
  type Workspace,
} from '../model/index.ts';
import { looseDocuments, mapping, scalar, textsAt, type Mapping, type Node, type Span } from '../yaml/index.ts';
import { referenceTo } from './file-role.ts';
import { INPUT_FIELDS, keepFields } from './input-fields.ts';

/** The resources, and what the engine's tests need to know of their build. */
export interface LayerResources extends Pick<Trace, 'flags' | 'schemas'> {
  readonly resources: readonly Resource[];
  readonly config: TransformerConfig;
}

/** As they are before the layer's own transformers run. The fields in `alsoRun` do run, unless they fail. */
export function layerResources(
  workspace: Workspace,
  dir: string,
  builder: Builder,
  alsoRun: readonly string[] = [],
): LayerResources {
  const layers = layerAndParents(workspace, dir);
  const trace = traceOf(builder.build(withOnlyInputs(workspace, layers, alsoRun)));
  if (trace.failure && alsoRun.length > 0) return layerResources(workspace, dir, builder);
  const seen = new Set<string>();
  const resources = resourcesOf(trace) ?? layers.flatMap((layer) => readEachEntry(workspace, layer, builder, seen));
  const { flags, schemas, config = defaultSpecs(flags) } = trace;
  return { resources, flags, schemas, config };
}

/** The folder and, for a component, the folders that it gets its resources from. The outermost comes last. */
function layerAndParents(workspace: Workspace, dir: string): string[] {
  const layers = new Set([dir]);
  for (const layer of layers) {
    const use = referenceTo(workspace, layer);
    if (use?.isComponent) layers.add(use.dir);
  }
  return [...layers];
}

function withOnlyInputs(workspace: Workspace, layers: string[], alsoInFirst: readonly string[]): Workspace {
  const files = { ...workspace.files };
  for (const layer of layers) {
    const source = kustomizationSource(workspace, layer);
    const kept = [...INPUT_FIELDS, ...(layer === layers[0] ? alsoInFirst : [])];
    if (source) files[source.file] = keepFields(source.text, kept);
  }
  const { flux: _, ...plain } = workspace;
  return { ...plain, files, dir: layers.at(-1)! };
}

/** Undefined if the build failed. */
function resourcesOf({ failure, output, layer }: Trace): Resource[] | undefined {
  if (failure) return undefined;
  // Local config never reaches the output, but patches and replacements see it.
  const local = layer?.steps.filter(({ kind }) => kind === 'localConfig').flatMap(({ changes }) => changes) ?? [];
  const dropped = local.flatMap(({ before, after }) => (before && !after ? [before] : []));
  return [...output.map(({ resource }) => resource), ...dropped].map(
    (last) => statesOf(last).find(({ step }) => !CLOSING_STEPS.includes(step.kind)) ?? last,
  );
}

/** Reads each entry on its own, so that a broken entry does not hide the others. */
function readEachEntry(
  workspace: Workspace,
  dir: string,
  builder: Builder,
  seen: Set<string>,
  walker = new ReferenceWalker(workspace),
): Resource[] {
  const kustomization = kustomizationSource(workspace, dir);
  if (!kustomization || seen.has(dir)) return [];
  seen.add(dir);
  const asResource = (node: Mapping) => unbuiltResource(node, dir, { source: kustomization, start: 0, end: 0 });
  const loaded = walker.referencesOf(dir).flatMap(({ field: key, path, isFolder, isComponent }) => {
    if (path === undefined || !(isComponent || kustomizationField(key)?.lists === 'resources')) return [];
    if (isFolder) {
      const built = isComponent ? undefined : resourcesOf(traceOf(builder.build(withDir(workspace, path))));
      return built ?? readEachEntry(workspace, path, builder, seen, walker);
    }
    const source = sourceIn(workspace, pathIn(path));
    return (source ? looseDocuments(source) : []).map(asResource);
  });
  const loadedIds = loaded.map((resource) => firstState(resource).id);
  const generated = fieldsWith('generates').flatMap(({ name: key, generates: kind }) =>
    looseDocuments(kustomization, 1)
      .flatMap((root) => textsAt(root, [key, 'name']))
      .filter(({ value }) => !loadedIds.some((id) => id.kind === kind && id.name === value))
      .map((name) => asResource(mappingOfTexts({ apiVersion: 'v1', kind, metadata: mappingOfTexts({ name }) }))),
  );
  return [...loaded, ...generated];
}

/** A document that the engine has not loaded, in the form that the engine's tests take. */
function unbuiltResource(node: Mapping, layer: string, span: Span): Resource {
  const step: Step = {
    key: '',
    kind: 'file',
    layer,
    node,
    span,
    subject: '',
    changes: [],
    events: [],
    tests: [],
    fields: undefined,
    reads: undefined,
  };
  return {
    node,
    id: idOfNode(node),
    buildAnnotations: NO_BUILD_ANNOTATIONS,
    varNames: [],
    aliases: undefined,
    step,
    removals: [],
    earlier: undefined,
  };
}

/** Each text becomes a string node. */
export function mappingOfTexts(fields: Record<string, Node | string>): Mapping {
  const nodeOf = (value: Node | string): Node => (typeof value === 'string' ? scalar(value, '!!str') : value);
  return mapping(Object.entries(fields).map(([key, value]) => ({ key: nodeOf(key), value: nodeOf(value) })));
}

/** Runs a test of the engine. Where that would fail the build, as a half-typed pattern does, nothing matches. */
export function orNoMatch(matches: () => boolean): boolean {
  try {
    return matches();
  } catch (thrown) {
    // This throws again if the error is a bug of ours.
    abortOf(thrown);
    return false;
  }
}
