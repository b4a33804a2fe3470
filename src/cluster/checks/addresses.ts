// IP addresses and ranges, read as leniently as the server reads them in its older fields.
import { syntax, unless } from './syntax.ts';

export interface Address {
  readonly bits: 32 | 128;
  readonly value: bigint;
}

export interface AddressRange extends Address {
  readonly prefix: number;
}

export function parseAddress(text: string): Address | undefined {
  if (/^\d+(?:\.\d+){3}$/.test(text)) {
    const parts = text.split('.').map(Number);
    return parts.every((part) => part < 256) ? { bits: 32, value: joined(parts, 8n) } : undefined;
  }
  const url = `http://[${text.replace(/\b0+(?=[\da-f])/gi, '')}]`;
  if (!/^[\da-f:.]+$/i.test(text) || !URL.canParse(url)) return undefined;
  const [head = [], tail = []] = new URL(url).hostname
    .slice(1, -1)
    .split('::')
    .map((half) => half.match(/\w+/g)?.map((group) => parseInt(group, 16)) ?? []);
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => 0);
  return { bits: 128, value: joined([...head, ...zeros, ...tail], 16n) };
}

function joined(parts: number[], bits: bigint): bigint {
  return parts.reduce((sum, part) => (sum << bits) + BigInt(part), 0n);
}

export function parseRange(text: string): AddressRange | undefined {
  const [, first = '', prefix] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(first);
  return address && Number(prefix) <= address.bits ? { ...address, prefix: Number(prefix) } : undefined;
}

export function contains({ bits, value, prefix }: AddressRange, address: Address): boolean {
  const hostBits = BigInt(bits - prefix);
  return bits === address.bits && value >> hostBits === address.value >> hostBits;
}

export const ipAddress = syntax('ip-address', (text) =>
  unless(parseAddress(text) !== undefined, 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'),
);

export const cidr = syntax('cidr', (text) =>
  unless(parseRange(text) !== undefined, 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)'),
);

const SPECIAL_RANGES = {
  'may not be unspecified': ['0.0.0.0/32', '::/128'],
  'may not be in the loopback range (127.0.0.0/8, ::1/128)': ['127.0.0.0/8', '::1/128'],
  'may not be in the link-local range (169.254.0.0/16, fe80::/10)': ['169.254.0.0/16', 'fe80::/10'],
  'may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)': ['224.0.0.0/24', 'ff02::/16'],
};

/** An address that other machines can reach. */
export const endpointAddress = syntax('ip-address', (text) => {
  const address = parseAddress(text);
  if (!address) return ipAddress.problems(text);
  return Object.entries(SPECIAL_RANGES).flatMap(([detail, ranges]) =>
    unless(!ranges.some((range) => contains(parseRange(range)!, address)), detail),
  );
});
