// Private keys: making them, reading and writing their PEM, and signing with them.
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { Integer, Null, ObjectIdentifier } from 'asn1js';
import { PKCS1_SHA256 } from 'micro-rsa-dsa-dh/rsa.js';
import { invert, pow } from 'micro-rsa-dsa-dh/utils.js';
import { FunctionError } from '../../failure.ts';
import type { RandomBytes } from '../host-calls.ts';
import { bits, bytesOf, childrenOf, fromPem, identifier, integer, octets, octetsIn, read } from './der.ts';
import { sequence, tagged, toPem, type Element } from './der.ts';
import { isPrime, randomNumber, randomPrime } from './primes.ts';

export interface PrivateKey {
  readonly pem: string;
  readonly publicKey: Uint8Array;
  readonly keyAlgorithm: Element;
  readonly signatureAlgorithm: Element;
  readonly sign: (message: Uint8Array) => Uint8Array;
}

const RSA = '1.2.840.113549.1.1.1';
const RSA_WITH_SHA256 = '1.2.840.113549.1.1.11';
const ELLIPTIC = '1.2.840.10045.2.1';
const ED25519 = '1.3.101.112';
const P256 = '1.2.840.10045.3.1.7';
const CURVES = new Map([
  [P256, { curve: p256, signature: '1.2.840.10045.4.3.2' }],
  ['1.3.132.0.34', { curve: p384, signature: '1.2.840.10045.4.3.3' }],
  ['1.3.132.0.35', { curve: p521, signature: '1.2.840.10045.4.3.4' }],
]);
const EXPONENT = 65_537n;

export function generateRsaKey(size: number, randomBytes: RandomBytes): PrivateKey {
  const [p, q] = [randomPrime(size / 2, randomBytes), randomPrime(size / 2, randomBytes)];
  const totient = (p - 1n) * (q - 1n);
  if (totient % EXPONENT === 0n) return generateRsaKey(size, randomBytes);
  const d = invert(EXPONENT, totient);
  return rsaKey([0n, p * q, EXPONENT, d, p, q, d % (p - 1n), d % (q - 1n), invert(q, p)]);
}

/** As `genPrivateKey` does it. Undefined for a type that it does not know. */
export function generatePem(type: string, randomBytes: RandomBytes): string | undefined {
  if (type === '' || type === 'rsa') return generateRsaKey(4096, randomBytes).pem;
  if (type === 'ecdsa') return ellipticKey(p256.utils.randomSecretKey(randomBytes(48)), P256).pem;
  if (type === 'ed25519') return edwardsKey(randomBytes(32)).pem;
  return type === 'dsa' ? generateDsaPem(randomBytes) : undefined;
}

function generateDsaPem(randomBytes: RandomBytes): string {
  const q = randomPrime(256, randomBytes);
  const start = randomNumber(2048, randomBytes) | (1n << 2047n);
  let p = start - (start % (2n * q)) + 1n;
  while (!isPrime(p)) p += 2n * q;
  const [g, x] = [pow(2n, (p - 1n) / q, p), (randomNumber(320, randomBytes) % (q - 1n)) + 1n];
  return toPem('DSA PRIVATE KEY', sequence(...[0n, p, q, g, pow(g, x, p), x].map(integer)));
}

/** The numbers of PKCS #1, in its order. */
function rsaKey(numbers: readonly bigint[]): PrivateKey {
  const [, n, e, d] = numbers;
  if (!n || !e || !d) throw badKey('not an RSA key');
  return {
    pem: toPem('RSA PRIVATE KEY', sequence(...numbers.map(integer))),
    publicKey: bytesOf(sequence(integer(n), integer(e))),
    keyAlgorithm: sequence(identifier(RSA), new Null()),
    signatureAlgorithm: sequence(identifier(RSA_WITH_SHA256), new Null()),
    sign: (message) => PKCS1_SHA256.sign({ n, d }, message),
  };
}

function ellipticKey(secret: Uint8Array, curveName: string): PrivateKey {
  const known = CURVES.get(curveName);
  if (!known?.curve.utils.isValidSecretKey(secret)) throw badKey('not a key on a known elliptic curve');
  const publicKey = known.curve.getPublicKey(secret, false);
  const fields = [integer(1n), octets(secret), tagged(0, identifier(curveName)), tagged(1, bits(publicKey))];
  return {
    pem: toPem('EC PRIVATE KEY', sequence(...fields)),
    publicKey,
    keyAlgorithm: sequence(identifier(ELLIPTIC), identifier(curveName)),
    signatureAlgorithm: sequence(identifier(known.signature)),
    sign: (message) => known.curve.sign(message, secret, { format: 'der' }),
  };
}

export function edwardsKey(seed: Uint8Array): PrivateKey {
  if (seed.length !== 32) throw badKey('not an Ed25519 key');
  const algorithm = sequence(identifier(ED25519));
  return {
    pem: toPem('PRIVATE KEY', sequence(integer(0n), algorithm, octets(bytesOf(octets(seed))))),
    publicKey: ed25519.getPublicKey(seed),
    keyAlgorithm: algorithm,
    signatureAlgorithm: algorithm,
    sign: (message) => ed25519.sign(message, seed),
  };
}

const badKey = (problem: string) => new FunctionError(`error parsing private key: ${problem}`);

const nameIn = (element: Element | undefined): string =>
  element instanceof ObjectIdentifier ? element.getValue() : '';

const numbersIn = (element: Element): bigint[] =>
  childrenOf(element).map((child) => (child instanceof Integer ? child.toBigInt() : 0n));

export function parseKey(pem: string): PrivateKey {
  const block = fromPem(pem);
  if (!block) throw badKey('no PEM data in input');
  const [, second, third] = childrenOf(block.element);
  if (block.label === 'RSA PRIVATE KEY') return rsaKey(numbersIn(block.element));
  if (block.label === 'EC PRIVATE KEY') return ellipticKey(octetsIn(second), nameIn(childrenOf(third)[0]));
  if (block.label !== 'PRIVATE KEY') throw badKey(`unsupported key type ${block.label}`);
  const [algorithm, curveName = ''] = childrenOf(second).map(nameIn);
  const inner = read(octetsIn(third));
  if (algorithm === RSA) return rsaKey(numbersIn(inner));
  return algorithm === ELLIPTIC ? ellipticKey(octetsIn(childrenOf(inner)[1]), curveName) : edwardsKey(octetsIn(inner));
}
