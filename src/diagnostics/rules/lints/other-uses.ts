// The other builds of a workspace that read a file or a folder.
import { allReferences, kustomizationIn } from '../../../analysis/index.ts';
import { getOrCreate } from '../../../base/index.ts';
import { traceOf, type Builder, type Trace } from '../../../engine/index.ts';
import { pathIn } from '../../../go/index.ts';
import { withDir, type Workspace } from '../../../model/index.ts';
import { settingOf, textOf } from '../../../yaml/index.ts';

const MOST_BUILDS = 24;

interface UserIndex {
  users: Map<string, string[]> | undefined;
  /** Folders whose resources are the configurations of plugins, which run in the kustomization that lists them. */
  readonly pluginFolders: Set<string>;
}

export class OtherUses {
  readonly #workspace: Workspace;
  readonly #builder: Builder;
  readonly #verdicts: Map<string, boolean>;
  readonly #builds = new Map<string, Trace>();
  #index: UserIndex = { users: undefined, pluginFolders: new Set() };

  constructor(workspace: Workspace, builder: Builder, verdicts = new Map<string, boolean>()) {
    [this.#workspace, this.#builder, this.#verdicts] = [workspace, builder, verdicts];
  }

  /** For another build of the same files. It shares the verdicts and the index. */
  forBuildOf(dir: string): OtherUses {
    const other = new OtherUses(withDir(this.#workspace, dir), this.#builder, this.#verdicts);
    other.#index = this.#index;
    return other;
  }

  /** For the workspace with a fix made. It keeps the verdicts, or each proof would build the other folders again. */
  after(fixed: Workspace): OtherUses {
    return new OtherUses(fixed, this.#builder, this.#verdicts);
  }

  /**
   * Whether a build of another user of the path passes the test. Where there are too many to build, we assume so.
   * `identity` names the test, and `known` is a user that need not be built.
   */
  some(identity: string, path: string, known: string | undefined, test: (other: Trace) => boolean): boolean {
    return getOrCreate(this.#verdicts, `${path} ${identity}`, () =>
      this.#nearestUsers(path).some((dir) => {
        if (dir === known || dir === pathIn(this.#workspace.dir)) return false;
        if (!this.#builds.has(dir) && this.#builds.size >= MOST_BUILDS) return true;
        return test(getOrCreate(this.#builds, dir, () => traceOf(this.#builder.build(withDir(this.#workspace, dir)))));
      }),
    );
  }

  /** The kustomizations that use the path, directly or through components. What lies above them sees only their result. */
  #nearestUsers(path: string): string[] {
    const isComponent = (dir: string): boolean =>
      textOf(settingOf(kustomizationIn(this.#workspace, dir), 'kind')?.value) === 'Component';
    const reached = new Set(this.#usersOf(path));
    for (const dir of reached) {
      if (isComponent(dir) || this.#index.pluginFolders.has(dir))
        for (const user of this.#usersOf(dir)) reached.add(user);
    }
    return [...reached].filter((dir) => !isComponent(dir) && !this.#index.pluginFolders.has(dir));
  }

  #usersOf(path: string): readonly string[] {
    if (!this.#index.users) {
      this.#index.users = new Map();
      for (const { path: named, dir, field, isLayer } of allReferences(this.#workspace)) {
        if (named === undefined) continue;
        getOrCreate(this.#index.users, named, () => []).push(dir);
        if (isLayer && (field === 'transformers' || field === 'generators')) this.#index.pluginFolders.add(named);
      }
    }
    return this.#index.users.get(path) ?? [];
  }
}
