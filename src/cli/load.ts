// Turns a folder on disk into a workspace, which has a root and no symbolic links.
import { accessSync, constants } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import {
  fluxReferences,
  fluxKustomizationAt,
  isKustomizationFile,
  ReferenceWalker,
  type PathReference,
} from '../analysis/index.ts';
import { describeLimit, LIMITS, listed, nearest, sortedBy } from '../base/index.ts';
import { FOLDER } from '../engine/index.ts';
import { FileCollector } from '../exchange/archive/index.ts';
import { baseName, isInOrBelow, joinPath, parentOf, workspacePath } from '../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type FluxReference, type Workspace } from '../model/index.ts';
import type { Options } from './arguments.ts';
import { Disk, statsOf } from './disk.ts';
import { entriesOf, listBelow } from './list-folder.ts';

export interface LoadedFolder {
  workspace: Workspace;
  /** What the user should know about files that were left out. */
  notes: string[];
  /** A path of the workspace, as the user would write it in their working folder. */
  userPath: (path: string) => string;
}

/**
 * `nearest` suits a workspace that may be sent on. `in-place` keeps the paths that the user knows: the root is the
 * working folder where that holds everything. With both, it is the disk's own once a kustomization names an absolute path.
 */
type Rooting = 'nearest' | 'in-place';

/** Only the first error is explained, and the search for a similar name compares every name in a folder. */
const MOST_MISSING_LOOKED_FOR = 50;

/** Each is followed to all its files, to see whether it shares one with the build. */
const MOST_OTHER_KUSTOMIZATIONS = 500;

/** Files that the build does not need may fill this share of what the limits have left, and this much each. */
const SPARE_SHARE = 0.5;
const LARGEST_SPARE_FILE = 16 * 1024 * 1024;

/** Only what the build refers to. */
export function loadBuild(options: Options): LoadedFolder {
  return new Loader(options, 'nearest', new Disk(options)).finish();
}

export interface FollowedFolder extends LoadedFolder {
  /** The workspace's root on disk. */
  root: string;
  locations: Location[];
  /** The paths that kustomizations name, and that do not exist. */
  missing: string[];
}

/**
 * What the build refers to, the rest of the folder, and the files whose names are similar to a missing one.
 * The files that were loaded earlier stay, under the same paths, unless the root has to move up.
 */
export function loadFolder(options: Options, earlier?: { root: string; files: Iterable<string> }): FollowedFolder {
  const loader = new Loader(options, 'nearest', new Disk(options));
  loader.addUnusedFiles();
  if (earlier) loader.addEarlierFiles(earlier.root, earlier.files);
  return { ...loader.finish(), ...loader.placesOnDisk() };
}

/** Also the other builds that share a file with this one, since a fix must not break them unnoticed. */
export function loadWithOtherBuilds(options: Options, disk: Disk): LoadedFolder {
  const loader = new Loader(options, 'in-place', disk);
  loader.addOtherBuilds();
  loader.addUnusedFiles();
  return loader.finish();
}

/** A path as the kustomizations spell it, and where it leads on disk. They differ behind a symbolic link. */
interface Location {
  named: string;
  real: string;
}

class Loader {
  readonly #options: Options;
  readonly #disk: Disk;
  readonly #walker: ReferenceWalker;
  readonly #top: string;
  /** The real path for each named one. */
  readonly #found = new Map<string, string>();
  readonly #missing: { location: Location; folder: Location }[] = [];
  readonly #notes = new Set<string>();
  /** Where other builds are looked for: the nearest root, or the working folder if DIR is given from there. */
  readonly #surroundings: string;
  #root: string;

  constructor(options: Options, rooting: Rooting, disk: Disk) {
    this.#disk = disk;
    this.#walker = new ReferenceWalker({ files: {} }, disk);
    const { dir = '.' } = (this.#options = options);
    if (!statsOf(dir)?.isDirectory()) throw new Error(`${dir} is not a folder.`);
    this.#root = this.#top = this.#disk.resolve(dir);
    this.#addLayer({ named: this.#top, real: this.#top }, []);
    if (options.flux) this.#addFluxInputs(this.#fluxOnDisk(options.flux));
    const working = isAbsolute(dir) ? '/' : this.#disk.resolve('.');
    const isInPlace = rooting === 'in-place' && isInOrBelow(this.#root, working);
    this.#surroundings = isInPlace && working !== '/' ? working : this.#root;
    if (isInPlace) this.#root = working;
  }

  addOtherBuilds(): void {
    const own = new Set(this.#found.values());
    const listing = this.#surroundings === '/' ? [] : listBelow(this.#surroundings);
    const kustomizations = listing.filter(({ path, entry }) => entry.isFile() && isKustomizationFile(path));
    const folders = [...new Set(kustomizations.map(({ path }) => parentOf(path)))].filter((dir) => !own.has(dir));
    // A disk counts the bytes that it reads, and these must not use up the limit of the user's own build.
    const disk = new Disk({ loadRestrictor: 'rootOnly' });
    const unchecked = folders.filter(
      (dir, index) => index >= MOST_OTHER_KUSTOMIZATIONS || !this.#addIfSharing(dir, own, disk),
    );
    if (unchecked.length > 0) {
      const names = listed(
        unchecked.map((dir) => this.#shown(dir)),
        4,
      );
      this.#notes.add(`Fixes are not checked against these folders, which are too many or cannot be read: ${names}.`);
    }
  }

  /** False if the folder cannot be read, or has no room. */
  #addIfSharing(dir: string, own: ReadonlySet<string>, disk: Disk): boolean {
    let other;
    try {
      other = new Loader({ ...this.#options, dir, flux: undefined }, 'nearest', disk);
    } catch {
      return false;
    }
    const found = [...other.#found];
    if (!found.some(([, real]) => own.has(real))) return true;
    const added = found.filter(([named]) => !this.#found.has(named));
    const bytes = sizeOf([...this.#found, ...added].map(([, real]) => real));
    const fits =
      bytes <= LIMITS.workspaceBytes * SPARE_SHARE &&
      this.#found.size + added.length <= LIMITS.workspaceFiles * SPARE_SHARE;
    if (!fits || added.some(([, real]) => isStream(real))) return false;
    this.#raiseRoot(other.#root);
    for (const [named, real] of added) this.#add({ named, real });
    return true;
  }

  addUnusedFiles(): void {
    const spare = this.#filesBelowTop();
    for (const { location, folder } of this.#missing.slice(0, MOST_MISSING_LOOKED_FOR)) {
      const parent = parentOf(location.real);
      const [name] = nearest(
        baseName(location.real),
        entriesOf(parent).map((entry) => entry.name),
      );
      if (name === undefined) continue;
      const meant = {
        named: joinPath(parentOf(location.named), name),
        real: this.#disk.resolve(joinPath(parent, name)),
      };
      if (statsOf(meant.real)?.isDirectory()) this.#addLayer(meant, []);
      else if (this.#allows(folder, meant.real)) spare.unshift(meant);
    }
    this.#addWhileThereIsRoom(spare);
  }

  addEarlierFiles(root: string, files: Iterable<string>): void {
    this.#raiseRoot(root);
    // A link that has taken the place of one could lead anywhere.
    const plain = [...files].filter(
      (path) => !this.#found.has(path) && isReadable(path) && this.#disk.resolve(path) === path,
    );
    this.#addWhileThereIsRoom(plain.map((path) => ({ named: path, real: path })));
  }

  placesOnDisk(): Omit<FollowedFolder, keyof LoadedFolder> {
    return {
      root: this.#root,
      locations: Array.from(this.#found, ([named, real]) => ({ named, real })),
      missing: this.#missing.map(({ location }) => location.real),
    };
  }

  finish(): LoadedFolder {
    const { release, loadRestrictor, helm, flux } = this.#options;
    const collector = new FileCollector();
    for (const [named, real] of this.#found) {
      const path = relative(this.#root, named);
      const entry = this.#disk.at(real);
      if (entry !== undefined && entry !== FOLDER) collector.add(path, entry);
      else if (path !== '') collector.addFolder(path);
    }
    return {
      workspace: {
        ...collector.contents(),
        dir: relative(this.#root, this.#top) || '.',
        release,
        loadRestrictor,
        ...(helm && { helm }),
        ...(flux && { flux: { ...flux, file: relative(this.#root, this.#fluxOnDisk(flux).file) } }),
      },
      notes: [...this.#notes],
      userPath: (path) => this.#shown(this.#found.get(joinPath(this.#root, path)) ?? joinPath(this.#root, path)),
    };
  }

  #fluxOnDisk({ file, name }: FluxReference): FluxReference {
    return { file: this.#disk.resolve(file), name };
  }

  #addFluxInputs(flux: FluxReference): void {
    // The root of the source becomes that of the workspace, so that `spec.path` still names the folder.
    const written = `/${fluxKustomizationAt(this.#disk, flux)?.dir}`;
    if (this.#top.endsWith(written)) this.#raiseRoot(this.#top.slice(0, -written.length) || '/');
    for (const { path = '', exists, isLayer } of fluxReferences(this.#disk, this.#top, flux, this.#walker)) {
      const named = joinPath('/', path);
      const location = { named, real: this.#disk.resolve(named) };
      this.#raiseRoot(parentOf(named));
      if (isLayer) this.#addLayer(location, []);
      else if (exists) this.#add(location);
    }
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
    // The root must be as high as the path climbs, even if it comes down again or leads to nothing.
    this.#raiseRoot(resolve(folder.named, /^\/|^(?:\.\.(?:\/|$))*/.exec(joinPath(written))?.[0] ?? ''));
    if (isLayer) this.#addLayer(this.#locate(folder, written), above);
    else if (exists) this.#addFile(folder, written);
    else this.#missing.push({ location: this.#locate(folder, written), folder });
  }

  #addFile(folder: Location, written: string): void {
    const [file, path] = [this.#locate(folder, written), resolve(folder.real, written)];
    const [shown, root] = [this.#shown(path), this.#shown(folder.real)];
    // A refused file is needed too: without it the error would be a missing file, not the load restrictor's.
    if (this.#allows(folder, file.real) || file.real === path) this.#add(file);
    else this.#notes.add(`${shown} is left out: it is a symbolic link that leaves ${root}.`);
  }

  /** With the folders. Kustomizations come first, then other YAML. */
  #filesBelowTop(): Location[] {
    const rank = ({ named }: Location) => (isKustomizationFile(named) ? 0 : /\.ya?ml$/.test(named) ? 1 : 2);
    const found = listBelow(this.#top).flatMap(({ path, entry }) => {
      if (!entry.isSymbolicLink()) return { named: path, real: path };
      const real = isReadable(path) && statsOf(path)?.isFile() && this.#disk.resolve(path);
      return real && isInOrBelow(real, this.#top) ? { named: path, real } : [];
    });
    return sortedBy(found, rank);
  }

  #addWhileThereIsRoom(locations: readonly Location[]): void {
    const used = sizeOf([...this.#found.values()]);
    let bytes = (LIMITS.workspaceBytes - used) * SPARE_SHARE;
    let files = (LIMITS.workspaceFiles - this.#found.size) * SPARE_SHARE;
    const leftOut: string[] = [];
    for (const location of locations) {
      const stats = !this.#found.has(location.named) && isReadable(location.real) && statsOf(location.real);
      if (!stats || !(stats.isFile() || stats.isDirectory())) continue;
      const size = stats.isFile() ? stats.size : 0;
      if (size > Math.min(bytes, LARGEST_SPARE_FILE) || files < 1) leftOut.push(this.#shown(location.named));
      else {
        [bytes, files] = [bytes - size, files - 1];
        this.#add(location);
      }
    }
    if (leftOut.length > 0)
      this.#notes.add(
        `The build does not use these files, and they are too large or too many, so they are left out: ${listed(leftOut, 4)}.`,
      );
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
    const { loadRestrictor, flux } = this.#options;
    return loadRestrictor === 'none' || flux !== undefined || isInOrBelow(real, folder.real);
  }

  #raiseRoot(path: string): void {
    while (!isInOrBelow(path, this.#root)) this.#root = parentOf(this.#root);
  }

  #shown(path: string): string {
    return isAbsolute(this.#options.dir ?? '.') ? path : relative('.', path) || '.';
  }
}

function sizeOf(paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + (statsOf(path)?.size ?? 0), 0);
}

/** Reading a pipe or a device could wait for ever. */
function isStream(path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
