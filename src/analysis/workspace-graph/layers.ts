// Which folder includes which. It is read from the kustomizations, so it also works when the build fails.
import { getOrCreate } from '../../base/index.ts';
import { FOLDER, treeOf } from '../../engine/index.ts';
import { baseName, joinPath, workspacePath } from '../../go/index.ts';
import { fieldsWith, kustomizationField, type Workspace } from '../../model/index.ts';
import { fluxReferencesOf } from './flux-references.ts';
import { kustomizationFolders } from './references.ts';
import { ReferenceWalker, type PathReference } from './walker.ts';

export type LayerKind = 'base' | 'overlay' | 'component' | 'plugins' | 'missing' | 'remote';

export interface GraphLayer {
  /** Its folder, or the URL of a remote that is not fetched. */
  id: string;
  kind: LayerKind;
  /** In the order in which kustomize loads them, whatever the order of the fields. */
  inputs: GraphInput[];
  /** Set if one build loads it several times. It names the build that loads it most often. */
  repeated?: { times: number; by: string };
}

export interface GraphInput {
  id: string;
  as: 'base' | 'component' | 'plugins';
  /** From 1, where there are several bases and components. */
  order?: number;
  closesCycle?: boolean;
}

const ROLES = { resources: 'base', components: 'component', plugins: 'plugins' } as const;

export function layerGraph(workspace: Workspace, scope: 'build' | 'workspace'): GraphLayer[] {
  const walker = new ReferenceWalker(workspace);
  const folders = new Set(kustomizationFolders(workspace));
  const dir = workspacePath(joinPath('/', workspace.dir));
  // Flux makes a kustomization for a folder that has none.
  if (workspace.flux && treeOf(workspace).at(joinPath('/', dir)) === FOLDER) folders.add(dir);
  const waiting = new Set(scope === 'build' ? [dir] : [...folders].toSorted());
  const layers = new Map<string, GraphLayer>();
  const unfetched = new Set<string>();
  for (const id of waiting) {
    const references = folders.has(id)
      ? [...walker.referencesOf(id), ...fluxReferencesOf(workspace, id, walker)].filter(namesLayer)
      : [];
    const inputs = inputsOf(references);
    for (const input of inputs) waiting.add(input.id);
    for (const { path, written } of references) if (path === undefined) unfetched.add(written);
    const absent = unfetched.has(id) ? 'remote' : 'missing';
    const plain = inputs.some(({ as }) => as !== 'plugins') ? 'overlay' : 'base';
    layers.set(id, { id, inputs, kind: !folders.has(id) ? absent : walker.isComponent(id) ? 'component' : plain });
  }

  const inputs = [...layers.values()].flatMap((layer) => layer.inputs);
  const used = new Set(inputs.map(({ id }) => id));
  const usedForResources = new Set(inputs.filter(({ as }) => as !== 'plugins').map(({ id }) => id));
  for (const layer of layers.values()) {
    if (layer.kind === 'base' && used.has(layer.id) && !usedForResources.has(layer.id)) layer.kind = 'plugins';
  }
  const visited = new Set<string>();
  for (const id of [dir, ...layers.keys()]) if (id === dir || !used.has(id)) countWays(layers, id, visited);
  // The remaining layers form a cycle that no other layer includes.
  for (const id of layers.keys()) if (!visited.has(id)) countWays(layers, id, visited);
  return [...layers.values()];
}

/** These layers, the layers that they include, and the layers that include them. */
export function relatedLayers(layers: GraphLayer[], ids: string[]): Set<string> {
  const [inputs, users] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const layer of layers) {
    for (const input of layer.inputs) {
      getOrCreate(inputs, layer.id, () => []).push(input.id);
      getOrCreate(users, input.id, () => []).push(layer.id);
    }
  }
  return new Set([...reachableFrom(ids, inputs), ...reachableFrom(ids, users)]);
}

/** The layers whose path contains all the words, with their related layers. */
export function filterLayers(layers: GraphLayer[], filter: string): GraphLayer[] {
  const words = filter.toLowerCase().split(/\s+/);
  const found = layers.map(({ id }) => id).filter((id) => words.every((word) => id.toLowerCase().includes(word)));
  const kept = relatedLayers(layers, found);
  return layers.filter(({ id }) => kept.has(id));
}

export function reachableFrom(from: string[], next: Map<string, string[]>): Set<string> {
  const reached = new Set(from);
  for (const id of reached) for (const other of next.get(id) ?? []) reached.add(other);
  return reached;
}

/** What is absent counts as a folder unless it is named like a file. */
function namesLayer({ field, isLayer, isComponent, exists, written }: PathReference): boolean {
  if (!kustomizationField(field)?.lists) return false;
  return isLayer || (!exists && (isComponent || !/\.(?:ya?ml|json)$/i.test(baseName(written.replace(/\?.*/s, '')))));
}

function inputsOf(references: PathReference[]): GraphInput[] {
  const inputs = fieldsWith('lists').flatMap(({ name, lists }) =>
    references
      .filter(({ field }) => field === name)
      .map(({ path, written }) => ({ id: path ?? written, as: ROLES[lists] })),
  );
  const numbered = inputs.filter(({ as }) => as !== 'plugins').length;
  return inputs.map((input, index) => (numbered > 1 && index < numbered ? { ...input, order: index + 1 } : input));
}

/** Marks cycles, and the layers that the build of `root` reaches more than once. */
function countWays(layers: Map<string, GraphLayer>, root: string, visited: Set<string>): void {
  const [entered, finished] = [new Set<string>(), new Set<GraphLayer>()];
  const visit = (layer: GraphLayer | undefined) => {
    if (!layer || entered.has(layer.id)) return;
    entered.add(layer.id);
    visited.add(layer.id);
    for (const input of layer.inputs.filter(({ closesCycle }) => !closesCycle)) {
      const inner = layers.get(input.id);
      if (inner && entered.has(inner.id) && !finished.has(inner)) input.closesCycle = true;
      else visit(inner);
    }
    finished.add(layer);
  };
  visit(layers.get(root));

  const ways = new Map([[root, 1]]);
  for (const layer of [...finished].toReversed()) {
    const times = ways.get(layer.id) ?? 0;
    if (times > (layer.repeated?.times ?? 1)) layer.repeated = { times, by: root };
    for (const { id, closesCycle } of layer.inputs) if (!closesCycle) ways.set(id, (ways.get(id) ?? 0) + times);
  }
}
