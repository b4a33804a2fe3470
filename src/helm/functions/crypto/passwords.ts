// Password hashes, derived passwords and AES.
import { cbc } from '@noble/ciphers/aes.js';
import { hmac } from '@noble/hashes/hmac.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { encodeBase64, hashSync } from 'bcryptjs';
import { fromByteString, toBase64, toByteString } from '../../../base/index.ts';
import { decode } from '../../data/bytes.ts';
import { computes, type Functions } from '../../data/define.ts';
import { integerOf } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';
import { wrongType } from '../builtins.ts';
import { decodeBase64 } from '../encodings.ts';
import type { HostCalls } from '../host-calls.ts';

export function passwordFunctions(host: HostCalls): Functions {
  const cost = host.isDryRun ? '04' : '10';
  const bcrypt = (prefix: string, password: string) =>
    password.length > 72
      ? `${prefix}failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes`
      : host.key(
          (randomBytes) => prefix + hashSync(decode(password), `$2a$${cost}$${encodeBase64(randomBytes(16), 16)}`),
        );
  return {
    bcrypt: computes(['string'], (password) => bcrypt('', password)),
    htpasswd: computes(['string', 'string'], (user, password) =>
      user.includes(':') ? `invalid username: ${user}` : bcrypt(`${user}:`, password),
    ),
    derivePassword: computes(['any', 'string', 'string', 'string', 'string'], (counter, ...texts) => {
      const count = integerOf(counter);
      if (count === undefined) throw wrongType('expected unsigned integer');
      host.countKey();
      return host.isDryRun ? 'password' : derivePassword(Number(count), ...texts);
    }),
    encryptAES: computes(['string', 'string'], (password, text) => {
      if (text === '') return '';
      return host.random((randomBytes) => {
        const vector = randomBytes(16);
        return toBase64(concatBytes(vector, cbc(aesKey(password), vector).encrypt(fromByteString(text))));
      });
    }),
    decryptAES: computes(['string', 'string'], (password, encoded) => {
      if (encoded === '') return '';
      const bytes = fromByteString(decodeBase64(encoded) ?? '');
      if (bytes.length < 32 || bytes.length % 16 !== 0) throw new FunctionError('crypto/cipher: input not full blocks');
      // Helm does not check the padding. It only drops as many bytes as the last one says.
      const padded = cbc(aesKey(password), bytes.slice(0, 16), { disablePadding: true }).decrypt(bytes.slice(16));
      const length = padded.length - (padded.at(-1) ?? 0);
      if (length < 0) throw new FunctionError(`runtime error: slice bounds out of range [:${length}]`);
      return toByteString(padded.subarray(0, length));
    }),
  };
}

const aesKey = (password: string): Uint8Array => fromByteString(password.slice(0, 32).padEnd(32, '\0'));

// The tables of the Master Password algorithm.
const SCOPE = 'com.lyndir.masterpassword';
const LONG_SHAPES = [
  'CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv',
  'CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv',
  'CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno',
].join(' ');
const SHAPES = new Map([
  ['maximum', 'anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno'],
  ['long', LONG_SHAPES],
  ['medium', 'CvcnoCvc CvcCvcno'],
  ['short', 'Cvcn'],
  ['basic', 'aaanaaan aannaaan aaannaaa'],
  ['pin', 'nnnn'],
]);
const LETTERS = 'AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz';
const CLASSES: Readonly<Record<string, string>> = {
  C: 'BCDFGHJKLMNPQRSTVWXYZ',
  v: 'aeiou',
  c: 'bcdfghjklmnpqrstvwxyz',
  a: LETTERS,
  n: '0123456789',
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
};

function derivePassword(counter: number, type: string, password: string, user: string, site: string): string {
  const shapes = SHAPES.get(type)?.split(' ');
  if (!shapes) return `cannot find password template ${type}`;
  const uint32 = (number: number) => String.fromCharCode(...[24, 16, 8, 0].map((shift) => (number >>> shift) & 255));
  const scoped = (name: string, tail = '') => fromByteString(SCOPE + uint32(name.length) + name + tail);
  const key = scrypt(fromByteString(password), scoped(user), { N: 32_768, r: 8, p: 2, dkLen: 64 });
  const seed = hmac(sha256, key, scoped(site, uint32(counter)));
  const pick = (choices: ArrayLike<string>, at: number) => choices[(seed[at] ?? 0) % choices.length] ?? '';
  return Array.from(pick(shapes, 0), (letter, at) => pick(CLASSES[letter] ?? '', at + 1)).join('');
}
