// What the `vars` step of a build did: where each var gets its value, and which fields it wrote.
import { CLOSING_STEPS, statesOf } from '../../../analysis/index.ts';
import { groupBy } from '../../../base/index.ts';
import { firstState, lookUp, splitDottedPath, type Trace } from '../../../engine/index.ts';
import { formatId, type FieldPath, type Resource } from '../../../model/index.ts';
import { field, settingOf, textOf, type Node, type Scalar } from '../../../yaml/index.ts';

/** A field that the `vars` step changed. */
export interface VarUse {
  readonly resource: Resource;
  readonly path: FieldPath;
  /** With `$(NAME)` still in it. */
  readonly template: Scalar;
  readonly final: Scalar;
}

/** Where a replacement can read the value of a var. */
export interface VarSource {
  readonly resource: Resource;
  readonly fieldPath: string;
  /** As a replacement in the top kustomization reads it. */
  readonly value: string;
  /** It is a name that gets a hash after all replacements. */
  readonly getsHash: boolean;
}

/** Those of the output, and those that served only as local configuration. */
export function resourcesOf({ output, layer }: Trace): Resource[] {
  const dropped = layer?.steps.filter(({ kind }) => kind === 'localConfig').flatMap(({ changes }) => changes) ?? [];
  return [...output.map(({ resource }) => resource), ...dropped.flatMap(({ before }) => before ?? [])];
}

/** A resource as the top kustomization leaves it, before hashes, name references and vars. */
export function beforeClosing(resource: Resource): Resource {
  return statesOf(resource).find(({ step }) => !CLOSING_STEPS.includes(step.kind)) ?? resource;
}

/** For each resource in one build of a folder, the same resource in another. A var may be a part of its name. */
export function counterparts(left: Trace, right: Trace): Map<Resource, Resource | undefined> {
  const keyOf = (resource: Resource): string => {
    const { id, step } = firstState(resource);
    const { prefixes, suffixes } = resource.buildAnnotations;
    return JSON.stringify([step.layer, formatId(id), prefixes, suffixes]);
  };
  const waiting = new Map(groupBy(resourcesOf(right), keyOf).map((group) => [keyOf(group[0]), group]));
  return new Map(resourcesOf(left).map((resource) => [resource, waiting.get(keyOf(resource))?.shift()]));
}

export function varUsesIn({ output }: Trace): VarUse[] {
  const uses: VarUse[] = [];
  const visit = (resource: Resource, node: Node, path: FieldPath): void => {
    if (node.kind === 'sequence') node.items.forEach((item, index) => visit(resource, item, [...path, index]));
    else if (node.kind === 'mapping')
      for (const { key, value } of node.entries) visit(resource, value, [...path, textOf(key)]);
    else {
      const template = versionsOf(node).find(({ write }) => write?.step.kind === 'vars')?.write?.replaced;
      if (template?.kind === 'scalar') uses.push({ resource, path, template, final: node });
    }
  };
  for (const { resource } of output) visit(resource, resource.node, []);
  return uses;
}

/** A node and those that it replaced, newest first. */
export function versionsOf(node: Node): Node[] {
  const versions = [];
  for (let version: Node | undefined = node; version; version = version.write?.replaced) versions.push(version);
  return versions;
}

export function nameOfVar(declaration: Node): string {
  return textOf(settingOf(declaration, 'name')?.value);
}

/** The names of all the vars in a build. */
export function varNamesIn(trace: Trace): Set<string> {
  return new Set(resourcesOf(trace).flatMap(({ varNames }) => varNames));
}

/** Undefined for a mapping or a list, which kustomize does not put in. */
export function sourceOfVar(trace: Trace, declaration: Node): VarSource | undefined {
  const resources = resourcesOf(trace);
  const holder = resources.find(({ varNames }) => varNames.includes(nameOfVar(declaration)));
  const written = textOf(settingOf(settingOf(declaration, 'fieldref')?.value, 'fieldPath')?.value) || 'metadata.name';
  const fieldPath = written.replace(/\.?\[(\d+)\]/g, '.$1');
  const path = splitDottedPath(fieldPath, trace.flags);
  const final = holder && lookUp(holder.node, path);
  if (!holder || final?.kind !== 'scalar') return undefined;
  // A reference follows its resource only at the end of the build, so we read the name or namespace that it follows.
  const [followed] = (final.write?.step.kind === 'nameReferences' && final.write.because) || [];
  for (const key of followed ? ['name', 'namespace'] : []) {
    const named = resources.find((each) =>
      statesOf(each).some(({ node }) => field(node, 'metadata', key) === followed),
    );
    if (named) return sourceAt(named, `metadata.${key}`, ['metadata', key]);
  }
  return sourceAt(holder, fieldPath, path);
}

function sourceAt(final: Resource, fieldPath: string, path: readonly string[]): VarSource {
  const resource = beforeClosing(final);
  const getsHash = fieldPath === 'metadata.name' && resource.buildAnnotations.needsHash;
  return { resource, fieldPath, value: textOf(lookUp(resource.node, path)), getsHash };
}
