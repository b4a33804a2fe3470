// Apart from command.ts, which the first screen downloads.
import { fluxKustomizationOf } from '../../analysis/index.ts';
import type { Workspace } from '../../model/index.ts';
import { kustomizeCommand, shellPath } from './command.ts';

/** The command that gives the same output with the real kustomize or Flux, safe to paste into a shell. */
export function buildCommand(workspace: Workspace): string {
  const { dir, flux } = workspace;
  if (!flux) return kustomizeCommand(workspace);
  const { namespace } = fluxKustomizationOf(workspace) ?? {};
  const options = {
    path: dir,
    'kustomization-file': flux.file,
    ...(namespace && namespace !== 'flux-system' && { namespace }),
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name} ${shellPath(value)}`);
  return ['flux build kustomization', shellPath(flux.name), ...flags, '--dry-run'].join(' ');
}
