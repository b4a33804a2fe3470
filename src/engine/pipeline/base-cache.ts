import { LIMITS } from '../../base/index.ts';
import type { Layer } from '../../model/index.ts';
import { closesCycle } from '../files/folder.ts';
import { noInputs, withBases, type FolderContext, type Inputs } from '../files/read-context.ts';
import { isSameEntry, isSameListing } from '../files/tree.ts';
import type { Accumulated } from '../resource/accumulator.ts';
import type { BuildContext } from '../resource/build-context.ts';
import type { FluxRunner } from '../resource/flux-runner.ts';
import { isSameSchemaState, type SchemaState } from '../resource/schema/schemas.ts';
import type { Task } from './task.ts';

/** The state of a build, with the cache that only the pipeline uses. */
export interface PipelineContext extends BuildContext {
  readonly bases: BaseCache;
  readonly runFlux: FluxRunner | undefined;
}

export interface BuiltBase extends Accumulated {
  readonly layer: Layer;
}

/** A base, with all that it depends on and all that it did to the build around it. */
interface CachedBase {
  readonly key: string;
  readonly base: BuiltBase;
  readonly inputs: Inputs;
  readonly schemaBefore: SchemaState;
  readonly schemaAfter: SchemaState;
  readonly warnings: readonly string[];
  readonly visits: number;
  readonly copiedNodes: number;
  lastUsed: number;
}

/** Enough builds to go through every release, or to try a few fixes, and still find the first build's bases. */
const BUILDS_KEPT = 16;

export class BaseCache {
  readonly #bases = new Map<string, CachedBase>();
  readonly #byInputs = new WeakMap<Inputs, CachedBase>();
  #build = 0;
  #settings = '';

  /** `settings` is the part of the cache key that is the same for the whole build. */
  startBuild(settings: string): void {
    this.#settings = settings;
    this.#build++;
    for (const [key, { lastUsed }] of this.#bases) if (lastUsed < this.#build - BUILDS_KEPT) this.#bases.delete(key);
  }

  /**
   * Gives the cached base if its inputs are unchanged, and otherwise builds it. `variant` is one more part of the cache
   * key.
   */
  *get(
    folderContext: FolderContext<BuildContext>,
    variant: unknown,
    buildBase: () => Task<BuiltBase>,
  ): Task<BuiltBase> {
    const { build, folder } = folderContext;
    const key = JSON.stringify([
      this.#settings,
      folder.root,
      folder.isRestricted,
      folder.repository,
      build.schemas.stage,
      variant,
    ]);
    let cached = this.#bases.get(key);
    const all = cached ? withBases(cached.inputs).map((inputs) => this.#byInputs.get(inputs)!) : [];
    if (cached && !all.some((each) => this.#isSuperseded(each)) && holds(cached, all, folderContext)) {
      replay(cached, build);
      for (const each of all) this.#use(each);
    } else {
      cached = { key, ...(yield* record(build, buildBase)) };
      this.#use(cached);
    }
    build.inputs.bases.push(cached.inputs);
    return cached.base;
  }

  #use(cached: CachedBase): void {
    cached.lastUsed = this.#build;
    this.#bases.set(cached.key, cached);
    this.#byInputs.set(cached.inputs, cached);
  }

  /** A base that a build reaches twice must be one object, as it is without a cache. */
  #isSuperseded(cached: CachedBase): boolean {
    const other = this.#bases.get(cached.key);
    return other !== cached && other?.lastUsed === this.#build;
  }
}

function* record(build: BuildContext, buildBase: () => Task<BuiltBase>): Task<Omit<CachedBase, 'key'>> {
  const { inputs: outer, visits } = build;
  const [schemaBefore, warningCount, remaining] = [build.schemas.state, build.warnings.length, build.budget.remaining];
  const inputs = (build.inputs = noInputs());
  const base = yield* buildBase();
  build.inputs = outer;
  return {
    base,
    inputs,
    schemaBefore,
    schemaAfter: build.schemas.state,
    warnings: build.warnings.slice(warningCount),
    visits: build.visits - visits,
    copiedNodes: remaining - build.budget.remaining,
    lastUsed: 0,
  };
}

function replay(cached: CachedBase, build: BuildContext): void {
  build.schemas.state = cached.schemaAfter;
  for (const warning of cached.warnings) build.warnings.push(warning);
  build.visits += cached.visits;
  build.budget.remaining -= cached.copiedNodes;
}

/** A base that would now pass a limit or close a cycle is built again, to fail in the right place. */
function holds(
  cached: CachedBase,
  all: readonly CachedBase[],
  { build, folder }: FolderContext<BuildContext>,
): boolean {
  if (!isSameSchemaState(cached.schemaBefore, build.schemas.state)) return false;
  if (build.visits + cached.visits > LIMITS.kustomizations || cached.copiedNodes > build.budget.remaining) return false;
  return all.every(({ inputs: { entries, listings, folders } }) => {
    for (const [path, entry] of entries) if (!isSameEntry(entry, build.tree.at(path))) return false;
    for (const [path, names] of listings) if (!isSameListing(names, build.tree.list(path))) return false;
    return !folders.some((inner) => closesCycle(inner, folder));
  });
}
