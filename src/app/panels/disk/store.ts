// Keeps the open draft in step with the served folder, if it came from there.
import { create } from 'zustand';
import { isSameContent, listed, messageOf, quoted, toBase64 } from '../../../base/index.ts';
import { fileAt } from '../../../model/index.ts';
import {
  acceptAsOnDisk,
  changeBetween,
  followDisk,
  unsavedEdits,
  type Project,
  type UnsavedEdit,
} from '../../../project/files/index.ts';
import { flushDeferredEdit } from '../../state/deferred-edit.ts';
import { notify } from '../../state/notices.ts';
import { changesOnDisk, fetchFolder, folderIdOf, postFiles, type DiskFolder } from '../../state/served-folder.ts';
import { navigate, useSession } from '../../state/session.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';

interface DiskState {
  /** As it was last read. */
  disk?: DiskFolder;
  /** Why it cannot be read now. */
  problem?: string | undefined;
  /** Whether the open draft is of a served folder, and whether that is this one. */
  draft: 'unrelated' | 'follows' | 'other-folder';
  edits: UnsavedEdit[];
  isDialogOpen: boolean;
}

export const useDisk = create<DiskState>(() => ({ draft: 'unrelated', edits: [], isDialogOpen: false }));

/** Readings and saves take turns, so that an older reading never arrives after a save. */
let lastRequest: Promise<unknown> = Promise.resolve();
let isReadingDue = false;
/** The project that has taken in the last reading, and the changes on disk that it could not take. */
let followed: { project: Project; untaken: ReturnType<typeof changeBetween>['files'] } | undefined;

/** Returns a function that stops it. */
export function startFollowing(): () => void {
  let events: EventSource | undefined;
  // A browser allows few connections to one server, so a hidden tab gives up its own.
  const connect = () => {
    events?.close();
    events = document.hidden ? undefined : changesOnDisk();
    for (const type of ['open', 'message', 'error']) events?.addEventListener(type, readDisk);
  };
  connect();
  const listeners = new AbortController();
  document.addEventListener('visibilitychange', connect, listeners);
  addEventListener('focus', readDisk, listeners);
  const stops = [
    useSession.subscribe((session, previous) => {
      if (session.autosave !== previous.autosave) useDisk.setState({ draft: 'unrelated', edits: [] });
      if (session.address !== previous.address || session.autosave !== previous.autosave) readDisk();
    }),
    useWorkspace.subscribe(({ edits, project }, previous) => {
      if (project !== previous.project) readDisk();
      else if (edits !== previous.edits) queueMicrotask(afterEdit);
    }),
  ];
  return () => {
    events?.close();
    listeners.abort();
    for (const stop of stops) stop();
  };
}

/** Throws a message for the user if the server refuses. */
export function saveToDisk(edits: readonly UnsavedEdit[], folderId: string): Promise<void> {
  const project = currentProject();
  const files = edits.map(({ path, onDisk, inPage }) => ({
    path,
    ...(onDisk !== undefined && { from: toBase64(onDisk) }),
    ...(inPage !== undefined && { to: toBase64(inPage) }),
  }));
  return inTurn(async () => {
    try {
      await postFiles({ id: folderId, files });
      // The last reading is now older than the files.
      followed = undefined;
      flushDeferredEdit();
      acceptAsOnDisk(
        project,
        edits.map(({ path, inPage }) => [path, inPage] as const),
      );
    } finally {
      await readNow();
    }
  });
}

function inTurn(request: () => Promise<void>): Promise<void> {
  const done = lastRequest.then(request);
  lastRequest = done.catch(() => {});
  return done;
}

function readDisk(): void {
  if (isReadingDue) return;
  isReadingDue = true;
  void inTurn(() => {
    isReadingDue = false;
    return readNow();
  });
}

async function readNow(): Promise<void> {
  const read = await fetchFolder().catch(messageOf);
  useDisk.setState(typeof read === 'string' ? { problem: read } : { disk: read, problem: undefined });
  const { autosave } = useSession.getState();
  const [id, { disk }] = [autosave && folderIdOf(autosave), useDisk.getState()];
  const draft = !id ? 'unrelated' : id === disk?.id ? 'follows' : 'other-folder';
  if (draft === 'other-folder' && disk && useDisk.getState().draft !== draft) leaveOtherFolder();
  useDisk.setState({ draft });
  if (draft !== 'follows' || !disk) {
    followed = undefined;
    useDisk.setState({ edits: [] });
  } else if (read === disk) takeIn(disk);
  else {
    // The last reading may be older than the draft, so nothing is taken from it. It still serves to make a patch.
    followed = { project: currentProject(), untaken: [] };
    afterEdit();
  }
}

function leaveOtherFolder(): void {
  flushDeferredEdit();
  const openServed = () => void navigate('');
  if (useSession.getState().status.state === 'untouched') return openServed();
  notify({
    text: 'This draft does not follow the disk, since the served folder or its paths are not the same.',
    isProblem: true,
    action: { label: 'Open the served folder', run: openServed },
  });
}

function takeIn(disk: DiskFolder): void {
  flushDeferredEdit();
  const project = currentProject();
  try {
    followDisk(project, disk.workspace);
  } catch (error) {
    useDisk.setState({ problem: messageOf(error) });
  }
  followed = { project, untaken: changeBetween(project.state.opened, disk.workspace).files };
  const known = new Set(useDisk.getState().edits.flatMap(({ path, isConflict }) => (isConflict ? path : [])));
  const edits = unsavedEdits(project, disk.workspace);
  useDisk.setState({ edits });
  const conflicts = edits.filter(({ path, isConflict }) => isConflict && !known.has(path));
  if (conflicts.length === 0 || useDisk.getState().isDialogOpen) return;
  const names = conflicts.map(({ path }) => quoted(path));
  notify({
    text: `${listed(names, 3)} changed both here and on disk. The page keeps your version.`,
    action: { label: 'Compare', run: () => useDisk.setState({ isDialogOpen: true }) },
  });
}

function afterEdit(): void {
  const { disk } = useDisk.getState();
  if (!disk || followed?.project !== currentProject()) return;
  const { project, untaken } = followed;
  useDisk.setState({ edits: unsavedEdits(project, disk.workspace) });
  // A conflict ends when the user takes their edit back, or makes the same change as on disk.
  const { workspace } = project.state;
  const hasEnded = untaken.some(({ path, from, to }) =>
    [from, to].some((side) => isSameContent(fileAt(workspace, path), side)),
  );
  if (hasEnded) readDisk();
}
