// A remote base: the files of one commit, from the user's own `git`.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RepoSpec } from '../../model/index.ts';
import { cached, cacheKey, store } from './cache.ts';
import { runProgram } from './run-program.ts';

const COMMIT = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** git would read these as an option, a refspec or a pattern. */
const NOT_A_REF = /^[-+^]|[\0- :*?[\\]/;

/** A branch or a tag can move, so the host is asked each time where it is. */
export async function copyOfRepository({ host, repoPath, ref, submodules }: RepoSpec): Promise<string> {
  if (NOT_A_REF.test(ref)) throw new Error('Its ref is not the name of a branch, a tag or a commit.');
  const [url, wanted] = [host + repoPath, ref || 'HEAD'];
  const keyOf = (commit: string): string => cacheKey('git', url, commit, String(submodules));
  const known = COMMIT.test(wanted) ? wanted : await commitOf(url, wanted);
  return (
    (known && cached(keyOf(known))) ||
    store(async (folder) => {
      const path = join(folder, 'files');
      const git = (...args: string[]) => runProgram('git', args, path);
      mkdirSync(path);
      await git('init', '--quiet', '--template=');
      // A submodule's address can be relative to this one.
      await git('remote', 'add', '--', 'origin', url);
      await git('fetch', '--quiet', '--depth=1', '--', 'origin', wanted);
      await git('checkout', '--quiet', 'FETCH_HEAD');
      if (submodules) await git('submodule', '--quiet', 'update', '--init', '--recursive');
      const commit = (await git('rev-parse', 'HEAD')).trim();
      // Its settings hold the URL, which can have a password in it.
      rmSync(join(path, '.git'), { recursive: true });
      return { key: keyOf(commit), path };
    })
  );
}

/** As for git, a tag comes before a branch of the same name. */
async function commitOf(url: string, ref: string): Promise<string | undefined> {
  const lines = (await runProgram('git', ['ls-remote', '--', url, ref, `${ref}^{}`])).split('\n');
  const commits = new Map(lines.map((line) => line.split('\t').reverse() as [name: string, commit: string]));
  const names = [ref, `refs/${ref}`, `refs/tags/${ref}`, `refs/heads/${ref}`].flatMap((name) => [`${name}^{}`, name]);
  return names.map((name) => commits.get(name)).find(Boolean);
}
