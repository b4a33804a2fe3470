// Functions of paths and URLs. The platform's `URL` normalizes, and Go's does not.
import { baseName, joinPath } from '../../go/index.ts';
import { quote } from '../data/bytes.ts';
import { computes, type Functions } from '../data/define.ts';
import { bare, dictOf, kindOf, type Dict } from '../data/value.ts';
import { FunctionError } from '../failure.ts';

const clean = (path: string): string => joinPath(path) || '.';

const base = computes(['string'], baseName);
const dir = computes(['string'], (path) => clean(path.slice(0, path.lastIndexOf('/') + 1)));
const ext = computes(['string'], (path) => /\.[^./]*$/.exec(path)?.[0] ?? '');
const isAbs = computes(['string'], (path) => path.startsWith('/'));

export const URLS: Functions = {
  base,
  dir,
  ext,
  isAbs,
  clean: computes(['string'], clean),
  osBase: base,
  osDir: dir,
  osExt: ext,
  osIsAbs: isAbs,
  osClean: computes(['string'], clean),
  urlParse: computes(['string'], parseUrl),
  urlJoin: computes(['map'], joinUrl),
};

const percentEncode = (bytes: string, unsafe: RegExp): string =>
  bytes.replace(unsafe, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

export const queryEscape = (bytes: string): string => percentEncode(bytes, /[^\w.~ -]/g).replaceAll(' ', '+');

function parseUrl(url: string): Dict {
  const fail = (problem: string): never => {
    throw new FunctionError(`unable to parse url: parse ${quote(url)}: ${problem}`);
  };
  const unescape = (text: string) =>
    text.replace(/%(.{0,2})/g, (escape, digits: string) =>
      /^[\da-f]{2}$/i.test(digits)
        ? String.fromCharCode(parseInt(digits, 16))
        : fail(`invalid URL escape ${quote(escape)}`),
    );
  const [, scheme = '', rest = '', query = '', fragment = ''] =
    /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(url) ?? [];
  if (/^[^#]*[\0-\x1f\x7f]/.test(url)) fail('net/url: invalid control character in URL');
  if (url.startsWith(':')) fail('missing protocol scheme');
  if (!scheme && /^[^/]*:/.test(rest)) fail('first path segment in URL cannot contain colon');
  const opaque = scheme && !rest.startsWith('/') ? rest : '';
  const hasAuthority = rest.startsWith('//') && (scheme !== '' || !rest.startsWith('///'));
  const [, user, host = '', path = ''] = hasAuthority ? (/^..(?:([^/]*)@)?([^/]*)(.*)$/s.exec(rest) ?? []) : [];
  const port = /:[^:\]]*$/.exec(host)?.[0] ?? '';
  if (!/^:?\d*$/.test(port)) fail(`invalid port ${quote(port)} after host`);
  const unsafe = /[ \\^`{|}]/.exec(host)?.[0];
  if (unsafe) fail(`invalid character ${quote(unsafe)} in host name`);
  return dictOf({
    scheme: scheme.toLowerCase(),
    host,
    hostname: host.slice(0, host.length - port.length).replace(/^\[(.*)\]$/, '$1'),
    path: opaque ? '' : unescape(hasAuthority ? path : rest),
    query,
    opaque,
    fragment: unescape(fragment),
    userinfo: user === undefined ? '' : userinfo(user, unescape),
  });
}

/** The name and the password, each escaped anew. */
function userinfo(written: string, unescape: (text: string) => string): string {
  const pieces = written.split(/:(.*)/s, 2);
  return pieces.map((piece) => percentEncode(unescape(piece), /[^\w.~$&+,;=-]/g)).join(':');
}

function joinUrl({ entries }: Dict): string {
  const [scheme, host, path, query, opaque, fragment, user] = 'scheme host path query opaque fragment userinfo'
    .split(' ')
    .map((key) => {
      const value = entries.has(key) ? bare(entries.get(key)) : '';
      if (typeof value === 'string') return value;
      throw new FunctionError(`unable to parse ${key} key, must be of type string, but ${kindOf(value)} found`);
    }) as [string, string, string, string, string, string, string];
  const login = user && `${bare(parseUrl(`proto://${user}@host`).entries.get('userinfo')) as string}@`;
  const authority =
    host || login || (scheme && path) ? `//${login}${percentEncode(host, /[^\w.~!$&'()*+,;=:[\]<>"-]/g)}` : '';
  const slash = host && path && !path.startsWith('/') ? '/' : '';
  const location = opaque || authority + slash + percentEncode(path, /[^\w.~$&+,/:;=@-]/g);
  const tail = (query && `?${query}`) + (fragment && `#${percentEncode(fragment, /[^\w.~$&+,/:;=?@!()*-]/g)}`);
  return (scheme && `${scheme}:`) + location + tail;
}
