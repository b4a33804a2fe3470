import { describe, expect, test } from 'vitest';
import type { Workspace } from '../../src/model/workspace.ts';
import { addressOfRemote, isGitHubUrl, usableUrlFor, webPageAddress } from '../../src/exchange/github/address.ts';
import { importFromGitHub } from '../../src/exchange/github/import.ts';
import { fetchRemotes, findUsableUrl, withCopies } from '../../src/exchange/github/remotes.ts';
import { suppliedBase, suppliedFile } from '../../src/exchange/github/supplied.ts';
import { build, fromLink, toLink } from '../../src/index.ts';
import { packed, queueChart } from '../support/chart-repository.ts';
import { LOGO, MockGitHub, REPORT, SHOP, shopOnGitHub } from '../support/mock-github.ts';

const SITE = 'https://github.com/acme/shop';
const EXTRA = 'https://github.com/acme/extra';
const RAW = 'https://raw.githubusercontent.com/acme/shop';

function outputOf(workspace: Workspace) {
  const result = build(workspace);
  return result.ok ? result.yaml : `Error: ${result.error.message}`;
}

async function imported(url: string, github = shopOnGitHub()) {
  const result = await importFromGitHub(url, github);
  if (!('workspace' in result)) throw new Error('Not a workspace');
  return result;
}

const naming = (...urls: string[]): Workspace => ({
  dir: '.',
  files: { 'kustomization.yaml': `resources: ${JSON.stringify(urls)}\n` },
});

async function fetched(workspace: Workspace, url: string, github: MockGitHub) {
  return withCopies(workspace, (await fetchRemotes(workspace, [url], github)).copies);
}

describe('importing a folder', () => {
  test('fetches only what its build refers to, in two API calls', async () => {
    const github = shopOnGitHub();
    const progress: number[][] = [];
    const onProgress = (...step: number[]) => progress.push(step);
    const result = await importFromGitHub(`${SITE}/tree/main/overlays/prod`, { fetch: github.fetch, onProgress });
    const { 'README.md': _a, 'base/unused.yaml': _b, 'overlays/dev/kustomization.yaml': _c, ...files } = SHOP;
    expect(result).toMatchObject({ workspace: { dir: 'overlays/prod', files: { 'components/logo/a#1 %.png': LOGO } } });
    expect('workspace' in result && result.workspace.files).toEqual(files);
    expect([github.apiCalls.length, github.requests.length, progress.at(-1)]).toEqual([2, 7, [5, 5]]);
  });

  test.each([
    [`${SITE}/tree/fix/the/name/overlays/dev/`, 'dev-fixed'],
    [`${SITE}/tree/fix%2Fthe%2Fname/overlays/dev`, 'dev-fixed'],
    [` ${SITE}/blob/v1/overlays/dev/kustomization.yaml?plain=1#L2\n`, 'dev-old'],
    [`${SITE}/blob/main/base/map.yaml`, 'shop'],
    [`${SITE}/raw/refs/tags/v1/base/kustomization.yaml`, 'old'],
    [`${RAW}/refs/heads/fix/the/name/base/kustomization.yaml`, 'fixed'],
    ['www.github.com/acme/shop/tree/main/base', 'shop'],
    ['github.com/acme/shop/overlays/dev?ref=v1', 'dev-old'],
    ['git@github.com:acme/shop.git//base', 'shop'],
    [`${SITE}?tab=readme-ov-file#shop`, 'dev-shop'],
  ])('%s', async (url, name) => {
    expect(isGitHubUrl(url)).toBe(true);
    const { workspace } = await imported(url);
    expect(outputOf(workspace)).toContain(`name: ${name}\n`);
  });

  test('brings the chart that the build names, whole, with its values and no other chart', async () => {
    const inFolder = (folder: string, files: object) =>
      Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
    const needed = {
      'prod/kustomization.yaml':
        'helmGlobals: {chartHome: ../helm}\nhelmCharts:\n- {name: web, valuesFile: values.yaml}\n',
      'prod/values.yaml': 'queue: {workers: 7}\n',
      ...inFolder('helm/web', {
        'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
        '.helmignore': '*.md\n',
        'charts/queue-1.2.0.tgz': await packed(queueChart('1.2.0')),
      }),
    };
    const github = shopOnGitHub({ ...needed, ...inFolder('helm/other', queueChart('1.0.0')) });
    const { workspace } = await imported(`${EXTRA}/tree/trunk/prod`, github);
    expect(workspace.files).toEqual(needed);
    expect(outputOf({ ...workspace, helm: '4.2.0' })).toContain('workers: "7"');
  });

  test('reads a truncated tree folder by folder, and says so', async () => {
    const github = Object.assign(shopOnGitHub(), { mostTreeEntries: 5 });
    const { workspace, notes } = await imported(`${SITE}/tree/main/overlays/prod`, github);
    expect(outputOf(workspace)).toBe(outputOf({ files: SHOP, dir: 'overlays/prod' }));
    expect(notes.join()).toContain('truncated');
    await expect(imported(SITE, github)).rejects.toThrow('truncated its listing of the root folder');
    github.mostTreeEntries = 2;
    await expect(imported(`${SITE}/tree/main/base`, github)).rejects.toThrow('truncated');
  });

  test("follows plugins' configs and symbolic links, and notes submodules and remotes", async () => {
    const { workspace, notes } = await imported(
      EXTRA,
      shopOnGitHub({
        'kustomization.yaml': `resources: [link.yaml, sub/base, gone.yaml, "${SITE}//base"]\ntransformers: [t.yaml]\n`,
        't.yaml': 'kind: PatchTransformer\npath: patch.yaml\n',
        'patch.yaml': '',
        'link.yaml': { link: 'real/map.yaml' },
        'real/map.yaml': 'real',
        sub: { submodule: true },
      }),
    );
    expect(Object.keys(workspace.files)).toEqual(['kustomization.yaml', 'link.yaml', 'patch.yaml', 't.yaml']);
    expect(workspace.files['link.yaml']).toBe('real');
    expect(notes.join()).toMatch(/symbolic link.*submodule.*1 remote/);
  });

  test('refuses what is past a limit before it downloads it', async () => {
    const github = shopOnGitHub({ 'kustomization.yaml': 'resources: [big.yaml]', 'big.yaml': { size: 70e6 } });
    await expect(imported(EXTRA, github)).rejects.toThrow('limit of 64 MB');
    expect(github.requests.join()).not.toContain('big.yaml');
    const many = Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`a${at}/kustomization.yaml`, '']));
    await expect(imported(EXTRA, shopOnGitHub(many))).rejects.toThrow('101 kustomizations');
  });

  test('stops when it is cancelled', async () => {
    const github = shopOnGitHub();
    const work = new AbortController();
    const network = { fetch: github.fetch, signal: work.signal, onProgress: (done: number) => done && work.abort() };
    await expect(importFromGitHub(`${SITE}/tree/main/base`, network)).rejects.toMatchObject({ name: 'AbortError' });
    expect(github.requests).toHaveLength(3);
  });
});

test('an issue or a comment gives its text, in one call', async () => {
  const github = shopOnGitHub();
  expect(await importFromGitHub(`${SITE}/issues/7`, github)).toMatchObject({
    text: REPORT,
    name: 'acme/shop#7: It breaks',
  });
  expect(await importFromGitHub(`${SITE}/pull/7#issuecomment-123`, github)).toMatchObject({
    text: expect.stringContaining('commented'),
  });
  expect(github.requests).toHaveLength(2);
});

describe('a failure names its cause', () => {
  test.each([
    ['https://github.com/acme/secret', /cannot find the repository `acme\/secret` \(404\).*public/],
    ['https://github.com/acme/empty', /is empty/],
    [`${SITE}/tree/mian/base`, /no branch, tag or commit `mian`/],
    [`${SITE}/tree/main/nowhere`, /has no `nowhere` at commit/],
    [`${SITE}/issues/6`, /cannot find issue 6/],
    [`${SITE}/issues/7#issuecomment-1`, /cannot find that comment/],
    [`${SITE}/issues/8`, /deleted/],
    [`${SITE}/issues/9`, /no text/],
    [`${SITE}/discussions/3`, /paste its text/],
    ['https://github.com/acme', /not the URL of/],
    [EXTRA, /no kustomization in or below/],
  ])('%s', async (url, message) => {
    await expect(importFromGitHub(url, shopOnGitHub())).rejects.toThrow(message);
  });

  test('the hourly limit, with the time it resets', async () => {
    const github = Object.assign(shopOnGitHub(), { remaining: 1 });
    await expect(imported(SITE, github)).rejects.toThrow(/60 requests an hour.*resets at \d+:\d\d.*in 25 min/);
  });

  test.each([
    ['api', () => new Response('', { status: 403, headers: { 'retry-after': '120' } }), /bursts.*in 2 min/],
    [
      'api',
      () => Response.json({ message: 'You have exceeded a secondary rate limit.' }, { status: 403 }),
      /bursts.*in 1 min/,
    ],
    ['api', () => Response.json({ message: 'Repository access blocked' }, { status: 403 }), /refused.*403/],
    ['raw', () => new Response('', { status: 429 }), /bursts.*in 1 min/],
    ['api', () => new Response('', { status: 451 }), /refused.*451/],
    ['raw', () => new Response('', { status: 503 }), /failed to give the file.*503/],
    ['api', () => new Response('<html>'), /proxy/],
    ['api', () => Promise.reject(new TypeError('Failed to fetch')), /could not be reached/],
    ['raw', () => new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError()) })), /broke off/],
  ])('%s answers badly (%#)', async (host, answer, message) => {
    const github = shopOnGitHub();
    github.intercept = (url) => (url.startsWith(`https://${host}.`) ? answer() : undefined);
    await expect(imported(SITE, github)).rejects.toThrow(message);
  });
});

describe('remotes', () => {
  test.each([
    [`${SITE}//overlays/dev?ref=v1`, 'tags/v1', 'dev-old'],
    [`${SITE}.git/base/?version=fix/the/name&timeout=90`, 'heads/fix/the/name', 'fixed'],
    ['github.com/acme/shop/overlays/prod', 'heads/main', 'prod-shop'],
    ['git::git@github.com:acme/shop.git//base', 'heads/main', 'shop'],
    ['ssh://git@github.com/acme/shop/base?ref=v1', 'tags/v1', 'old'],
    [`${RAW}/fix/the/name/base/map.yaml`, 'heads/fix/the/name', 'fixed'],
    [`${SITE}/raw/v1/base/map.yaml`, 'tags/v1', 'old'],
    [`${SITE}/blob/v1/base/map.yaml?raw=true`, 'tags/v1', 'old'],
  ])('%s is pinned, and builds from a link', async (url, ref, name) => {
    const github = shopOnGitHub();
    const workspace = fromLink(toLink(await fetched(naming(url), url, github)));
    expect(workspace.remotes).toMatchObject([{ url, commit: github.commit('acme/shop', ref) }]);
    expect(outputOf(workspace)).toContain(`name: ${name}\n`);
    expect(Object.keys(workspace.files).join()).not.toMatch(/unused|README/);
  });

  test('a second base at the same ref keeps the commit, and fetches only what is new', async () => {
    const github = shopOnGitHub();
    const [dev, prod] = [`${SITE}//overlays/dev?ref=main`, `${SITE}//overlays/prod?ref=main`];
    const first = await fetched(naming(dev, prod), dev, github);
    github.requests.length = 0;
    expect(outputOf(await fetched(first, prod, github))).toMatch(/dev-shop.*prod-shop/s);
    expect([github.apiCalls.length, github.requests.length]).toEqual([1, 4]);
  });

  test('remotes of a remote come with it, and one that fails is noted', async () => {
    const { files } = naming(`${SITE}//base`, 'github.com/acme/secret', 'https://example.com/a.yaml', EXTRA);
    const { copies, notes } = await fetchRemotes(naming(EXTRA), [EXTRA], shopOnGitHub(files));
    expect(copies.remotes?.map(({ url }) => url)).toEqual([EXTRA, `${SITE}//base`]);
    expect(notes).toEqual([expect.stringMatching(/acme\/secret.*404/)]);
  });

  test('a path that the repository lacks is refused', async () => {
    for (const url of [`${SITE}//nowhere`, `${RAW}/main/nowhere`]) {
      await expect(fetched(naming(url), url, shopOnGitHub())).rejects.toThrow('`nowhere`');
    }
  });

  test('web pages, release assets and other hosts are not fetched', () => {
    const [tree, blob] = [`${SITE}/tree/v1/base`, `${SITE}/blob/v1/base/map.yaml`];
    const others = [`${SITE}/releases/download/v1/a.yaml`, 'https://gitlab.com/a/b', 'https://github.com.example/a/b'];
    expect([tree, blob, ...others].flatMap((url) => addressOfRemote(url) ?? [])).toEqual([]);
    expect([tree, blob].map((url) => usableUrlFor(webPageAddress(url)))).toEqual([
      `${SITE}//base?ref=v1`,
      `${RAW}/v1/base/map.yaml`,
    ]);
  });

  const moved = (from: string, to: string) =>
    Object.fromEntries(
      Object.entries(SHOP).flatMap(([path, text]) =>
        path.startsWith(from) ? [[to + path.slice(from.length), text]] : [],
      ),
    );

  test.each([
    ['overlays/dev', SHOP, 'dev-shop'],
    ['overlays/dev', moved('', 'shop-main/'), 'dev-shop'],
    ['deploy/overlays/dev', SHOP, 'dev-shop'],
    ['deploy/base', moved('base/', ''), 'shop'],
    ['', moved('base/', 'wrapper/'), 'shop'],
  ])('a supplied copy of %j builds (%#)', (path, files, name) => {
    const url = `git@example.com:acme/shop.git//${path}`;
    const copies = suppliedBase(naming(url), url, { files });
    expect(outputOf(withCopies(naming(url), copies))).toContain(`name: ${name}\n`);
    expect(Object.keys(copies.files).join()).not.toContain('unused');
  });

  test('supplied files of the same name stay apart, and wrong ones are refused', () => {
    const [a, b] = ['https://example.com/a/x.yaml', 'https://example.com/b/x.yaml'];
    const first = withCopies(naming(a, b), suppliedFile(naming(a, b), a, SHOP['base/map.yaml']));
    expect(outputOf(withCopies(first, suppliedFile(first, b, SHOP['base/unused.yaml'])))).toMatch(/shop.*unused/s);
    expect(() => suppliedBase(first, 'https://example.com/a/b//deploy', { files: SHOP })).toThrow('in `deploy`');
    expect(() => suppliedFile(first, 'git@example.com:a/b', '')).toThrow('not a file');
  });
});

test.each([
  ['#discussion_r5', 'On a line'],
  ['/files#r5', 'On a line'],
  ['#pullrequestreview-6', 'A review'],
])('a link to %s of a pull request gives that text', async (anchor, text) => {
  expect(await importFromGitHub(`${SITE}/pull/7${anchor}`, shopOnGitHub())).toMatchObject({ text });
});

test.each([429, 503])('after a %i in the middle of a download, nothing more is asked or reported', async (status) => {
  const names = Array.from({ length: 30 }, (_, at) => `${at}.yaml`);
  const github = shopOnGitHub({ ...Object.fromEntries(names.map((name) => [name, ''])), ...naming(...names).files });
  const slow = [];
  github.intercept = (url) => {
    if (url.endsWith('/2.yaml')) return new Response('', { status });
    return /\d\.yaml$/.test(url) ? new Promise((resolve) => slow.push(resolve)) : undefined;
  };
  let reports = 0;
  const urls = [`${SITE}//base`, EXTRA, `${SITE}//overlays/dev?ref=v1`];
  const { copies, notes } = await fetchRemotes(naming(...urls), urls, {
    fetch: github.fetch,
    onProgress: () => reports++,
  });
  const reportsAtFailure = reports;
  for (const answer of slow) answer(undefined);
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect([copies.remotes.length, notes.length, reports]).toEqual([1, 2, reportsAtFailure]);
  expect(github.requests.at(-1)).toMatch(/\/5\.yaml$/);
});

describe('names that can be read in two ways', () => {
  const named = (name) => ({ ...SHOP, 'base/map.yaml': SHOP['base/map.yaml'].replace('shop', name) });
  const PAGES = 'https://github.com/acme/acme.github.io';
  const github = () =>
    new MockGitHub({
      'acme/acme.github.io': { refs: { 'heads/main': { ...named('pages'), ...naming('base').files } } },
      'acme/shop': {
        refs: {
          'heads/main': SHOP,
          'heads/v2': named('branch'),
          'tags/v2': named('tag'),
          'tags/release': named('short-tag'),
          'heads/release/1': named('long-branch'),
          'tags/main/1': named('long-tag'),
          'tags/v1+b.2': named('plus'),
        },
      },
    });
  const remote = async (url) => outputOf(await fetched(naming(url), url, github()));

  test.each([
    [`${PAGES}/tree/main`, 'pages'],
    [`${PAGES}/tree/main/base`, 'pages'],
    [`${SITE}/tree/v2/base`, 'branch'],
    [`${SITE}/tree/release/base`, 'short-tag'],
    [`${SITE}/tree/release/1/base`, 'long-branch'],
    [`${SITE}/tree/main/1/base`, 'long-tag'],
    [`${SITE}/tree/v1%2Bb.2/base`, 'plus'],
    [`${SITE}/tree/v1+b.2/base`, 'plus'],
  ])('%s is imported as GitHub shows it, and the suggested URL gives the same', async (url, name) => {
    expect(outputOf((await imported(url, github())).workspace)).toContain(`name: ${name}\n`);
    expect(await remote(await findUsableUrl(webPageAddress(url), github()))).toContain(`name: ${name}\n`);
  });

  test.each([PAGES, `${PAGES}/base?ref=main`, 'git@github.com:acme/acme.github.io.git'])(
    '%s is imported',
    async (url) => {
      expect(outputOf((await imported(url, github())).workspace)).toContain('name: pages\n');
    },
  );

  test('a remote is read as kustomize reads it', async () => {
    expect(await remote(`${SITE}//base?ref=v2`)).toContain('name: tag\n');
    expect(await remote(`${RAW}/release/1/base/map.yaml`)).toContain('name: long-branch\n');
    await expect(remote(PAGES)).rejects.toThrow('`acme/acme`');
  });
});
