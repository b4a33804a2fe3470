// Turns a folder on disk into a workspace, which has a root and no symbolic links.
import { readdirSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { baseName, isInOrBelow, joinPath, parentOf, workspacePath } from '../engine/files/paths.ts';
import { FOLDER } from '../engine/files/tree.ts';
import { describeLimit, LIMITS } from '../engine/limits.ts';
import { KUSTOMIZATION_FILE_NAMES } from '../engine/load/kustomization.ts';
import type { Workspace } from '../engine/workspace.ts';
import { Collector, isSkipped } from '../exchange/archive/collector.ts';
import { nearest } from '../insight/nearest.ts';
import { Walker, type PathReference } from '../insight/references/walker.ts';
import type { Options } from './arguments.ts';
import { Disk, statsOf } from './disk.ts';

export interface Loaded {
  workspace: Workspace;
  /** What the user should know about files that were left out, or taken from outside a kustomization's folder. */
  notes: string[];
  /** A path of the workspace, as the user would write it from where they stand. */
  userPath: (path: string) => string;
}

/**
 * `nearest` suits a workspace that may be sent on. `in-place` keeps the paths that the user knows: the root is the
 * working folder where that holds everything, and the disk's own root once a kustomization names an absolute path.
 */
type Rooting = 'nearest' | 'in-place';

/** Only what the build refers to. */
export function loadBuild(options: Options): Loaded {
  return new Loader(options, 'nearest').finish();
}

/** Also the rest of the folder, and whatever a missing name could be a slip for. */
export function loadFolder(options: Options, rooting: Rooting = 'nearest'): Loaded {
  const loader = new Loader(options, rooting);
  loader.addSurroundings();
  return loader.finish();
}

/** A path as the kustomizations spell it, and where it leads on disk. They differ behind a symbolic link. */
interface Location {
  named: string;
  real: string;
}

class Loader {
  readonly #options: Options;
  readonly #rooting: Rooting;
  readonly #disk = new Disk();
  readonly #walker = new Walker({ files: {} }, this.#disk);
  readonly #top: string;
  /** The real path for each named one. */
  readonly #found = new Map<string, string>();
  readonly #missing: { location: Location; folder: Location }[] = [];
  readonly #notes = new Set<string>();
  #root: string;

  constructor(options: Options, rooting: Rooting) {
    this.#rooting = rooting;
    const { dir = '.' } = (this.#options = options);
    if (!statsOf(dir)?.isDirectory()) throw new Error(`${dir} is not a folder.`);
    this.#root = this.#top = this.#disk.resolve(dir);
    this.#addLayer({ named: this.#top, real: this.#top }, []);
    const working = isAbsolute(dir) ? '/' : this.#disk.resolve('.');
    if (rooting === 'in-place' && isInOrBelow(this.#root, working)) this.#root = working;
  }

  addSurroundings(): void {
    const top = { named: this.#top, real: this.#top };
    this.#addAllIn(this.#top, top);
    for (const { location, folder } of this.#missing) {
      const parent = parentOf(location.real);
      const [name] = statsOf(parent)?.isDirectory() ? nearest(baseName(location.real), readdirSync(parent)) : [];
      if (name === undefined) continue;
      const meant = {
        named: joinPath(parentOf(location.named), name),
        real: this.#disk.resolve(joinPath(parent, name)),
      };
      if (this.#disk.at(meant.real) === FOLDER) this.#addLayer(meant, []);
      else if (this.#allows(folder, meant.real)) this.#add(meant);
    }
  }

  finish(): Loaded {
    const { release, loadRestrictor } = this.#options;
    const collector = new Collector();
    for (const [named, real] of this.#found) {
      const path = relative(this.#root, named);
      const entry = this.#disk.at(real);
      if (entry !== undefined && entry !== FOLDER) collector.add(path, entry);
      else if (path !== '') collector.addFolder(path);
    }
    return {
      workspace: { ...collector.contents(), dir: relative(this.#root, this.#top) || '.', release, loadRestrictor },
      notes: [...this.#notes],
      userPath: (path) => this.#shown(this.#found.get(joinPath(this.#root, path)) ?? joinPath(this.#root, path)),
    };
  }

  #addLayer(folder: Location, above: readonly string[]): void {
    if (this.#found.get(folder.named) === folder.real) return;
    this.#add(folder);
    // A link back to a folder on the way here would give new names for ever.
    if (above.includes(folder.real)) return;
    for (const name of KUSTOMIZATION_FILE_NAMES) {
      if (this.#disk.at(joinPath(folder.real, name)) !== undefined) this.#addFile(folder, name);
    }
    for (const reference of this.#walker.referencesOf(workspacePath(folder.real))) {
      if (!reference.isRemote) this.#follow(reference, folder, [...above, folder.real]);
    }
  }

  #follow({ written, exists, isLayer }: PathReference, folder: Location, above: readonly string[]): void {
    if (isAbsolute(written) && this.#rooting === 'nearest') {
      this.#notes.add(`${written} is left out: the playground cannot hold an absolute path.`);
      return;
    }
    // The root must be as high as the path climbs, even if it comes down again or leads to nothing.
    this.#raiseRoot(resolve(folder.named, /^\/|^(?:\.\.(?:\/|$))*/.exec(joinPath(written))?.[0] ?? ''));
    if (isLayer) this.#addLayer(this.#locate(folder, written), above);
    else if (exists) this.#addFile(folder, written);
    else this.#missing.push({ location: this.#locate(folder, written), folder });
  }

  #addFile(folder: Location, written: string): void {
    const [file, path] = [this.#locate(folder, written), resolve(folder.real, written)];
    const [shown, root] = [this.#shown(path), this.#shown(folder.real)];
    if (this.#allows(folder, file.real)) this.#add(file);
    else if (file.real !== path) this.#notes.add(`${shown} is left out: it is a symbolic link that leaves ${root}.`);
    else {
      // Without it the error would be a missing file, where kustomize's is about the load restrictor.
      this.#add(file);
      if (this.#rooting === 'in-place') return;
      this.#notes.add(`${shown} is included, though the load restrictor keeps ${root} from reading it.`);
    }
  }

  #addAllIn(path: string, top: Location): void {
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      if (isSkipped(entry.name)) continue;
      const named = joinPath(path, entry.name);
      const real = entry.isSymbolicLink() ? this.#disk.resolve(named) : named;
      if (entry.isDirectory()) {
        this.#add({ named, real });
        this.#addAllIn(named, top);
      } else if (statsOf(real)?.isFile() && isInOrBelow(real, top.real)) this.#add({ named, real });
    }
  }

  #add({ named, real }: Location): void {
    const known = this.#found.get(named) ?? real;
    if (known !== real) {
      const both = `${this.#shown(known)} and ${this.#shown(real)}`;
      throw new Error(`Symbolic links give ${both} the same path, and the playground can hold only one of them.`);
    }
    if (this.#found.set(named, real).size > LIMITS.workspaceFiles) throw new Error(describeLimit('workspaceFiles'));
  }

  #locate(folder: Location, written: string): Location {
    return { named: resolve(folder.named, written), real: this.#disk.resolve(resolve(folder.real, written)) };
  }

  #allows(folder: Location, real: string): boolean {
    return this.#options.loadRestrictor === 'none' || isInOrBelow(real, folder.real);
  }

  #raiseRoot(path: string): void {
    while (!isInOrBelow(path, this.#root)) this.#root = parentOf(this.#root);
  }

  #shown(path: string): string {
    return isAbsolute(this.#options.dir ?? '.') ? path : relative('.', path) || '.';
  }
}
