// A field should name a resource that was renamed, or hold the value of a var, and does not.
import { fileAndLine, isAlike, isSameButForHash, kindAndName, statesOf } from '../../../analysis/index.ts';
import { nearest, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { Resource, Step } from '../../../model/index.ts';
import { field, itemsOf, keyOf, nodeAt, textOf, writtenAt } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import { setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { addSpec, nearSpecs, specListOf, type WantedSpec } from '../edits/field-specs.ts';
import { respell } from '../edits/values.ts';
import { spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { subjectOf } from '../words.ts';
import { typesLookedFor, unresolved } from './unresolved.ts';

export function references(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind !== 'value' || fact.actual?.kind !== 'scalar') return [];
  return [...staleName(outline, fact), ...staleNamespace(outline, fact), ...unfilledVar(outline, fact)];
}

function closingStep({ top }: BuildOutline, kind: Step['kind']): Step | undefined {
  return top.steps.find((step) => step.kind === kind);
}

function staleName(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const [has, wants] = [textOf(fact.actual), textOf(fact.wanted)];
  const step = closingStep(outline, 'nameReferences');
  if (!step || (fact.path[0] === 'metadata' && fact.path.length === 2)) return [];
  const hint =
    fact.path.slice(-3).join().toLowerCase() +
    textOf(field(nodeAt(fact.resource.node, fact.path.slice(0, -1)), 'kind')).toLowerCase();
  const rank = (resource: Resource): number =>
    Number(hint.includes(resource.id.kind.toLowerCase())) * 2 +
    Number(statesOf(resource).some(({ id }) => id.name === has)) -
    Number(resource === fact.resource);
  const [meant] = outline.trace.output
    .map(({ resource }) => resource)
    .filter(
      (resource) => isSameButForHash(resource.id.name, wants) && firstState(resource).id.name !== resource.id.name,
    )
    .toSorted((left, right) => rank(right) - rank(left));
  if (!meant) return [];
  const here = spanBehind(fact.actual);
  const first = firstState(meant);
  const [defined, renamed] = [first, meant].map(({ node }) => spanBehind(field(node, 'metadata', 'name')));
  const hasOldName = statesOf(meant).some(({ id }) => id.name === has);
  const isKnown = !step.tests[0]?.(fact.resource) && !step.fields?.test(fact.resource, fact.path);
  const rename = told(
    renamed,
    `the ${kindAndName(first.id)} from ${fileAndLine(defined)} comes out as ${quoted(meant.id.name)}`,
  );
  const wanted: WantedSpec = {
    resource: firstState(fact.resource),
    path: asSpecPath(fact.path),
    create: false,
    referent: meant.id.kind,
  };
  if (!hasOldName) {
    const useOldName = {
      title: `Write ${quoted(first.id.name)} at ${fileAndLine(here)}`,
      edits: respell(here, has, first.id.name),
    };
    return [
      {
        code: 'reference-not-followed',
        evidence: EVIDENCE.nearMiss + Number(isAlike(has, first.id.name)) / 2,
        reason: `${fileAndLine(here)} does not name the ${kindAndName(first.id)}`,
        story: [
          rename,
          told(
            here,
            `a reference follows only if it holds an earlier name of that resource, and ${fileAndLine(here)} has ${quoted(has)}`,
          ),
        ],
        marks: [mark({ span: here }, 'names no such resource'), mark({ span: defined }, 'has this name')],
        propose: () => [
          useOldName,
          ...(isKnown
            ? []
            : addSpec(outline, step, wanted).map(({ title, edits }) => ({
                title: `${useOldName.title}. ${title}`,
                edits: [...useOldName.edits, ...edits],
              }))),
        ],
      },
    ];
  }
  const targets = typesLookedFor(step, fact);
  if (targets.some(({ kind }) => kind === meant.id.kind)) return unresolved({ outline, fact, meant, targets, rename });
  return unknownField(outline, fact, step, wanted, rename, `a reference to the kind ${quoted(meant.id.kind)}`);
}

/** A reference that is a mapping also follows its resource into another namespace. */
function staleNamespace(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const step = closingStep(outline, 'nameReferences');
  const targets = step && fact.path.at(-1) === 'namespace' ? typesLookedFor(step, fact) : [];
  const name = textOf(field(nodeAt(fact.resource.node, fact.path.slice(0, -1)), 'name'));
  const meant = (targets.length > 0 ? outline.trace.output : []).find(
    ({ resource }) =>
      resource.id.namespace === textOf(fact.wanted) &&
      targets.some(({ kind }) => kind === resource.id.kind) &&
      statesOf(resource).some(({ id }) => id.name === name),
  )?.resource;
  if (!meant) return [];
  const moved = spanBehind(field(meant.node, 'metadata', 'namespace'));
  const rename = told(
    moved,
    `${fileAndLine(moved)} puts the ${kindAndName(firstState(meant).id)} in ${quoted(meant.id.namespace)}`,
  );
  return unresolved({ outline, fact, meant, targets, rename });
}

/** The field is not among those that a closing step looks at. */
function unknownField(
  outline: BuildOutline,
  fact: ResourceFact,
  step: Step,
  wanted: WantedSpec,
  first: ReturnType<typeof told>,
  role: string,
): Cause[] {
  const here = spanBehind(fact.actual);
  const list = specListOf(outline, step);
  const base = { code: 'field-not-reached', reason: `kustomize does not know this field as ${role}` } as const;
  return [
    ...nearSpecs(outline, step, wanted).map(({ node, name, proposal }): Cause => ({
      ...base,
      evidence: EVIDENCE.lost + 0.2,
      story: [
        first,
        told(
          node.span,
          `the field spec at ${fileAndLine(node.span)} would lead to this field, but for its \`${name}\``,
        ),
      ],
      marks: [mark(node, 'keeps the field spec from this field'), mark({ span: here }, 'stays as it is')],
      propose: () => [proposal],
    })),
    {
      ...base,
      evidence: EVIDENCE.lost,
      story: [
        first,
        told(
          here,
          `${subjectOf(fact)} at ${fileAndLine(here)} stays as it is, since no field spec lists it for the kind ${quoted(fact.resource.id.kind)}`,
        ),
      ],
      marks: [
        mark({ span: here }, 'stays as it is'),
        mark(keyOf(list), 'lacks this field'),
        { ...first, label: 'gives the expected value' },
      ],
      propose: () => addSpec(outline, step, wanted),
    },
  ];
}

function unfilledVar(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const wants = textOf(fact.wanted);
  const name = [...textOf(fact.actual).matchAll(/\$\(([^)]*)\)/g)].find(([whole]) => !wants.includes(whole))?.[1];
  if (name === undefined) return [];
  const here = spanBehind(fact.actual);
  const names = outline.layers.flatMap(({ node }) =>
    itemsOf(setting(node, 'vars')).flatMap((entry) => setting(entry, 'name') ?? []),
  );
  const own = names.find((node) => textOf(node) === name);
  const step = closingStep(outline, 'vars');
  if (own && step) {
    const declared = told(own.span, `${fileAndLine(own.span)} declares the var ${quoted(name)}`);
    return unknownField(
      outline,
      fact,
      step,
      { resource: fact.resource, path: asSpecPath(fact.path), create: false },
      declared,
      'a place for vars',
    );
  }
  const unused = new Set(step?.events.flatMap((event) => (event.kind === 'var-unused' ? event.name : [])));
  const meantName = nearest(name, unused)[0] ?? nearest(name, names.map(textOf))[0] ?? [...unused][0];
  const meant = names.find((node) => textOf(node) === meantName);
  const list = outline.layers.map(({ node }) => keyOf(setting(node, 'vars'))).find(Boolean);
  return [
    {
      code: 'reference-not-followed',
      evidence: meant ? EVIDENCE.lost : EVIDENCE.busyRequest,
      reason: `no var is called ${quoted(name)}`,
      story: [
        told(here, `${fileAndLine(here)} has ${quoted(`$(${name})`)}`),
        meant && told(meant.span, `the nearest var is ${quoted(textOf(meant))}, at ${fileAndLine(meant.span)}`),
      ],
      details: [
        'kustomize fills in only the names under `vars`. It reads no environment variable, and leaves other names as they are.',
      ],
      marks: [
        mark({ span: here }, 'names no var'),
        mark(meant ?? list ?? outline.top.node, meant ? 'has this name' : 'declares no such var'),
      ],
      propose: () => [
        meant && {
          title: `Write ${quoted(`$(${textOf(meant)})`)} at ${fileAndLine(here)}`,
          edits: respell(here, `$(${name})`, `$(${textOf(meant)})`),
        },
        meant && { title: `Call the var ${quoted(name)}`, edits: respell(writtenAt(meant)?.span, textOf(meant), name) },
      ],
    },
  ];
}
