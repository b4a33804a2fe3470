// Gives Helm its randomness and its clock.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesOf } from '../../base/index.ts';
import type { HelmRunner } from '../../engine/index.ts';
import type { HelmHost, RenderChart } from '../../helm/index.ts';
import { newChartSeed, type ChartSeed } from '../../model/index.ts';

/** Each render gets new random values, and the present time. For output that someone may apply. */
export function randomRunner(render: RenderChart): HelmRunner {
  return (use) => seededRunner(render, newChartSeed())(use);
}

/** The same chart entry always gets the same random values and the same time, so two builds can be compared. */
export function seededRunner(render: RenderChart, seed = newChartSeed()): HelmRunner {
  return (use) => (request) => render(request, hostOf(seed, use));
}

/** SHA-256 of a secret and a counter is as unpredictable as the secret. */
function hostOf({ secret, time }: ChartSeed, use: string): HelmHost {
  let [block, used, counter] = [new Uint8Array(), 0, 0] as [Uint8Array, number, number];
  const nextByte = (): number => {
    if (used === block.length) [block, used] = [sha256(bytesOf(`${secret}\0${counter++}\0${use}`)), 0];
    return block[used++]!;
  };
  return { randomBytes: (count) => Uint8Array.from({ length: count }, nextByte), now: () => time };
}
