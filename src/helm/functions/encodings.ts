// Base64, base32 and checksums.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { base32 } from '@scure/base';
import { fromByteString, toByteString } from '../../base/index.ts';
import { computes, type Functions } from '../data/define.ts';

const checksum = (hash: (bytes: Uint8Array) => Uint8Array) =>
  computes(['string'], (text) => bytesToHex(hash(fromByteString(text))));

/** The offset at which Go stops reading base64, if it does. Line breaks are allowed anywhere. */
function badBase64Offset(text: string): number | undefined {
  const [valid = ''] = /^[A-Za-z\d+/\r\n]*/.exec(text) ?? [];
  const left = valid.replace(/[\r\n]/g, '').length % 4;
  if (valid.length === text.length) return left === 0 ? undefined : text.length - left;
  const [padding] = (left === 2 ? /^=[\r\n]*=[\r\n]*/ : /^=[\r\n]*/).exec(text.slice(valid.length)) ?? [];
  if (left === 2 && /^=[\r\n]*$/.test(text.slice(valid.length))) return text.length;
  if (left < 2 || padding === undefined) return valid.length;
  return valid.length + padding.length < text.length ? valid.length + padding.length : undefined;
}

export const decodeBase64 = (text: string): string | undefined =>
  badBase64Offset(text) === undefined ? atob(text) : undefined;

function decodeBase32(written: string): string {
  const text = written.replace(/[\r\n]/g, '');
  try {
    return toByteString(base32.decode(text));
  } catch {
    const bad = text.search(/[^A-Z2-7]/);
    return `illegal base32 data at input byte ${bad < 0 ? text.length - (text.length % 8) : bad}`;
  }
}

export const ENCODINGS: Functions = {
  b64enc: computes(['string'], (text) => btoa(text)),
  // Both decoders give the error as their result.
  b64dec: computes(
    ['string'],
    (text) => decodeBase64(text) ?? `illegal base64 data at input byte ${badBase64Offset(text)}`,
  ),
  b32enc: computes(['string'], (text) => base32.encode(fromByteString(text))),
  b32dec: computes(['string'], decodeBase32),
  sha1sum: checksum(sha1),
  sha256sum: checksum(sha256),
  sha512sum: checksum(sha512),
  adler32sum: computes(['string'], (text) => {
    let [low, high] = [1, 0];
    for (const byte of fromByteString(text)) high = (high + (low = (low + byte) % 65_521)) % 65_521;
    return String(high * 65_536 + low);
  }),
};
