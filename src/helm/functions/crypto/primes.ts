// The library's own key generator does not take its candidates from the randomness that it is given, and ours must.
import { bytesToNumberBE } from '@noble/curves/utils.js';
import { bailliePSW, millerRabinBaseTest } from 'micro-rsa-dsa-dh/primality.js';
import type { RandomBytes } from '../host-calls.ts';

const SIEVE_LIMIT = 1 << 17;
const CANDIDATES = 4096;

export const randomNumber = (bits: number, randomBytes: RandomBytes): bigint => bytesToNumberBE(randomBytes(bits / 8));

/** Its top two bits are set, so that the product of two has all its bits. */
export function randomPrime(bits: number, randomBytes: RandomBytes): bigint {
  for (;;) {
    const start = randomNumber(bits, randomBytes) | (3n << BigInt(bits - 2)) | 1n;
    const hasFactor = sieve(start);
    for (let at = 0; at < CANDIDATES; at++) {
      if (!hasFactor[at] && isPrime(start + BigInt(2 * at))) return start + BigInt(2 * at);
    }
  }
}

export const isPrime = (candidate: bigint): boolean => millerRabinBaseTest(candidate, 2n) && bailliePSW(candidate);

/** Marks the odd numbers from `start` on that have a small factor. That spares nine tests in ten. */
function sieve(start: bigint): Uint8Array {
  const [hasFactor, isComposite] = [new Uint8Array(CANDIDATES), new Uint8Array(SIEVE_LIMIT)];
  for (let prime = 3; prime < SIEVE_LIMIT; prime += 2) {
    if (isComposite[prime]) continue;
    for (let multiple = prime * prime; multiple < SIEVE_LIMIT; multiple += prime) isComposite[multiple] = 1;
    const distance = (prime - Number(start % BigInt(prime))) % prime;
    for (let at = (distance % 2 ? distance + prime : distance) / 2; at < CANDIDATES; at += prime) hasFactor[at] = 1;
  }
  return hasFactor;
}
