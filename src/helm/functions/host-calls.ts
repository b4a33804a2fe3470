import { Traced, type Held, type Value } from '../data/value.ts';
import { checkLimit } from '../failure.ts';
import type { HelmHost } from '../types.ts';

export type RandomBytes = HelmHost['randomBytes'];

/**
 * Randomness and the clock, for the functions that need them. Each result is kept. A traced run takes the results of
 * the first run in order, so it prints the same text and generates no key again.
 */
export class HostCalls {
  readonly results: Value[];
  readonly #host: HelmHost;
  readonly #isReplay: boolean;
  #next = 0;
  #keys = 0;

  constructor(host: HelmHost, firstRun?: HostCalls) {
    this.#host = host;
    this.results = firstRun?.results ?? [];
    this.#isReplay = firstRun !== undefined;
  }

  random(compute: (randomBytes: RandomBytes, now: () => number) => Value): Held {
    return this.#once('random', () => compute(this.#host.randomBytes, this.#host.now));
  }

  /** As `random`, for what takes long to compute. */
  key(compute: (randomBytes: RandomBytes, now: () => number) => Value): Held {
    this.countKey();
    return this.random(compute);
  }

  countKey(): void {
    checkLimit('generatedKeys', ++this.#keys);
  }

  clock(compute: (milliseconds: number) => Value): Held {
    return this.#once('clock', () => compute(this.#host.now()));
  }

  #once(varies: 'random' | 'clock', compute: () => Value): Held {
    if (this.#next === this.results.length) this.results.push(compute());
    const result = this.results[this.#next++];
    return this.#isReplay ? new Traced(result, { varies }) : result;
  }
}
