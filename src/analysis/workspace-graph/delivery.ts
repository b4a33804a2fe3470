// The objects of Flux and Argo CD that name a folder to build.
import { groupBy, memoize } from '../../base/index.ts';
import { pathIn } from '../../go/index.ts';
import { kustomizationField, type Workspace } from '../../model/index.ts';
import {
  entriesByKey,
  entryOf,
  field,
  itemsOf,
  looseDocuments,
  sourceOf,
  textOf,
  textsAt,
  type Node,
  type Scalar,
  type Source,
  type Span,
} from '../../yaml/index.ts';

/** A file that holds neither text has no such object. */
export const DELIVERY_GROUPS = { flux: 'kustomize.toolkit.fluxcd.io/', argo: 'argoproj.io/' } as const;

export interface FluxKustomization {
  readonly file: string;
  readonly name: string;
  readonly namespace: string;
  /** Its `spec.path`, from the root of its source. */
  readonly dir: string;
  /** From `dir`. */
  readonly components: readonly Scalar[];
  /** Such as `GitRepository/flux-system`. An object without one is a patch for another. */
  readonly source: string | undefined;
  /** The keys that a kustomization could have here, and that Flux does not have. */
  readonly ignoredKeys: readonly Node[];
  /** Of its `path`, or of its name if it has none. */
  readonly span: Span;
}

export interface ArgoOptions {
  readonly application: string;
  /** From the root of the Application's repository. */
  readonly dir: string;
  /** The keys under `kustomize`, such as `images`. */
  readonly options: readonly string[];
  /** Of the first of them. */
  readonly span: Span;
}

/** The first of each name. */
export const fluxKustomizationsIn = memoize((source: Source): FluxKustomization[] => {
  const all = objectsIn(source, DELIVERY_GROUPS.flux, 'Kustomization').flatMap((root) => {
    const [name, path, from] = [
      field(root, 'metadata', 'name'),
      field(root, 'spec', 'path'),
      field(root, 'spec', 'sourceRef'),
    ];
    if (!name) return [];
    return {
      file: source.file,
      name: textOf(name),
      namespace: textOf(field(root, 'metadata', 'namespace')),
      dir: pathIn(textOf(path)),
      components: textsAt(root, ['spec', 'components']),
      source: from && `${textOf(field(from, 'kind'))}/${textOf(field(from, 'name'))}`,
      ignoredKeys: ignoredKeysIn(field(root, 'spec')),
      span: (path ?? name).span!,
    };
  });
  return groupBy(all, ({ name }) => name).map(([first]) => first);
});

/** `buildMetadata` came with Flux 2.9. */
const SHARED_FIELDS = new Set(['patches', 'images', 'components', 'namePrefix', 'nameSuffix', 'buildMetadata']);

function ignoredKeysIn(spec: Node | undefined): Node[] {
  const inEntries = (list: string, keys: string[]): Node[] =>
    itemsOf(field(spec, list)).flatMap((entry) => keys.flatMap((key) => entryOf(entry, key)?.key ?? []));
  const fields = [...entriesByKey(spec)].filter(([name]) => kustomizationField(name) && !SHARED_FIELDS.has(name));
  return [
    ...fields.map(([, { key }]) => key),
    ...inEntries('patches', ['path', 'options']),
    ...inEntries('images', ['tagSuffix']),
  ];
}

/** The YAML files of a workspace that may have an object of Flux or of Argo CD. */
export function manifestsIn({ files }: Pick<Workspace, 'files'>, group: keyof typeof DELIVERY_GROUPS): Source[] {
  return Object.entries(files)
    .filter(([path]) => /\.ya?ml$/.test(path))
    .map(([path, content]) => sourceOf(pathIn(path), content))
    .filter(({ text }) => text.includes(DELIVERY_GROUPS[group]));
}

export const argoOptionsIn = memoize((source: Source): ArgoOptions[] =>
  objectsIn(source, DELIVERY_GROUPS.argo, 'Application').flatMap((root) =>
    [field(root, 'spec', 'source'), ...itemsOf(field(root, 'spec', 'sources'))].flatMap((each) => {
      const [path, options] = [field(each, 'path'), field(each, 'kustomize')];
      if (!path || options?.kind !== 'mapping' || !options.entries[0]) return [];
      return {
        application: textOf(field(root, 'metadata', 'name')),
        dir: pathIn(textOf(path)),
        options: options.entries.map(({ key }) => textOf(key)),
        span: options.entries[0].key.span!,
      };
    }),
  ),
);

function objectsIn(source: Source, group: string, kind: string): Node[] {
  if (!source.text.includes(group)) return [];
  return looseDocuments(source).filter(
    (root) => textOf(field(root, 'kind')) === kind && textOf(field(root, 'apiVersion')).startsWith(group),
  );
}
