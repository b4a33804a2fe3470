// ConfigMaps and Secrets.
import { fromBase64 } from '../../base/index.ts';
import { byteLength } from '../../go/index.ts';
import type { Field } from '../checks/field.ts';
import type { Check, Table } from '../checks/rule.ts';
import { configKey } from '../checks/syntax.ts';

const MOST_BYTES = 1024 * 1024;

const isEncoded = ({ parent, root }: Field) =>
  parent.key === (root.get('kind').text === 'Secret' ? 'data' : 'binaryData');

function sizeOf(entry: Field): number {
  return isEncoded(entry) ? Math.floor((entry.text.replace(/[\r\n=]/g, '').length * 3) / 4) : byteLength(entry.text);
}

function checkSize(entries: Field[], reported: Field): void {
  if (entries.reduce((sum, entry) => sum + sizeOf(entry), 0) > MOST_BYTES)
    reported.refuse('too-long', `Too long: may not be more than ${MOST_BYTES} bytes`, { maxLength: MOST_BYTES });
}

const notAlsoBinary: Check = (entry) => {
  const other = entry.parent.sibling('binaryData').child(entry.key);
  if (other.isSet)
    entry.invalid('duplicate', 'duplicate of key present in binaryData', { related: [other], isKey: true });
};

export const CONFIG_MAP: Table = {
  '.': (root) => checkSize([...root.get('data').items, ...root.get('binaryData').items], root.get('data')),
  'data[]': [configKey.ofKey, notAlsoBinary],
  'binaryData[]': configKey.ofKey,
};

/** The server moves `stringData` into `data` before it looks at either. */
export function secretEntry(secret: Field, key: string | number): Field {
  const plain = secret.get('stringData').child(key);
  return plain.isSet ? plain.shownAs(() => `data[${key}]`) : secret.get('data').child(key);
}

export function secretKeys(secret: Field): (string | number)[] {
  return [...new Set([...secret.get('data').items, ...secret.get('stringData').items].map(({ key }) => key))];
}

export function secretText(entry: Field): string {
  return isEncoded(entry) ? new TextDecoder().decode(fromBase64(entry.text)) : entry.text;
}

function needs(...keys: string[]): Check {
  return (secret) => {
    for (const entry of keys.map((key) => secretEntry(secret, key)))
      if (!entry.isSet) entry.missing('', secret.get('type'));
  };
}

function needsJson(key: string): Check {
  return (secret) => {
    const entry = secretEntry(secret, key);
    if (!entry.isSet) entry.missing('', secret.get('type'));
    else if (!isJsonObject(secretText(entry)))
      entry.refuse('invalid', 'Invalid value: "<secret contents redacted>": must be a JSON object');
  };
}

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && !Array.isArray(value);
  } catch {
    return false;
  }
}

const BY_TYPE: ReadonlyMap<string, Check> = new Map([
  ['kubernetes.io/tls', needs('tls.crt', 'tls.key')],
  ['kubernetes.io/dockercfg', needsJson('.dockercfg')],
  ['kubernetes.io/dockerconfigjson', needsJson('.dockerconfigjson')],
  [
    'kubernetes.io/basic-auth',
    (secret) => {
      if (!['username', 'password'].some((key) => secretEntry(secret, key).isSet))
        needs('username', 'password')(secret);
    },
  ],
  [
    'kubernetes.io/ssh-auth',
    (secret) => {
      const key = secretEntry(secret, 'ssh-privatekey');
      if (!key.isFilled) key.missing('', secret.get('type'));
    },
  ],
  [
    'kubernetes.io/service-account-token',
    (secret) => {
      const account = secret.get('metadata.annotations').child('kubernetes.io/service-account.name');
      if (!account.isFilled) account.missing('', secret.get('type'));
    },
  ],
]);

export const SECRET: Table = {
  '.': (secret) => {
    const entries = secretKeys(secret).map((key) => secretEntry(secret, key));
    entries.forEach(configKey.ofKey);
    checkSize(entries, secret.get('data'));
    BY_TYPE.get(secret.get('type').text)?.(secret);
  },
};
