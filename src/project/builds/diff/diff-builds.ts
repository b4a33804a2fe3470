// What a change to the files of a repository does to its builds.
import { ChangedLines, type BothSides, type Side } from '../../../analysis/index.ts';
import { treeOf, type Engine } from '../../../engine/index.ts';
import { kustomizationField, type Workspace } from '../../../model/index.ts';
import { Repository } from '../repository/repository.ts';
import { DiffCollector } from './diff-collector.ts';
import { newestOf, pairBuilds, reachedAmong } from './reached-builds.ts';
import type { RepositoryDiff } from './types.ts';

export interface DiffOptions {
  /** Default: true. */
  readonly masksSecrets?: boolean;
  /** A build to compare even if it is none of the repository's, such as a base. */
  readonly also?: Pick<Workspace, 'dir' | 'flux'>;
}

export function diffBuilds(
  sides: BothSides<Repository>,
  engine: Engine,
  { masksSecrets = true, also }: DiffOptions = {},
): RepositoryDiff {
  const trees = onBothSides((side) => sides[side].tree);
  const pairs = pairBuilds(sides, also);
  // Each side keeps its own bases. They share parsed files, and the random values of charts.
  const engines = { before: engine.aside(), after: engine };
  const collector = new DiffCollector(new ChangedLines(trees), engines, masksSecrets);
  const builds = reachedAmong(pairs, sides).map((pair) => {
    const results = onBothSides((side) => {
      const build = pair[side];
      return build && engines[side].build(sides[side].workspaceOf(build), undefined, trees[side]);
    });
    const { name, dir, flux } = newestOf(pair);
    return { name, dir, ...(flux && { flux }), status: collector.add(newestOf(pair), results) };
  });
  return { version: 1, buildCount: pairs.length, builds, ...collector.entries() };
}

export type DiffedFiles = Omit<Workspace, 'dir'>;

/** Each side is built with its own options. */
export function diffWorkspaces(
  workspaces: BothSides<DiffedFiles>,
  engine: Engine,
  options?: DiffOptions,
): RepositoryDiff {
  return diffBuilds(repositoriesOf(workspaces), engine, options);
}

/** The files that the diff reads, for a caller that must fetch them first. Their contents can name more. */
export function pathsNeeded(workspaces: BothSides<DiffedFiles>): string[] {
  const sides = repositoriesOf(workspaces);
  const reached = reachedAmong(pairBuilds(sides), sides);
  const paths = (['before', 'after'] as const).flatMap((side) => {
    const repository = sides[side];
    // What a plugin's config names decides whether its build is reached.
    const plugins = repository.found.builds
      .flatMap((build) => repository.inputsOf(build).references)
      .filter(({ field }) => kustomizationField(field)?.lists === 'plugins');
    const pluginFolders = plugins.flatMap(({ isLayer, path }) => (isLayer && path ? { dir: path } : []));
    const builds = [...reached.flatMap((pair) => pair[side] ?? []), ...pluginFolders];
    return [
      ...plugins.flatMap(({ path }) => path ?? []),
      ...builds.flatMap((build) => [...repository.inputsOf(build).paths]),
    ];
  });
  return [...new Set(paths)];
}

function repositoriesOf(workspaces: BothSides<DiffedFiles>): BothSides<Repository> {
  return onBothSides((side) => new Repository(treeOf(workspaces[side]), workspaces[side]));
}

function onBothSides<Value>(make: (side: Side) => Value): BothSides<Value> {
  return { before: make('before'), after: make('after') };
}
