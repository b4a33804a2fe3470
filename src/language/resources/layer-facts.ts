// What help for a resource needs from a build or from other files, as plain data that the Worker can send to the page.
import { definitionsIn, referencesFrom } from '../../analysis/index.ts';
import { attempt, type Builder, type FieldSchema } from '../../engine/index.ts';
import { apiVersionOf, type Gvk, type Workspace } from '../../model/index.ts';
import { childAt, childrenOf, field, ITEM, textOf, type Node, type OutlineNode } from '../../yaml/index.ts';
import { targetOfPatchFile } from '../destinations.ts';
import { patchTest } from '../entry-matchers.ts';
import { roleOf } from '../file-role.ts';
import { layerResources, orNoMatch } from '../layer-resources.ts';

/** The kinds that a patch is for. `patch` is the string of an inline patch, or a document of a patch file. */
export function patchedKinds(workspace: Workspace, file: string, patch: OutlineNode, builder: Builder): Gvk[] {
  const target = patch.parent ? childAt(patch.parent, 'target') : targetOfPatchFile(workspace, file);
  const test = patchTest(target, patch);
  const layer = layerResources(workspace, roleOf(workspace, file).dir, builder);
  const ids = layer.resources.filter((resource) => orNoMatch(() => test(resource, layer))).map(({ id }) => id);
  const kinds = new Map(
    ids.map(({ group, version, kind }) => [`${group} ${version} ${kind}`, { group, version, kind }]),
  );
  if (kinds.size > 0 || !childAt(target, 'kind')) return [...kinds.values()];
  // The target may be half typed, or name a resource that is renamed first.
  const [group = '', version = '', kind = ''] = ['group', 'version', 'kind'].map((key) => childAt(target, key)?.value);
  return [layer.resources.find(({ id }) => id.kind === kind)?.id ?? { group, version, kind }];
}

/** What a strategic merge patch does to a list. No `keys` means that the items are plain values. */
export type ListMerge =
  | { readonly effect: 'merges'; readonly keys: readonly string[] }
  | { readonly effect: 'replaces'; readonly isKindKnown: boolean }
  | { readonly effect: 'replaces-outer'; readonly outer: string };

/** For the list at each path, by the schema that the engine merges with. Undefined if that schema cannot be read. */
export function listMerges(
  workspace: Workspace,
  file: string,
  gvk: Gvk,
  paths: readonly string[][],
  builder: Builder,
): ListMerge[] | undefined {
  const { dir } = roleOf(workspace, file);
  // One schema holds for a whole build, so an overlay's `openapi` field also counts in its bases.
  const isInBuild = referencesFrom(workspace, workspace.dir).some(({ path }) => path === dir);
  const { schemas } = layerResources(workspace, isInBuild ? workspace.dir : dir, builder);
  const found = attempt(() => paths.map((path) => mergeAt(schemas.forKind(gvk), path)));
  return found.ok ? found.value : undefined;
}

function mergeAt(root: FieldSchema | undefined, path: readonly string[]): ListMerge {
  let schema = root;
  for (const [index, key] of path.entries()) {
    if (key === ITEM && !schema?.mergeKeys) return { effect: 'replaces-outer', outer: path[index - 1] ?? '' };
    schema = key === ITEM ? schema?.items() : schema?.field(key);
  }
  const keys = schema?.mergeKeys;
  return keys ? { effect: 'merges', keys } : { effect: 'replaces', isKindKnown: root !== undefined };
}

/** The part of a CRD's schema that the editor uses. */
export interface DefinedType {
  readonly type: string;
  readonly description: string;
  readonly values: string[];
  readonly required: string[];
  readonly properties: [name: string, type: DefinedType][];
  /** Of a list, or of a map. */
  readonly items: DefinedType | undefined;
}

/** From a CRD in the layer, such as one that a chart brings, or else in any file. */
export function definedType(workspace: Workspace, file: string, gvk: Gvk, builder: Builder): DefinedType | undefined {
  const inLayer = layerResources(workspace, roleOf(workspace, file).dir, builder).resources.map(({ node }) => node);
  for (const node of [...inLayer, ...definitionsIn(workspace)]) {
    const [spec, versions] = [field(node, 'spec'), field(node, 'spec', 'versions')];
    if (textOf(field(node, 'kind')) !== 'CustomResourceDefinition' || !versions) continue;
    if (textOf(field(spec, 'names', 'kind')) !== gvk.kind) continue;
    const group = textOf(field(spec, 'group'));
    const version = childrenOf(versions).find(
      (each) => !gvk.version || `${group}/${textOf(field(each, 'name'))}` === apiVersionOf(gvk),
    );
    const schema = field(version, 'schema', 'openAPIV3Schema');
    if (schema) return typeOf(schema);
  }
  return undefined;
}

function typeOf(schema: Node): DefinedType {
  const textsIn = (node: Node | undefined) => (node ? childrenOf(node).map(textOf) : []);
  const properties = field(schema, 'properties');
  const items = field(schema, 'items') ?? field(schema, 'additionalProperties');
  const isIntOrString = textOf(field(schema, 'x-kubernetes-int-or-string')) === 'true';
  return {
    type: isIntOrString ? 'int-or-string' : textOf(field(schema, 'type')),
    description: textOf(field(schema, 'description')),
    values: textsIn(field(schema, 'enum')),
    required: textsIn(field(schema, 'required')),
    properties:
      properties?.kind === 'mapping' ? properties.entries.map(({ key, value }) => [textOf(key), typeOf(value)]) : [],
    items: items?.kind === 'mapping' ? typeOf(items) : undefined,
  };
}
