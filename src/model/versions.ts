// Maps any kustomize or kubectl version to a release that we can build as.
import { compareVersions, IN_KUBECTL, NEWEST_RELEASE, RECORDED_RELEASES, RELEASES, type Release } from './releases.ts';
import { hasChange, RELEASE_FLAGS, tagHasChange, type ReleaseFlagName } from './release-flags.ts';

export interface VersionMatch {
  /** Such as "kustomize 5.2.1" or "kubectl 1.27 (kustomize 5.0.1)". */
  asked: string;
  release: Release;
  /** `older` and `newer` are outside our releases, where changes may lie that we do not know. */
  fit: 'exact' | 'between' | 'older' | 'newer';
  /** The release flags that are known to differ between the two. */
  switches: ReleaseFlagName[];
}

/** The kustomize in each kubectl that is not in `IN_KUBECTL`. Before 1.21 it was 2.0.3. */
const OTHER_KUBECTL: Readonly<Record<string, string>> = {
  '1.21.0': '4.0.5',
  '1.21': '4.1.2',
  '1.22': '4.2.0',
  '1.23': '4.4.1',
  '1.24': '4.5.4',
};

const NUMBER = /(?<![\d.])(\d{1,3}\.\d{1,3}(?:\.\d{1,3})?)(?!\d)/;

/** Takes a typed version, or the output of `kustomize version` or `kubectl version` in any of its formats. */
export function matchVersion(text: string): VersionMatch | undefined {
  const named = new RegExp(`kustomize ?version"?:\\s*"?v${NUMBER.source}`, 'i').exec(text);
  const version = (named ?? NUMBER.exec(text))?.[1];
  if (version === undefined) return undefined;
  // kustomize 1.x ended at 1.0.11, and kubectl has had kustomize since 1.14.
  const isKubectl = !named && version.startsWith('1.') && compareVersions(version, '1.14') >= 0;
  return isKubectl ? matchKubectl(version) : matchKustomize(version, `kustomize ${version}`);
}

function matchKubectl(kubectl: string): VersionMatch {
  const minor = minorOf(kubectl);
  const carried =
    RELEASES.find((release) => IN_KUBECTL[release]?.includes(minor)) ?? OTHER_KUBECTL[kubectl] ?? OTHER_KUBECTL[minor];
  if (carried === undefined && compareVersions(minor, '1.21') > 0) {
    return { asked: `kubectl ${minor}`, release: NEWEST_RELEASE, fit: 'newer', switches: [] };
  }
  const version = carried ?? '2.0.3';
  return matchKustomize(version, `kubectl ${minor} (kustomize ${version})`);
}

/**
 * A version without its last part means the recorded release of that minor version, or else its newest. For a version that we do not have, it takes
 * the neighbour of the same minor version, or else the one with fewer differences in results.
 */
function matchKustomize(version: string, asked: string): VersionMatch {
  const same = [...RECORDED_RELEASES, ...RELEASES].find((release) => [release, minorOf(release)].includes(version));
  if (same) return { asked, release: same, fit: 'exact', switches: [] };
  const above = RELEASES.findLast((release) => compareVersions(release, version) > 0);
  const below = RELEASES.find((release) => compareVersions(release, version) < 0);
  const distance = (release: Release): number =>
    minorOf(release) === minorOf(version)
      ? -1
      : flagsApart(version, release).filter((name) => RELEASE_FLAGS[name].shows === 'result').length;
  const [release = NEWEST_RELEASE] = [above, below]
    .filter((each) => each !== undefined)
    .toSorted((left, right) => distance(left) - distance(right));
  return {
    asked,
    release,
    fit: !above ? 'newer' : !below ? 'older' : 'between',
    switches: flagsApart(version, release),
  };
}

/** Leaves out the flags that follow the Go compiler and not kustomize. */
function flagsApart(version: string, release: Release): ReleaseFlagName[] {
  return (Object.keys(RELEASE_FLAGS) as ReleaseFlagName[]).filter(
    (name) => !RELEASE_FLAGS[name].first.startsWith('Go') && tagHasChange(version, name) !== hasChange(release, name),
  );
}

function minorOf(version: string): string {
  return version.split('.', 2).join('.');
}
