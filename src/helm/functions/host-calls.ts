import { Traced, type Held, type Value } from '../data/value.ts';
import { checkLimit } from '../failure.ts';
import type { HelmHost } from '../types.ts';

export type RandomBytes = HelmHost['randomBytes'];

/** A traced run has `firstRun`. A dry run only counts keys, so it makes cheap ones in their place. */
type Purpose = { readonly beforeFirstKey?: () => void; readonly firstRun?: HostCalls; readonly isDryRun?: boolean };

/**
 * Randomness and the clock, for the functions that need them. Each result is kept. A traced run takes the results of
 * the first run in order, so it prints the same text and generates no key again.
 */
export class HostCalls {
  readonly results: Value[];
  readonly isDryRun: boolean;
  keyCount = 0;
  readonly #host: HelmHost;
  readonly #isReplay: boolean;
  readonly #beforeFirstKey: (() => void) | undefined;
  #next = 0;

  constructor(host: HelmHost, { beforeFirstKey, firstRun, isDryRun = false }: Purpose) {
    this.#host = host;
    this.isDryRun = isDryRun;
    this.#beforeFirstKey = beforeFirstKey;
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
    if (this.keyCount === 0) this.#beforeFirstKey?.();
    checkLimit('generatedKeys', ++this.keyCount);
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
