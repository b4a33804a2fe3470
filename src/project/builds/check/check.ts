// Checks every build of a repository. The command, the library and the page all run this.
import { groupBy } from '../../../base/index.ts';
import { KUBERNETES_VERSION } from '../../../cluster/schema/index.ts';
import type { Engine } from '../../../engine/index.ts';
import { compareBytes, pathIn, ROOT } from '../../../go/index.ts';
import type { Repository } from '../repository/repository.ts';
import { BuildChecker } from './build-checker.ts';
import { ignoreTest } from './ignoring.ts';
import type { CheckedBuild, CheckFinding, CheckReport } from './report.ts';
import { skippedFlux, unusedFiles } from './repository-notes.ts';

export interface CheckOptions {
  /** Only the builds that are in or below these files and folders, or that read something there. Default: all. */
  paths?: readonly string[];
  /** The codes of findings to leave out. */
  ignore?: readonly string[];
}

export interface CheckProgress {
  done: number;
  total: number;
}

const SEVERITIES = ['error', 'warning', 'note'];

/** It pauses before each build, so that its caller can show progress, or stop. */
export function* checkInSteps(
  repository: Repository,
  newEngine: () => Engine,
  { paths: given = [ROOT], ignore = [] }: CheckOptions = {},
): Generator<CheckProgress, CheckReport, void> {
  const paths = given.map((path) => pathIn(path));
  const wanted = repository.buildsReaching(paths);
  const checker = new BuildChecker(repository, newEngine);
  const builds: CheckedBuild[] = [];
  // The engine keeps a base only for a few builds, so those that share it run together.
  for (const build of groupBy(wanted, (each) => repository.inputsOf(each).layers[1]).flat()) {
    yield { done: builds.length, total: wanted.length };
    builds.push(checker.check(build));
  }
  const all = [...checker.findings, ...skippedFlux(repository, paths), ...unusedFiles(repository, paths)];
  const isIgnored = ignoreTest(repository, ignore);
  const findings = all.filter((finding) => !isIgnored(finding));
  return {
    version: 1,
    builds: builds.toSorted((left, right) => compareBytes(left.name, right.name)),
    findings: findings
      .map((each) => ({ ...each, builds: each.builds.toSorted(compareBytes) }))
      .toSorted(compareFindings),
    ignored: all.length - findings.length,
    kubernetesVersion: KUBERNETES_VERSION,
    uncheckedKinds: [...checker.uncheckedKinds].toSorted(),
  };
}

export function checkRepository(
  repository: Repository,
  newEngine: () => Engine,
  options?: CheckOptions,
  onProgress?: (progress: CheckProgress) => void,
): CheckReport {
  const steps = checkInSteps(repository, newEngine, options);
  let step = steps.next();
  for (; !step.done; step = steps.next()) onProgress?.(step.value);
  return step.value;
}

function compareFindings(left: CheckFinding, right: CheckFinding): number {
  return (
    SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity) ||
    compareBytes(left.place.file, right.place.file) ||
    left.place.line - right.place.line
  );
}
