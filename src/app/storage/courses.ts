// The courses that were opened in this browser. docs/course-format.md gives the format.
import { createStore, del, entries, get, set } from 'idb-keyval';
import type { Files } from '../../course/index.ts';

const FORMAT = 1;

export interface StoredCourse {
  title: string;
  files: Files;
  /** For a lesson that a teacher is trying: the address of the draft that it is made in. */
  madeAt?: string;
}

type CourseRecord = StoredCourse & { format: number };

/** What the browser refuses to store is kept here, for as long as the page lives. */
export class StoredCourses {
  readonly #store = createStore('kustomize-playground-courses', 'courses');
  readonly #unstored = new Map<string, StoredCourse>();

  isStored(key: string): boolean {
    return !this.#unstored.has(key);
  }

  /** Takes the place of an earlier version of the course. */
  async put(key: string, course: StoredCourse): Promise<void> {
    this.#unstored.set(key, course);
    try {
      // A later version of the playground wrote this record, so we must not overwrite it.
      if (((await get<CourseRecord>(key, this.#store))?.format ?? FORMAT) > FORMAT) return;
      await set(key, { format: FORMAT, ...course }, this.#store);
      this.#unstored.delete(key);
    } catch {
      // `isStored` returns false.
    }
  }

  async get(key: string): Promise<StoredCourse | undefined> {
    return (await this.list()).get(key);
  }

  async list(): Promise<Map<string, StoredCourse>> {
    try {
      const stored = await entries<string, CourseRecord>(this.#store);
      return new Map([...stored.filter(([, { format }]) => format === FORMAT), ...this.#unstored]);
    } catch {
      return new Map(this.#unstored);
    }
  }

  async delete(key: string): Promise<void> {
    if (!this.#unstored.delete(key)) await del(key, this.#store);
  }
}
