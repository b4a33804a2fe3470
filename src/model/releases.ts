/** The releases that are held to recordings of a real binary, newest first. */
export const RECORDED_RELEASES = ['5.8.1', '5.7.1', '5.6.0', '5.5.0', '5.4.2', '5.0.4', '4.5.7'] as const;

/** The other tags of kustomize 5, newest first. Their flags are worked out from upstream's history. */
export const INFERRED_RELEASES = [
  '5.8.0',
  '5.7.0',
  '5.4.3',
  '5.4.1',
  '5.4.0',
  '5.3.0',
  '5.2.1',
  '5.2.0',
  '5.1.1',
  '5.1.0',
  '5.0.3',
  '5.0.2',
  '5.0.1',
  '5.0.0',
] as const;

export type RecordedRelease = (typeof RECORDED_RELEASES)[number];
export type Release = RecordedRelease | (typeof INFERRED_RELEASES)[number];

/** Every release that we can build as, newest first. */
export const RELEASES: readonly Release[] = [...RECORDED_RELEASES, ...INFERRED_RELEASES].toSorted((left, right) =>
  compareVersions(right, left),
);

/** The Flux that the playground is compared with. */
export const FLUX_VERSION = '2.8.8';

export const NEWEST_RELEASE: RecordedRelease = RECORDED_RELEASES[0];

/** The kubectl versions that carry each. */
export const IN_KUBECTL: Readonly<Partial<Record<Release, readonly string[]>>> = {
  '5.8.1': ['1.36', '1.37'],
  '5.7.1': ['1.34', '1.35'],
  '5.6.0': ['1.33'],
  '5.5.0': ['1.32'],
  '5.4.2': ['1.31'],
  '5.0.4': ['1.28', '1.29', '1.30'],
  '5.0.1': ['1.27'],
  '4.5.7': ['1.25', '1.26'],
};

export function isRelease(name: string): name is Release {
  return RELEASES.some((release) => release === name);
}

export function isInferred(name: string): boolean {
  return INFERRED_RELEASES.some((release) => release === name);
}

/** Such as "5.8.1" or "5.3.0 (inferred)". */
export function labelOfRelease(name: string): string {
  return isInferred(name) ? `${name} (inferred)` : name;
}

/** Newest first. */
export function releasesNewerThan(release: string): Release[] {
  return isRelease(release) ? RELEASES.slice(0, RELEASES.indexOf(release)) : [];
}

export function compareVersions(left: string, right: string): number {
  const [own, other] = [left.split('.'), right.split('.')];
  return [0, 1, 2].map((part) => Number(own[part] ?? 0) - Number(other[part] ?? 0)).find(Boolean) ?? 0;
}
