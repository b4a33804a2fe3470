/** The recorded releases, newest first. */
export const RELEASES = ['5.8.1', '5.7.1', '5.6.0', '5.5.0', '5.4.2', '5.0.4', '4.5.7'] as const;

export type Release = (typeof RELEASES)[number];

export const NEWEST_RELEASE: Release = RELEASES[0];
