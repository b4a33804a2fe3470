import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

/** Each recorded case under a folder, with its files as a workspace holds them. */
export function* casesIn(folder) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!/\.json(\.gz)?$/.test(name)) continue;
    const bytes = readFileSync(path.join(folder, name));
    const stored = JSON.parse(String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes));
    const files = Object.entries(stored.files).map(([file, content]) => [
      file,
      typeof content === 'string' ? content : new Uint8Array(Buffer.from(content.base64, 'base64')),
    ]);
    yield { ...stored, name, files: Object.fromEntries(files) };
  }
}
