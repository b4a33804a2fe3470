// The requests to the `kustomize-playground` command, and which drafts came from its folder. Only its page loads this.
import { fromLink } from '../../exchange/index.ts';
import type { ServedWorkspace } from '../../exchange/secrets/index.ts';
import type { SaveRequest, ServedFolder } from '../../project/files/index.ts';
import { SERVED_FOLDER } from '../embed.ts';
import type { Autosave } from '../storage/autosave.ts';
import type { TabDrafts } from '../storage/tab-drafts.ts';

export type DiskFolder = ServedFolder & { workspace: ServedWorkspace };

/** The query holds the token of the address that the command printed. */
const ADDRESS = `${SERVED_FOLDER}${location.search}`;

/** This is kept outside the workspace, so that no link, export or copy of a draft can claim to be the folder. */
const folderIds = new WeakMap<Autosave, string>();

export async function startServedDraft(drafts: TabDrafts): Promise<Autosave> {
  const { name, workspace, id } = await fetchFolder();
  const autosave = drafts.start(name, workspace);
  folderIds.set(autosave, id);
  return autosave;
}

/** The id of the folder that a draft came from. Once the draft is stored, this also stores the id for later visits. */
export function folderIdOf(autosave: Autosave): string | undefined {
  const key = `kustomize-playground/served-folder/${autosave.id}`;
  try {
    const id = folderIds.get(autosave) ?? localStorage.getItem(key);
    if (id) folderIds.set(autosave, id);
    if (id && autosave.isStored) localStorage.setItem(key, id);
  } catch {
    // The browser stores nothing, so the draft follows the disk only until the tab is closed.
  }
  return folderIds.get(autosave);
}

/** The page asks again as soon as it follows the disk. To unpack a large folder takes up to a second. */
let lastFetched: DiskFolder | undefined;

export async function fetchFolder(): Promise<DiskFolder> {
  const folder = (await (await request()).json()) as ServedFolder;
  const known = lastFetched?.link === folder.link ? lastFetched.workspace : undefined;
  return (lastFetched = { ...folder, workspace: known ?? { ...fromLink(folder.link), isServedFolder: true } });
}

export async function postFiles(save: SaveRequest): Promise<void> {
  await request({ method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(save) });
}

export function changesOnDisk(): EventSource {
  return new EventSource(`served-folder-events${location.search}`);
}

async function request(init?: RequestInit): Promise<Response> {
  const response = await fetch(ADDRESS, init).catch((cause: unknown) => {
    throw new Error(
      'The command has stopped. Start it again, open the address that it prints, and continue this draft.',
      { cause },
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
