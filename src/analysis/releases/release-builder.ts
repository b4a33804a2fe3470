import { Engine, traceOf, type BuildResult } from '../../engine/index.ts';
import {
  flagsBetween,
  flagsOf,
  isInferred,
  NEWEST_RELEASE,
  RELEASES,
  type Release,
  type ReleaseFlagName,
  type ReleaseFlags,
  type Workspace,
} from '../../model/index.ts';

/** Neighbouring releases that give the same result. */
interface Run {
  readonly releases: Release[];
  /** The result of the newest of them. */
  readonly result: BuildResult;
  /** Works out why it differs from the next older run. */
  readonly causes: () => ReleaseCause[];
}

interface ReleaseCause {
  readonly name: ReleaseFlagName;
  /** Two results that differ only by this release flag. */
  readonly results: () => [on: BuildResult, off: BuildResult];
}

/** Builds one workspace with different release flags. */
export class ReleaseBuilder {
  readonly #workspace: Workspace;
  readonly #engine: Engine;
  /** The recorded releases and the workspace's own. */
  readonly #usual: readonly Release[];

  constructor(workspace: Workspace, engine: Engine) {
    // Only the flags count here, even if a link names a release that we do not have.
    this.#workspace = { ...workspace, release: NEWEST_RELEASE };
    this.#engine = engine;
    this.#usual = RELEASES.filter((release) => !isInferred(release) || release === workspace.release);
  }

  build(flags: ReleaseFlags): BuildResult {
    return this.#engine.aside().build(this.#workspace, flags);
  }

  /**
   * By default it compares the recorded releases and the workspace's own. Only if those differ does it take all, to find
   * where the difference starts. `onEach` sees every release's own result, whose wording and warnings may differ within
   * a run.
   */
  runs(compared?: readonly Release[], onEach?: (release: Release, result: BuildResult) => void): Run[] {
    const runs: Omit<Run, 'causes'>[] = [];
    const releases = compared ?? this.#usual;
    for (const release of releases) {
      const result = this.build(flagsOf(release));
      onEach?.(release, result);
      const last = runs.at(-1);
      if (last && resultsAgree(last.result, result)) last.releases.push(release);
      else if (last && !compared) return this.runs(RELEASES, onEach);
      else runs.push({ releases: [release], result });
    }
    return runs.map((run, index) => {
      const [last, next] = [run.releases.at(-1), runs[index + 1]?.releases[0]];
      return { ...run, causes: () => (last && next ? this.#causes(last, next) : []) };
    });
  }

  /**
   * The flags that make two releases differ on these files: the fewest that turn the newer's result into the
   * older's, and the fewest that do the reverse. Both are needed, since a failure can hide a second one.
   */
  #causes(newer: Release, older: Release): ReleaseCause[] {
    const [on, off] = [flagsOf(newer), flagsOf(older)];
    const between = flagsBetween(on, off);
    const causes = new Map<ReleaseFlagName, ReleaseCause>();
    for (const [from, to] of [
      [on, off],
      [off, on],
    ] as const) {
      const goal = this.build(to);
      const needed = fewestThat((names) => resultsAgree(this.build(mixFlags(from, to, names)), goal), between, []);
      const base = mixFlags(from, to, needed);
      for (const name of needed) {
        causes.set(name, {
          name,
          results: () => [this.build(mixFlags(base, on, [name])), this.build(mixFlags(base, off, [name]))],
        });
      }
    }
    return between.flatMap((name) => causes.get(name) ?? []);
  }
}

export function resultsAgree(left: BuildResult, right: BuildResult): boolean {
  if (left.ok || right.ok) return left.ok && right.ok && left.yaml === right.yaml;
  return traceOf(left).failure?.cause.code === traceOf(right).failure?.cause.code;
}

export function mixFlags(base: ReleaseFlags, other: ReleaseFlags, names: readonly ReleaseFlagName[]): ReleaseFlags {
  return { ...base, ...Object.fromEntries(names.map((name) => [name, other[name]])) };
}

/** The items that `suffices` needs beside `given`, found by halving. It must hold for all of them together. */
function fewestThat<Item>(suffices: (items: Item[]) => boolean, items: Item[], given: Item[]): Item[] {
  if (suffices(given)) return [];
  if (items.length <= 1) return items;
  const [first, second] = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  const fromSecond = fewestThat(suffices, second, [...given, ...first]);
  return [...fewestThat(suffices, first, [...given, ...fromSecond]), ...fromSecond];
}
