// Threads in upstream's tracker, and what each says about a cause. docs/triage.md says what was read of them.

export interface UpstreamThread {
  url: string;
  /** `open` is a bug or a request that has no fix. */
  status: 'by-design' | 'open' | 'fixed';
  /** The first release with the fix. The `url` is then that of the fix. */
  fixedIn?: string;
  /** What the thread says, in a sentence or two. Backticks mark names. */
  summary: string;
  /** The day on which we read it, as YYYY-MM-DD. */
  readOn: string;
}

export const READ_ON = '2026-12-31';

const REPOSITORY = 'https://github.com/kubernetes-sigs/kustomize';

export const issueUrl = (number: number): string => `${REPOSITORY}/issues/${number}`;
export const pullRequestUrl = (number: number): string => `${REPOSITORY}/pull/${number}`;

/** Such as "issue 858" or "pull request 5170". */
export function nameOfThread(url: string): string {
  const kind = url.includes('/pull/') ? 'pull request' : 'issue';
  return `${url.startsWith(REPOSITORY) ? '' : 'Go '}${kind} ${url.slice(url.lastIndexOf('/') + 1)}`;
}

export function describeStatus({ status, fixedIn }: UpstreamThread): string {
  return { 'by-design': 'Works as designed', open: 'Known, and not fixed', fixed: `Fixed in ${fixedIn}` }[status];
}

/**
 * Joins the threads on a kind of problem with those on the changes that make these files differ between releases. If a
 * later release mends the problem, the usual causes of its kind are not the reason.
 */
export function joinThreads(ofKind: UpstreamThread[] = [], ofChanges: UpstreamThread[] = []): UpstreamThread[] {
  const all = ofChanges.some(({ status }) => status === 'fixed') ? ofChanges : [...ofKind, ...ofChanges];
  const distinct = all.filter(({ url }, at) => all.findIndex((other) => other.url === url) === at);
  return distinct.toSorted((left, right) => Number(right.status === 'fixed') - Number(left.status === 'fixed'));
}
