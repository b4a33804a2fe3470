// A remote file, over HTTPS.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeLimit, LIMITS } from '../../base/index.ts';
import { cacheKey, store } from './cache.ts';
import { TIMEOUT_SECONDS } from './run-program.ts';

const MOST_REDIRECTS = 10;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The file can change, so it is downloaded each time. With `refusesPages`, a web page is an error. */
export async function copyOfFile(address: string, { refusesPages }: { refusesPages: boolean }): Promise<string> {
  const response = await follow(new URL(address));
  const isPage = refusesPages && response.headers.get('content-type')?.startsWith('text/html');
  if (!response.ok || isPage) {
    await response.body?.cancel();
    throw new Error(response.ok ? 'It is a web page.' : `The server answers with status ${response.status}.`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > LIMITS.workspaceBytes) throw new Error(`With it, ${describeLimit('workspaceBytes')}.`);
    chunks.push(chunk);
  }
  const content = Buffer.concat(chunks);
  return store(async (folder) => {
    writeFileSync(join(folder, 'file'), content);
    return { key: cacheKey('file', content), path: join(folder, 'file') };
  });
}

/** Each redirect is held to the same rule as the first address. */
async function follow(first: URL): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const login = first.username && decodeURIComponent(`${first.username}:${first.password}`);
  let url = first;
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const isLocal = [first, url].every(({ protocol, hostname }) => protocol === 'http:' && LOOPBACK.test(hostname));
    if (url.protocol !== 'https:' && !isLocal) throw new Error(`Only HTTPS is used, and ${url.origin} is not that.`);
    const headers: Record<string, string> =
      login && url.origin === first.origin ? { authorization: `Basic ${Buffer.from(login).toString('base64')}` } : {};
    const bare = Object.assign(new URL(url), { username: '', password: '' });
    const response = await fetch(bare, { headers, signal, redirect: 'manual' }).catch((error: Error) => {
      throw new Error(`The request failed: ${((error.cause as Error | undefined) ?? error).message}.`, {
        cause: error,
      });
    });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Error('The server redirects too often.');
}
