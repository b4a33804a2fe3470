import { Engine, type FileSource } from '../../engine/index.ts';
import { runFlux } from '../../flux/index.ts';
import {
  diffAsMarkdown,
  diffBuilds,
  Repository,
  seededRunner,
  type RepositoryDiff,
} from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { formatDiff } from '../diff-text.ts';
import { readRevisions } from '../git/revisions.ts';
import { tuneForShortRun } from '../short-run.ts';
import { printable } from '../terminal-text.ts';

export async function run(options: Options): Promise<number> {
  tuneForShortRun();
  const { release, loadRestrictor, helm, format } = options;
  const { before, after, notes } = readRevisions(options.paths);
  for (const note of notes) console.error(printable(note));
  const runHelm = helm && seededRunner((await import('../../helm/index.ts')).renderChart);
  const settings = { release, loadRestrictor, helm };
  const fetcher = options.fetches ? new (await import('../fetch/fetcher.ts')).Fetcher(options) : undefined;
  const open = async (tree: FileSource): Promise<Repository> => {
    const repository = new Repository(tree, settings);
    return fetcher ? fetcher.complete(repository) : repository;
  };
  const sides = { before: await open(before), after: await open(after) };
  const diff = diffBuilds(sides, new Engine(runHelm, runFlux), { masksSecrets: options.replacesSecrets });
  if (format === 'json') console.log(JSON.stringify(diff, undefined, 2));
  else console.log(format === 'markdown' ? printable(diffAsMarkdown(diff)) : formatDiff(diff));
  return options.hasExitCode ? statusOf(diff) : 0;
}

/** Nobody can say what the change does to a build that fails. */
function statusOf({ failures, builds }: RepositoryDiff): number {
  if (failures.length > 0) return 2;
  return builds.some(({ status }) => status !== 'unchanged') ? 1 : 0;
}
