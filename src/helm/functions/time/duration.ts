// Go's durations, in nanoseconds.
export const SECOND = 1_000_000_000n;

const UNITS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['\xc2\xb5s', 1000n],
  ['\xce\xbcs', 1000n],
  ['ms', 1_000_000n],
  ['s', SECOND],
  ['m', 60n * SECOND],
  ['h', 3600n * SECOND],
]);

export function parseDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[-+]/, '');
  if (unsigned === '0') return 0n;
  let [total, length] = [0n, 0];
  for (const [match, whole = '', fraction = '', name = ''] of unsigned.matchAll(
    /(?=\.?\d)(\d*)(?:\.(\d*))?([^\d.]+)/gy,
  )) {
    const unit = UNITS.get(name);
    if (!unit) return undefined;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    length += match.length;
  }
  if (length === 0 || length < unsigned.length || total >= 2n ** 63n) return undefined;
  return text.startsWith('-') ? -total : total;
}

export function durationText(duration: bigint): string {
  if (duration < 0n) return `-${durationText(-duration)}`;
  const inUnits = (amount: bigint, unit: bigint) =>
    `${amount / unit}.${String((amount % unit) + unit).slice(1)}`.replace(/\.?0*$/, '');
  if (duration === 0n) return '0s';
  if (duration < 1000n) return `${duration}ns`;
  if (duration < SECOND)
    return duration < 1_000_000n ? `${inUnits(duration, 1000n)}\xc2\xb5s` : `${inUnits(duration, 1_000_000n)}ms`;
  const minutes = duration / (60n * SECOND);
  const larger = minutes >= 60n ? `${minutes / 60n}h${minutes % 60n}m` : minutes > 0n ? `${minutes}m` : '';
  return `${larger}${inUnits(duration % (60n * SECOND), SECOND)}s`;
}

const ROUND_UNITS = Object.entries({ y: 365 * 86_400, mo: 30 * 86_400, d: 86_400, h: 3600, m: 60, s: 1 });

/** The count of the largest unit that it exceeds. */
export function roundedText(duration: bigint): string {
  const size = duration < 0n ? -duration : duration;
  const [name, seconds] = ROUND_UNITS.find(([, unit]) => size > BigInt(unit) * SECOND) ?? [];
  return seconds ? `${size / (BigInt(seconds) * SECOND)}${name}` : '0s';
}
