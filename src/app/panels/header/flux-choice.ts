// A Flux build as a value of the folder picker. It starts with a slash, as no folder does.
import type { FluxReference, Workspace } from '../../../model/index.ts';

export function fluxChoice({ dir, flux: { file, name } }: { dir: string; flux: FluxReference }): string {
  return `/${JSON.stringify({ dir, flux: { file, name } })}`;
}

export function settingsOfChoice(value: string): Pick<Workspace, 'dir' | 'flux'> {
  return value.startsWith('/') ? (JSON.parse(value.slice(1)) as Workspace) : { dir: value, flux: undefined };
}
