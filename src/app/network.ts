import { counted } from '../base/index.ts';
import type { GitHubNetwork } from '../exchange/github/index.ts';

/**
 * All requests to GitHub go through this. `onProgress` gets the fraction that is done, and a sentence that says the
 * same.
 */
export function browserNetwork(
  signal: AbortSignal,
  onProgress: (fraction: number, statusText: string) => void = () => {},
): GitHubNetwork {
  return {
    fetch: (url, init) => fetch(url, init),
    signal,
    onProgress: (done, total) =>
      total > 0 && onProgress(done / total, `Fetched ${done} of the ${counted(total, 'file')} found so far…`),
  };
}
