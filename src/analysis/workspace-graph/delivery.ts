// The objects of Flux and Argo CD that name a folder to build.
import { memoize, type Place } from '../../base/index.ts';
import { pathIn } from '../../go/index.ts';
import { field, itemsOf, looseDocuments, placeOf, textOf, type Node, type Source } from '../../yaml/index.ts';

/** A file that holds neither text has no such object. */
export const DELIVERY_GROUPS = { flux: 'kustomize.toolkit.fluxcd.io/', argo: 'argoproj.io/' } as const;

export interface FluxKustomization {
  readonly file: string;
  readonly name: string;
  /** Its `spec.path`, from the root of its source. */
  readonly dir: string;
  /** Such as `GitRepository/flux-system`. */
  readonly source: string;
  /** Of its `path`, or of its name if it has none. */
  readonly place: Place;
}

export interface ArgoOptions {
  readonly application: string;
  /** From the root of the Application's repository. */
  readonly dir: string;
  /** The keys under `kustomize`, such as `images`. */
  readonly options: readonly string[];
  readonly place: Place;
}

/** The first of each name. One without a `sourceRef` is left out, because it is a patch for another. */
export const fluxKustomizationsIn = memoize((source: Source): FluxKustomization[] => {
  const byName = new Map<string, FluxKustomization | undefined>();
  for (const root of objectsIn(source, DELIVERY_GROUPS.flux, 'Kustomization')) {
    const [name, path, from] = [
      field(root, 'metadata', 'name'),
      field(root, 'spec', 'path'),
      field(root, 'spec', 'sourceRef'),
    ];
    if (!name || byName.has(textOf(name))) continue;
    byName.set(
      textOf(name),
      from && {
        file: source.file,
        name: textOf(name),
        dir: pathIn(textOf(path)),
        source: `${textOf(field(from, 'kind'))}/${textOf(field(from, 'name'))}`,
        place: placeOf((path ?? name).span!),
      },
    );
  }
  return [...byName.values()].flatMap((each) => each ?? []);
});

export const argoOptionsIn = memoize((source: Source): ArgoOptions[] =>
  objectsIn(source, DELIVERY_GROUPS.argo, 'Application').flatMap((root) =>
    [field(root, 'spec', 'source'), ...itemsOf(field(root, 'spec', 'sources'))].flatMap((each) => {
      const [path, options] = [field(each, 'path'), field(each, 'kustomize')];
      if (!path || options?.kind !== 'mapping' || !options.entries[0]) return [];
      return {
        application: textOf(field(root, 'metadata', 'name')),
        dir: pathIn(textOf(path)),
        options: options.entries.map(({ key }) => textOf(key)),
        place: placeOf(options.entries[0].key.span!),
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
