import {
  definitionsFrom,
  freePath,
  kindAndName,
  kustomizationSource,
  moveFile,
  type Edit,
} from '../../../analysis/index.ts';
import { folderName } from '../../../base/index.ts';
import { pathIn, relativePath } from '../../../go/index.ts';
import { namespaceOrDefault } from '../../../model/index.ts';
import {
  appendItems,
  itemsOf,
  removeNodes,
  renameKey,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { addKustomization } from '../../fixes/restructure.ts';
import { describeData } from '../generated.ts';
import type { CauseOf, ErrorFinding, FailureContext } from './failure-context.ts';
import { generatorAsPatch } from './generator-as-patch.ts';

type Missing = CauseOf<'merge-target-missing'>;

/** The generator's target is made by a component of the same kustomization, which has not run yet. */
export function mergeBeforeComponent(cause: Missing, context: FailureContext): ErrorFinding | undefined {
  const { id, generator } = cause;
  const { workspace, dir, failure, flags } = context;
  if (!flags['components-after-generators']) return undefined;
  const components = itemsOf(settingOf(failure.layer?.node, 'components')?.value);
  const [found] = components.flatMap((entry) =>
    definitionsFrom(workspace, pathIn(dir, textOf(entry)))
      .filter((definition) => definition.id.kind === id.kind && definition.id.name === id.name)
      .toSorted((left) => (namespaceOrDefault(left.id) === namespaceOrDefault(id) ? -1 : 1))
      .map((definition) => ({ entry, definition })),
  );
  if (!found) return undefined;

  const behavior = settingOf(generator, 'behavior')?.value;
  const isEntry = writtenAt(generator)?.parent?.node.kind === 'sequence';
  const proposals = [
    { title: 'Use a patch, which runs after the components', edits: generatorAsPatch(failure.step, { id }, context) },
    {
      title: 'Move `components` into a base, which is built first',
      edits: componentsInBase(context, components),
    },
    { title: 'Move this generator into a second, later component', edits: isEntry ? inComponent(cause, context) : [] },
  ];
  return {
    code: 'merge-before-component',
    title: `This generator runs before the component that makes the ${kindAndName(id)}`,
    details: [
      `The component ${folderName(found.definition.dir)} ${found.definition.isGenerated ? 'generates' : 'loads'} it, but a kustomization's own generators run before its components, whatever their order in the file. So there is nothing to ${textOf(behavior) === 'replace' ? 'replace' : 'merge into'} yet.`,
      '`behavior: create` does not help. The component would then fail, because the name is already taken.',
    ],
    help: "You can also create it here and merge into it in the component. That works only since 5.1.0, and the component's values then override yours.",
    marks: [
      mark(behavior, 'runs first, and finds nothing'),
      mark(found.entry, 'runs second'),
      mark(found.definition.name, `and only then makes the ${id.kind}`),
    ],
    proposals: proposals.map((proposal) => ({ ...proposal, effect: describeData(id) })),
  };
}

/**
 * The bases go with the components, which may patch them. Files stay, because a subfolder is not allowed to load them.
 */
function componentsInBase({ workspace, dir, failure }: FailureContext, components: readonly Node[]): Edit[] {
  const kustomization = failure.layer?.node;
  const resources = itemsOf(settingOf(kustomization, 'resources')?.value);
  const bases = resources.filter((entry) => kustomizationSource(workspace, pathIn(dir, textOf(entry))));
  // A component would no longer reach the files.
  if (bases.length < resources.length || settingOf(kustomization, 'bases')) return [];
  const folder = freePath(workspace, pathIn(dir, 'with-components'));
  const [list, entries] = [settingOf(kustomization, 'components'), [relativePath(dir, folder)]];
  const fromThere = (entry: Node): string => relativePath(folder, pathIn(dir, textOf(entry)));
  return [
    ...addKustomization(folder, 'Kustomization', {
      resources: bases.length > 0 ? bases.map(fromThere) : undefined,
      components: components.map(fromThere),
    }),
    ...(settingOf(kustomization, 'resources')
      ? [...removeNodes(...components), ...setField(kustomization, 'resources', entries)]
      : [...renameKey(list?.key, 'resources'), ...replaceValue(list?.value, entries)]),
  ];
}

function inComponent({ id, generator }: Missing, { workspace, dir, failure }: FailureContext): Edit[] {
  const folder = freePath(workspace, pathIn(dir, `${id.name.replace(/[^\w-]/g, '-')}-values`));
  const inputs = ['files', 'envs'].flatMap((key) => itemsOf(settingOf(generator, key)?.value));
  const paths = new Set(inputs.map((input) => textOf(input).replace(/^[^=]*=/, '')));
  const options = settingOf(failure.layer?.node, 'generatorOptions')?.value;
  return [
    ...addKustomization(folder, 'Component', {
      generatorOptions: options && verbatim(options),
      [`${failure.step?.kind}`]: [verbatim(generator)],
    }),
    ...[...paths].flatMap((path) => moveFile(pathIn(dir, path), pathIn(folder, path))),
    ...removeNodes(generator),
    ...appendItems(failure.layer?.node, 'components', [relativePath(dir, folder)]),
  ];
}
