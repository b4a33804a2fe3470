// Proves that an edit leaves the output of every build of a workspace identical.
import {
  allReferences,
  editsBetween,
  isKustomizationFile,
  kustomizationFolders,
  kustomizationIn,
  sourceIn,
} from '../../analysis/index.ts';
import { folderName, getOrCreate, quoted, sortedBy } from '../../base/index.ts';
import { traceOf, type Builder, type Trace } from '../../engine/index.ts';
import { folderOf, isInOrBelow } from '../../go/index.ts';
import { withDir, type FluxReference, type Workspace } from '../../model/index.ts';
import { settingOf, textOf } from '../../yaml/index.ts';
import { outputChanges } from '../fixes/output-changes.ts';
import { describeChanges } from '../fixes/side-effects.ts';
import { commentsIn } from './block-text.ts';

/** Work that pauses after each build, so that its caller can stop it. It yields the lines of that build's output. */
export type Work<Result> = Generator<number, Result, void>;

export interface ProofOptions {
  /** Makes a change that the builds which pass prove, even if a build that fails reads it too. */
  skipFailing?: boolean;
  /** Builds to prove a change on, beside those of the folders. Each has the paths that it reads. */
  fluxBuilds?: readonly { dir: string; flux: FluxReference; paths: ReadonlySet<string> }[];
  /** Why a file must stay as it is, if it must. */
  objectionToFile?: (path: string) => string | undefined;
}

/** Every folder with a kustomization counts as a build, also a base: someone may build it alone. */
export class WorkspaceBuilds {
  readonly folders: readonly string[];
  /** The folders that cannot be built, and read an edit that other builds could prove. */
  readonly failing = new Set<string>();
  readonly #options: ProofOptions;
  readonly #original: Workspace;
  readonly #builder: Builder;
  /** For each file or folder, the folders whose kustomizations name it. */
  readonly #users = new Map<string, string[]>();
  /** The output before any edit. Undefined for a build that fails. */
  readonly #outputs = new Map<string, string | undefined>();
  readonly #fluxOutputs = new Map<FluxReference, string | undefined>();

  constructor(original: Workspace, builder: Builder, options: ProofOptions = {}) {
    [this.#original, this.#builder, this.#options] = [original, builder, options];
    for (const { path, dir } of allReferences(original))
      if (path !== undefined) getOrCreate(this.#users, path, () => []).push(dir);
    this.folders = this.#basesFirst(kustomizationFolders(original).toSorted());
  }

  /** How many builds that pass read a file which is changed in this workspace. */
  provedIn(workspace: Workspace): number {
    const readers = this.#readersOfEdit(this.#original, workspace);
    return readers.filter((dir) => this.#outputs.get(dir) !== undefined).length;
  }

  isReadOnly(path: string): boolean {
    return this.#original.remotes?.some((remote) => isInOrBelow(path, remote.path)) ?? false;
  }

  /** The folders whose builds read one of these files or folders. Each comes after those that it includes. */
  readersOf(paths: readonly string[]): string[] {
    const reached = this.#reach(paths);
    return this.folders.filter((dir) => reached.has(dir));
  }

  *trace(workspace: Workspace, dir: string): Work<Trace> {
    const trace = traceOf(this.#builder.build(withDir(workspace, dir)));
    yield trace.output.at(-1)?.lastLine ?? 0;
    return trace;
  }

  *passes(dir: string): Work<boolean> {
    if (!this.#outputs.has(dir)) this.#outputs.set(dir, outputOf(yield* this.trace(this.#original, dir)));
    return this.#outputs.get(dir) !== undefined;
  }

  /**
   * Why the edit from `before` to `after` is not proved, or nothing if it is. `isSpelling` is for an edit that kustomize
   * itself makes as it reads the file. One build then proves it for all, also for those that fail here.
   */
  *objectionTo(before: Workspace, after: Workspace, { isSpelling = false } = {}): Work<string | undefined> {
    const harm = yield* this.harmOf(before, after);
    if (harm) return harm;
    const isBuilt = this.#readersOfEdit(before, after).some((dir) => this.#outputs.get(dir) !== undefined);
    return isSpelling && isBuilt ? undefined : yield* this.gapInProof(before, after);
  }

  /** What the edit would spoil, in the files or in a build that passes. */
  *harmOf(before: Workspace, after: Workspace): Work<string | undefined> {
    const edited = editedFiles(before, after);
    const readOnly = edited.find((path) => this.isReadOnly(path));
    if (readOnly) return `It would change ${quoted(readOnly)}, which is a copy of a remote.`;
    const [objection] = edited.flatMap((path) => this.#options.objectionToFile?.(path) ?? []);
    if (objection) return objection;
    const commented = lostComment(before, after, edited);
    if (commented) return `It would lose a comment in ${quoted(commented)}.`;
    for (const dir of this.#readersOfEdit(before, after)) {
      const difference = (yield* this.passes(dir)) && (yield* this.differenceIn(after, dir));
      if (difference) return difference;
    }
    return yield* this.#harmUnderFlux(after, edited);
  }

  /** Flux reads a kustomization in its own way, so an edit that kustomize does not notice can change its output. */
  *#harmUnderFlux(after: Workspace, edited: readonly string[]): Work<string | undefined> {
    for (const { dir, flux, paths } of this.#options.fluxBuilds ?? []) {
      if (!edited.some((path) => paths.has(path))) continue;
      if (!this.#fluxOutputs.has(flux))
        this.#fluxOutputs.set(flux, outputOf(yield* this.trace({ ...this.#original, dir, flux }, dir)));
      const [output, name] = [this.#fluxOutputs.get(flux), `the Flux Kustomization ${quoted(flux.name)}`];
      if (output === undefined) return `It cannot be proved, because the build of ${name} fails.`;
      if (outputOf(yield* this.trace({ ...after, dir, flux }, dir)) !== output)
        return `It would change the output of ${name}.`;
    }
    return undefined;
  }

  /** How the output of a folder that passed would change. */
  *differenceIn(workspace: Workspace, dir: string): Work<string | undefined> {
    const after = yield* this.trace(workspace, dir);
    if (after.failure) return `It would break the build of ${folderName(dir)}.`;
    if (outputOf(after) === this.#outputs.get(dir)) return undefined;
    const [first] = describeChanges(outputChanges(yield* this.trace(this.#original, dir), after), dir);
    return `It would change the output${first ? `. ${first}` : ` of ${folderName(dir)}.`}`;
  }

  /** A base may fail alone, as its overlays stand in for it. A folder that nothing includes has no such stand-in. */
  *gapInProof(before: Workspace, after: Workspace): Work<string | undefined> {
    const readers = this.#readersOfEdit(before, after);
    const tops = readers.filter((dir) => !this.#users.has(dir) && !this.isReadOnly(dir));
    const candidates = tops.length > 0 ? tops : readers;
    const unbuilt = [];
    for (const dir of candidates) if (!(yield* this.#isBuilt(dir))) unbuilt.push(dir);
    const [first] = unbuilt;
    if (first === undefined) return undefined;
    for (const dir of readers) {
      if (!(yield* this.#isBuilt(dir))) continue;
      for (const each of unbuilt) this.failing.add(each);
      if (this.#options.skipFailing) return undefined;
      break;
    }
    return this.#isComponent(first)
      ? `It cannot be proved, because no build uses the component ${folderName(first)}.`
      : `It cannot be proved, because the build of ${folderName(first)} fails.`;
  }

  /** A component may pass alone, but then has nothing to work on. */
  *#isBuilt(dir: string): Work<boolean> {
    return !this.#isComponent(dir) && (yield* this.passes(dir));
  }

  #isComponent(dir: string): boolean {
    return textOf(settingOf(kustomizationIn(this.#original, dir), 'kind')?.value) === 'Component';
  }

  /** Others name a kustomization by its folder. */
  #readersOfEdit(before: Workspace, after: Workspace): string[] {
    const files = editedFiles(before, after);
    return this.readersOf([...files, ...files.filter(isKustomizationFile).map(folderOf)]);
  }

  #reach(paths: readonly string[]): Set<string> {
    const reached = new Set(paths);
    for (const path of reached) for (const user of this.#users.get(path) ?? []) reached.add(user);
    return reached;
  }

  /** More folders read a base than any of its overlays. */
  #basesFirst(folders: readonly string[]): string[] {
    return sortedBy(folders, (dir) => -this.#reach([dir]).size);
  }
}

function editedFiles(before: Workspace, after: Workspace): string[] {
  return editsBetween(before, after).flatMap((edit) => (edit.kind === 'file' ? edit.path : []));
}

function outputOf({ failure, output }: Trace): string | undefined {
  return failure ? undefined : output.map(({ printed }) => printed.text).join('---\n');
}

/** The first of these files that has a comment which none of them has afterwards. */
function lostComment(before: Workspace, after: Workspace, paths: readonly string[]): string | undefined {
  const commentsOf = (workspace: Workspace, path: string): string[] =>
    commentsIn(sourceIn(workspace, path)?.text ?? '');
  const kept = paths.flatMap((path) => commentsOf(after, path));
  const isKept = (comment: string): boolean => {
    const index = kept.indexOf(comment);
    return index >= 0 && kept.splice(index, 1).length > 0;
  };
  // A string with ` #` in it may hold a `$$`, which loses one `$` with the last var.
  return paths.find((path) => !commentsOf(before, path).every((comment) => isKept(comment) || comment.includes('$$')));
}
