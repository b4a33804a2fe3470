import { isHelmVersion, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import { shellQuoted } from '../shell-words.ts';

/** The command that builds the same folder with the real kustomize, safe to paste into a shell. */
export function kustomizeCommand({
  dir,
  loadRestrictor,
  helm,
}: Pick<Workspace, 'dir' | 'loadRestrictor' | 'helm'>): string {
  const flags = [helm && '--enable-helm', loadRestrictor === 'none' && '--load-restrictor LoadRestrictionsNone'];
  return ['kustomize build', ...flags.filter(Boolean), shellPath(dir)].join(' ');
}

/** A path as one word of a shell command, which cannot be taken for a flag. */
export function shellPath(path: string): string {
  const word = path.startsWith('-') ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : shellQuoted(word);
}

/** A link can name any text as its release, and this goes into comments. */
export function releaseName({ release = NEWEST_RELEASE }: Pick<Workspace, 'release'>): string {
  return release.replace(/[^\w.-]/g, '');
}

/** Such as ", with Helm 4.2.0". Empty if Helm is off. */
export function withHelm({ helm }: Pick<Workspace, 'helm'>): string {
  return isHelmVersion(helm) ? `, with Helm ${helm}` : '';
}
