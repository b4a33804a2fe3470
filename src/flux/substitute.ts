// `postBuild`: Flux prints each object, substitutes in that text, and reads it again.
import { getOrCreate, listed, memoize } from '../base/index.ts';
import { attempt, printOrFail, runStep, wordCause, type BuiltTop, type LayerContext } from '../engine/index.ts';
import { formatId, type Resource, type ResourceTest, type Step, type VariableUse } from '../model/index.ts';
import {
  embeddedSource,
  field,
  fromJsonTree,
  readAsJson,
  textOf,
  toJsonTree,
  type Mapping,
  type Node,
  type Scalar,
  type Span,
} from '../yaml/index.ts';
import { inStage, refuse } from './errors.ts';
import type { FluxObject } from './object.ts';
import { recordSubstitution } from './substituted-nodes.ts';
import { expand, usesIn, type PostBuild } from './variables.ts';

export function substituteVariables(
  { context, accumulator: { resources }, ordered }: BuiltTop,
  object: FluxObject,
): void {
  const { postBuild } = object.spec;
  if (!postBuild) return;
  runStep(context, { kind: 'postBuild', node: postBuild.node }, (step) => {
    step.tests.push(testOptOut);
    const slots = ordered.filter(({ resource }) => !testOptOut(resource));
    for (const slot of slots) {
      const { resource } = slot;
      for (const use of usesOf(postBuild, resource.node)) step.events.push({ kind: 'variable-used', resource, ...use });
      if (postBuild.substitute.size === 0) continue;
      inStage('afterwards', `var substitution failed for '${resource.id.name}'`, () => {
        if (slot === slots[0]) checkNames(postBuild);
        resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => {
          const after = substituted(context, postBuild, resource);
          const before = fromJsonTree(toJsonTree(node));
          return {
            buildAnnotations,
            node: (after ? recordSubstitution(recorder, postBuild, before, after) : before) as Mapping,
          };
        });
        const { id } = slot.resource;
        if (resources.withPresentId(id).length > 1)
          refuse('substituted-identity', id.name, nameSpanOf(resource), `two objects become ${formatId(id)}`);
      });
    }
    warnOfUnknown(context, step);
  });
}

const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute';

const testOptOut: ResourceTest = (resource) => {
  const settings = ['labels', 'annotations'].map((map) => field(resource.node, 'metadata', map, OPT_OUT));
  const node = settings.find((setting) => textOf(setting) === 'disabled');
  return node && { because: 'opted-out', node };
};

function checkNames({ substitute }: PostBuild): void {
  for (const [name, { key }] of substitute) {
    if (!/^[A-Za-z_]\w*$/.test(name))
      refuse(
        'variable-name',
        name,
        key.span,
        `'${name}' var name is invalid, must match '^[_[:alpha:]][_[:alpha:][:digit:]]*$'`,
      );
  }
}

/** The object as it is read again. Undefined if its text stays the same. */
function substituted({ build }: LayerContext, postBuild: PostBuild, resource: Resource): Node | undefined {
  const printed = printOrFail(resource).text;
  const { text, problem } = expand(postBuild, printed);
  if (problem) {
    const [expression] = /^[^}\n]{0,60}\}?/.exec(printed.slice(problem.offset))!;
    refuse('expression', expression, spanOfBadExpression(postBuild, resource.node), problem.text);
  }
  if (text === printed) return undefined;
  const read = attempt(() => fromJsonTree(readAsJson({ file: '', text }, build.budget)));
  if (!read.ok) {
    const use = variableThatBreaksYaml(build, postBuild, resource);
    const span = use && (postBuild.substitute.get(use.name)?.value.span ?? spanAt(use.node, use.offset));
    refuse('substituted-yaml', use?.name ?? '', span, `YAMLToJSON: ${wordCause(read.error.cause, build.flags)}`);
  }
  const kind = field(read.value, 'kind');
  if (kind?.tag !== '!!str' || textOf(kind) === '')
    refuse('substituted-identity', '', field(resource.node, 'kind')?.span, "Object 'Kind' is missing");
  return read.value;
}

/** The first variable whose value alone is enough to break the text. */
function variableThatBreaksYaml(
  build: LayerContext['build'],
  postBuild: PostBuild,
  resource: Resource,
): Use | undefined {
  const uses = usesOf(postBuild, resource.node);
  const firstUses = [...new Map(uses.toReversed().map((use) => [use.name, use])).values()].reverse();
  const harmless = new Map(uses.map(({ name, node }) => [name, { key: node, value: { ...node, value: 'x' } }]));
  const breaks = ({ name }: Use): boolean => {
    const [substitute, own] = [new Map(harmless), postBuild.substitute.get(name)];
    if (own) substitute.set(name, { key: own.value, value: own.value });
    else substitute.delete(name);
    const { text } = expand({ ...postBuild, substitute }, printOrFail(resource).text);
    return !attempt(() => readAsJson({ file: '', text }, { ...build.budget })).ok;
  };
  return firstUses.slice(0, MOST_TRIED).find(breaks) ?? uses[0];
}

const MOST_TRIED = 50;

function spanOfBadExpression(postBuild: PostBuild, document: Node): Span | undefined {
  for (const node of textsIn(document)) {
    const { problem } = expand(postBuild, node.value);
    if (problem) return spanAt(node, problem.offset);
  }
  return document.span;
}

function spanAt(node: Scalar, offset: number): Span | undefined {
  if (node.write) return node.write.span;
  return node.span && { source: embeddedSource(node), start: offset, end: offset + 2 };
}

function nameSpanOf({ node }: Resource): Span | undefined {
  const name = field(node, 'metadata', 'name');
  return name?.write?.span ?? name?.span;
}

type Use = VariableUse & { readonly node: Scalar };

const usesByDocument = memoize((_: PostBuild) => new WeakMap<Node, Use[]>());

function usesOf(postBuild: PostBuild, document: Node): Use[] {
  return getOrCreate(usesByDocument(postBuild), document, () =>
    textsIn(document).flatMap((node) => usesIn(postBuild, node.value).map((use) => ({ ...use, node }))),
  );
}

/** The keys and values that have a `$`. */
function textsIn(node: Node): Scalar[] {
  if (node.kind === 'scalar') return node.value.includes('$') ? [node] : [];
  return (node.kind === 'sequence' ? node.items : node.entries.flatMap(({ key, value }) => [key, value])).flatMap(
    textsIn,
  );
}

/** Flux itself says nothing, and prints these as if they were not set. */
function warnOfUnknown({ build }: LayerContext, { events }: Step): void {
  const names = new Set(
    events.flatMap((event) => (event.kind === 'variable-used' && event.isUnknown ? event.name : [])),
  );
  if (names.size === 0) return;
  const shown = listed([...names].toSorted().map((name) => `\${${name}}`));
  build.warnings.push(`# Unknown, since only the cluster can supply substituteFrom: ${shown}`);
}
