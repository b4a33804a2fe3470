// The build of one folder, as the conditions of a goal read it.
import {
  fieldsAtQuestionPath,
  isSameButForHash,
  lastStepOf,
  originsAt,
  outputLineAt,
  printedTree,
} from '../../analysis/index.ts';
import { getOrCreate, startsWith } from '../../base/index.ts';
import { problemsOf, type BuildProblem } from '../../diagnostics/index.ts';
import { traceOf, type BuildResult, type Engine, type OutputResource, type Trace } from '../../engine/index.ts';
import { withDir, type FieldPath, type Workspace } from '../../model/index.ts';
import { childrenOf, nodeAt, pathOfField, textOf, type Node } from '../../yaml/index.ts';
import type { FieldSelector } from '../course.ts';

export interface SelectedField {
  owner: OutputResource;
  path: FieldPath;
  node: Node;
}

/** What last wrote a value. */
export interface Writer {
  layer: string;
  /** The field of the kustomization, such as `patches`. */
  kind: string;
  file: string | undefined;
}

export class FolderBuild {
  readonly result: BuildResult;
  readonly trace: Trace;
  #problems: BuildProblem[] | undefined;

  constructor(result: BuildResult) {
    this.result = result;
    this.trace = traceOf(result);
  }

  get problems(): BuildProblem[] {
    return (this.#problems ??= problemsOf(this.result));
  }

  select({ kind, name, namespace, path = '' }: FieldSelector): SelectedField[] {
    return this.trace.output.flatMap((owner) => {
      const { id } = owner.resource;
      const isNamed = (kind === '*' || kind === id.kind) && (name === '*' || isSameButForHash(id.name, name));
      if (!isNamed || (namespace ?? id.namespace) !== id.namespace) return [];
      const tree = printedTree(owner.resource);
      return fieldsAtQuestionPath(tree, path).map((at) => ({ owner, path: at, node: nodeAt(tree, at)! }));
    });
  }

  /** One for each value in the field. */
  writersOf({ owner, path }: Omit<SelectedField, 'node'>): Writer[] {
    return owner.printed.lines.flatMap((line, index) => {
      const own = pathOfField(line);
      if (childrenOf(line.node).length > 0 || !startsWith(own, path)) return [];
      const number = owner.firstLine + index;
      const { layer, kind } = lastStepOf(outputLineAt(this.trace, number)!);
      return { layer, kind, file: originsAt(this.result, number)[0]?.file };
    });
  }

  /** A field of the folder's own kustomization. As in kustomize, the letter case of its keys does not count. */
  setting(path: string): Node | undefined {
    const child = (node: Node | undefined, key: string) =>
      node?.kind === 'mapping'
        ? node.entries.findLast((entry) => textOf(entry.key).toLowerCase() === key)?.value
        : nodeAt(node, [Number(key)]);
    return path.toLowerCase().split('.').reduce(child, this.trace.layer?.node);
  }
}

/** Builds each folder of a workspace once, when it is first asked for. */
export function folderBuilds(workspace: Workspace, engine: Engine): (dir: string) => FolderBuild {
  const builds = new Map<string, FolderBuild>();
  return (dir) => getOrCreate(builds, dir, () => new FolderBuild(engine.build(withDir(workspace, dir))));
}
