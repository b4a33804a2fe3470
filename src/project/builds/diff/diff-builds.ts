// What a change to the files of a repository does to its builds.
import { ChangedLines, type BothSides, type Side } from '../../../analysis/index.ts';
import { treeOf, type Engine } from '../../../engine/index.ts';
import type { Workspace } from '../../../model/index.ts';
import type { RepositoryBuild } from '../repository/find-builds.ts';
import { Repository } from '../repository/repository.ts';
import { DiffCollector } from './diff-collector.ts';
import { hasKustomization, newestOf, pairBuilds, reachedAmong } from './reached-builds.ts';
import type { RepositoryDiff } from './types.ts';

export interface DiffOptions {
  /** Default: true. */
  readonly masksSecrets?: boolean;
  /** A folder to compare even if another takes it in. */
  readonly dir?: string | undefined;
}

export function diffBuilds(
  sides: BothSides<Repository>,
  engine: Engine,
  { masksSecrets = true, dir: alsoDir }: DiffOptions = {},
): RepositoryDiff {
  const trees = onBothSides((side) => sides[side].tree);
  const pairs = pairBuilds(
    onBothSides((side) => buildsOf(sides[side], alsoDir)),
    trees,
  );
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
  const sides = onBothSides((side) => new Repository(treeOf(workspaces[side]), workspaces[side]));
  return diffBuilds(sides, engine, options);
}

function buildsOf({ found: { builds }, tree }: Repository, dir: string | undefined): RepositoryBuild[] {
  if (dir === undefined || builds.some(({ name }) => name === dir) || !hasKustomization(tree, dir)) return builds;
  return [...builds, { name: dir, dir, argoOptions: [] }];
}

function onBothSides<Value>(make: (side: Side) => Value): BothSides<Value> {
  return { before: make('before'), after: make('after') };
}
