// The other builds of a workspace that read the files which a fix edits.
import { allReferences, kustomizationFolders, kustomizationSource } from '../../analysis/index.ts';
import { getOrCreate, isSameContent } from '../../base/index.ts';
import { traceOf, type Builder, type Trace } from '../../engine/index.ts';
import { folderOf, pathIn } from '../../go/index.ts';
import { fileAt, withDir, type Workspace } from '../../model/index.ts';

export interface OtherBuild {
  readonly dir: string;
  readonly before: Trace;
  readonly after: Trace;
  /** Whether the folder that the user builds is one of its layers. */
  readonly includesOwn: boolean;
}

/**
 * All the fixes of one explained build share this many lines of output from other builds: about two seconds. A build
 * counts as `perBuild` lines more than it has. One fix may use only a part, so that the later ones are checked too.
 */
const BUDGET = { lines: 400_000, perFix: 100_000, perBuild: 500 };

/** Builds each other folder once as it is, and once with each fix. */
export class OtherBuilds {
  readonly #workspace: Workspace;
  readonly #builder: Builder;
  readonly #own: string;
  /** For each file or folder, the folders whose kustomizations name it. */
  readonly #users = new Map<string, string[]>();
  /** For each folder, the folders that it lists as bases. */
  readonly #bases = new Map<string, string[]>();
  readonly #folders: readonly string[];
  readonly #before = new Map<string, Trace>();
  #spent = 0;

  constructor(workspace: Workspace, builder: Builder) {
    [this.#workspace, this.#builder, this.#own] = [workspace, builder, pathIn(workspace.dir)];
    this.#folders = kustomizationFolders(workspace);
    for (const { path, dir, isLayer, isComponent } of this.#folders.length > 1 ? allReferences(workspace) : []) {
      if (path !== undefined) getOrCreate(this.#users, path, () => []).push(dir);
      if (path !== undefined && isLayer && !isComponent) getOrCreate(this.#bases, dir, () => []).push(path);
    }
  }

  /** A build is a folder that no other folder lists. Where it fails already, its bases stand in for it. */
  with(fixed: Workspace): { builds: OtherBuild[]; unchecked: string[] } {
    const reached = this.#usersOf(editedPaths(this.#workspace, fixed));
    const [above, below] = [this.#usersOf([this.#own]), (dir: string) => this.#usersOf([dir]).has(this.#own)];
    const waiting = new Set(this.#folders.filter((dir) => reached.has(dir) && !this.#users.has(dir)));
    const limit = Math.min(BUDGET.lines, this.#spent + BUDGET.perFix);
    const [builds, unchecked]: [OtherBuild[], string[]] = [[], []];
    for (const dir of waiting) {
      if (below(dir)) continue;
      if (this.#spent >= limit) {
        unchecked.push(dir);
        continue;
      }
      const before = getOrCreate(this.#before, dir, () => this.#build(withDir(this.#workspace, dir)));
      if (before.failure) for (const base of this.#bases.get(dir) ?? []) if (reached.has(base)) waiting.add(base);
      const after = this.#build(withDir({ ...this.#workspace, files: fixed.files }, dir));
      builds.push({ dir, before, after, includesOwn: above.has(dir) });
    }
    return { builds, unchecked };
  }

  /** These paths, and every folder that reads one of them. */
  #usersOf(paths: readonly string[]): Set<string> {
    const reached = new Set(paths);
    for (const path of reached) for (const user of this.#users.get(path) ?? []) reached.add(user);
    return reached;
  }

  #build(workspace: Workspace): Trace {
    const trace = traceOf(this.#builder.build(workspace));
    this.#spent += BUDGET.perBuild + (trace.output.at(-1)?.lastLine ?? 0);
    return trace;
  }
}

/** A kustomization file stands for its folder. */
function editedPaths(before: Workspace, after: Workspace): string[] {
  return Object.keys({ ...before.files, ...after.files }).flatMap((path) => {
    const [old, now] = [fileAt(before, path), fileAt(after, path)];
    if (old !== undefined && now !== undefined && isSameContent(old, now)) return [];
    const folder = folderOf(path);
    return [before, after].some((each) => kustomizationSource(each, folder)?.file === path) ? folder : path;
  });
}
