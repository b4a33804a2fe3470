import { spawnSync } from 'node:child_process';

/** Runs the user's git in a folder, with no shell. Throws git's own reason if it fails. */
export function git(folder: string, args: readonly string[], input = ''): Buffer {
  // Without that flag, `git status` writes the index.
  const { error, status, stdout, stderr } = spawnSync('git', ['--no-optional-locks', ...args], {
    cwd: folder,
    input,
    maxBuffer: Infinity,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT')
    throw new Error('git was not found on the PATH.');
  if (status === 0) return stdout;
  const reason = String(stderr)
    .trim()
    .replace(/^(?:fatal|error): /, '');
  throw new Error(`git: ${reason || (error?.message ?? `${args[0]} failed`)}`);
}

/** For a command that ends each record with a zero byte. */
export function gitRecords(folder: string, args: readonly string[]): string[] {
  return String(git(folder, args)).split('\0').slice(0, -1);
}
