// Where fetched copies are kept. An entry never changes, so several commands can run at once.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export function cacheKey(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part).update('\0'), createHash('sha256')).digest('hex');
}

export function cached(key: string): string | undefined {
  const path = join(cacheFolder(), key);
  return existsSync(path) ? path : undefined;
}

/** `fill` works in an empty folder, and says which file or folder there is to be kept, and under which key. */
export async function store(fill: (folder: string) => Promise<{ key: string; path: string }>): Promise<string> {
  const folder = mkdtempSync(join(cacheFolder(), 'partial-'));
  try {
    const { key, path } = await fill(folder);
    try {
      renameSync(path, join(cacheFolder(), key));
    } catch (error) {
      if (!cached(key)) throw error;
    }
    return join(cacheFolder(), key);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Only its owner can open it, since it holds copies of private repositories. */
function cacheFolder(): string {
  const { XDG_CACHE_HOME: home = '' } = process.env;
  const folder = join(isAbsolute(home) ? home : join(homedir(), '.cache'), 'kustomize-playground');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync.native(folder);
}
