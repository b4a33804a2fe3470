import type { Workspace } from '../../model/index.ts';
import { Project, type ProjectOptions } from '../../project/files/index.ts';
import {
  createDraft,
  newDraftId,
  readDraft,
  rememberOpenFile,
  updateDraft,
  type Draft,
  type SavedReply,
} from './drafts.ts';

export type SaveState =
  | { state: 'untouched' | 'saving' | 'saved' }
  /** The work lives only in this object until a later save succeeds. */
  | { state: 'failed'; reason: string };

export interface AutosaveListener {
  changed(autosave: Autosave): void;
  /** Another tab edited the draft first, so this tab continues in a copy. */
  forked(autosave: Autosave): void;
  /** The draft was deleted while it was open here, so its work is now in a new draft. */
  recreated(autosave: Autosave): void;
}

/** Keeps one opened workspace in a draft of its own, which is made at the first edit. */
export class Autosave {
  id: string;
  name: string;
  status: SaveState;
  /** The newest edit, stored or not. */
  workspace: Workspace;
  reply: SavedReply | undefined;
  /** Before its first edit. */
  opened: Workspace;
  #stored: Draft | undefined;
  #writing: Promise<void> | undefined;
  readonly #listener: AutosaveListener;

  constructor(source: Draft | { name: string; workspace: Workspace }, listener: AutosaveListener) {
    this.#stored = 'head' in source ? source : undefined;
    this.id = this.#stored?.head.id ?? newDraftId();
    this.name = 'head' in source ? source.head.name : source.name;
    this.status = { state: this.#stored ? 'saved' : 'untouched' };
    this.workspace = source.workspace;
    this.reply = this.#stored?.head.reply;
    this.opened = this.#stored?.opened ?? source.workspace;
    this.#listener = listener;
  }

  get isStored(): boolean {
    return this.#stored !== undefined;
  }

  /** Opens the workspace as a project, and saves each of its edits. */
  openProject(options?: ProjectOptions): Project {
    const project = new Project(this.workspace, {
      ...options,
      ...(this.opened !== this.workspace && { opened: this.opened }),
    });
    project.subscribe(({ workspace, opened, edits }, previous) => {
      const isRebased = opened !== previous.opened;
      if (isRebased) this.opened = opened;
      // A change on disk is no reason to make a draft.
      if (isRebased && this.status.state === 'untouched') this.workspace = workspace;
      else if (edits !== previous.edits) this.save(workspace);
      else if (this.isStored && workspace.openFile !== previous.workspace.openFile) {
        // Nothing is lost if this fails, and the next edit reports it.
        rememberOpenFile(this.id, workspace.openFile).catch(() => {});
      }
    });
    return project;
  }

  /** Starts at once. Edits that come during a write are stored together after it. */
  save(workspace: Workspace): void {
    this.workspace = workspace;
    // A failure stays visible until a write succeeds, so that it does not flicker with each key press.
    if (this.status.state !== 'failed') this.#report({ state: 'saving' });
    this.#writing ??= this.#writeUntilCurrent();
  }

  /** An edit of the reply is an edit of the draft: it makes one, and a clash with another tab keeps both. */
  saveReply(reply: SavedReply | undefined): void {
    this.reply = reply;
    this.save(this.workspace);
  }

  /** Resolves when no write is under way. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  async #writeUntilCurrent(): Promise<void> {
    try {
      do await this.#write(this.workspace, this.opened, this.reply);
      while (this.#stored?.workspace !== this.workspace || this.#stored.head.reply !== this.reply);
      this.#report({ state: 'saved' });
    } catch (error) {
      this.#report({ state: 'failed', reason: reasonFor(error) });
    } finally {
      this.#writing = undefined;
    }
  }

  async #write(workspace: Workspace, opened: Workspace, reply: SavedReply | undefined): Promise<void> {
    const updated = this.#stored && (await updateDraft(this.#stored, workspace, opened, reply));
    if (updated) {
      this.#stored = updated;
      this.name = updated.head.name;
      return;
    }
    const wasStored = this.#stored !== undefined;
    const forks = wasStored && (await readDraft(this.id)) !== undefined;
    const name = forks ? `${this.name} (copy)` : this.name;
    this.#stored = await createDraft(wasStored ? newDraftId() : this.id, name, workspace, opened, reply);
    ({ id: this.id, name: this.name } = this.#stored.head);
    this.#listener.changed(this);
    if (forks) this.#listener.forked(this);
    else if (wasStored) this.#listener.recreated(this);
  }

  #report(status: SaveState): void {
    this.status = status;
    this.#listener.changed(this);
  }
}

function reasonFor(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  return isFull ? 'the browser’s storage is full' : 'the browser does not let this page store anything';
}
