import { applyEdits, chartsFrom, fluxReferencesOf, isKustomizationFile, referencesFrom } from '../../analysis/index.ts';
import { isInOrBelow, joinPath, parentOf, workspacePath } from '../../go/index.ts';
import { fileAt, isChartTemplate, isCopyOf, withDir, type Workspace } from '../../model/index.ts';
import {
  documentsOf,
  nodesIn,
  removeNodes,
  replaceText,
  sourceOf,
  type Node,
  type TextRange,
} from '../../yaml/index.ts';
import { blocksAt, withoutBlocks } from './blocks.ts';
import { missingOperationFields } from './json-operations.ts';
import { isInRemote } from './local-remotes.ts';
import type { SymptomTest } from './symptom.ts';
import { templateBlocksAt, withOneBranch } from './template-cuts.ts';

/** Pauses after each build, with the smallest workspace so far. */
export type Shrinking = Generator<Workspace, void>;

/** Drops folders, files, entries, documents and fields for as long as `holds` is true of what is left. */
export function* shrink(workspace: Workspace, holds: SymptomTest): Shrinking {
  // These describe the whole workspace, so they would be wrong for a part of it.
  const start = { ...workspace };
  for (const name of ['expectedOutput', 'expectedPartial', 'expectedAbsent', 'questions', 'report'] as const)
    delete start[name];
  const shrinker = new Shrinker(start, holds);
  for (let before; before !== shrinker.best;) {
    before = shrinker.best;
    yield* shrinker.round();
  }
}

class Shrinker {
  best: Workspace;
  readonly #holds: SymptomTest;

  constructor(workspace: Workspace, holds: SymptomTest) {
    this.best = workspace;
    this.#holds = holds;
  }

  /** The largest cuts come first, so that the many small cuts are tried on a small workspace. */
  *round(): Shrinking {
    yield* this.#dropUnreached();
    yield* this.#buildLower();
    yield* this.#dropFoundByFlux();
    const done = new Set<string>();
    let hasCutCharts = false;
    for (let path; (path = this.#nextFile(done));) {
      done.add(path);
      // The kustomizations are done, so only the charts that matter are left.
      if (!isKustomizationFile(path) && !hasCutCharts) {
        hasCutCharts = true;
        yield* this.#dropFiles(this.#filesOfOwnCharts());
      }
      yield* this.#dropBlocks(path);
      if (this.#isTemplate(path)) yield* this.#keepOneBranch(path);
      if (isKustomizationFile(path)) yield* this.#dropUnreached();
    }
    yield* this.#skipLayers();
    for (const path of Object.keys(this.best.files))
      if (!isInRemote(this.best, path) && !this.#isTemplate(path)) yield* this.#dropNodes(path);
  }

  *#offer(candidate: Workspace | undefined): Generator<Workspace, boolean> {
    const isTaken = candidate !== undefined && this.#isFair(candidate) && this.#holds(candidate);
    if (isTaken) this.best = candidate;
    yield this.best;
    return isTaken;
  }

  /** Whether it leaves the copies of remotes alone, and adds no mistake that the error would hide. */
  #isFair(candidate: Workspace): boolean {
    if (!namesItsFetchedCharts(candidate) && namesItsFetchedCharts(this.best)) return false;
    return Object.entries(candidate.files).every(([path, content]) => {
      const before = this.best.files[path] ?? '';
      if (content === before) return true;
      return !isInRemote(this.best, path) && missingOperationFields(content) <= missingOperationFields(before);
    });
  }

  /** Kustomizations go first, from the top down, since each of their entries stands for whole files. */
  #nextFile(done: ReadonlySet<string>): string | undefined {
    const left = this.#reached().filter((path) => !done.has(path) && !isInRemote(this.best, path));
    return left.find(isKustomizationFile) ?? left[0];
  }

  #reached(): string[] {
    const { files, dir } = this.best;
    const named = new Set([
      workspacePath(joinPath('/', dir)),
      ...referencesFrom(this.best, dir).map(({ path }) => path),
    ]);
    const order = new Map([...named].map((path, index) => [path, index]));
    const rankOf = (path: string): number =>
      order.get(isKustomizationFile(path) ? workspacePath(parentOf(`/${path}`)) : path) ?? order.get(path) ?? -1;
    return Object.keys(files)
      .filter((path) => rankOf(path) >= 0)
      .toSorted((left, right) => rankOf(left) - rankOf(right));
  }

  *#dropUnreached(): Shrinking {
    const { files, folders: _, remotes, ...rest } = this.best;
    const reached = this.#reached();
    if (reached.length === Object.keys(files).length) return;
    const kept = Object.fromEntries(reached.toSorted().map((path) => [path, files[path] ?? '']));
    // A folder that is named but has no kustomization must stay, if only empty.
    const named = referencesFrom(this.best, rest.dir).flatMap(({ path, isFolder }) => (isFolder && path ? [path] : []));
    const holdsFile = (folder: string): boolean =>
      reached.some((path) => isInOrBelow(`/${path}`, joinPath('/', folder)));
    const empty = [...new Set([rest.dir, ...named])].filter((folder) => !holdsFile(folder));
    const used = remotes?.filter(({ path }) => holdsFile(path)) ?? [];
    yield* this.#offer({
      ...rest,
      files: kept,
      ...(empty.length > 0 && { folders: empty }),
      ...(used.length > 0 && { remotes: used }),
    });
  }

  /** No entry names these files and folders, so there is no line to cut. */
  *#dropFoundByFlux(): Shrinking {
    for (const { field, path: found = '' } of fluxReferencesOf(this.best, this.best.dir)) {
      if (field !== 'resources') continue;
      const kept = Object.entries(this.best.files).filter(([path]) => !isInOrBelow(path, found));
      yield* this.#offer({ ...this.best, files: Object.fromEntries(kept) });
    }
  }

  /** Builds a base or a component in place of the folder above it. */
  *#buildLower(): Shrinking {
    for (const { path, isLayer } of referencesFrom(this.best, this.best.dir).toReversed()) {
      if (!isLayer || !path || path === this.best.dir || !(yield* this.#offer(withDir(this.best, path)))) continue;
      yield* this.#dropUnreached();
      return;
    }
  }

  /** Points an entry past a layer, at that layer's own base. */
  *#skipLayers(): Shrinking {
    const layers = referencesFrom(this.best, this.best.dir).filter(({ isLayer, isRemote }) => isLayer && !isRemote);
    for (const outer of layers) {
      for (const inner of layers.filter(
        ({ dir, isComponent }) => dir === outer.path && isComponent === outer.isComponent,
      )) {
        const edits = replaceText(outer.span, joinPath(outer.written, inner.written));
        if (!(yield* this.#offer(applyEdits(this.best, edits)))) continue;
        yield* this.#dropUnreached();
        return;
      }
    }
  }

  #isTemplate(path: string): boolean {
    return isChartTemplate(path, (other) => fileAt(this.best, other) !== undefined);
  }

  /** No entry names the files of a chart, so each must be tried. Without its `Chart.yaml` a folder is no chart. */
  #filesOfOwnCharts(): string[] {
    const references = referencesFrom(this.best, this.best.dir);
    const charts = new Set(references.flatMap(({ chart, path }) => (chart === 'folder' ? `${path}/Chart.yaml` : [])));
    const files = new Set(references.flatMap(({ chart, path }) => (chart === 'file' && path ? path : [])));
    return [...files].filter((path) => !charts.has(path) && !isInRemote(this.best, path)).toSorted();
  }

  /** Tries to drop all the files at once, and else each half in the same way. */
  *#dropFiles(paths: readonly string[]): Shrinking {
    if (paths.length === 0) return;
    const dropped = new Set(paths);
    const files = Object.fromEntries(Object.entries(this.best.files).filter(([path]) => !dropped.has(path)));
    if ((yield* this.#offer({ ...this.best, files })) || paths.length === 1) return;
    yield* this.#dropFiles(paths.slice(0, paths.length >> 1));
    yield* this.#dropFiles(paths.slice(paths.length >> 1));
  }

  *#keepOneBranch(path: string): Shrinking {
    const content = this.best.files[path];
    if (typeof content !== 'string') return;
    for (const text of withOneBranch(content))
      if (yield* this.#offer(this.#with(path, text))) return yield* this.#keepOneBranch(path);
  }

  *#dropBlocks(path: string): Shrinking {
    const content = this.best.files[path];
    if (typeof content !== 'string') return;
    // Blank lines, comments and a separator before the first document.
    const bare = content.replace(/^[ \t]*(#.*)?\r?\n/gm, '').replace(/^---\r?\n/, '');
    if (bare !== content) yield* this.#offer(this.#with(path, bare));
    // In a template, a key and the lines under it can often go only together, so it is cut both ways.
    for (const cut of this.#isTemplate(path) ? [templateBlocksAt, blocksAt] : [blocksAt]) {
      for (let depth = 0; ; depth++) {
        const text = this.best.files[path] as string;
        const blocks = cut(text, depth);
        if (blocks.length === 0) break;
        yield* this.#dropSome(path, text, blocks, []);
      }
    }
  }

  /** Tries to drop all the blocks at once, and else each half in the same way. `gone` gathers those dropped. */
  *#dropSome(path: string, text: string, blocks: readonly TextRange[], gone: TextRange[]): Shrinking {
    if (yield* this.#offer(this.#with(path, withoutBlocks(text, [...gone, ...blocks]))))
      for (const block of blocks) gone.push(block);
    else if (blocks.length > 1) {
      yield* this.#dropSome(path, text, blocks.slice(0, blocks.length >> 1), gone);
      yield* this.#dropSome(path, text, blocks.slice(blocks.length >> 1), gone);
    }
  }

  /** For what has no line of its own: the first field of a list item, and the parts of flow style and JSON. */
  *#dropNodes(path: string): Shrinking {
    const within = (document: Node): Node[] => nodesIn(document).slice(1);
    const nodes = (): Node[] => documentsOf(sourceOf(path, this.best.files[path] ?? '')).flatMap(within);
    for (let [left, index] = [nodes(), 0]; index < left.length;) {
      if (yield* this.#offer(applyEdits(this.best, removeNodes(left[index])))) left = nodes();
      else index++;
    }
  }

  #with(path: string, text: string): Workspace {
    return { ...this.best, files: { ...this.best.files, [path]: text } };
  }
}

/** A report leaves out a fetched chart, so an entry that uses one must keep its `repo` and its `version`. */
function namesItsFetchedCharts(workspace: Workspace): boolean {
  const fetched = workspace.remotes?.filter(({ chart }) => chart) ?? [];
  if (fetched.length === 0) return true;
  return chartsFrom(workspace, workspace.dir).every((chart) =>
    fetched.every((remote) => !chart.folders.includes(remote.path) || isCopyOf(remote, chart)),
  );
}
