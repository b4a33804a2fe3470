// What a learner has done in each lesson. docs/course-format.md gives the format.
import type { FileContent } from '../../base/index.ts';
import { carryEdits, type Lesson } from '../../course/index.ts';
import { withContents } from '../../exchange/index.ts';
import type { Workspace } from '../../model/index.ts';
import {
  changeBetween,
  openLesson,
  settingsOf,
  type Project,
  type ProjectOptions,
  type WorkspaceSettings,
} from '../../project/files/index.ts';

const FORMAT = 1;

/** Text, bytes, or null for a file that does not exist. */
type SavedFiles = Record<string, string | number[] | null>;

interface Saved {
  format: number;
  done: boolean;
  /** Only those that differ from the start. */
  files: SavedFiles;
  /** The same files as the start had them, which shows a correction that was made since. */
  originals?: SavedFiles;
  workspace: Partial<WorkspaceSettings> & Pick<Workspace, 'folders'>;
}

const UNTOUCHED: Saved = { format: FORMAT, done: false, files: {}, workspace: {} };

/** A record for each lesson of one course. What the browser refuses to store is kept here, for as long as the page lives. */
export class Progress {
  readonly #storage: () => Pick<Storage, 'getItem' | 'setItem'>;
  readonly #course: string | undefined;
  readonly #unstored = new Map<string, Saved>();

  /** Takes a function, because even reading the `localStorage` property throws where storage is blocked. Our own lessons have no `course`. */
  constructor(storage: () => Pick<Storage, 'getItem' | 'setItem'>, course?: string) {
    this.#storage = storage;
    this.#course = course;
  }

  get hasUnstored(): boolean {
    return this.#unstored.size > 0;
  }

  keyOf({ id }: Lesson): string {
    return `kustomize-playground/${this.#course === undefined ? '' : `course/${this.#course}/`}lesson/${id}`;
  }

  isDone(lesson: Lesson): boolean {
    return this.#read(lesson).done;
  }

  isStored(lesson: Lesson): boolean {
    return !this.#unstored.has(lesson.id);
  }

  /** Opens the lesson as the learner left it, and saves each edit. */
  resume(lesson: Lesson, options?: ProjectOptions): Project {
    const project = openLesson(lesson, this.workspace(lesson), options);
    project.subscribe(
      ({ workspace, edits }, previous) => edits !== previous.edits && this.saveEdits(lesson, workspace),
    );
    return project;
  }

  /** Whether another tab has stored files that differ from those of the project. */
  hasOtherFiles(lesson: Lesson, { state }: Project): boolean {
    return this.isStored(lesson) && changeBetween(state.workspace, this.workspace(lesson)).files.length > 0;
  }

  /** The lesson as the learner left it. */
  workspace(lesson: Lesson): Workspace {
    return this.read(lesson).workspace;
  }

  /** The learner's edits are made on the present start. In `conflicts`, a correction of it had to give way to them. */
  read(lesson: Lesson): { workspace: Workspace; conflicts: string[] } {
    const saved = this.#read(lesson);
    const withSaved = (some: SavedFiles = {}) => {
      const contents = Object.entries(some).map(([path, content]): [string, FileContent | null] => [
        path,
        Array.isArray(content) ? Uint8Array.from(content) : content,
      ]);
      return withContents(lesson.start, contents).files;
    };
    const { files, conflicts } = carryEdits(withSaved(saved.originals), withSaved(saved.files), lesson.start.files);
    return { workspace: { ...lesson.start, ...saved.workspace, files }, conflicts };
  }

  forget(lesson: Lesson): void {
    this.#write(lesson, { ...UNTOUCHED, originals: {} });
  }

  saveEdits(lesson: Lesson, workspace: Workspace): void {
    const { files } = changeBetween(lesson.start, workspace);
    const saved = (side: 'from' | 'to'): SavedFiles =>
      Object.fromEntries(
        files.map(({ path, [side]: content = null }) => [path, content instanceof Uint8Array ? [...content] : content]),
      );
    this.#write(lesson, {
      files: saved('to'),
      originals: saved('from'),
      workspace: { ...settingsOf(workspace), folders: workspace.folders },
    });
  }

  markDone(lesson: Lesson): void {
    if (!this.isDone(lesson)) this.#write(lesson, { done: true });
  }

  #read(lesson: Lesson): Saved {
    const saved = this.#unstored.get(lesson.id) ?? this.#stored(lesson);
    return saved?.format === FORMAT ? { ...UNTOUCHED, ...saved } : UNTOUCHED;
  }

  #stored(lesson: Lesson): Saved | null {
    try {
      return JSON.parse(this.#storage().getItem(this.keyOf(lesson)) ?? 'null') as Saved | null;
    } catch {
      return null;
    }
  }

  #write(lesson: Lesson, fields: Partial<Saved>): void {
    const saved = { ...this.#read(lesson), ...fields };
    this.#unstored.set(lesson.id, saved);
    // A later version of the playground wrote this record, so we must not overwrite it.
    if ((this.#stored(lesson)?.format ?? FORMAT) > FORMAT) return;
    try {
      this.#storage().setItem(this.keyOf(lesson), JSON.stringify(saved));
      this.#unstored.delete(lesson.id);
    } catch {
      // The record stays in memory, and `isStored` returns false.
    }
  }
}
