// Read-only files: those of a fetched remote or chart, and those that a lesson does not teach.
import { afterMove, isInOrBelow } from '../../go/index.ts';
import { fileAt, type Remote, type Workspace } from '../../model/index.ts';

/** Files that cannot be changed, each with a sentence that says why. */
export type Locks = ReadonlyMap<string, string>;

export const NO_LOCKS: Locks = new Map();

const IN_FETCHED_CHART = 'It is in a fetched chart. Set values in the kustomization, or add a patch.';

/** Why a file or folder is read-only, if it is. */
export function lockOn(path: string, locks: Locks, remotes: Workspace['remotes']): string | undefined {
  const remote = remotes?.find((each) => isInOrBelow(path, each.path));
  return locks.get(path) ?? (remote && (remote.chart ? IN_FETCHED_CHART : 'It is a copy of a remote.'));
}

/**
 * The message that refuses a change, if it writes, adds or removes something read-only. A change that also sets
 * `remotes` adds or removes a remote, so it may touch the copies.
 */
export function brokenLock(before: Workspace, after: Workspace, locks: Locks): string | undefined {
  const remotes = before.remotes === after.remotes ? before.remotes : undefined;
  if (locks.size === 0 && !remotes?.length) return undefined;
  const changed = [
    ...Object.keys(before.files).filter((path) => before.files[path] !== fileAt(after, path)),
    ...Object.keys(after.files).filter((path) => fileAt(before, path) === undefined),
    ...(after.folders ?? []).filter((path) => !before.folders?.includes(path)),
  ];
  const path = changed.find((each) => lockOn(each, locks, remotes));
  return path && `\`${path}\` is read-only. ${lockOn(path, locks, remotes)}`;
}

/** A remote is forgotten when its whole copy is deleted, so it can be fetched again. */
export function remotesAfterRemoving(path: string, remotes: Workspace['remotes']): Workspace['remotes'] {
  const kept = remotes?.filter((remote) => !isInOrBelow(remote.path, path));
  if (kept?.length === remotes?.length) return remotes;
  return kept?.length ? kept : undefined;
}

/** A fetched chart lies beside its kustomization. These are the charts that go along with a folder, at their new paths. */
export function chartsCarried(from: string, to: string, remotes: Workspace['remotes'] = []): Map<Remote, Remote> {
  const inside = remotes.filter(({ path, chart }) => chart && isInOrBelow(path, from));
  return new Map(inside.map((remote) => [remote, { ...remote, path: afterMove(remote.path, from, to) }]));
}
