import type { FileContent } from '../../base/index.ts';
import { afterMove, ancestorsOf, baseName, joinPath } from '../../go/index.ts';
import type { FileRewrite, PathMove } from '../../language/index.ts';
import { withValidQuestions, type Question, type Workspace } from '../../model/index.ts';
import { applyChange, changeBetween, settingsOf, type WorkspaceChange, type WorkspaceSettings } from './change.ts';
import { FileError } from './file-error.ts';
import { findLayers, newLayerFiles, type NewLayerKind } from './layers.ts';
import { brokenLock, chartsCarried, lockOn, NO_LOCKS, remotesAfterRemoving, type Locks } from './locks.ts';
import { questionsAfterEdit, withChangedQuestion, withQuestion } from './questions.ts';
import type { PathListing } from './snapshot.ts';
import { pathForCopy } from './typed-paths.ts';
import { skipLast, undoLast, withStep, type UndoHistory, type UndoStep } from './undo-history.ts';
import { WorkspaceVolume } from './volume.ts';

/** A project at one moment. It is never changed: each change makes a new one. */
export interface ProjectState {
  workspace: Workspace;
  /** The workspace before its first edit. For a served folder, the files as they are on disk. */
  opened: Workspace;
  listing: PathListing;
  /** Each folder that has a kustomization, with the path of that file. */
  layers: Map<string, string>;
  /** Counts the changes that must be built and saved. Opening another file is not one of them. */
  edits: number;
  undoSteps: UndoHistory;
  /** The moves that kustomizations were not yet updated for, oldest first. Undoing a move adds the opposite move. */
  pendingMoves: readonly PathMove[];
  /** The files that were created here, and may still have to be listed in a kustomization. */
  newFileIds: readonly number[];
}

export interface ProjectOptions {
  /** Read-only files. The files of remotes are always read-only. */
  locks?: Locks;
  /** For a draft that is opened again: the workspace before its first edit. */
  opened?: Workspace;
  /** Called before each change, so that an editor can first write text that it has not written yet. */
  beforeChange?: () => void;
}

type Edit = (volume: WorkspaceVolume) => Partial<WorkspaceSettings> | void;

/**
 * One open workspace, and everything that a user can do to it. A method that refuses throws a `FileError` and changes
 * nothing. A `label` completes the text "Undo …", as in "Undo the reset".
 */
export class Project {
  readonly #volume: WorkspaceVolume;
  readonly #options: ProjectOptions;
  readonly #listeners = new Set<(state: ProjectState, previous: ProjectState) => void>();
  #state: ProjectState;
  #lastMoveStep: UndoStep | undefined;

  constructor(workspace: Workspace, options: ProjectOptions = {}) {
    this.#volume = new WorkspaceVolume(workspace);
    this.#options = options;
    const files = this.#filesState(withValidQuestions(settingsOf(workspace)));
    const opened = options.opened ?? files.workspace;
    this.#state = { ...files, opened, edits: 0, undoSteps: [], pendingMoves: [], newFileIds: [] };
  }

  get state(): ProjectState {
    return this.#state;
  }

  /** Returns a function that ends the subscription. */
  subscribe(listener: (state: ProjectState, previous: ProjectState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    return this.#volume.kindOf(path);
  }

  /** A file keeps its id when it is moved. No two projects use the same id. */
  idOf(path: string): number {
    return this.#volume.idOf(path);
  }

  /** Why a path is read-only, if it is. */
  lockOn(path: string): string | undefined {
    return lockOn(path, this.#options.locks ?? NO_LOCKS, this.#state.workspace.remotes);
  }

  // These add no undo step. The editor has its own undo for typing.

  openFile(path: string): void {
    this.#publish({ workspace: { ...this.#current(), openFile: path } });
  }

  write(path: string, content: FileContent): void {
    this.#edit((volume) => volume.write(path, content));
  }

  changeSettings(settings: Partial<WorkspaceSettings>): void {
    this.#edit(() => settings);
  }

  /** For files that changed outside the page: `opened` is what edits now count from, and `workspace` has the edits. */
  rebase(opened: Workspace, workspace: Workspace): void {
    this.#edit(applying(changeBetween(this.#current(), workspace)), undefined, opened);
  }

  /** Returns the key of the question. */
  ask(question: Question): string {
    const { changes, key } = withQuestion(this.#current(), question);
    this.changeSettings(changes);
    return key;
  }

  changeQuestion(key: string, question: Question): void {
    this.changeSettings(withChangedQuestion(this.#current(), key, question));
  }

  // Each change from here on is one undo step.

  removeQuestion(key: string): void {
    const before = this.#current();
    const changes = withChangedQuestion(before, key);
    const [list, index] = key.split('.');
    const question = list === 'questions' ? before.questions?.[Number(index)] : undefined;
    if (!question) return this.#undoable('removing the question', () => changes);
    this.changeSettings(changes);
    // Restoring the old list would lose the questions that were asked since.
    this.#addStep({ label: 'removing the question', undo: () => void this.ask(question) });
  }

  createFile(path: string): void {
    this.#undoable(`creating ${baseName(path)}`, (volume) => {
      volume.assertFree(path);
      volume.write(path, '');
      return { openFile: path };
    });
    this.#markNew(path);
  }

  createFolder(path: string): void {
    this.#undoable(`creating ${baseName(path)}`, (volume) => {
      volume.assertFree(path);
      volume.makeFolder(path);
    });
  }

  /** A new overlay becomes the folder to build, because people make one to see its output. */
  createLayer(kind: NewLayerKind, folder: string, base?: string): void {
    const { layers } = this.#state;
    if (layers.has(folder)) throw new FileError(`\`${folder}\` already has a kustomization.`);
    const kustomization = joinPath(folder, 'kustomization.yaml');
    this.#undoable(`creating ${baseName(folder)}`, (volume) => {
      for (const [name, text] of Object.entries(newLayerFiles(kind, folder, base))) {
        volume.assertFree(joinPath(folder, name));
        volume.write(joinPath(folder, name), text);
      }
      return { openFile: kustomization, ...((kind === 'overlay' || layers.size === 0) && { dir: folder }) };
    });
    if (kind === 'component') this.#markNew(kustomization);
  }

  /** Returns the path of the copy. */
  duplicate(path: string): string {
    const isFile = this.kindOf(path) === 'file';
    const copy = pathForCopy(path, isFile, (other) => this.kindOf(other) !== undefined);
    this.#undoable(`duplicating ${baseName(path)}`, (volume) => {
      volume.copy(path, copy);
      const { remotes = [] } = this.#state.workspace;
      // A copy of the chart alone is the user's own, to edit.
      const charts = [...chartsCarried(path, copy, remotes).values()].filter((chart) => chart.path !== copy);
      return isFile ? { openFile: copy } : charts.length > 0 ? { remotes: [...remotes, ...charts] } : {};
    });
    if (isFile) this.#markNew(copy);
    return copy;
  }

  remove(path: string): void {
    this.#undoable(`deleting ${baseName(path)}`, (volume) => {
      volume.remove(path);
      const { remotes } = this.#state.workspace;
      return remotes && { remotes: remotesAfterRemoving(path, remotes) };
    });
  }

  move(from: string, to: string): void {
    if (from === to) return;
    const newFolders = ancestorsOf(to).filter((folder) => !this.kindOf(folder));
    this.#move(from, to, []);
    this.#lastMoveStep = { label: `moving ${baseName(from)}`, undo: () => this.#move(to, from, newFolders) };
    this.#addStep(this.#lastMoveStep);
  }

  /** Writes the paths that `moves` made necessary. Directly after a single move, one undo reverts both. */
  updatePaths(files: FileRewrite[], moves: readonly PathMove[]): void {
    const joinsPrevious = moves.length === 1 && this.#state.undoSteps.at(-1) === this.#lastMoveStep;
    const revert = this.#revertible(applying(changeOfFiles(files)));
    this.dismissMoves(moves);
    const undo = () => {
      revert();
      this.#publish({ pendingMoves: [...moves, ...this.#state.pendingMoves] });
    };
    this.#addStep({
      label: joinsPrevious ? `moving ${baseName(moves[0]!.from)}` : 'updating the paths',
      undo,
      joinsPrevious,
    });
  }

  rewrite(label: string, files: WorkspaceChange['files']): void {
    this.#undoable(label, applying(changeOfFiles(files)));
  }

  /** Makes the changes that lead from `built` to `fixed`. Edits to other files since `built` are kept. */
  applyFix(fixed: Workspace, built: Workspace): WorkspaceChange {
    const change = changeBetween(built, { ...built, ...fixed, openFile: built.openFile });
    this.#undoable('the fix', applying(change));
    return change;
  }

  /** Makes the files and settings equal to those that `replacement` returns for the current ones. */
  replace(label: string, replacement: (current: Workspace) => Workspace): WorkspaceChange {
    const current = this.#current();
    const change = changeBetween(current, replacement(current));
    this.#undoable(label, applying(change));
    return change;
  }

  /** If the last step cannot be undone, it stays, and the reason is returned. */
  undo(): string | undefined {
    const { history, refusal } = undoLast(this.#state.undoSteps);
    this.#publish({ undoSteps: history });
    return refusal;
  }

  /** Drops the last step without undoing it, so that the steps before it can be undone. */
  skipUndoStep(): void {
    this.#publish({ undoSteps: skipLast(this.#state.undoSteps) });
  }

  /** Takes moves off `pendingMoves`. */
  dismissMoves(moves: readonly PathMove[]): void {
    this.#publish({ pendingMoves: this.#state.pendingMoves.filter((move) => !moves.includes(move)) });
  }

  /** Takes a file off `newFileIds`. */
  dismissNewFile(path: string): void {
    this.#publish({ newFileIds: this.#state.newFileIds.filter((id) => id !== this.idOf(path)) });
  }

  #markNew(path: string): void {
    this.#publish({ newFileIds: [...this.#state.newFileIds, this.idOf(path)] });
  }

  #move(from: string, to: string, foldersToRemove: string[]): void {
    this.#edit(
      (volume) => {
        const { dir, openFile, flux, remotes = [] } = this.#state.workspace;
        const charts = chartsCarried(from, to, remotes);
        volume.move(from, to);
        for (const folder of foldersToRemove) volume.removeIfEmpty(folder);
        return {
          dir: afterMove(dir, from, to),
          openFile: openFile && afterMove(openFile, from, to),
          ...(flux && { flux: { ...flux, file: afterMove(flux.file, from, to) } }),
          ...(charts.size > 0 && { remotes: remotes.map((remote) => charts.get(remote) ?? remote) }),
        };
      },
      { from, to },
    );
    this.#publish({ pendingMoves: [...this.#state.pendingMoves, { from, to }] });
  }

  #undoable(label: string, edit: Edit): void {
    this.#addStep({ label, undo: this.#revertible(edit) });
  }

  #addStep(step: UndoStep): void {
    this.#publish({ undoSteps: withStep(this.#state.undoSteps, step) });
  }

  /** Makes an edit, and returns a function that reverts it. */
  #revertible(edit: Edit): () => void {
    const before = this.#current();
    const settings = this.#edit(edit);
    // Questions that only followed their lines follow them back, and those asked since then stay.
    const followed = 'questions' in settings ? {} : { questions: before.questions };
    const back = changeBetween({ ...this.#state.workspace, ...followed }, before);
    return () => this.#edit(applying(back));
  }

  /** Every change to the files or the settings goes through here. Returns the settings that the edit gave. */
  #edit(edit: Edit, move?: PathMove, opened = this.#state.opened): Partial<WorkspaceSettings> {
    const before = this.#current();
    let settings, after;
    try {
      settings = edit(this.#volume) ?? {};
      const followed = before.questions && { questions: questionsAfterEdit(before, this.#volume.snapshot(), move) };
      // A Flux Kustomization is only for its own folder.
      if (before.flux && (settings.dir ?? before.dir) !== before.dir) settings = { flux: undefined, ...settings };
      after = this.#filesState({ ...settingsOf(before), ...followed, ...settings }, this.#state);
      const refusal = brokenLock(before, after.workspace, this.#options.locks ?? NO_LOCKS);
      if (refusal) throw new FileError(refusal);
    } catch (error) {
      this.#rollBack(before);
      throw error;
    }
    this.#publish({ ...after, opened, edits: this.#state.edits + 1 });
    return settings;
  }

  #rollBack(before: Workspace): void {
    const { files, folders } = this.#volume.snapshot();
    if (files === before.files) return;
    applyChange(this.#volume, changeBetween({ ...before, files, folders }, before));
    // A restored binary file is a new object. Without this, the next edit would count it as changed.
    this.#publish({ workspace: { ...before, files: this.#volume.snapshot().files } });
  }

  #current(): Workspace {
    this.#options.beforeChange?.();
    return this.#state.workspace;
  }

  /** The part of the state that comes from the volume. */
  #filesState(
    settings: WorkspaceSettings,
    previous?: ProjectState,
  ): Pick<ProjectState, 'workspace' | 'listing' | 'layers'> {
    const { files, folders, listing } = this.#volume.snapshot();
    const layers = listing === previous?.listing ? previous.layers : findLayers(listing.files);
    const isOpen = settings.openFile !== undefined && Object.hasOwn(files, settings.openFile);
    const openFile = isOpen ? settings.openFile : (layers.get(settings.dir) ?? listing.files[0]);
    return { workspace: { ...settings, openFile, files, ...(folders.length > 0 && { folders }) }, listing, layers };
  }

  #publish(fields: Partial<ProjectState>): void {
    const previous = this.#state;
    const state = (this.#state = { ...previous, ...fields });
    for (const listener of this.#listeners) listener(state, previous);
  }
}

function applying(change: WorkspaceChange): Edit {
  return (volume) => {
    applyChange(volume, change);
    return change.settings;
  };
}

function changeOfFiles(files: WorkspaceChange['files']): WorkspaceChange {
  return { files, addedFolders: [], removedFolders: [], settings: {} };
}
