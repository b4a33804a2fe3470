import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { isSameList, messageOf } from '../../base/index.ts';
import { isSkipped } from '../../exchange/archive/index.ts';

/** An editor's save, or a `git checkout`, is many events. */
const SETTLE_MS = 120;

/** Watches the entries of some folders, and not what is below them: a served folder's root can be a huge tree. */
export class FolderWatcher {
  readonly #onChange: () => void;
  #folders: string[] = [];
  #watcher: FSWatcher | undefined;
  #timer: NodeJS.Timeout | undefined;
  #hasWarned = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  watch(folders: Iterable<string>): void {
    const sorted = [...new Set(folders)].toSorted();
    if (isSameList(sorted, this.#folders)) return;
    this.#folders = sorted;
    void this.#watcher?.close();
    const ignored = (path: string) => isSkipped(basename(path)) && !sorted.includes(path);
    const options = { depth: 0, ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true, ignored };
    this.#watcher = watch(sorted, options)
      // A file may have changed between its reading and now.
      .on('ready', () => this.#changed())
      .on('all', (event) => {
        // A folder that was deleted and made again needs a new watch.
        if (event === 'addDir' || event === 'unlinkDir') this.#folders = [];
        this.#changed();
      })
      .on('error', (error) => {
        if (!this.#hasWarned)
          console.error(`Some changes will show only when you return to the page: ${messageOf(error)}`);
        this.#hasWarned = true;
      });
  }

  #changed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onChange, SETTLE_MS);
  }
}
