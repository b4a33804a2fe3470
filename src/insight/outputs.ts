import type { Engine } from '../engine/build.ts';
import type { Workspace } from '../engine/workspace.ts';
import { layersOfLines } from './origins/describe.ts';

export interface FolderOutput {
  yaml: string;
  /** For each line, the layer that last wrote it. */
  writers: (string | undefined)[];
}

/** A folder whose build fails has no output. */
export type FolderOutputs = Record<string, FolderOutput | undefined>;

/** Builds several folders of one workspace. */
export function outputsOf(workspace: Workspace, engine: Engine, folders: string[]): FolderOutputs {
  const outputOf = (dir: string) => {
    const result = engine.build({ ...workspace, dir });
    if (!result.ok) return undefined;
    return { yaml: result.yaml, writers: layersOfLines(result, 1, result.yaml.split('\n').length - 1) };
  };
  return Object.fromEntries(folders.map((folder) => [folder, outputOf(folder)]));
}
