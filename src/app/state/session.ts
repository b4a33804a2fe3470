// What is open and where it is saved. This module keeps the page's address and the browser's history in step with it.
import { create } from 'zustand';
import { messageOf } from '../../base/index.ts';
import type { Example, Lesson } from '../../course/index.ts';
import type { Workspace } from '../../model/index.ts';
import { draftAddress, Project, resolveAddress } from '../../project/files/index.ts';
import { IS_EMBEDDED, SERVED_FOLDER } from '../embed.ts';
import { dateAndTime } from '../format.ts';
import type { Autosave, SaveState } from '../storage/autosave.ts';
import { listDrafts } from '../storage/drafts.ts';
import { TabDrafts } from '../storage/tab-drafts.ts';
import type { OpenCourse, OpenLesson } from './courses.ts';
import { flushDeferredEdit } from './deferred-edit.ts';
import { dismissNotice, notify } from './notices.ts';
import { PROJECT_OPTIONS, showProject } from './workspace.ts';

interface SessionState {
  /** Missing in a lesson, whose edits go to its saved progress. */
  autosave?: Autosave;
  status: SaveState;
  /** The fragment that opens this workspace again. Missing until something is open. */
  address?: string;
  /** The example that was opened, for as long as its description is shown. */
  example?: Example;
  lesson?: Lesson;
  course?: OpenCourse;
  conflicts?: OpenLesson['conflicts'];
}

type Opened = { project: Project } & Pick<
  SessionState,
  'autosave' | 'example' | 'lesson' | 'course' | 'conflicts' | 'address'
>;

export const useSession = create<SessionState>(() => ({ status: { state: 'untouched' } }));

export const tabDrafts = new TabDrafts({
  changed: showSaveStatus,
  forked({ name }) {
    notify({ text: `Another tab changed this draft. Both versions are kept: this tab now saves to \`${name}\`.` });
  },
  recreated({ name }) {
    notify({
      text: `This draft was deleted, in another tab or by the browser. Your work is kept in a new draft, “${name}”.`,
    });
  },
});

/** Sends the id of a deleted draft to the other tabs. */
export const deletions = new BroadcastChannel('kustomize-playground/deleted-drafts');

let newestVisit = 0;

/** Opens what the page's address names. */
export async function startSession(): Promise<void> {
  deletions.addEventListener('message', ({ data: id }) => {
    const { autosave } = useSession.getState();
    if (autosave && autosave.id === id) autosave.save(autosave.workspace);
  });
  addEventListener('popstate', () => void visit(location.hash, 'replaceState'));
  addEventListener('beforeunload', (event) => {
    flushDeferredEdit();
    if (tabDrafts.hasUnsavedEdits) event.preventDefault();
  });

  await visit(location.hash, 'replaceState');
  if (useSession.getState().address === undefined) show(await open(''), '');
  else if (location.hash === '' && !IS_EMBEDDED) void suggestNewestDraft();
}

/** Opens an example, a lesson, a draft or a link, as a new entry in the browser's history. */
export function navigate(address: string): Promise<void> {
  return visit(address, address === location.hash ? 'replaceState' : 'pushState');
}

/** Opens a workspace as a new draft, and saves it at once. */
export function openAsDraft(name: string, workspace: Workspace): void {
  newestVisit++;
  const autosave = tabDrafts.start(name, workspace);
  const address = draftAddress(autosave.id);
  show(openDraft(autosave), address);
  setAddress(address, 'pushState');
  autosave.save(workspace);
}

/** Opens the present draft again with another workspace, and so with nothing to undo. */
export function reopenDraft(workspace: Workspace): void {
  const { autosave, address = '' } = useSession.getState();
  if (!autosave) return;
  autosave.save(workspace);
  show(openDraft(autosave), address);
}

async function visit(address: string, method: 'pushState' | 'replaceState'): Promise<void> {
  const thisVisit = ++newestVisit;
  try {
    flushDeferredEdit();
    const opened = await (address === '' && SERVED_FOLDER ? openServedFolder() : open(address));
    if (thisVisit !== newestVisit) return;
    show(opened, opened.address ?? address);
    dismissNotice();
    setAddress(opened.address ?? address, method);
  } catch (error) {
    notify({ text: messageOf(error), isProblem: true });
    // What was open stays open, and a reload must return to it.
    const current = useSession.getState().address;
    if (current !== undefined) setAddress(current, 'replaceState');
  }
}

async function open(address: string): Promise<Opened> {
  const target = await resolveAddress(address);
  switch (target.kind) {
    case 'draft':
      return openDraft(await tabDrafts.resume(target.id));
    case 'lesson':
      return (await import('./courses.ts')).resumeLesson(target.course, target.id);
    case 'course': {
      const { addCourse, resumeLesson } = await import('./courses.ts');
      return resumeLesson(await addCourse(target.files));
    }
    case 'workspace':
      return { ...openDraft(tabDrafts.start(target.name, target.workspace)), example: target.example };
  }
}

async function openServedFolder(): Promise<Opened> {
  return openDraft(await (await import('./served-folder.ts')).startServedDraft(tabDrafts));
}

function openDraft(autosave: Autosave): Opened {
  // An embed keeps no drafts.
  const project = IS_EMBEDDED
    ? new Project(autosave.workspace, PROJECT_OPTIONS)
    : autosave.openProject(PROJECT_OPTIONS);
  return { autosave, project };
}

function show({ project, autosave, example, lesson, course, conflicts }: Opened, address: string): void {
  showProject(project);
  useSession.setState({
    autosave,
    example,
    lesson,
    course,
    conflicts,
    address,
    status: autosave?.status ?? { state: 'untouched' },
  });
}

function showSaveStatus(autosave: Autosave): void {
  const { address, status, autosave: shown } = useSession.getState();
  if (autosave.status.state === 'failed' && (autosave !== shown || status.state !== 'failed')) {
    notify({
      text: `Your edits are not saved: ${autosave.status.reason}. To keep them, choose Export, then “Download my files”.`,
      isProblem: true,
    });
  }
  if (autosave !== shown) return;
  if (status.state === 'failed' && autosave.status.state === 'saved') notify({ text: 'Your edits are saved again.' });
  useSession.setState({ status: autosave.status });
  // Browsers limit how often the address may change, so this happens once for each draft and not for each key press.
  if (autosave.isStored && address !== draftAddress(autosave.id)) {
    useSession.setState({ address: draftAddress(autosave.id) });
    setAddress(draftAddress(autosave.id), 'replaceState');
  }
}

function setAddress(address: string, method: 'pushState' | 'replaceState'): void {
  if (location.hash !== address) history[method](null, '', location.pathname + location.search + address);
}

async function suggestNewestDraft(): Promise<void> {
  const [newest] = await listDrafts().catch(() => []);
  if (!newest || useSession.getState().status.state !== 'untouched') return;
  notify({
    text: `You last worked on “${newest.name}”, ${dateAndTime(newest.savedAt)}.`,
    action: { label: 'Continue', run: () => void navigate(draftAddress(newest.id)) },
  });
}
