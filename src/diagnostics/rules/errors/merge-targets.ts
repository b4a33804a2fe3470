// A generator with `behavior: merge` or `replace` that finds nothing to act on.
import {
  definitionOf,
  definitionsFrom,
  inNamespace,
  kindAndName,
  setOptions,
  type Definition,
} from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { namespaceOrDefault, RELEASE_FLAGS } from '../../../model/index.ts';
import { field, removeNodes, setField, settingOf, textOf, type Node } from '../../../yaml/index.ts';
import { mark, type Mark } from '../../finding.ts';
import { describeData } from '../generated.ts';
import {
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { mergeBeforeComponent } from './merge-before-component.ts';
import { everNamed, nearestByName, setNamespace } from './resource-lookup.ts';

type Missing = CauseOf<'merge-target-missing'>;
type Reason = Pick<ErrorFinding, 'details' | 'help' | 'marks' | 'proposals'>;

export const MERGE_TARGETS = {
  'merge-target-missing': (cause, context) => mergeBeforeComponent(cause, context) ?? targetMissing(cause, context),
} satisfies Partial<Explainers>;

function targetMissing(cause: Missing, context: FailureContext): ErrorFinding {
  const { id, generator } = cause;
  const behavior = settingOf(generator, 'behavior')?.value;
  const verb = textOf(behavior) === 'replace' ? 'replace' : 'merge into';
  const reason =
    otherNamespace(cause, context) ?? definedElsewhere(cause, context) ?? otherName(cause, context, behavior);
  const name = settingOf(generator, 'name')?.value ?? field(generator, 'metadata', 'name');
  const effect = describeData(id);
  return {
    ...reason,
    code: 'merge-target-missing',
    title: `There is no ${kindAndName(id)} ${id.namespace && `${inNamespace(id.namespace)} `}for this generator to ${verb}`,
    marks: [mark(name, `looks for it ${inNamespace(id.namespace)}`), ...reason.marks],
    proposals: (reason.proposals ?? []).map((proposal) => proposal && { effect, ...proposal }),
  };
}

function otherNamespace({ id, generator }: Missing, { failure }: FailureContext): Reason | undefined {
  const sameKind = failure.resources.filter((resource) => resource.id.kind === id.kind);
  const sameName = everNamed(id.name, sameKind).slice(0, MOST_CHOICES);
  const [first] = sameName;
  if (!first || namespaceOrDefault(first.id) === namespaceOrDefault(id)) return undefined;
  const late = settingOf(failure.layer?.node, 'namespace')?.value;
  return {
    details: [
      `The ${kindAndName(id)} is ${inNamespace(first.id.namespace)}; this generator names ${id.namespace ? quoted(id.namespace) : 'no namespace'}. The namespace is part of the identity of a resource.`,
      late && "The kustomization's own `namespace` does not help: it is applied after the generators.",
    ],
    marks: [
      mark(settingOf(generator, 'namespace')?.value, 'the namespace it looks in'),
      ...sameName.map((each) => mark(definitionOf(each), `this one is ${inNamespace(each.id.namespace)}`)),
      mark(late, 'applied too late to count'),
    ],
    proposals: sameName.map(({ id: { namespace } }) => ({
      title: namespace ? `Give the generator ${quoted(`namespace: ${namespace}`)}` : "Remove the generator's namespace",
      edits: setNamespace(generator, namespace),
    })),
  };
}

function definedElsewhere({ id }: Missing, context: FailureContext): Reason | undefined {
  const { workspace, route, flags, dir } = context;
  const isIt = (definition: Definition): boolean => definition.id.kind === id.kind && definition.id.name === id.name;
  const definition = definitionsFrom(workspace, workspace.dir).find(isIt);
  if (!definition) return undefined;
  const entry = route.at(-1);
  const marks: Mark[] = [mark(definition.name, 'defined here')];
  const where = `It is defined in ${folderName(definition.dir)}`;
  if (definition.dir === dir) {
    return { details: [`${where}, but by a generator that runs later.`], help: 'List that generator first.', marks };
  }
  if (entry?.kind === 'base') {
    return {
      details: [
        `${where}, but ${folderName(dir)} is listed under \`resources\`, and such a folder is built alone. It cannot see the other entries, or the resources of the kustomization that lists it. A component can see them.`,
      ],
      help: 'Move the generator to a kustomization that loads the resource, or into a component of it.',
      marks: [...marks, mark(entry, 'built alone')],
    };
  }
  const isParents = definition.isGenerated && route.some(({ layer }) => layer === definition.dir);
  if (!isParents || flags['components-after-generators']) {
    return {
      details: [`${where}, which is not loaded by the time this generator runs.`],
      help: 'Components run in the order they are listed, and see only what their own parent has loaded.',
      marks: [...marks, mark(entry, 'the component is applied here')],
    };
  }
  const { from: release } = RELEASE_FLAGS['components-after-generators'];
  return {
    details: [`${where}, but before 5.1.0 a component runs before the generators of the kustomization that lists it.`],
    help: 'To stay on this release, move the first generator into a folder listed under `resources`.',
    marks: [...marks, mark(entry, 'the component runs first')],
    proposals: [{ title: `Build with ${release}`, edits: setOptions({ release }) }],
  };
}

function otherName({ id, generator }: Missing, { failure }: FailureContext, behavior: Node | undefined): Reason {
  const sameKind = failure.resources.filter((resource) => resource.id.kind === id.kind);
  const meant = nearestByName(id.name, sameKind);
  const ofOtherKind = everNamed(id.name, failure.resources).find((each) =>
    ['ConfigMap', 'Secret'].includes(each.id.kind),
  );
  return {
    details: [
      'Nothing that is loaded so far has this kind, name and namespace.',
      meant && `The nearest is the ${kindAndName({ kind: id.kind, name: meant.name })}.`,
      ofOtherKind &&
        ofOtherKind.id.kind !== id.kind &&
        `There is a ${kindAndName(ofOtherKind.id)}, which needs the other kind of generator.`,
    ],
    help: 'List the base that defines it under `resources`, or create it here.',
    marks: [
      mark(meant && definitionOf(meant.resource), 'the nearest name'),
      mark(ofOtherKind && definitionOf(ofOtherKind), 'the same name'),
    ],
    proposals: [
      meant && {
        title: `Change the name to ${quoted(meant.name)}`,
        edits: setField(generator, 'name', meant.name),
        effect: describeData({ ...id, name: meant.name }),
      },
      { title: 'Create it here: remove `behavior`', edits: removeNodes(behavior) },
    ],
  };
}
