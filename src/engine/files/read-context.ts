import type { ReleaseFlags, Remote } from '../../model/index.ts';
import type { CopyBudget } from '../../yaml/index.ts';
import type { KeptTree } from './moved-entries.ts';
import { SourceCache } from './source-cache.ts';
import type { FileSource, Listing, TreeEntry } from './tree.ts';

/** What was read to build a base. */
export interface Inputs {
  readonly entries: Map<string, TreeEntry>;
  readonly listings: Map<string, Listing>;
  readonly folders: Pick<Folder, 'root' | 'url'>[];
  /** The inputs of its own bases. */
  readonly bases: Inputs[];
  /** The paths that were read as anything but a kustomization. */
  readonly loaded: Set<string>;
  /** In a rebuild: its kustomizations, by their paths. */
  readonly kustomizations: Map<string, KeptTree>;
}

export function noInputs(): Inputs {
  return {
    entries: new Map(),
    listings: new Map(),
    folders: [],
    bases: [],
    loaded: new Set(),
    kustomizations: new Map(),
  };
}

/** These inputs, and those of all the bases below. */
export function withBases(inputs: Inputs): Inputs[] {
  const all = new Set([inputs]);
  for (const { bases } of all) for (const base of bases) all.add(base);
  return [...all];
}

/** A folder that holds a kustomization, and the way the build came to it. */
export interface Folder {
  readonly root: string;
  readonly parent: Folder | undefined;
  /** Whether its files must be in or below it. */
  readonly isRestricted: boolean;
  /** The root of the remote repository that it is part of. */
  readonly repository: string | undefined;
  /** The entry that leads to it, if that is a remote one. */
  readonly url: string | undefined;
}

/** The part of a build's state that reading files needs. */
export interface ReadContext {
  readonly tree: FileSource;
  readonly remotes: readonly Remote[];
  readonly flags: ReleaseFlags;
  readonly sources: SourceCache;
  /** Only in a rebuild: each kustomization as it was last read, by its path. */
  readonly kustomizations: Map<string, KeptTree> | undefined;
  readonly budget: CopyBudget;
  readonly warnings: string[];
  /** How many kustomizations have been visited. */
  visits: number;
  /** What the base being built has read so far. */
  inputs: Inputs;
}

/** The folder that paths are counted from. */
export interface FolderContext<Build extends ReadContext = ReadContext> {
  readonly build: Build;
  readonly folder: Folder;
}
