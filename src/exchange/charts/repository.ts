// Gets a chart's archive from a repository that a browser may read.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { contentOf, quoted } from '../../base/index.ts';
import type { GitHubNetwork } from '../github/client.ts';
import { ImportError } from '../import-error.ts';
import type { MissingChart } from './missing-chart.ts';
import { entryInIndex } from './repository-index.ts';

type Network = Pick<GitHubNetwork, 'fetch' | 'signal'>;

export interface ChartArchive {
  readonly url: string;
  readonly version: string;
  /** SHA-256 in hex, or empty if the index gives none. */
  readonly digest: string;
}

const MB = 1024 * 1024;
const MOST_BYTES = { index: 20 * MB, archive: 20 * MB };

/** The Content-Security-Policy allows these, and they let any page read their files. */
const FETCHABLE_HOST = /^(?:[a-z\d-]+\.github\.io|raw\.githubusercontent\.com)$/;

/** The address as this page would fetch it. Undefined for any other host, and for one with a password in it. */
export function fetchableUrl(address: string): URL | undefined {
  const url = webUrl(address);
  if (!url || !FETCHABLE_HOST.test(url.host) || url.username || url.password) return undefined;
  url.protocol = 'https:';
  return url;
}

/** Reads `index.yaml`, and chooses the version as Helm does. Throws an `ImportError` that names the cause. */
export async function archiveInRepository(chart: MissingChart, network: Network): Promise<ChartArchive> {
  const index = fetchableUrl(chart.repo);
  if (!index) throw new ImportError(`${quoted(chart.repo)} is not on GitHub Pages.`);
  index.pathname = `${index.pathname.replace(/\/+$/, '')}/index.yaml`;
  const { url, ...entry } = entryInIndex(contentOf(await download(index, 'index', network)), chart);
  const archive = webUrl(url, index);
  if (!url || !archive)
    throw new ImportError(`The repository gives no web address for version ${quoted(entry.version)}.`);
  return { ...entry, url: archive.href };
}

export async function downloadArchive({ url, digest }: ChartArchive, network: Network): Promise<Uint8Array> {
  const address = fetchableUrl(url);
  if (!address) throw new ImportError(`${quoted(url)} is not on GitHub Pages.`);
  const bytes = await download(address, 'archive', network);
  if (digest === '' || digest.replace(/^sha256:/, '').toLowerCase() === bytesToHex(sha256(bytes))) return bytes;
  throw new ImportError('The archive does not have the digest that the repository lists for it, so it was not added.');
}

function webUrl(address: string, base?: URL): URL | undefined {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

async function download(url: URL, what: keyof typeof MOST_BYTES, { fetch, signal }: Network): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const write = (chunk: Uint8Array): void => {
    if ((size += chunk.length) > MOST_BYTES[what])
      throw new ImportError(`The ${what} is larger than the playground's limit of ${MOST_BYTES[what] / MB} MB.`);
    chunks.push(chunk);
  };
  try {
    // A redirect could lead to a host that the user did not agree to.
    const response = await fetch(url.href, {
      signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      redirect: 'error',
    });
    if (!response.ok) throw new ImportError(refusalOf(response.status, url, what));
    await response.body?.pipeTo(new WritableStream({ write }), { signal });
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ImportError) throw error;
    // A browser does not tell a page which of these it was.
    throw new ImportError(
      `The ${what} could not be read from ${quoted(url.host)}. The connection may be down, the address may be wrong, or the repository may have moved to another host.`,
      { cause: error },
    );
  }
  return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
}

function refusalOf(status: number, url: URL, what: keyof typeof MOST_BYTES): string {
  if (status !== 404) return `${quoted(url.host)} did not give the ${what} (${status}). Try again later.`;
  return `There is no ${quoted(url.href)} (404).${what === 'index' ? ' Check `repo`.' : ''}`;
}
