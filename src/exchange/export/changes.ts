// The changes from one workspace to another, which a reply describes.
import { isSameContent } from '../../base/index.ts';
import { formatFluxReference, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';

export function changedFiles(before: Workspace, after: Workspace): string[] {
  const [old, next] = [new Map(Object.entries(before.files)), new Map(Object.entries(after.files))];
  return [...new Set([...old.keys(), ...next.keys()])].filter((path) => !isSameContent(old.get(path), next.get(path)));
}

export function changedSettings(before: Workspace, after: Workspace): { setting: string; from: string; to: string }[] {
  return Object.entries(SETTINGS)
    .map(([setting, valueOf]) => ({ setting, from: valueOf(before), to: valueOf(after) }))
    .filter(({ from, to }) => from !== to);
}

const SETTINGS: Record<string, (workspace: Workspace) => string> = {
  release: ({ release = NEWEST_RELEASE }) => release,
  'Helm version': ({ helm }) => helm ?? 'off',
  'Flux Kustomization': ({ flux }) => (flux ? formatFluxReference(flux) : 'none'),
  'folder to build': ({ dir }) => dir,
  'load restrictor': ({ loadRestrictor }) =>
    loadRestrictor === 'none' ? 'LoadRestrictionsNone' : 'LoadRestrictionsRootOnly',
};
