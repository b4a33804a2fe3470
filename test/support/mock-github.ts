// GitHub's REST API and its host of raw files, as far as we use them, with their documented limits and errors.
import { createHash } from 'node:crypto';

type MockFile = string | Uint8Array | { link: string } | { submodule: true } | { size: number };
type Files = Record<string, MockFile>;

export interface MockRepository {
  /** By full name, such as `heads/main` or `tags/v1`. The first is the default branch. */
  refs: Record<string, Files>;
  issues?: Record<number, { title: string; body: string | null } | 'deleted'>;
  /** `start` is the ref at which the branch `head` left `base`. */
  pulls?: Record<number, { title: string; body: string | null; base: string; head: string; start: string }>;
  comments?: Record<number, string>;
  /** By the path after `pulls/`, such as `comments/5` or `7/reviews/6`. */
  reviews?: Record<string, string>;
}

const hash = (text: string) => createHash('sha1').update(text).digest('hex');

export class MockGitHub {
  readonly requests: string[] = [];
  remaining = 60;
  resetAt = Math.floor(Date.now() / 1000) + 25 * 60;
  /** GitHub's is 100,000. */
  mostTreeEntries = 100_000;
  /** Answers in GitHub's place, if it returns something. */
  intercept?: (url: string) => Response | undefined | Promise<Response | undefined>;
  readonly #repositories: Record<string, MockRepository>;
  readonly #trees = new Map<string, { files: Files; prefix: string }>();

  constructor(repositories: Record<string, MockRepository>) {
    this.#repositories = repositories;
  }

  get apiCalls() {
    return this.requests.filter((url) => url.startsWith('https://api.github.com/'));
  }

  commit(repo: string, ref: string) {
    return hash(`${repo} ${ref}`);
  }

  readonly fetch = async (url: string, init: RequestInit = {}): Promise<Response> => {
    init.signal?.throwIfAborted();
    this.requests.push(url);
    const intercepted = await this.intercept?.(url);
    if (intercepted) return intercepted;
    const { origin, pathname, searchParams } = new URL(url);
    const segments = pathname.slice(1).split('/').map(decodeURIComponent);
    if (origin === 'https://raw.githubusercontent.com') return this.#raw(segments);
    if (origin !== 'https://api.github.com') throw new Error(`Not one of GitHub's two hosts: ${url}`);
    const response =
      this.remaining-- > 0
        ? this.#api(segments, searchParams, new Headers(init.headers).get('accept'))
        : refusal(403, 'API rate limit exceeded');
    response.headers.set('x-ratelimit-limit', '60');
    response.headers.set('x-ratelimit-remaining', String(Math.max(0, this.remaining)));
    response.headers.set('x-ratelimit-reset', String(this.resetAt));
    response.headers.set(
      'access-control-expose-headers',
      'Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset',
    );
    return response;
  };

  #api([, owner, name, section, ...rest]: string[], query: URLSearchParams, accept: string | null): Response {
    const repo = `${owner}/${name}`;
    const repository = this.#repositories[repo];
    if (repository && section === 'commits') {
      if (Object.keys(repository.refs).length === 0) return refusal(409, 'Git Repository is empty.');
      const sha = this.#resolve(repo, rest.join('/'))?.sha;
      if (!sha) return refusal(422, `No commit found for SHA: ${rest.join('/')}`);
      return accept === 'application/vnd.github.sha' ? new Response(sha) : Response.json({ sha });
    }
    if (section === 'git' && rest[0] === 'trees') {
      const files = this.#resolve(repo, rest[1]!)?.files;
      const tree = files ? { files, prefix: '' } : this.#trees.get(rest[1]!);
      if (tree) return this.#tree(rest[1]!, tree.files, tree.prefix, query.has('recursive'));
    }
    if (section === 'issues') {
      const comment = rest[0] === 'comments' ? repository?.comments?.[Number(rest[1])] : undefined;
      const found = comment === undefined ? repository?.issues?.[Number(rest[0])] : { body: comment };
      if (found) return found === 'deleted' ? refusal(410, 'This issue was deleted') : Response.json(found);
    }
    const commit = (ref: string) => ({ sha: this.commit(repo, ref) });
    const pull = section === 'pulls' && rest.length === 1 ? repository?.pulls?.[Number(rest[0])] : undefined;
    if (pull) return Response.json({ ...pull, base: commit(pull.base), head: commit(pull.head) });
    for (const { base, head, start } of Object.values(section === 'compare' ? (repository?.pulls ?? {}) : {})) {
      if (rest[0] === `${commit(base).sha}...${commit(head).sha}`)
        return Response.json({ merge_base_commit: commit(start) });
    }
    const review = section === 'pulls' ? repository?.reviews?.[rest.join('/')] : undefined;
    return review === undefined ? refusal(404, 'Not Found') : Response.json({ body: review });
  }

  #tree(sha: string, files: Files, prefix: string, isRecursive: boolean): Response {
    const entries = new Map<string, object>();
    for (const [full, file] of Object.entries(files).filter(([path]) => path.startsWith(prefix))) {
      const path = full.slice(prefix.length);
      for (const { index } of path.matchAll(/\//g)) {
        const folder = path.slice(0, index);
        this.#trees.set(hash(sha + folder), { files, prefix: `${prefix}${folder}/` });
        entries.set(folder, { mode: '040000', type: 'tree', sha: hash(sha + folder) });
      }
      const has = (key: string) => typeof file === 'object' && key in file;
      const size = has('size') ? (file as { size: number }).size : bytesOf(file).length;
      const blob = { mode: has('link') ? '120000' : '100644', type: 'blob', size };
      entries.set(path, {
        ...(has('submodule') ? { mode: '160000', type: 'commit' } : blob),
        sha: hash(bytesOf(file).join() + size),
      });
    }
    const all = [...entries]
      .filter(([path]) => isRecursive || !path.includes('/'))
      .map(([path, entry]) => ({ path, ...entry }));
    return Response.json({
      sha,
      tree: all.slice(0, this.mostTreeEntries),
      truncated: all.length > this.mostTreeEntries,
    });
  }

  #raw([owner, name, ref, ...path]: string[]): Response {
    const file = this.#resolve(`${owner}/${name}`, ref!)?.files[path.join('/')];
    return file === undefined ? new Response('404: Not Found', { status: 404 }) : new Response(bytesOf(file));
  }

  #resolve(repo: string, ref: string) {
    return Object.entries(this.#repositories[repo]?.refs ?? {})
      .map(([name, files]) => ({ name, files, sha: this.commit(repo, name) }))
      .find(
        ({ name, sha }) =>
          ref === 'HEAD' ||
          [ref, `heads/${ref}`, `tags/${ref}`].includes(name) ||
          (ref.length > 6 && sha.startsWith(ref)),
      );
  }
}

function bytesOf(file: MockFile): Uint8Array<ArrayBuffer> {
  if (file instanceof Uint8Array) return new Uint8Array(file);
  return new TextEncoder().encode(typeof file === 'string' ? file : 'link' in file ? file.link : '');
}

function refusal(status: number, message: string): Response {
  return Response.json({ message, status: String(status) }, { status });
}

const map = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

export const LOGO = new Uint8Array([0x89, 0x50, 0, 0xff, 0xfe]);

export const SHOP = {
  'README.md': '# Shop\n',
  'base/kustomization.yaml': 'resources:\n- map.yaml\n',
  'base/map.yaml': map('shop'),
  'base/unused.yaml': map('unused'),
  'components/logo/kustomization.yml':
    'kind: Component\nconfigMapGenerator:\n- name: logo\n  files:\n  - logo=a#1 %.png\n',
  'components/logo/a#1 %.png': LOGO,
  'overlays/prod/kustomization.yaml':
    'resources:\n- ../../base\ncomponents:\n- ../../components/logo\nnamePrefix: prod-\n',
  'overlays/dev/kustomization.yaml': 'resources:\n- ../../base\nnamePrefix: dev-\n',
};

export const REPORT = `kustomization.yaml:\n\n\`\`\`yaml\nresources:\n- map.yaml\n\`\`\`\n\nmap.yaml:\n\n\`\`\`yaml\n${map('reported')}\`\`\`\n`;

/** `acme/shop`, and `acme/extra` with the given files. */
export function shopOnGitHub(extra: Files = {}) {
  return new MockGitHub({
    'acme/shop': {
      refs: {
        'heads/main': SHOP,
        'heads/fix/the/name': { ...SHOP, 'base/map.yaml': map('fixed') },
        'heads/level': { ...SHOP, 'base/map.yaml': `${map('shop')}data:\n  level: debug\n` },
        'tags/v1': { ...SHOP, 'base/map.yaml': map('old') },
      },
      issues: { 7: { title: 'It breaks', body: REPORT }, 8: 'deleted', 9: { title: 'Empty', body: null } },
      pulls: {
        7: { title: 'It breaks', body: REPORT, base: 'heads/main', head: 'heads/level', start: 'heads/main' },
      },
      comments: { 123: REPORT.replace('reported', 'commented') },
      reviews: { 'comments/5': 'On a line', '7/reviews/6': 'A review' },
    },
    'acme/extra': { refs: { 'heads/trunk': extra } },
    'acme/empty': { refs: {} },
  });
}
