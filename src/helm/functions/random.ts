// Random text and numbers.
import { bytesToHex } from '@noble/hashes/utils.js';
import { toBase64 } from '../../base/index.ts';
import { characters } from '../data/bytes.ts';
import { computes, type Functions } from '../data/define.ts';
import { checkLimit, FunctionError } from '../failure.ts';
import type { HostCalls, RandomBytes } from './host-calls.ts';

const ASCII = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));

/** With 64 bits more than it needs, no result is measurably more likely than another. */
function below(limit: number, randomBytes: RandomBytes): number {
  return Number(BigInt(`0x${bytesToHex(randomBytes(16))}`) % BigInt(limit));
}

function randomText(length: number, alphabet: readonly string[], randomBytes: RandomBytes): string {
  checkLimit('templateItems', length);
  const fairBytes = 256 - (256 % alphabet.length);
  let text = '';
  while (text.length < length) {
    for (const byte of inPieces(length - text.length, randomBytes)) {
      if (byte < fairBytes) text += alphabet[byte % alphabet.length] ?? '';
    }
  }
  return text;
}

/** A browser gives at most 65,536 random bytes in one call. */
function inPieces(count: number, randomBytes: RandomBytes): Uint8Array {
  const bytes = new Uint8Array(count);
  for (let at = 0; at < count; at += 65_536) bytes.set(randomBytes(Math.min(65_536, count - at)), at);
  return bytes;
}

export function randomFunctions(host: HostCalls): Functions {
  const textOf = (allowed: RegExp) => {
    const alphabet = ASCII.filter((character) => allowed.test(character));
    return computes(['int'], (length) => host.random((randomBytes) => randomText(length, alphabet, randomBytes)));
  };
  return {
    randAlphaNum: textOf(/[a-z\d]/i),
    randAlpha: textOf(/[a-z]/i),
    randNumeric: textOf(/\d/),
    randAscii: textOf(/./),
    randBytes: computes(['int'], (count) => {
      if (count < 0) throw new FunctionError('runtime error: makeslice: len out of range');
      checkLimit('templateItems', count);
      return host.random((randomBytes) => toBase64(inPieces(count, randomBytes)));
    }),
    randInt: computes(['int', 'int'], (least, limit) => {
      if (limit <= least) throw new FunctionError('invalid argument to Intn');
      return host.random((randomBytes) => BigInt(least + below(limit - least, randomBytes)));
    }),
    shuffle: computes(['string'], (text) =>
      host.random((randomBytes) => {
        const shuffled: string[] = [];
        characters(text).forEach((character, at) => {
          const other = below(at + 1, randomBytes);
          shuffled[at] = shuffled[other] ?? character;
          shuffled[other] = character;
        });
        return shuffled.join('');
      }),
    ),
    uuidv4: computes([], () =>
      host.random((randomBytes) => {
        const bytes = randomBytes(16).map((byte, at) =>
          at === 6 ? (byte & 15) | 64 : at === 8 ? (byte & 63) | 128 : byte,
        );
        return bytesToHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
      }),
    ),
  };
}
