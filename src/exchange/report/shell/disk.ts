import { isInOrBelow, joinPath } from '../../../go/index.ts';
import type { FluxReference } from '../../../model/index.ts';
import { UNKNOWN } from './words.ts';

/** The folder where a report starts. These names appear only if a path leads above it, as `../base` does. */
export const START_FOLDER = '/~/project/overlays/overlay';

export interface BuildCommand {
  dir: string;
  isUnrestricted: boolean;
  enablesHelm: boolean;
  flux?: FluxReference;
}

/** What the commands of a report leave behind. All paths in it are absolute. */
export class ScriptDisk {
  cwd = START_FOLDER;
  readonly earlierFolders: string[] = [];
  readonly files = new Map<string, string>();
  readonly folders = new Set<string>();
  /** The files that are outputs: those given to `diff`, and those written by a command such as a build. */
  readonly roles = new Map<string, 'expected' | 'actual'>();
  readonly builds: BuildCommand[] = [];
  /** Commands that change files, and that we do not carry out. */
  readonly skipped = new Set<string>();
  /** The files that the last command prints. */
  shown: string[] = [];
  /** An absolute folder that the reporter moves to at the outset is where the report starts. */
  #home: string | undefined;
  #isInUse = false;

  resolve(path: string): string {
    if (!/^(?:[/~]|[A-Z]:\/|\$\{?\w)/.test(path)) return joinPath(this.cwd, path);
    const absolute = joinPath('/', path);
    const home = this.#home;
    return home && isInOrBelow(absolute, home) ? joinPath(START_FOLDER, absolute.slice(home.length)) : absolute;
  }

  enter(path: string): void {
    const folder = this.resolve(path);
    if (!this.#isInUse && !folder.startsWith('/~/project')) this.#home ??= folder;
    this.earlierFolders.push(this.cwd);
    this.cwd = this.resolve(path);
  }

  read(path: string): string {
    this.#isInUse = true;
    return this.files.get(this.resolve(path)) ?? UNKNOWN;
  }

  write(path: string, text: string, appends = false): void {
    if (path.startsWith('/dev/')) return;
    this.#isInUse = true;
    this.shown = [];
    const absolute = this.resolve(path);
    if (!text.includes(UNKNOWN)) {
      this.files.set(absolute, (appends ? (this.files.get(absolute) ?? '') : '') + text);
      this.roles.delete(absolute);
    } else if (!this.files.has(absolute)) this.roles.set(absolute, 'actual');
  }

  /** The files at or below a path. */
  under(path: string): [path: string, text: string][] {
    const folder = this.resolve(path);
    return [...this.files].filter(([each]) => isInOrBelow(each, folder));
  }
}
