import { SWITCHES, type SwitchName } from './switches.ts';

/** The recorded releases, newest first. */
export const RELEASES = ['5.8.1', '5.7.1', '5.6.0', '5.5.0', '5.4.2', '5.0.4', '4.5.7'] as const;

export type Release = (typeof RELEASES)[number];

export const NEWEST_RELEASE: Release = RELEASES[0];

/** How a release behaves: a flag per switch, but for the one that holds a value. */
export type Behaviours = Readonly<Record<Exclude<SwitchName, 'managed-by-version'>, boolean>> & {
  readonly 'managed-by-version': string;
};

/** What binaries put in the managed-by label before they knew their own version. */
const UNVERSIONED_STAMPS: Partial<Record<Release, string>> = { '4.5.7': 'unknown' };

export function isRelease(name: string): name is Release {
  return RELEASES.some((release) => release === name);
}

export function behavioursOf(release: Release): Behaviours {
  const isOn = (from: Release): boolean => RELEASES.indexOf(release) <= RELEASES.indexOf(from);
  const flags = Object.fromEntries(Object.entries(SWITCHES).map(([name, { from }]) => [name, isOn(from)]));
  const stamp = flags['managed-by-version'] ? `v${release}` : (UNVERSIONED_STAMPS[release] ?? '(devel)');
  return { ...(flags as Record<SwitchName, boolean>), 'managed-by-version': stamp };
}
