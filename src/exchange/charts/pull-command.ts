import { shellWord } from '../shell-words.ts';
import type { MissingChart } from './missing-chart.ts';

/**
 * Saves the archive that kustomize would pull, and is safe to paste into a shell. Undefined if a field has a control
 * character, which a terminal would act on even inside quotes.
 */
export function pullCommand({ name, repo, version, devel }: MissingChart): string | undefined {
  if (/[\p{Cc}\p{Cf}]/u.test(name + repo + version)) return undefined;
  const isOci = repo.startsWith('oci://');
  const chart = isOci ? `${repo.replace(/\/$/, '')}/${name}` : name;
  const flags = [
    ...(isOci ? [] : ['--repo', repo]),
    ...(version ? ['--version', version] : []),
    ...(devel ? ['--devel'] : []),
  ];
  const words = chart.startsWith('-') ? [...flags, '--', chart] : [chart, ...flags];
  return `helm pull ${words.map(shellWord).join(' ')}`;
}
