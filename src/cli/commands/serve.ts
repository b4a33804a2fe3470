import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PORT, type Options } from '../arguments.ts';
import { readWanted } from '../expectation.ts';
import { answerWith } from '../serve/requests.ts';
import { FolderOnDisk } from '../serve/served-folder.ts';

const SITE = join(dirname(fileURLToPath(import.meta.url)), '../app');

export async function run(options: Options): Promise<number> {
  const wanted = readWanted(options);
  // A folder that cannot be loaded is refused here, before there is a page to say so.
  const folder = options.dir === undefined ? undefined : new FolderOnDisk(options, wanted);
  for (const note of folder?.notes ?? []) console.error(note);
  // Every program and user of the machine can reach the port, but only this user sees the printed address.
  const token = randomBytes(16).toString('hex');
  const server = createServer(answerWith({ site: SITE, folder, token, writes: options.writes }));
  await listen(server, options.port);
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`The playground is at ${address}${folder ? `?token=${token}` : ''}`);
  const edits = options.writes
    ? `The page can save to the files in ${folder?.writableRoot}.`
    : 'Edits stay in the browser: nothing is written to disk.';
  console.log(`${edits} Press Ctrl+C to stop.`);
  return 0;
}

/** Browsers keep drafts by port, so the usual one is tried first. */
async function listen(server: Server, chosen: number | undefined, port = chosen ?? DEFAULT_PORT): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (chosen !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause: error });
    await listen(server, chosen, port + 1);
  }
}
