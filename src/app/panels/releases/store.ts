// Compares the releases after each edit, in the second Worker. The next edit cancels this.
import { create } from 'zustand';
import type { ReleaseGroup } from '../../../analysis/index.ts';
import { messageOf } from '../../../base/index.ts';
import { RELEASES, type VersionMatch } from '../../../model/index.ts';
import { buildClient, useBuild } from '../../state/build.ts';

interface ReleasesState {
  /** Kept while the next result is computed, so that the mark does not blink. */
  compared?: { resultId: number; groups: ReleaseGroup[] };
  errorMessage?: string;
  /** The version that the user last typed. The picked release is the nearest one to it. */
  typed?: VersionMatch;
  /** Whether the inferred releases are compared even if the recorded ones agree. */
  comparesAll?: boolean;
}

/** Wait, so that explanations are computed first, and because the next key press would cancel the comparison. */
const DELAY_MS = 500;

export const useReleases = create<ReleasesState>(() => ({}));

export function compareAfterEveryBuild(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useBuild.subscribe(({ report }, previous) => {
    if (report === previous.report) return;
    clearTimeout(timer);
    if (!report) useReleases.setState({}, true);
    else if (report.stopped)
      useReleases.setState({ compared: undefined, errorMessage: report.ok ? undefined : report.error.message });
    else timer = setTimeout(() => void compare(report.id), DELAY_MS);
  });
}

export function compareAllReleases(resultId: number): void {
  useReleases.setState({ comparesAll: true });
  void compare(resultId);
}

async function compare(resultId: number): Promise<void> {
  try {
    const groups = await buildClient.askSlow(
      'releaseGroups',
      resultId,
      useReleases.getState().comparesAll ? RELEASES : undefined,
    );
    if (groups) useReleases.setState({ compared: { resultId, groups }, errorMessage: undefined });
  } catch (error) {
    useReleases.setState({ compared: undefined, errorMessage: messageOf(error) });
  }
}
