// The files that a rebuild has read, as they were then.
import { LIMITS, type Place } from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import { placeOf, readAsJson, type Span } from '../../yaml/index.ts';
import { replay } from '../errors/abort.ts';
import { keepUnchanged, type KeptTree } from '../files/moved-entries.ts';
import type { Inputs } from '../files/read-context.ts';
import type { SourceCache } from '../files/source-cache.ts';
import { FOLDER, isSameEntry, isSameListing, type FileSource, type Listing, type TreeEntry } from '../files/tree.ts';

export class FilesRead implements FileSource {
  readonly #inputs: readonly Inputs[];
  /** The kustomizations in which lines have moved since `#inputs` were read. */
  readonly #moved: ReadonlyMap<string, { readonly entry: TreeEntry; readonly kept: KeptTree }>;
  #entries: Map<string, TreeEntry> | undefined;

  constructor(inputs: readonly Inputs[], moved: ReadonlyMap<string, { entry: TreeEntry; kept: KeptTree }> = new Map()) {
    this.#inputs = inputs;
    this.#moved = moved;
  }

  at(path: string): TreeEntry {
    this.#entries ??= new Map(this.#inputs.flatMap(({ entries }) => [...entries]));
    return this.#moved.get(path)?.entry ?? this.#entries.get(path);
  }

  list(path: string): Listing {
    return this.#inputs.find(({ listings }) => listings.has(path))?.listings.get(path);
  }

  resolve(path: string): string {
    return joinPath(`/${path}`);
  }

  placeOf(span: Span): Place {
    const path = `/${span.source.file}`;
    const moved = this.#moved.get(path)?.kept;
    const trees = moved ? [moved] : this.#inputs.flatMap(({ kustomizations }) => kustomizations.get(path) ?? []);
    return placeOf(trees.map(({ moves }) => moves.startOf(span)).find(Boolean) ?? span);
  }

  /** The same for `tree`, if it differs only in the comments and the layout of kustomizations. */
  afterMoves(tree: FileSource, sources: SourceCache): FilesRead | undefined {
    const moved = new Map<string, { entry: TreeEntry; kept: KeptTree }>();
    for (const { entries, listings, loaded, kustomizations } of this.#inputs) {
      for (const [path, names] of listings) if (!isSameListing(names, tree.list(path))) return undefined;
      for (const [path, old] of entries) {
        const entry = tree.at(path);
        if (isSameEntry(old, entry)) continue;
        const earlier = kustomizations.get(path);
        if (!earlier || loaded.has(path) || entry === undefined || entry === FOLDER) return undefined;
        const { content, source } = sources.get(path, entry);
        const budget = { remaining: LIMITS.copiedNodes };
        const read = replay(() => readAsJson(source, budget));
        const kept = read && keepUnchanged(earlier, read);
        // Aliases count against a limit, and two uses of one file may have kept different nodes.
        if (kept?.tree !== earlier.tree || budget.remaining < LIMITS.copiedNodes || moved.has(path)) return undefined;
        moved.set(path, { entry: content, kept });
      }
    }
    return new FilesRead(this.#inputs, moved);
  }
}
