import { messageOf } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import { Autosave, type AutosaveListener } from './autosave.ts';
import { createDraft, deleteDraft, listDrafts, newDraftId, readDraft, type Draft } from './drafts.ts';

export interface DraftSummary {
  id: string;
  name: string;
  fileCount: number;
  dir: string;
  /** Missing if its newest edits are only in this tab. */
  savedAt?: number;
}

/** The drafts that one tab can open: the stored ones, and those whose edits this tab could not store yet. */
export class TabDrafts {
  /** Newest first. They can be opened again until the tab is closed. */
  #unsaved: Autosave[] = [];
  readonly #listener: AutosaveListener;

  constructor(listener: AutosaveListener) {
    const changed = (autosave: Autosave) => {
      const others = this.#unsaved.filter((other) => other !== autosave);
      this.#unsaved = autosave.status.state === 'saved' ? others : [autosave, ...others];
      listener.changed(autosave);
    };
    this.#listener = { ...listener, changed };
  }

  get hasUnsavedEdits(): boolean {
    return this.#unsaved.length > 0;
  }

  /** Nothing is stored until the first edit. */
  start(name: string, workspace: Workspace): Autosave {
    return new Autosave({ name, workspace }, this.#listener);
  }

  /** Throws a message for the user if the draft cannot be opened. */
  async resume(id: string): Promise<Autosave> {
    const unsaved = this.#unsaved.find((autosave) => autosave.id === id);
    if (unsaved) return unsaved;
    const draft = await readDraft(id).catch((error: unknown) => {
      throw new Error(`This draft cannot be opened: ${messageOf(error)}`);
    });
    if (draft) return new Autosave(draft, this.#listener);
    throw new Error(
      'This draft is not in this browser. It was deleted, or the address came from someone else. To send files to someone, use Share.',
    );
  }

  /** `isBlocked` means that the browser does not let us read the stored drafts. */
  async list(): Promise<{ drafts: DraftSummary[]; isBlocked: boolean }> {
    await Promise.all(this.#unsaved.map((autosave) => autosave.settled()));
    const heads = await listDrafts().catch(() => undefined);
    const unsaved = this.#unsaved.map(({ id, name, workspace }) => {
      return { id, name, dir: workspace.dir, fileCount: Object.keys(workspace.files).length };
    });
    const stored = (heads ?? [])
      .filter((head) => !unsaved.some(({ id }) => id === head.id))
      .map((head) => ({ ...head, dir: head.workspace.dir }));
    return { drafts: [...unsaved, ...stored], isBlocked: !heads };
  }

  /** Returns the deleted draft, for `restore`. */
  async delete(id: string): Promise<Draft | undefined> {
    const draft = await readDraft(id);
    await deleteDraft(id);
    return draft;
  }

  /** Returns the draft's new id. It cannot keep the old one, because another tab may have an older revision of that. */
  async restore({ head, workspace, opened }: Draft): Promise<string> {
    return (await createDraft(newDraftId(), head.name, workspace, opened, head.reply)).head.id;
  }
}
