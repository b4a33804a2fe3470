// The few requests that we make of GitHub, and its refusals in plain words.
import { getOrCreate, quoted } from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import { ImportError } from '../import-error.ts';
import { encodePath, type IssueAddress, type PageAddress } from './address.ts';

export interface GitHubNetwork {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  signal?: AbortSignal;
  /** The total grows, as each file can name more. */
  onProgress?: (done: number, total: number) => void;
}

export interface GitTreeEntry {
  path: string;
  mode: string;
  type: 'blob' | 'tree' | 'commit';
  sha: string;
  size?: number;
}

export interface PullRequest {
  title: string;
  body: string | null;
  base: { sha: string };
  head: { sha: string };
}

export const COMMIT_HASH = /^[\da-f]{40}$/;
const SHORT_COMMIT = /^[\da-f]{4,39}$/;
const FULL_REF = /^(?:refs|heads|tags|pull)\//;

const API = 'https://api.github.com';
const RAW = 'https://raw.githubusercontent.com';
/** Each guess at where a ref ends costs one of the hour's 60 calls. */
const MOST_REF_SEGMENTS = 6;

/** A ref and a path that a page's address can mean. `ref` is the name that gives `commit` in a git fetch. */
export interface RepositoryLocation {
  ref: string;
  commit: string;
  path: string;
}

/** The client for one import or fetch. It repeats no request, and throws an `ImportError` that names the cause. */
export class GitHubClient {
  readonly #fetch: GitHubNetwork['fetch'];
  /** Aborted by the caller, or once GitHub says that it is down or that we ask too much. */
  readonly #stop = new AbortController();
  readonly #commits = new Map<string, Promise<string | undefined>>();

  constructor({ fetch, signal }: GitHubNetwork) {
    this.#fetch = fetch;
    if (signal?.aborted) this.#stop.abort(signal.reason);
    signal?.addEventListener('abort', () => this.#stop.abort(signal.reason));
  }

  /** The commit that kustomize gets. It runs `git fetch`, where a tag wins over a branch of the same name. */
  async commitOf(repo: string, ref: string): Promise<string> {
    const isFull = ref === '' || ref === 'HEAD' || COMMIT_HASH.test(ref) || FULL_REF.test(ref);
    const names = isFull ? [ref.replace(/^refs\//, '') || 'HEAD'] : [`tags/${ref}`, `heads/${ref}`];
    for (const name of SHORT_COMMIT.test(ref) ? [...names, ref] : names) {
      const commit = await this.#findCommit(repo, name);
      if (commit !== undefined) return commit;
    }
    throw noRef(repo, ref || 'HEAD');
  }

  /**
   * Each way to cut a page's address into a ref that exists and a path, shortest ref first. On GitHub's pages a branch
   * wins over a tag of the same name. A tag `a` and a branch `a/b` can both exist, but two branches like that cannot.
   */
  async *locations({ kind, repo, refAndPath }: PageAddress): AsyncGenerator<RepositoryLocation> {
    const isFull = refAndPath[0] === 'refs';
    const segments = refAndPath.slice(isFull ? 2 : 0);
    const [first = ''] = segments;
    const isCommit = !isFull && (first === 'HEAD' || COMMIT_HASH.test(first));
    const prefixes = new Set(isFull ? [`${refAndPath[1]}/`] : isCommit ? [''] : ['heads/', 'tags/']);
    if (!isFull && SHORT_COMMIT.test(first)) prefixes.add('');
    let isFound = false;
    const longest = Math.min(MOST_REF_SEGMENTS, segments.length - (kind === 'tree' ? 0 : 1));
    for (let length = 1; length <= longest; length++) {
      const name = segments.slice(0, length).join('/');
      for (const prefix of prefixes) {
        const commit = await this.#findCommit(repo, prefix + name);
        if (commit !== undefined || prefix === '') prefixes.delete(prefix);
        if (commit === undefined) continue;
        isFound = true;
        const path = joinPath('/', ...segments.slice(length)).slice(1) || '.';
        yield { ref: prefix ? `refs/${prefix}${name}` : commit, commit, path };
      }
    }
    if (!isFound) throw noRef(repo, first);
  }

  async tree(repo: string, sha: string, depth: 'all' | 'top'): Promise<{ tree: GitTreeEntry[]; truncated: boolean }> {
    const response = await this.#get(`${API}/repos/${repo}/git/trees/${sha}${depth === 'all' ? '?recursive=1' : ''}`);
    return this.#json(await this.#passed(response, `the repository ${quoted(repo)} at ${quoted(sha)}`));
  }

  async issue({ repo, number, comment }: IssueAddress): Promise<{ title?: string; body?: string | null }> {
    const comments = {
      comment: 'issues/comments',
      'review-comment': 'pulls/comments',
      review: `pulls/${number}/reviews`,
    };
    const response = await this.#get(
      `${API}/repos/${repo}/${comment ? `${comments[comment.kind]}/${comment.id}` : `issues/${number}`}`,
    );
    return this.#json(
      await this.#passed(response, `${comment ? 'that comment on ' : ''}issue ${number} of ${quoted(repo)}`),
    );
  }

  async pullRequest({ repo, number }: IssueAddress): Promise<PullRequest> {
    const response = await this.#get(`${API}/repos/${repo}/pulls/${number}`);
    const found = await this.#json<Partial<PullRequest> | null>(
      await this.#passed(response, `pull request ${number} of ${quoted(repo)}`),
    );
    for (const side of [found?.base, found?.head]) commitIn(side);
    return found as PullRequest;
  }

  /** The commit that GitHub compares a pull request with. */
  async mergeBase(repo: string, base: string, head: string): Promise<string> {
    const response = await this.#get(`${API}/repos/${repo}/compare/${base}...${head}?per_page=1`);
    const found = await this.#json<{ merge_base_commit?: { sha: string } } | null>(
      await this.#passed(response, `the commits of that pull request in ${quoted(repo)}`),
    );
    return commitIn(found?.merge_base_commit);
  }

  /** Files come from another host, and do not count against the API's limit. */
  async download(repo: string, commit: string, path: string, into: WritableStream<Uint8Array>): Promise<void> {
    const response = await this.#get(`${RAW}/${repo}/${commit}/${encodePath(path)}`);
    const { body } = await this.#passed(response, `the file ${quoted(path)} in ${quoted(repo)}`);
    await this.#transfer(() => (body ? body.pipeTo(into, { signal: this.#stop.signal }) : into.close()));
  }

  async hasFile(repo: string, commit: string, path: string): Promise<boolean> {
    const response = await this.#get(`${RAW}/${repo}/${commit}/${encodePath(path)}`);
    if (response.status === 404) return false;
    await (await this.#passed(response, `the file ${quoted(path)} in ${quoted(repo)}`)).body?.cancel();
    return true;
  }

  #findCommit(repo: string, ref: string): Promise<string | undefined> {
    return getOrCreate(this.#commits, `${repo} ${ref}`, async () => {
      if (COMMIT_HASH.test(ref)) return ref;
      // Git allows no ".." in a ref, and a browser would resolve it inside the URL.
      if (ref.includes('..')) return undefined;
      const response = await this.#get(`${API}/repos/${repo}/commits/${encodePath(ref)}`, 'application/vnd.github.sha');
      if (response.status === 422) return undefined;
      if (response.status === 409) throw new ImportError(`The repository ${quoted(repo)} is empty.`);
      const commit = await this.#transfer(async () =>
        (await this.#passed(response, `the repository ${quoted(repo)}`)).text(),
      );
      if (!COMMIT_HASH.test(commit.trim())) throw new ImportError(NOT_GITHUB);
      return commit.trim();
    });
  }

  /** `Accept` is the only header: any other would need a preflight, which the host of raw files refuses. */
  #get(url: string, accept = url.startsWith(API) ? 'application/vnd.github+json' : '*/*'): Promise<Response> {
    const [fetch, { signal }] = [this.#fetch, this.#stop];
    signal.throwIfAborted();
    return this.#transfer(() =>
      fetch(url, { signal, headers: { accept }, credentials: 'omit', referrerPolicy: 'no-referrer' }),
    );
  }

  async #passed(response: Response, what: string): Promise<Response> {
    if (response.ok) return response;
    const limit = rateLimitIn(response, await this.#transfer(() => response.text()));
    const refusal = new ImportError(limit ?? refusalOf(response.status, what));
    // GitHub may ban a client that goes on asking.
    if (limit || response.status >= 500) this.#stop.abort(refusal);
    throw refusal;
  }

  #json<Body>(response: Response): Promise<Body> {
    return this.#transfer(() => response.json() as Promise<Body>);
  }

  async #transfer<Result>(run: () => Promise<Result>): Promise<Result> {
    try {
      return await run();
    } catch (error) {
      this.#stop.signal.throwIfAborted();
      if (error instanceof ImportError) throw error;
      throw new ImportError(error instanceof SyntaxError ? NOT_GITHUB : UNREACHABLE, { cause: error });
    }
  }
}

const UNREACHABLE = 'GitHub could not be reached, or the download broke off. Check the connection, and try again.';
const NOT_GITHUB = 'The answer is not one that GitHub gives. A proxy or a sign-in page may be in the way.';

function commitIn(commit: { sha: string } | undefined): string {
  if (commit && COMMIT_HASH.test(commit.sha)) return commit.sha;
  throw new ImportError(NOT_GITHUB);
}

function rateLimitIn({ status, headers }: Response, body: string): string | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const [wait, reset] = [Number(headers.get('retry-after')), Number(headers.get('x-ratelimit-reset'))];
  if (headers.get('x-ratelimit-remaining') === '0' && reset > 0) {
    const limit = headers.get('x-ratelimit-limit') ?? '60';
    return `GitHub's rate limit of ${limit} requests an hour from your address is used up. It resets ${timeOf(reset * 1000)}.`;
  }
  if (!wait && status === 403 && !/rate limit|abuse detection/i.test(body)) return undefined;
  // Where it names no time, GitHub asks for a minute's wait.
  return `GitHub's rate limit for bursts of requests was reached. Try again ${timeOf(Date.now() + (wait || 60) * 1000)}.`;
}

function timeOf(milliseconds: number): string {
  const minutes = Math.max(1, Math.ceil((milliseconds - Date.now()) / 60_000));
  const time = new Date(milliseconds).toLocaleTimeString([], { hour: 'numeric', minute: '2-digit' });
  return `at ${time}, in ${minutes} min`;
}

function refusalOf(status: number, what: string): string {
  if (status === 404) return `GitHub cannot find ${what} (404). Check the URL; only public repositories can be read.`;
  if (status === 410) return `GitHub says that ${what} was deleted (410).`;
  if (status >= 500) return `GitHub failed to give ${what} (${status}). Try again later.`;
  return `GitHub refused to give ${what} (${status}).`;
}

function noRef(repo: string, ref: string): ImportError {
  return new ImportError(`${quoted(repo)} has no branch, tag or commit ${quoted(ref)}.`);
}
