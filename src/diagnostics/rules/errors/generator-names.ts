// A generator whose name is taken, once or more than once.
import { definitionOf, fileAndLine, kindAndName } from '../../../analysis/index.ts';
import { folderName, listed, nearest, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import { entriesByKey, field, removeNodes, setField, settingOf, textOf } from '../../../yaml/index.ts';
import { mark, type IsAsked } from '../../finding.ts';
import { dataOf, describeData } from '../generated.ts';
import {
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { generatorAsPatch } from './generator-as-patch.ts';
import { lastRename, setNamespace } from './resource-lookup.ts';

export const GENERATOR_NAMES = {
  'generator-name-taken': nameTaken,
  'merge-target-ambiguous': targetAmbiguous,
} satisfies Partial<Explainers>;

function nameTaken(
  { id, generator, existing, span }: CauseOf<'generator-name-taken'>,
  context: FailureContext,
): ErrorFinding {
  const { step } = firstState(existing);
  const behavior = settingOf(generator, 'behavior')?.value;
  const written = textOf(behavior);
  const lostByMerge = [...entriesByKey(field(existing.node, 'stringData')).keys()];
  const keptByMerge = [...dataOf(existing).keys()].filter((key) => !lostByMerge.includes(key));
  const [misspelt] = nearest(written, ['merge', 'replace']);
  const { failure } = context;
  // The generator's own keys are what it is there for. What it takes from the other resource is not.
  const isAsked: IsAsked = ({ path, after }) => after !== undefined && ['data', 'binaryData'].includes(String(path[0]));
  const effect = describeData(id, existing);
  return {
    code: 'generator-name-taken',
    title: `The ${kindAndName(id)} already exists, so this generator cannot create it`,
    details: [
      `${step.kind === 'file' ? 'The manifest' : 'The generator'} at ${fileAndLine(definitionOf(existing).span)} comes first, and this generator second: ${whyFirst(existing, context)}.`,
      !['', 'create'].includes(written) &&
        `${quoted(written)} is not a behavior that kustomize knows, so it counts as \`create\`.`,
      existing.id.name === id.name
        ? 'The name hash does not make the two different. It is added at the very end, and references use the name without it.'
        : `The first is called ${quoted(existing.id.name)} now, but kustomize also matches a resource by its earlier names.`,
      `\`merge\` keeps the keys under \`data\` of the first (${listed(keptByMerge.map(quoted))}) and adds the keys of this generator, which override them. \`replace\` keeps only the keys of this generator.`,
      lostByMerge.length > 0 &&
        `Both drop \`stringData\`, and so lose ${listed(lostByMerge.map(quoted))}. A patch keeps it.`,
    ],
    help: `For two separate ${id.kind}s, give them two names.`,
    marks: [
      mark(behavior ?? settingOf(generator, 'name')?.value ?? { span }, 'runs second, and tries to create it'),
      mark(definitionOf(existing), 'comes first, and defines it'),
      mark(context.failure.layer?.isComponent ? context.route.at(-1) : undefined, 'the component is applied here'),
    ],
    proposals: [
      misspelt !== undefined && {
        title: `Write \`${misspelt}\``,
        edits: setField(generator, 'behavior', misspelt),
        effect,
      },
      {
        title: 'Add to it with `behavior: merge`',
        edits: setField(generator, 'behavior', 'merge', 'name'),
        effect,
        isAsked,
      },
      {
        title: 'Start over with `behavior: replace`',
        edits: setField(generator, 'behavior', 'replace', 'name'),
        effect,
        isAsked,
      },
      lostByMerge.length > 0 && {
        title: 'Set the keys with a patch, in place of this generator',
        edits: generatorAsPatch(failure.step, existing, context),
        effect,
      },
      // A component may be shared with builds that have no such resource. The kustomization that lists it is not.
      failure.layer?.isComponent &&
        context.route.some(({ layer }) => layer === step.layer) && {
          title: `Let the component create it, and set the keys of ${folderName(step.layer)} with a patch`,
          edits: step.kind === 'file' ? [] : generatorAsPatch(step, { id }, context),
          effect,
          isAsked,
        },
    ],
  };
}

function whyFirst(existing: Resource, { dir, route, failure, flags }: FailureContext): string {
  const { step } = firstState(existing);
  const isGenerated = step.kind !== 'file';
  if (isGenerated && step.layer === dir) return 'generators run in the order they are listed';
  if (failure.layer?.isComponent && step.layer !== dir) {
    const isParent = isGenerated && route.some(({ layer }) => layer === step.layer);
    return isParent
      ? `since 5.1.0 a component runs after the generators of ${folderName(step.layer)}, which lists it`
      : 'a component acts on every resource that was loaded before it';
  }
  const hasComponents = failure.layer?.steps.some(({ kind }) => kind === 'component');
  return hasComponents && !flags['components-after-generators']
    ? "before 5.1.0, `resources` and `components` both come before a kustomization's generators"
    : "everything under `resources` is loaded before a kustomization's generators run";
}

function targetAmbiguous({ id, generator, matches, span }: CauseOf<'merge-target-ambiguous'>): ErrorFinding {
  const [origin, ...others] = matches.map((match) => firstState(match).step);
  const isOneSource = others.every(({ key }) => key === origin?.key);
  const isPlaceholder = isOneSource && origin?.kind !== 'file' && matches.every((match) => dataOf(match).size === 0);
  const behavior = settingOf(generator, 'behavior')?.value;
  const shown = matches.slice(0, MOST_CHOICES);
  const effect = describeData(id);
  return {
    code: 'merge-target-ambiguous',
    title: `${matches.length} ${id.kind}s have or had the name ${quoted(id.name)}, and this generator can ${textOf(behavior) || 'take'} only one`,
    details: [
      isOneSource &&
        origin &&
        `${folderName(origin.layer)} is loaded by ${matches.length} different entries, and each makes its own copy.`,
      `They are called ${listed(matches.map((match) => quoted(match.id.name)))} now, but kustomize also matches a resource by its earlier names.`,
    ],
    help: 'Write one generator for each copy, under its current name.',
    marks: [
      mark(settingOf(generator, 'name')?.value ?? { span }, 'this name matches all of them'),
      ...shown.map((match) => mark(definitionOf(match), 'defined here')),
      ...shown.map((match) => mark(lastRename(match), `one copy becomes ${quoted(match.id.name)}`)),
    ],
    proposals: [
      isPlaceholder && {
        title: 'Drop the empty generator of the base, and generate only here',
        edits: [...removeNodes(origin?.node), ...removeNodes(behavior)],
        effect,
        // The empty copies become this one, and the references to them follow.
        isAsked: ({ resource, after }) => resource.id.kind === id.kind || after?.write?.step.kind === 'nameReferences',
      },
      ...shown.map((match) => ({
        title: `Change only the copy ${quoted(match.id.name)}${match.id.namespace && ` in ${quoted(match.id.namespace)}`}`,
        edits: [...setField(generator, 'name', match.id.name), ...setNamespace(generator, match.id.namespace)],
        effect,
      })),
    ],
  };
}
