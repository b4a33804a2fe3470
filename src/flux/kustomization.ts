// The kustomization that Flux writes into the folder before it builds. Each value keeps its place in the user's files.
import { memoize } from '../base/index.ts';
import {
  decodeConfig,
  entryAt,
  FOLDER,
  loadFile,
  loadKustomization,
  namesIn,
  readAsConfig,
  readDocuments,
  type FileSource,
  type FolderContext,
  type KustomizationFile,
  type ReadContext,
} from '../engine/index.ts';
import { joinPath, relativePath } from '../go/index.ts';
import { API_VERSIONS, parseRepoSpec, shapes, type Image, type Kustomization } from '../model/index.ts';
import { mapping, scalar, sequence, type Entry, type Scalar, type Span } from '../yaml/index.ts';
import { inStage, refuse } from './errors.ts';
import type { FluxObject } from './object.ts';
import { hasKustomization, scanFolder } from './folder/scan.ts';
import { SourceIgnore } from './folder/source-ignore.ts';

export function kustomizationFor(context: FolderContext, object: FluxObject): KustomizationFile {
  const { build, folder } = context;
  const ignore = new SourceIgnore(recordedTree(build), folder.root);
  const edited = (own: Kustomization): Kustomization => {
    const kustomization = withSpec(context, withoutIgnored(context, own, ignore), object);
    return { ...kustomization, given: stillGiven(kustomization) };
  };
  return inStage('kustomization', 'failed to generate kustomization.yaml', () => {
    if (!hasKustomization(recordedTree(build), folder.root))
      return { kustomization: edited(generated(context, object, ignore)), fileName: 'kustomization.yaml' };
    return loadKustomization(context, (_, source) => {
      const own = decodeConfig(readAsConfig(build, source), shapes.kustomization, { flags: build.flags });
      return edited({
        ...own,
        apiVersion: own.given.has('apiVersion') ? own.apiVersion : madeText(API_VERSIONS.Kustomization, own.kind.span),
        // This is how Flux keeps kustomize from calling the file empty.
        buildMetadata: own.resources.length > 0 ? own.buildMetadata : [madeText('originAnnotations', startOf(object))],
      });
    });
  });
}

/** What is read through it counts as an input of the build. */
function recordedTree(build: ReadContext): FileSource {
  return {
    at: (path) => entryAt(build, path),
    list: (path) => namesIn(build, path),
    resolve: (path) => build.tree.resolve(path),
  };
}

/** Its node is the `spec`, so a fix that adds a patch to the top layer adds it there. */
function generated(context: FolderContext, object: FluxObject, ignore: SourceIgnore): Kustomization {
  const { build, folder } = context;
  const resources = scanFolder(recordedTree(build), folder.root, ignore).map(({ path, isFolder }) => {
    if (!isFolder)
      inStage('scan', `failed to decode Kubernetes YAML from ${path}`, () =>
        readDocuments(build, loadFile(context, { value: path, span: undefined }).source),
      );
    return madeText(`./${relativePath(folder.root, path)}`, startOf(object));
  });
  const blank = decodeConfig(mapping(), shapes.kustomization, { flags: build.flags });
  const namespace = resources.length > 0 ? blank.namespace : madeText('_placeholder', startOf(object));
  return { ...blank, node: object.spec.node, resources, namespace };
}

/** The place of what Flux makes up. It holds no text, so no fix can take it for an entry and edit it. */
const startOf = memoize(({ spec, name }: FluxObject): Span => {
  const span = spec.path.span ?? name.span!;
  return { ...span, end: span.start };
});

function madeText(value: string, span: Span | undefined): Scalar {
  return scalar(value, '!!str', 'plain', span);
}

function withoutIgnored({ build, folder }: FolderContext, own: Kustomization, ignore: SourceIgnore): Kustomization {
  const isKept = ({ value, span }: Scalar): boolean => {
    if (/^[a-z][a-z\d+.-]*:/i.test(value)) return true;
    const path = joinPath(folder.root, value);
    const entry = entryAt(build, path);
    if (entry !== undefined) return !ignore.ignores(path, entry === FOLDER);
    // Any other missing entry is left for kustomize to refuse, which gives the better explanation.
    if (value.startsWith('/') || parseRepoSpec(value))
      refuse('entry-not-local', value, span, `lstat ${path}: no such file or directory`);
    return true;
  };
  const { resources, components, crds } = own;
  return {
    ...own,
    resources: resources.filter(isKept),
    components: components.filter(isKept),
    crds: crds.filter(isKept),
  };
}

function withSpec(context: FolderContext, own: Kustomization, { spec }: FluxObject): Kustomization {
  const { flags } = context.build;
  const blankPatch = decodeConfig(mapping(), shapes.patch, { flags });
  const blankImage = decodeConfig(mapping(), shapes.image, { flags });
  const given = new Map(own.given);
  const orOwn = (
    field: 'namespace' | 'namePrefix' | 'nameSuffix',
    key: 'targetNamespace' | 'namePrefix' | 'nameSuffix',
  ) => {
    if (spec[key].value === '') return own[field];
    given.set(field, spec.given.get(key)!);
    return spec[key];
  };
  for (const field of ['patches', 'images', 'components'] as const) {
    if (spec[field].length > 0 && own[field].length === 0) given.set(field, spec.given.get(field)!);
  }
  return {
    ...own,
    given,
    namespace: orOwn('namespace', 'targetNamespace'),
    namePrefix: orOwn('namePrefix', 'namePrefix'),
    nameSuffix: orOwn('nameSuffix', 'nameSuffix'),
    patches: [...own.patches, ...spec.patches.map((patch) => ({ ...blankPatch, ...patch }))],
    components: [...own.components, ...componentsOf(context, spec)],
    images: withImages(
      own.images,
      spec.images.map((image) => ({ ...blankImage, ...image })),
    ),
    sortOptions: own.sortOptions ?? {
      node: own.node,
      given: new Map(),
      order: scalar('fifo'),
      legacySortOptions: undefined,
    },
  };
}

const NOT_LOCAL = /^(?:git::|gh:|ssh:\/\/|https?:\/\/|git@|github\.com[:/]).|^(?:file:\/\/)?\//i;

function componentsOf({ build, folder }: FolderContext, spec: FluxObject['spec']): Scalar[] {
  return spec.components.filter(({ value, span }) => {
    if (NOT_LOCAL.test(value))
      refuse('component-path', value, span, `component path '${value}' must be local and relative`);
    return !spec.ignoreMissingComponents || entryAt(build, joinPath(folder.root, value)) !== undefined;
  });
}

/** Each added entry takes the place of the first one with its name. */
function withImages(own: readonly Image[], added: readonly Image[]): Image[] {
  const images = [...own];
  const positions = new Map(images.map(({ name }, index) => [name.value, index] as const).reverse());
  for (const image of added) {
    const position = positions.get(image.name.value) ?? images.length;
    positions.set(image.name.value, position);
    images[position] = image;
  }
  return images;
}

/** Flux writes no empty list or map, so kustomize does not see these. */
function stillGiven(kustomization: Kustomization): Map<string, Entry> {
  const given = new Map(
    [...kustomization.given].filter(([name]) => {
      const now: unknown = Reflect.get(kustomization, name);
      return Array.isArray(now) ? now.length > 0 : !(now instanceof Map && now.size === 0);
    }),
  );
  for (const name of ['resources', 'buildMetadata'] as const) {
    const items = kustomization[name];
    if (items.length > 0 && !given.has(name)) given.set(name, { key: scalar(name), value: sequence(items) });
  }
  return given;
}
