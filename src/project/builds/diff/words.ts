// The sentences that a diff has in a terminal, in Markdown and in the page.
import type { Cause } from '../../../analysis/index.ts';
import { counted, listed, quoted, type Place } from '../../../base/index.ts';
import type { BuildFailure, BuildStatus, ChangedField, RepositoryDiff, Restart, WholeResources } from './types.ts';

/** In the order in which they are shown. */
export const DIFF_SECTIONS = {
  failures: 'Builds that fail',
  removed: 'Removed resources',
  refusals: 'A cluster would refuse',
  changed: 'Changed fields',
  added: 'Added resources',
  restarts: 'Workloads that restart',
  notes: 'Notes',
} as const;

const STATUS_WORDS: Record<BuildStatus, [one: string, several: string]> = {
  'begins-to-fail': ['begins to fail', 'begin to fail'],
  'still-fails': ['still fails', 'still fail'],
  removed: ['is removed', 'are removed'],
  changed: ['changes', 'change'],
  added: ['is new', 'are new'],
  'passes-again': ['passes again', 'pass again'],
  unchanged: ['reads a changed file and stays the same', 'read a changed file and stay the same'],
};

/** Such as "Of 40 builds, 1 begins to fail and 12 change." */
export function summaryOfDiff({ buildCount, builds }: RepositoryDiff): string {
  if (buildCount === 0) return 'There is no kustomization to build.';
  if (builds.length === 0) return `No build reads a changed file. ${counted(buildCount, 'build')} found.`;
  const parts = Object.entries(STATUS_WORDS).flatMap(([status, [one, several]]) => {
    const { length } = builds.filter((build) => build.status === status);
    return length === 0 ? [] : `${length.toLocaleString('en')} ${length === 1 ? one : several}`;
  });
  return `Of ${counted(buildCount, 'build')}, ${listed(parts, parts.length)}.`;
}

export function failureTitle({ isNew }: BuildFailure): string {
  return isNew ? 'Begins to fail' : 'Failed before too, so it is not compared';
}

export function pathAndLine({ file, line }: Place): string {
  return `${file}:${line}`;
}

/** What to say after the place of a cause. */
export function remarkOnCause({ side }: Cause): string {
  return side === 'before' ? ' (before the change)' : '';
}

/** Backticks mark names, here and below. Each gives an empty text if there is nothing to say. */
export function remarkOnField({ before, after }: ChangedField): string {
  const names = [...new Set([before, after].flatMap((value) => value?.unknownVariables ?? []))].map(quoted);
  if (names.length > 0) return `Unknown here: only the cluster can supply ${listed(names, names.length)}.`;
  return before && before.text === after?.text ? 'A masked value changes.' : '';
}

export function remarkOnResources({ isRenamed }: WholeResources): string {
  return isRenamed ? 'With a new name or namespace, a cluster takes it for another object.' : '';
}

export function remarkOnRestart({ rehashed }: Restart): string {
  return rehashed.length === 0 ? '' : `New name hash: ${listed(rehashed.map(quoted))}.`;
}
