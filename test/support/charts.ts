import { Engine } from '../../src/engine/index.ts';
import { runFlux } from '../../src/flux/index.ts';
import { renderChart } from '../../src/helm/index.ts';
import type { Workspace } from '../../src/index.ts';
import { seededRunner } from '../../src/project/builds/index.ts';

export * from './chart-files.ts';

export function edited(workspace: Workspace, path: string, from: string, to: string): Workspace {
  const text = String(workspace.files[path]);
  if (!text.includes(from)) throw new Error(`${path} does not have ${from}`);
  return { ...workspace, files: { ...workspace.files, [path]: text.replace(from, to) } };
}

export const engineWithHelm = (render = renderChart) => new Engine(seededRunner(render), runFlux);

/** The 1-based line that has this text. */
export function lineOf(text: string | Uint8Array, part: string): number {
  const index = String(text)
    .split('\n')
    .findIndex((line) => line.includes(part));
  if (index < 0) throw new Error(`There is no ${part} in:\n${String(text)}`);
  return index + 1;
}
