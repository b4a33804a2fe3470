// What the sender of a link changed since they opened it.
import { diffLines } from 'diff';
import { type FileContent } from '../../base/index.ts';
import {
  changedPaths,
  fileAt,
  formatFluxReference,
  NEWEST_RELEASE,
  type SentEdits,
  type Workspace,
} from '../../model/index.ts';

const REMOVED_LINE = '…\n';
/** The time to find the shortest diff grows with the square of this. Above it, a whole file counts as rewritten. */
const MOST_EDITS = 2000;

const FIELDS: Record<string, (workspace: Workspace) => unknown> = {
  release: ({ release = NEWEST_RELEASE }) => release,
  loadRestrictor: ({ loadRestrictor = 'rootOnly' }) => loadRestrictor,
  helm: ({ helm }) => helm,
  flux: ({ flux }) => flux && formatFluxReference(flux),
  note: ({ note = '' }) => note,
  expectedOutput: ({ expectedOutput = '' }) => expectedOutput,
};

/** Undefined if nothing changed. */
export function editsBetween(before: Workspace, after: Workspace, hidesRemoved: boolean): SentEdits | undefined {
  const changed = changedPaths(before, after);
  const fields = Object.keys(FIELDS).filter((name) => FIELDS[name]!(before) !== FIELDS[name]!(after));
  if (changed.length + fields.length === 0) return undefined;
  const sent = changed.filter((path) => !hidesRemoved || fileAt(after, path) !== undefined);
  const contentOf = (path: string) => {
    const old = fileAt(before, path);
    return old === undefined ? null : hidesRemoved ? withoutRemoved(old, fileAt(after, path)!) : old;
  };
  return {
    before: Object.fromEntries(sent.map((path) => [path, contentOf(path)])),
    ...(hidesRemoved && { hidesRemoved }),
    ...(changed.length > sent.length && { deletedFiles: changed.length - sent.length }),
    ...(fields.length > 0 && { fields }),
  };
}

/** Has only lines that `now` has too. */
function withoutRemoved(old: FileContent, now: FileContent): string {
  const isText = typeof old === 'string' && typeof now === 'string';
  const runs = isText ? diffLines(old, now, { maxEditLength: MOST_EDITS, ignoreNewlineAtEof: true }) : undefined;
  if (!runs) return REMOVED_LINE;
  return runs
    .map(({ added, removed, count, value }) => (removed ? REMOVED_LINE.repeat(count) : added ? '' : value))
    .join('');
}

/** With other contents for some files. One that has none is left out. */
export function withContents(
  workspace: Workspace,
  contents: Iterable<[string, FileContent | null | undefined]>,
): Workspace {
  const files = new Map(Object.entries(workspace.files));
  for (const [path, content] of contents) {
    if (content === null || content === undefined) files.delete(path);
    else files.set(path, content);
  }
  return { ...workspace, files: Object.fromEntries(files) };
}
