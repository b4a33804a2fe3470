// Name references, which are resolved once, at the end of the build.
import { definitionOf, kindAndName, kustomizationIn, statesOf } from '../../../analysis/index.ts';
import { folderName, listed, quoted } from '../../../base/index.ts';
import type { Resource } from '../../../model/index.ts';
import {
  field,
  itemsOf,
  removeNodes,
  replaceValue,
  setField,
  settingOf,
  textOf,
  writtenAt,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { errorWithoutFix, MOST_CHOICES, type Explainers, type FailureContext } from './failure-context.ts';
import { operationOn } from './history.ts';
import { lastRename } from './resource-lookup.ts';

export const REFERENCES = {
  'reference-ambiguous': ({ referrer, node, candidates }, context) => {
    const name = field(node, 'name') ?? node;
    // The hash is not part of the name that a reference is written with.
    const current = candidates.map((each) => (each.step.kind === 'hash' ? (each.earlier ?? each) : each));
    const shown = current.slice(0, MOST_CHOICES);
    return {
      code: 'reference-ambiguous',
      title: `The ${kindAndName(referrer.id)} refers to ${quoted(textOf(name))}, but ${candidates.length} resources once had that name`,
      details: [
        `They are now ${listed(current.map(({ id }) => quoted(id.name)))}. kustomize makes a reference follow a rename, but it cannot tell which of these resources is meant.`,
      ],
      help: 'Refer to the current name of the one you mean.',
      marks: [
        mark(name, 'could mean either'),
        ...shown.map((each) => mark(lastRename(each) ?? definitionOf(each), `one becomes ${quoted(each.id.name)}`)),
      ],
      proposals: [
        ...shown.map(
          ({ id }) =>
            id.name !== textOf(name) && { title: `Refer to ${quoted(id.name)}`, edits: replaceValue(name, id.name) },
        ),
        ...shown.map((each) => renameByAffix(each, context)),
      ],
    };
  },
  'reference-without-name': () =>
    errorWithoutFix(
      'bad-reference',
      'This reference to another resource has no `name`',
      'Add `name`, or correct the `nameReference` path that leads here.',
    ),
  'reference-nested-list': () =>
    errorWithoutFix(
      'bad-reference',
      'This is a list inside a list, where names of resources are expected',
      'Remove the extra dash.',
    ),
  'subject-namespace-blank': ({ id }) =>
    errorWithoutFix(
      'bad-reference',
      `A subject of the ${kindAndName(id)} has a \`namespace\` that is not a string`,
      'Write the namespace, or remove the key.',
    ),
} satisfies Partial<Explainers>;

/** kustomize tells two resources apart by their prefixes and suffixes, and a patch that renames one gives it none. */
function renameByAffix(resource: Resource, context: FailureContext): Proposal | undefined {
  const state = statesOf(resource).find(({ id, earlier }) => earlier && earlier.id.name !== id.name);
  const operation = state && operationOn(['metadata', 'name'], state.step, context);
  const [prefix, suffix] = state?.id.name.split(state.earlier?.id.name ?? '') ?? [];
  if (!state || !operation || suffix === undefined) return undefined;
  const kustomization = kustomizationIn(context.workspace, state.step.layer);
  const fields = Object.entries({ namePrefix: prefix, nameSuffix: suffix }).filter(([, value]) => value);
  if (fields.some(([key]) => settingOf(kustomization, key))) return undefined;
  const isOnly = itemsOf(writtenAt(operation)?.parent?.node).length === 1;
  return {
    title: `Rename it in ${folderName(state.step.layer)} with ${listed(fields.map(([key, value]) => quoted(`${key}: ${value}`)))}, not with a patch`,
    edits: [
      ...removeNodes(isOnly ? state.step.node : operation),
      ...fields.flatMap(([key, value = '']) => setField(kustomization, key, value, 'resources')),
    ],
  };
}
