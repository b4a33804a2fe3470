// What a URL on GitHub points at. Nothing here touches the network.
import { joinPath } from '../../go/index.ts';
import { isRemoteFile, parseRepoSpec } from '../../model/index.ts';

/** In all of these, `repo` is "OWNER/NAME" and a path is from the repository's root, which is ".". */
type GitHubAddress = IssueAddress | PageAddress | BaseAddress;

export interface IssueAddress {
  kind: 'issue';
  repo: string;
  number: string;
  isPullRequest: boolean;
  /** A pull request has three kinds of text besides its opening one. */
  comment?: { kind: 'comment' | 'review-comment' | 'review'; id: string };
}

/** As a browser shows it. A ref can hold slashes, so only GitHub can say where it ends and the path starts. */
export interface PageAddress {
  kind: 'tree' | 'blob' | 'raw';
  repo: string;
  refAndPath: string[];
}

/** As kustomize takes a base. */
export interface BaseAddress {
  kind: 'base';
  repo: string;
  ref: string;
  path: string;
}

/** Whether a pasted text is one URL on GitHub, of any kind, rather than a report. */
export function isGitHubUrl(text: string): boolean {
  return /^(?:git::)?(?:\w+:\/\/)?(?:git@)?(?:(?:www\.|gist\.)?github|raw\.githubusercontent)\.com[/:]\S*$/i.test(
    text.trim(),
  );
}

/** What a person means by a URL: a page of the site, or else a base. */
export function addressToImport(text: string): GitHubAddress | undefined {
  const url = text.trim().replace(/^(https?:\/\/)?www\./i, '$1');
  const page = pageAddress(/^[\w.]+\.com\//.test(url) ? `https://${url}` : url);
  return page === 'other' ? undefined : (page ?? baseAddress(withEndOfName(url.replace(/#.*/, ''))));
}

/** kustomize ends a repository's name at the first ".git", even in `acme.github.io`, unless two slashes end it. */
function withEndOfName(url: string): string {
  return url.replace(/(github\.com[/:][^/]+\/[^/?]*\.git[^/?]+)\/*/i, '$1//');
}

/** What kustomize would get for an entry, if we can get the same. */
export function addressOfRemote(url: string): PageAddress | BaseAddress | undefined {
  const page = isRemoteFile(url) ? pageAddress(url) : undefined;
  if (page === undefined) return baseAddress(url);
  return page !== 'other' && page.kind === 'raw' ? page : undefined;
}

/** The address of a web page that shows a file or a folder, which kustomize cannot use. */
export function webPageAddress(url: string): PageAddress | undefined {
  const page = pageAddress(url);
  return typeof page === 'object' && (page.kind === 'tree' || page.kind === 'blob') ? page : undefined;
}

/** The URL that kustomize takes for what a web page shows. Without `found`, the ref is taken to have no slash. */
export function usableUrlFor({ kind, repo, refAndPath }: PageAddress, found?: { ref: string; path: string }): string {
  if (kind !== 'tree') return `https://raw.githubusercontent.com/${repo}/${encodePath(refAndPath.join('/'))}`;
  const refLength = refAndPath[0] === 'refs' ? 3 : 1;
  const { ref = refAndPath.slice(0, refLength).join('/'), path = refAndPath.slice(refLength).join('/') } = found ?? {};
  const folder = path === '.' ? '' : path;
  return `https://github.com/${repo}${folder || repo.includes('.git') ? `//${folder}` : ''}?ref=${encodePath(ref)}`;
}

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

const REPO = /^\w[\w-]*\/(?!\.+$)[\w.-]+$/;
const OTHER_PAGES =
  /^(?:releases\/(?:download|latest|tag)\/|archive\/.*\.(?:zip|gz)$|discussions\/\d|(?:issues|pulls)$)/;

function pageAddress(text: string): IssueAddress | PageAddress | 'other' | undefined {
  if (!isRemoteFile(text) || !URL.canParse(text)) return undefined;
  const { host, pathname, searchParams, hash } = new URL(text);
  const [owner, name, ...rest] = pathname.split('/').filter(Boolean).map(decodeSegment);
  const repo = `${owner}/${name}`;
  if (name === undefined || !REPO.test(repo)) return undefined;
  if (host === 'raw.githubusercontent.com') return rest.length > 1 ? { kind: 'raw', repo, refAndPath: rest } : 'other';
  // These marks say that all after the repository is a path in it, even one that starts with "tree".
  const isBase = pathname.includes('//') || name.endsWith('.git') || /[?&](?:ref|version)=/.test(text);
  if (!/^(?:www\.)?github\.com$/.test(host) || isBase) return undefined;

  const [section, ...refAndPath] = rest;
  const [number] = refAndPath;
  if (number !== undefined) {
    if ((section === 'issues' || section === 'pull') && /^\d+$/.test(number)) {
      return { kind: 'issue', repo, number, isPullRequest: section === 'pull', comment: commentAt(hash) };
    }
    if (section === 'tree' || section === 'commit') return { kind: 'tree', repo, refAndPath };
    if (section === 'raw' || (section === 'blob' && searchParams.has('raw'))) return { kind: 'raw', repo, refAndPath };
    if (section === 'blob') return { kind: 'blob', repo, refAndPath };
  }
  return OTHER_PAGES.test(rest.join('/')) ? 'other' : undefined;
}

const COMMENT_ANCHORS = [
  ['comment', /^#issuecomment-(\d+)$/],
  ['review-comment', /^#(?:discussion_)?r(\d+)$/],
  ['review', /^#pullrequestreview-(\d+)$/],
] as const;

function commentAt(hash: string): IssueAddress['comment'] {
  for (const [kind, anchor] of COMMENT_ANCHORS) {
    const id = anchor.exec(hash)?.[1];
    if (id) return { kind, id };
  }
  return undefined;
}

function baseAddress(text: string): BaseAddress | undefined {
  const spec = parseRepoSpec(text);
  if (!spec || !/^(?:https:\/\/|[\w-]+@)?github\.com[/:]$/.test(spec.host)) return undefined;
  const repo = spec.repoPath.replace(/\.git$/, '');
  return REPO.test(repo) ? { kind: 'base', repo, ref: spec.ref, path: joinPath('.', spec.subPath) } : undefined;
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // Escapes that are not UTF-8 name nothing on GitHub, which will say so.
    return segment;
  }
}
