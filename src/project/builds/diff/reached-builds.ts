// The builds that read a file which differs between the two sides.
import { fluxKustomizationAt, type BothSides } from '../../../analysis/index.ts';
import { getOrCreate, groupBy } from '../../../base/index.ts';
import { isSameEntry, type FileSource } from '../../../engine/index.ts';
import { compareBytes, joinPath } from '../../../go/index.ts';
import { formatFluxReference, KUSTOMIZATION_FILE_NAMES, type Workspace } from '../../../model/index.ts';
import type { RepositoryBuild } from '../repository/find-builds.ts';
import type { Repository } from '../repository/repository.ts';

/** One build, on each side that has it. */
export type BuildPair = BothSides<RepositoryBuild | undefined>;

export function pairBuilds(sides: BothSides<Repository>, also?: Pick<Workspace, 'dir' | 'flux'>): BuildPair[] {
  const found = { before: buildsOf(sides.before, also), after: buildsOf(sides.after, also) };
  const unpaired = new Set([...found.before, ...found.after]);
  const isBefore = new Set(found.before);
  const pairs: BuildPair[] = [];
  // The file of a Flux Kustomization can move.
  for (const keyOf of [
    ({ name }: RepositoryBuild) => name,
    ({ flux, dir }: RepositoryBuild) => `${flux?.name} ${dir}`,
  ]) {
    for (const [before, after, ...others] of groupBy(unpaired, keyOf)) {
      if (!after || others.length > 0 || isBefore.has(before) === isBefore.has(after)) continue;
      pairs.push({ before, after });
      unpaired.delete(before);
      unpaired.delete(after);
    }
  }
  for (const build of unpaired) {
    // A folder that another starts or stops to take in has not come or gone.
    const other = !build.flux && hasKustomization(sides[isBefore.has(build) ? 'after' : 'before'].tree, build.dir);
    const partner = other ? build : undefined;
    pairs.push(isBefore.has(build) ? { before: build, after: partner } : { before: partner, after: build });
  }
  return pairs.toSorted((left, right) => compareBytes(newestOf(left).name, newestOf(right).name));
}

export const newestOf = ({ before, after }: BuildPair): RepositoryBuild => (after ?? before)!;

function buildsOf({ found, tree }: Repository, also: Pick<Workspace, 'dir' | 'flux'> | undefined): RepositoryBuild[] {
  if (!also) return found.builds;
  const { dir, flux } = also;
  const name = flux ? formatFluxReference(flux) : dir;
  const exists = flux ? fluxKustomizationAt(tree, flux) !== undefined : hasKustomization(tree, dir);
  if (!exists || found.builds.some((build) => build.name === name)) return found.builds;
  return [...found.builds, { name, dir, ...(flux && { flux }), argoOptions: [] }];
}

function hasKustomization(tree: FileSource, dir: string): boolean {
  return KUSTOMIZATION_FILE_NAMES.some((name) => tree.at(joinPath('/', dir, name)) !== undefined);
}

export function reachedAmong(pairs: readonly BuildPair[], sides: BothSides<Repository>): BuildPair[] {
  const known = new Map<string, boolean>();
  const isChanged = (path: string): boolean =>
    getOrCreate(
      known,
      path,
      () =>
        !isSameEntry(sides.before.tree.at(joinPath('/', path)), sides.after.tree.at(joinPath('/', path))) ||
        sides.before.realPath(path) !== sides.after.realPath(path),
    );
  return pairs.filter(
    ({ before, after }) =>
      !before ||
      !after ||
      [...sides.after.inputsOf(after).paths].some(isChanged) ||
      [...sides.before.inputsOf(before).paths].some(isChanged),
  );
}
