export function timed(run) {
  const start = performance.now();
  const result = run();
  return { result, time: performance.now() - start };
}

export const median = (numbers) => numbers.toSorted((left, right) => left - right)[numbers.length >> 1];

export const milliseconds = (time) => `${Math.round(time).toLocaleString('en')} ms`;

/** A row that compares our time with native's. `wanted` is how many times faster ours should be. */
export function ratioRow(work, ours, theirs, wanted) {
  const measured = `${milliseconds(ours)}, native ${milliseconds(theirs)}: ${(theirs / ours).toFixed(1)}x`;
  return { work, measured, target: wanted && `${wanted}x`, isMet: theirs / ours >= wanted };
}

export function limitRow(work, amount, limit, unit) {
  return { work, measured: `${amount.toFixed(1)} ${unit}`, target: `${limit} ${unit}`, isMet: amount <= limit };
}

export function expectSame(work, ours, theirs) {
  if (ours !== theirs) throw new Error(`${work}: the output differs from the one it is measured against.`);
}
