// The recorded cases of test/cases. docs/contributing.md describes their format.
import { readdirSync, readFileSync } from 'node:fs';
import type { Workspace } from '../../src/index.ts';

export interface Case {
  /** SET/NAME */
  name: string;
  builds: { workspace: Workspace; results: Recording[] }[];
}

export interface Recording {
  releases: string[];
  yaml?: string;
  error?: string;
  warnings?: string[];
  crash?: true;
  unstable?: true;
}

export const CASES = casesIn(new URL('../cases/', import.meta.url));

/** Recorded with the real Flux. */
export const FLUX_CASES = casesIn(new URL('../flux/cases/', import.meta.url));

export function casesIn(folder: URL): Case[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => readCase(folder, file.replaceAll('\\', '/').replace(/\.json$/, '')));
}

function readCase(folder: URL, name: string): Case {
  const stored = JSON.parse(readFileSync(new URL(`${name}.json`, folder), 'utf8'));
  const files = Object.fromEntries(
    Object.entries<string | { base64: string }>(stored.files).map(([path, content]) => [
      path,
      typeof content === 'string' ? content : new Uint8Array(Buffer.from(content.base64, 'base64')),
    ]),
  );
  const builds = stored.builds.map(({ results, ...options }) => ({
    workspace: { files, ...(stored.folders && { folders: stored.folders }), ...options },
    results,
  }));
  return { name, builds };
}
