// The progress of the one running fetch. It is kept here and not in a component, so that an edit does not cancel it.
import { create } from 'zustand';
import { counted, messageOf } from '../../../base/index.ts';
import { findUsableUrl, type PageAddress } from '../../../exchange/github/index.ts';
import { addRemotesFromGitHub, addSuppliedRemote, type AddedRemotes } from '../../../project/files/index.ts';
import { listLocalFiles } from '../../local-files.ts';
import { browserNetwork } from '../../network.ts';
import { undo } from '../../state/file-actions.ts';
import { notify } from '../../state/notices.ts';
import { currentProject, goTo, useWorkspace } from '../../state/workspace.ts';

interface RemoteState {
  running?: { controller: AbortController; text: string; fraction?: number };
  failure?: { url: string; message: string };
  /** For the address of a web page, the URL that GitHub confirmed. */
  checked?: { url: string; usable: string };
}

export const useRemoteFetch = create<RemoteState>(() => ({}));

useWorkspace.subscribe((state, previous) => {
  if (state.project !== previous.project) cancel();
});

export function cancel(): void {
  useRemoteFetch.getState().running?.controller.abort();
  useRemoteFetch.setState({ running: undefined, failure: undefined });
}

export function fetchFromGitHub(url: string, others: string[] = []): Promise<void> {
  return run(url, 'Asking GitHub…', async (controller) =>
    announce(await addRemotesFromGitHub(currentProject(), [url, ...others], networkFor(controller))),
  );
}

export function checkWithGitHub(url: string, page: PageAddress): Promise<void> {
  return run(url, 'Asking GitHub…', async (controller) =>
    useRemoteFetch.setState({ checked: { url, usable: await findUsableUrl(page, networkFor(controller)) } }),
  );
}

export function supply(url: string, picked: File[]): Promise<void> {
  return run(url, 'Reading the files…', async ({ signal }) =>
    announce(await addSuppliedRemote(currentProject(), url, await listLocalFiles(picked, signal), signal)),
  );
}

function networkFor(controller: AbortController) {
  return browserNetwork(controller.signal, (fraction, text) => {
    if (useRemoteFetch.getState().running?.controller !== controller) return;
    useRemoteFetch.setState({ running: { controller, fraction, text } });
  });
}

export async function run(
  url: string,
  text: string,
  task: (controller: AbortController) => Promise<void>,
): Promise<void> {
  cancel();
  const controller = new AbortController();
  useRemoteFetch.setState({ running: { controller, text } });
  try {
    await task(controller);
    if (!controller.signal.aborted) useRemoteFetch.setState({ running: undefined });
  } catch (error) {
    if (controller.signal.aborted) return;
    controller.abort();
    useRemoteFetch.setState({ running: undefined, failure: { url, message: messageOf(error) } });
  }
}

function announce({ remotes, fileCount, notes }: AddedRemotes): void {
  const what = remotes.length > 1 ? counted(remotes.length, 'remote') : 'the remote';
  const commit = remotes.length === 1 ? remotes[0]!.commit : undefined;
  const pinned = commit ? ` at commit ${commit.slice(0, 7)}` : '';
  const text = `Added ${what}${pinned}: ${counted(fileCount, 'read-only file')} in \`.remotes\`.`;
  notify({
    text: [text, ...notes.slice(0, 3)].join(' '),
    isProblem: notes.length > 0,
    action: { label: 'Undo', run: undo },
  });
  keepFocus();
}

/** The focused button is about to be removed. */
export function keepFocus(): void {
  const { openFile } = useWorkspace.getState().workspace;
  if (openFile !== undefined && document.activeElement?.closest('.remote-actions')) goTo(openFile);
}
