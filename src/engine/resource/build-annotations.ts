// kustomize remembers a resource's earlier names, prefixes and generator options in build annotations. Patches,
// selectors and replacements can read, change and erase these. We keep them as typed fields beside the document, so
// this module shows them as annotations and reads them back.
import { appended } from '../../base/index.ts';
import type { AnnotatedDocument, BuildAnnotations, ResourceId } from '../../model/index.ts';
import { field, scalar, textOf, withEntries, withValue, type Entry, type Mapping } from '../../yaml/index.ts';
import { withAnnotationsMap } from './metadata.ts';

export const INTERNAL = 'internal.config.kubernetes.io/';
export const ENABLED = 'enabled';
export const NEEDS_HASH = `${INTERNAL}needsHashSuffix`;
export const ALLOW_NAME_CHANGE = `${INTERNAL}allowNameChange`;
export const ALLOW_KIND_CHANGE = `${INTERNAL}allowKindChange`;
export const HELM_GENERATED = `${INTERNAL}helm-generated`;
const BEHAVIOR = `${INTERNAL}generatorBehavior`;

const LISTS = ['previousNames', 'previousNamespaces', 'previousKinds', 'prefixes', 'suffixes'] as const;
const LISTS_BY_KEY = new Map(LISTS.map((name) => [INTERNAL + name, name]));

/** Annotations from before the `internal.` prefix, which kustomize treats as its own too. */
export const LEGACY_INTERNAL = ['config.kubernetes.io/path', 'config.kubernetes.io/index', 'config.k8s.io/id'];

/** The annotations that never reach the output. */
export const BUILD_ANNOTATION_KEYS: ReadonlySet<string> = new Set([
  ...[...LISTS, 'refBy', 'path', 'index', 'seqindent', 'id', 'annotations-migration-resource-id'].map(
    (name) => INTERNAL + name,
  ),
  ...LEGACY_INTERNAL,
  BEHAVIOR,
  NEEDS_HASH,
  ALLOW_NAME_CHANGE,
  ALLOW_KIND_CHANGE,
]);

export const NO_BUILD_ANNOTATIONS: BuildAnnotations = {
  previousNames: [],
  previousNamespaces: [],
  previousKinds: [],
  prefixes: [],
  suffixes: [],
  behavior: '',
  needsHash: false,
};

/** Notes the present identity, whose namespace is the effective one, before a step that may change it. */
export function withPreviousId(
  { node, buildAnnotations }: AnnotatedDocument,
  { name, namespace, kind }: ResourceId,
): AnnotatedDocument {
  const changed = copyOf(buildAnnotations);
  changed.previousNames = withListed(buildAnnotations.previousNames, name);
  changed.previousNamespaces = withListed(buildAnnotations.previousNamespaces, namespace);
  changed.previousKinds = withListed(buildAnnotations.previousKinds, kind);
  return { node: withAnnotationsMap(node), buildAnnotations: changed };
}

export function withAffix(
  { node, buildAnnotations }: AnnotatedDocument,
  list: 'prefixes' | 'suffixes',
  affix: string,
): AnnotatedDocument {
  const changed = copyOf(buildAnnotations);
  changed[list] = withListed(buildAnnotations[list], affix);
  return { node, buildAnnotations: changed };
}

/** Each field is written out, so that all these objects have one layout in V8. */
function copyOf(buildAnnotations: BuildAnnotations): {
  -readonly [Name in keyof BuildAnnotations]: BuildAnnotations[Name];
} {
  const { previousNames, previousNamespaces, previousKinds, prefixes, suffixes, behavior, needsHash } =
    buildAnnotations;
  return { previousNames, previousNamespaces, previousKinds, prefixes, suffixes, behavior, needsHash };
}

/** The lists are joined with commas, so a value with a comma in it becomes two. */
function withListed(list: readonly string[], value: string): readonly string[] {
  return value === '' ? list : value.includes(',') ? [...list, ...value.split(',')] : appended(list, value);
}

/** The document as kustomize holds it during a build. */
export function showBuildAnnotations({ node, buildAnnotations }: AnnotatedDocument): Mapping {
  const shown: Entry[] = [];
  LISTS_BY_KEY.forEach((name, key) => {
    if (buildAnnotations[name].length > 0) shown.push(annotation(key, buildAnnotations[name].join()));
  });
  if (buildAnnotations.behavior !== '') shown.push(annotation(BEHAVIOR, buildAnnotations.behavior));
  if (buildAnnotations.needsHash) shown.push(annotation(NEEDS_HASH, ENABLED));
  return shown.length === 0 ? node : withAnnotations(withAnnotationsMap(node), (entries) => [...entries, ...shown]);
}

/** Moves the build annotations out of a document, into typed fields. */
export function readBuildAnnotations(document: Mapping): AnnotatedDocument {
  const annotations = field(document, 'metadata', 'annotations');
  if (annotations?.kind !== 'mapping') return { node: document, buildAnnotations: NO_BUILD_ANNOTATIONS };
  const buildAnnotations = copyOf(NO_BUILD_ANNOTATIONS);
  const others = annotations.entries.filter((entry) => {
    const key = textOf(entry.key);
    const text = textOf(entry.value);
    const list = LISTS_BY_KEY.get(key);
    if (list) buildAnnotations[list] = text.split(',');
    else if (key === BEHAVIOR && text !== '') buildAnnotations.behavior = text;
    else if (key === NEEDS_HASH && text === ENABLED) buildAnnotations.needsHash = true;
    else return true;
    return false;
  });
  if (others.length === annotations.entries.length) return { node: document, buildAnnotations: NO_BUILD_ANNOTATIONS };
  return { node: withAnnotations(document, () => others), buildAnnotations };
}

/** Runs an edit that may read or change the build annotations. If it changes nothing, the same object comes back. */
export function withBuildAnnotationsShown(
  annotated: AnnotatedDocument,
  edit: (shown: Mapping) => Mapping,
): AnnotatedDocument {
  const shown = showBuildAnnotations(annotated);
  const edited = edit(shown);
  return edited === shown ? annotated : readBuildAnnotations(edited);
}

/** Sets one of kustomize's own annotations, and leaves the others as they are written. */
export function withAnnotation(document: Mapping, key: string, value: string): Mapping {
  return withAnnotations(withAnnotationsMap(document), (entries) => [
    ...entries.filter((entry) => textOf(entry.key) !== key),
    annotation(key, value),
  ]);
}

function annotation(key: string, value: string): Entry {
  return { key: scalar(key), value: scalar(value, '!!str', 'single') };
}

function withAnnotations(document: Mapping, change: (entries: readonly Entry[]) => Entry[]): Mapping {
  const metadata = field(document, 'metadata');
  const annotations = field(metadata, 'annotations');
  if (metadata?.kind !== 'mapping' || annotations?.kind !== 'mapping') return document;
  const changed = withEntries(annotations, change(annotations.entries));
  return withValue(document, 'metadata', withValue(metadata, 'annotations', changed));
}
