import { execFile } from 'node:child_process';

export const TIMEOUT_SECONDS = 120;

/** In a git hook these name the user's own repository, which a fetch must not touch. */
const OF_OWN_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|SHALLOW_FILE|GRAFT_FILE|PREFIX)$/;

/** Runs the user's own program, with no shell, and gives its stdout. */
export function runProgram(program: 'git' | 'helm', args: string[], cwd?: string): Promise<string> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_OWN_REPOSITORY.test(name)));
  if (!process.stderr.isTTY) env.GIT_TERMINAL_PROMPT = '0';
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd, env, timeout: TIMEOUT_SECONDS * 1000 }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT') reject(new Error(`${program} is not installed.`));
      else if (error.killed) reject(new Error(`${program} took more than ${TIMEOUT_SECONDS} seconds.`));
      else reject(new Error(`${program} says: ${stderr.trim().split('\n').slice(0, 2).join(' ').trim()}`));
    });
    child.stdin?.end();
  });
}
