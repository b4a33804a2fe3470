import { isAbsolute, relative, resolve } from 'node:path';
import { listed } from '../../base/index.ts';
import { Engine, type HelmRunner } from '../../engine/index.ts';
import { runFlux } from '../../flux/index.ts';
import {
  checkRepository,
  fixRepository,
  seededRunner,
  type CheckProgress,
  type CheckReport,
} from '../../project/builds/index.ts';
import { applyFix } from '../apply-fix.ts';
import type { Options } from '../arguments.ts';
import { formatGitHub } from '../check/github.ts';
import { formatSarif } from '../check/sarif.ts';
import { formatText, formatUpdate } from '../check/text.ts';
import { userReport } from '../check/user-report.ts';
import { statsOf } from '../disk.ts';
import { openRepository, type OpenRepository } from '../open-repository.ts';
import { tuneForShortRun } from '../short-run.ts';
import { printable } from '../terminal-text.ts';

export async function run(options: Options): Promise<number> {
  tuneForShortRun();
  const runHelm: HelmRunner | undefined =
    options.helm && seededRunner((await import('../../helm/index.ts')).renderChart);
  const newEngine = (): Engine => new Engine(runHelm, runFlux);
  const userPath = (path: string): string => (options.paths.some(isAbsolute) ? path : relative('.', path) || '.');

  const fetcher = options.fetches ? new (await import('../fetch/fetcher.ts')).Fetcher(options) : undefined;
  const open = async (): Promise<OpenRepository> => {
    const own = openRepository(options);
    if (!fetcher) return own;
    // A fix is proved on every build that reads the file, also outside of the paths.
    const wanted = options.fix ? undefined : own.repository.buildsReaching(own.paths);
    return { ...own, repository: await fetcher.complete(own.repository, wanted) };
  };

  let opened = await open();
  if (options.fix) {
    fix(opened, newEngine(), options, userPath);
    opened = await open();
  }
  const { repository, disk, root, paths } = opened;
  const report = userReport(
    checkRepository(repository, newEngine, { ...options, paths }, progressLine()),
    opened,
    options,
  );
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  if (disk.unreadable.size > 0)
    console.error(
      printable(`These cannot be read, and count as missing: ${listed([...disk.unreadable].map(userPath))}.`),
    );
  // A hook passes the files that changed, and those may be in no build. A folder without one is a mistake.
  if (report.builds.length === 0 && options.paths.every((path) => statsOf(path)?.isDirectory())) {
    const where = options.paths.length > 0 ? listed(options.paths) : 'this folder';
    throw new Error(`No build is in ${where}, or reads it. What .gitignore lists is skipped.`);
  }

  const formats = {
    text: () => formatText(report, (path) => userPath(resolve(root, path))),
    json: () => JSON.stringify(report, undefined, 2),
    sarif: () => formatSarif(report),
    github: () => formatGitHub(report),
  };
  console.log(formats[options.format as keyof typeof formats]());
  return isFailure(report, options) ? 1 : 0;
}

function isFailure({ findings }: CheckReport, { isStrict }: Options): boolean {
  return findings.some(({ severity }) => severity === 'error' || (isStrict && severity === 'warning'));
}

/** It reports on stderr, so that stdout has only the report that was asked for. */
function fix(opened: OpenRepository, engine: Engine, { ignore }: Options, userPath: (path: string) => string): void {
  const { repository, disk, paths } = opened;
  const pathOf = (path: string): string => userPath(disk.pathOnDisk(path));
  const update = fixRepository(repository, engine, { paths, ignore });
  const loaded = { workspace: update.before, userPath: pathOf, notes: [] };
  const backup = update.changes.length > 0 ? applyFix(update.workspace, loaded) : undefined;
  console.error(`${formatUpdate(update, backup, pathOf)}\n`);
}

const CLEAR_LINE = '\r\x1b[K';
const PROGRESS_EVERY_MS = 100;

function progressLine(): (progress: CheckProgress) => void {
  let shownAt = -Infinity;
  return ({ done, total }) => {
    if (!process.stderr.isTTY || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    process.stderr.write(`${CLEAR_LINE}Checking build ${done + 1} of ${total}`);
  };
}
