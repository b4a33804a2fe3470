import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { toLink } from '../../exchange/index.ts';
import type { Wanted } from '../../model/index.ts';
import { DEFAULT_PORT, type Options } from '../arguments.ts';
import { readWanted } from '../expectation.ts';
import { loadFolder } from '../load.ts';

const SITE = join(dirname(fileURLToPath(import.meta.url)), '../app');
const FOLDER_ADDRESS = 'served-folder.json';

export async function run(options: Options): Promise<number> {
  const wanted = readWanted(options);
  // A folder that cannot be loaded is refused here, before there is a page to say so.
  if (options.dir !== undefined) for (const note of loadFolder(options).notes) console.error(note);
  // Every program and user of the machine can reach the port, but only this user sees the printed address.
  const token = randomBytes(16).toString('hex');
  const server = createServer(answerWith(options, wanted, token));
  await listen(server, options.port);
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`The playground is at ${address}${options.dir === undefined ? '' : `?token=${token}`}`);
  console.log('Edits stay in the browser: nothing is written to disk. Press Ctrl+C to stop.');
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

function answerWith(options: Options, wanted: Wanted, token: string): RequestListener {
  const serveSite = sirv(SITE, { etag: true });
  const tag = options.dir === undefined ? '' : `<meta name="served-folder" content="${FOLDER_ADDRESS}" />`;
  const page = readFileSync(join(SITE, 'index.html'), 'utf8').replace('</head>', `${tag}</head>`);
  return (request, response) => {
    const { headers, method, socket, url = '/' } = request;
    const [path, query] = url.split('?');
    // Another site can point its own name at this machine, and would then read the user's files as its own.
    if (!['127.0.0.1', 'localhost'].some((name) => headers.host?.toLowerCase() === `${name}:${socket.localPort}`)) {
      send(response, 403, 'text/plain', 'This server answers only to 127.0.0.1 and localhost.');
    } else if (method !== 'GET' && method !== 'HEAD') send(response, 405, 'text/plain', 'This server only reads.');
    else if (path === '/' || path === '/index.html') send(response, 200, 'text/html', page);
    else if (path === `/${FOLDER_ADDRESS}` && options.dir !== undefined) {
      if (hasToken(query, token)) sendFolder(response, options, wanted);
      else send(response, 403, 'text/plain', 'To load the folder, open the whole address that the command printed.');
    }
    // A stored copy of the page would hide the folder that a later run serves on this port.
    else if (path === '/sw.js') send(response, 404, 'text/plain', 'Not found.');
    else serveSite(request, response);
  };
}

function hasToken(query: string | undefined, token: string): boolean {
  const [given, wanted] = [Buffer.from(new URLSearchParams(query).get('token') ?? ''), Buffer.from(token)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

/** Read anew for each visit, so that it shows the files as they are now. */
function sendFolder(response: ServerResponse, options: Options, wanted: Wanted): void {
  try {
    const link = toLink({ ...loadFolder(options).workspace, ...wanted });
    const folder = { name: basename(resolve(options.dir ?? '.')), link };
    send(response, 200, 'application/json', JSON.stringify(folder));
  } catch (error) {
    send(response, 500, 'text/plain', `The folder cannot be loaded: ${(error as Error).message}`);
  }
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    'Content-Type': `${type}; charset=utf-8`,
    'Cache-Control': 'no-store',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}
