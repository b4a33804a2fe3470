// A document that is not a Kubernetes resource.
import { fileAndLine, isKustomizationFile, kindAndName } from '../../../analysis/index.ts';
import { isTypoOf, quoted } from '../../../base/index.ts';
import { baseName } from '../../../go/index.ts';
import type { Resource } from '../../../model/index.ts';
import {
  appendItems,
  childrenOf,
  documentsOf,
  field,
  itemsOf,
  keyOf,
  moveItems,
  placeOf,
  removeNodes,
  renameKey,
  setField,
  textOf,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import {
  contextOf,
  errorWithoutFix,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { followPointer } from './json-patches.ts';
import { isListedAsPatch } from './listings.ts';
import { nameFolder } from './paths.ts';

export const RESOURCES = {
  'not-a-resource': notAResource,
  'kind-missing': ({ node }) => ({
    ...errorWithoutFix(
      'not-a-resource',
      `The document at ${fileAndLine(node.span)} has no \`kind\``,
      'Every resource and every merge patch needs `apiVersion`, `kind` and `metadata.name`.',
    ),
    marks: [mark(misspeltKey(node, 'kind'), 'not `kind`')],
    proposals: [rename(misspeltKey(node, 'kind'), 'kind')],
  }),
  'name-missing': nameMissing,
  'api-version-malformed': () =>
    errorWithoutFix(
      'not-a-resource',
      'This `apiVersion` has more than one slash',
      'Write it as `group/version`, such as `apps/v1`.',
    ),
  'items-not-a-list': ({ kind }) =>
    errorWithoutFix(
      'not-a-resource',
      `The \`items\` of this ${quoted(kind)} are not a list`,
      'kustomize treats every kind that ends in `List` as a list of resources.',
    ),
} satisfies Partial<Explainers>;

function notAResource({ node, span }: CauseOf<'not-a-resource'>, context: FailureContext): ErrorFinding {
  const within = contextOf(context, 'entry');
  const entry = within?.field === 'resources' ? within.entry : undefined;
  const kustomization = context.failure.layer?.node;
  const isWholeFile = span !== undefined && documentsOf(span.source).length === 1;
  const isJsonPatch = node.kind === 'sequence' && field(node.items[0], 'op') !== undefined;
  const isFieldSpecs = childrenOf(node).some((list) =>
    ['path', 'fieldSpecs'].some((key) => field(itemsOf(list)[0], key)),
  );
  const name = baseName(entry?.value ?? '')
    .replace(/(?<=.)\.\w+$/, '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
  return {
    code: 'not-a-resource',
    title: `${isWholeFile ? quoted(placeOf(span).file) : `The document at ${fileAndLine(span)}`} is not a Kubernetes resource`,
    details: ['It has no `apiVersion`, `kind` or `metadata`.', isJsonPatch && 'It looks like a JSON patch.'],
    help: isJsonPatch
      ? 'List it under `patches`, with a `target`.'
      : "A settings file goes into a ConfigMap, through a generator's `files`.",
    marks: [mark(node, 'no resource'), mark(within?.entry, 'listed here')],
    proposals: [
      within &&
        isFieldSpecs && {
          title: 'List it under `configurations`',
          edits: moveItems([within.entry], kustomization, 'configurations'),
        },
      ...(isJsonPatch && within ? listAsJsonPatch(node, within.entry, context) : []),
      isWholeFile && isKustomizationFile(span.source.file) && nameFolder(entry, context.dir, span.source.file),
      entry &&
        isWholeFile &&
        !isJsonPatch &&
        !isKustomizationFile(entry.value) && {
          title: `Generate a ConfigMap ${quoted(name)} from the file`,
          edits: [
            ...removeNodes(entry),
            ...appendItems(kustomization, 'configMapGenerator', [{ name, files: [entry.value] }]),
          ],
        },
    ],
  };
}

/** The target is each resource in which most of the paths lead somewhere. */
function listAsJsonPatch(operations: Node, entry: Node, { failure }: FailureContext): Proposal[] {
  const kustomization = failure.layer?.node;
  const path = textOf(entry);
  if (isListedAsPatch(kustomization, path, ['patches']))
    return [{ title: 'Remove this entry, since `patches` lists the file too', edits: removeNodes(entry) }];
  const fit = ({ node }: Resource): number =>
    itemsOf(operations).reduce((sum, each) => sum + followPointer(node, textOf(field(each, 'path'))).found.length, 0);
  const best = failure.resources.reduce((most, resource) => Math.max(most, fit(resource)), 1);
  return failure.resources
    .filter((resource) => fit(resource) === best)
    .slice(0, MOST_CHOICES)
    .map(({ id: { kind, name } }) => ({
      title: `List it under \`patches\`, with the ${kindAndName({ kind, name })} as its target`,
      edits: [
        ...removeNodes(entry),
        ...appendItems(kustomization, 'patches', [
          { [path.includes('\n') ? 'patch' : 'path']: path, target: { kind, name } },
        ]),
      ],
    }));
}

function nameMissing({ node }: CauseOf<'name-missing'>, context: FailureContext): ErrorFinding {
  const metadata = field(node, 'metadata');
  const kind = textOf(field(node, 'kind'));
  const generateName = field(metadata, 'generateName');
  const isKustomization = ['Kustomization', 'Component'].includes(kind) && !metadata;
  const name = textOf(generateName).replace(/[-.]+$/, '') || kind.toLowerCase();
  const wanted = metadata ? 'name' : 'metadata';
  const misspelt = misspeltKey(metadata ?? node, wanted);
  return {
    code: 'name-missing',
    title: `The ${quoted(kind)} at ${fileAndLine(node.span)} has no \`metadata.name\``,
    details: [
      'kustomize identifies every resource by its name.',
      generateName && '`generateName` does not count: only the cluster turns that into a name.',
    ],
    help: isKustomization
      ? 'This is a kustomization: list its folder, not the file.'
      : `Give it a name, and keep it to the end of the build.${generateName ? ' For an Argo CD hook, a fixed name works with the delete policy `BeforeHookCreation`.' : ''}`,
    marks: [
      ...(misspelt ? [mark(misspelt, `not \`${wanted}\``)] : []),
      mark(keyOf(metadata) ?? field(node, 'kind'), 'no name'),
      mark(generateName, 'does not count'),
      mark(isKustomization ? contextOf(context, 'entry')?.entry : undefined, 'listed here'),
    ],
    proposals: [
      isKustomization &&
        node.span &&
        nameFolder(contextOf(context, 'entry')?.entry, context.dir, node.span.source.file),
      rename(misspelt, wanted) ?? (!isKustomization && !contextOf(context, 'resource') && addName(node, name)),
    ],
  };
}

export function addName(document: Node, name: string): Proposal {
  const metadata = field(document, 'metadata');
  const edits = metadata ? setField(metadata, 'name', name) : setField(document, 'metadata', { name }, 'kind');
  return { title: `Add ${quoted(`name: ${name}`)}`, edits };
}

function misspeltKey(holder: Node, wanted: string): Node | undefined {
  const written = writtenAt(holder)?.node;
  return written?.kind === 'mapping'
    ? written.entries.find(({ key }) => isTypoOf(textOf(key), wanted))?.key
    : undefined;
}

function rename(key: Node | undefined, wanted: string): Proposal | undefined {
  return key && { title: `Rename ${quoted(textOf(key))} to ${quoted(wanted)}`, edits: renameKey(key, wanted) };
}
