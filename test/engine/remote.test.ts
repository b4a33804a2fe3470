import { expect, test } from 'vitest';
import { isRemoteFile, parseRepoSpec, repoSpecWarning } from '../../src/engine/load/remote.ts';

const GITHUB = 'https://github.com/';

test.each([
  ['github.com/acme/shop', GITHUB, 'acme/shop', '', ''],
  ['GitHub.com:acme/shop/deploy/base?ref=v1', GITHUB, 'acme/shop', 'deploy/base', 'v1'],
  ['git::HTTP://github.com/acme/shop.git/base?version=v2', GITHUB, 'acme/shop.git', 'base', 'v2'],
  ['github.com/acme/acme.github.io/base', GITHUB, 'acme/acme.git', 'hub.io/base', ''],
  ['ssh://git@github.com/acme/shop?version=a&ref=b%2Fc', 'git@github.com:', 'acme/shop', '', 'b/c'],
  ['git@example.com:team/sub/shop//base?ref=a;b', 'git@example.com:', 'team/sub/shop', 'base', ''],
  [
    'https://example.com:8443/org/project/_git/shop/base',
    'https://example.com:8443/',
    'org/project/_git/shop',
    'base',
    '',
  ],
  ['file:///srv/git/shop', 'file://', '/srv/git/shop', '', ''],
])('%s is a repository', (text, host, repoPath, subPath, ref) => {
  expect(parseRepoSpec(text)).toEqual({ host, repoPath, subPath, ref, submodules: true });
});

test.each([
  '../base',
  '/github.com/acme/shop',
  'gitlab.com/acme/shop',
  'example.com:acme/shop.git',
  'github.com/acme',
  'https://example.com',
  'https://example.com/app.yaml',
  'ftp://example.com/acme/shop',
  'github.com/acme/shop//a/../../b',
  'file://',
])('%s is not a repository', (text) => {
  expect(parseRepoSpec(text)).toBeUndefined();
});

test('submodules can be turned off, and "git::" draws a warning', () => {
  expect(parseRepoSpec('github.com/acme/shop?submodules=false')?.submodules).toBe(false);
  expect(repoSpecWarning('git::base')).toContain('Forcing the git protocol');
  expect(repoSpecWarning('base')).toBeUndefined();
});

test.each([
  ['https://example.com/app.yaml', true],
  ['HTTP://user:word@[::1]:80/a b?%zz', true],
  ['http:app.yaml', true],
  ['https://example.com:port/app.yaml', false],
  ['https://exam ple.com/app.yaml', false],
  ['https://example.com/100%.yaml', false],
  ['https://example.com/a\tb', false],
  ['httpd/app.yaml', false],
  ['ssh://example.com/app.yaml', false],
])('%j is a remote file: %s', (text, remote) => {
  expect(isRemoteFile(text)).toBe(remote);
});
