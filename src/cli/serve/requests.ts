// What the server answers, and to whom.
import { timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import { counted, describeLimit, LIMITS, messageOf } from '../../base/index.ts';
import type { SaveRequest } from '../../project/files/index.ts';
import type { FolderOnDisk } from './served-folder.ts';

interface Served {
  /** The folder of the built site. */
  readonly site: string;
  readonly folder: FolderOnDisk | undefined;
  readonly token: string;
  readonly writes: boolean;
}

const FOLDER_ADDRESS = 'served-folder.json';
const EVENTS_ADDRESS = 'served-folder-events';

/** Each file comes twice, in base64. */
const LARGEST_SAVE = 3 * LIMITS.workspaceBytes;

export function answerWith({ site, folder, token, writes }: Served): RequestListener {
  const serveSite = sirv(site, { etag: true });
  const tag = folder ? `<meta name="served-folder" content="${FOLDER_ADDRESS}" />` : '';
  const page = readFileSync(join(site, 'index.html'), 'utf8').replace('</head>', `${tag}</head>`);
  return (request, response) => {
    const { headers, method, socket, url = '/' } = request;
    const [path, query] = url.split('?');
    const isSave = writes && method === 'POST' && path === `/${FOLDER_ADDRESS}`;
    // Another site can point its own name at this machine, and would then read the user's files as its own.
    if (!['127.0.0.1', 'localhost'].some((name) => headers.host?.toLowerCase() === `${name}:${socket.localPort}`)) {
      send(response, 403, 'text/plain', 'This server answers only to 127.0.0.1 and localhost.');
    } else if (method !== 'GET' && method !== 'HEAD' && !isSave)
      send(response, 405, 'text/plain', 'This server only reads.');
    else if (path === '/' || path === '/index.html') send(response, 200, 'text/html', page);
    else if (folder && (path === `/${FOLDER_ADDRESS}` || path === `/${EVENTS_ADDRESS}`)) {
      if (!hasToken(query, token))
        send(response, 403, 'text/plain', 'To load the folder, open the whole address that the command printed.');
      else if (isSave) void save(request, response, folder);
      else if (path === `/${EVENTS_ADDRESS}`) sendChanges(response, folder);
      else sendFolder(response, folder);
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

function sendFolder(response: ServerResponse, folder: FolderOnDisk): void {
  try {
    send(response, 200, 'application/json', JSON.stringify(folder.read()));
  } catch (error) {
    send(response, 500, 'text/plain', `The folder cannot be loaded: ${messageOf(error)}`);
  }
}

/** An event says only that the page should read the folder again. */
function sendChanges(response: ServerResponse, { events }: FolderOnDisk): void {
  const tell = () => void response.write('data: change\n\n');
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }).flushHeaders();
  events.on('change', tell);
  response.on('close', () => events.off('change', tell));
}

async function save(request: IncomingMessage, response: ServerResponse, folder: FolderOnDisk): Promise<void> {
  const { origin, host, 'content-length': length } = request.headers;
  // Even a site that has learnt the token cannot make a browser send this origin.
  if (origin !== `http://${host}`) return send(response, 403, 'text/plain', 'Only the served page can save.');
  if (!(Number(length) <= LARGEST_SAVE)) return send(response, 413, 'text/plain', describeLimit('workspaceBytes'));
  const body = await json(request).catch(() => undefined);
  if (!isSaveRequest(body)) return send(response, 400, 'text/plain', 'This is not a list of files to save.');
  try {
    const backup = folder.save(body);
    console.log(
      `Saved ${counted(body.files.length, 'file')}.${backup ? ` The earlier versions are in ${backup}.` : ''}`,
    );
    send(response, 200, 'text/plain', 'Saved.');
  } catch (error) {
    send(response, 409, 'text/plain', messageOf(error));
  }
}

function isSaveRequest(body: unknown): body is SaveRequest {
  const { id, files } = Object(body) as Record<string, unknown>;
  if (typeof id !== 'string' || !Array.isArray(files)) return false;
  const entries = files.map((file) => Object(file) as Record<string, unknown>);
  const isBase64 = (text: unknown) =>
    typeof text === 'string' && Buffer.from(text, 'base64').toString('base64') === text;
  const isEntry = ({ path, from, to }: Record<string, unknown>) => {
    const sides = [from, to].filter((side) => side !== undefined);
    return typeof path === 'string' && sides.length > 0 && sides.every(isBase64);
  };
  return entries.every(isEntry) && new Set(entries.map(({ path }) => path)).size === entries.length;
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
