import { isInferred, RECORDED_RELEASES, RELEASES, type Release } from '../../model/index.ts';

/**
 * Such as "5.1.0 and later", "5.0.4 and older", "5.2.0 to 5.6.0" or "every release". Give `compared` if the releases
 * are a part of fewer than all.
 */
export function describeReleases(releases: readonly Release[], compared = RELEASES): string {
  if (releases.length === RELEASES.length) return 'every release';
  const inferred = releases.filter(isInferred);
  if (releases.length - inferred.length === RECORDED_RELEASES.length && inferred.length <= 1)
    return ['every recorded release', ...inferred].join(' and ');
  const stretches: Release[][] = [];
  for (const [index, release] of compared.entries()) {
    if (!releases.includes(release)) continue;
    const last = stretches.at(-1);
    if (last && last.at(-1) === compared[index - 1]) last.push(release);
    else stretches.push([release]);
  }
  return stretches.map(describeStretch).join(', and on ');
}

function describeStretch(releases: Release[]): string {
  const [newest, oldest] = [releases[0], releases.at(-1)];
  if (newest === oldest) return `${newest}`;
  if (newest === RELEASES[0]) return `${oldest} and later`;
  return oldest === RELEASES.at(-1) ? `${newest} and older` : `${oldest} to ${newest}`;
}
