// The functions that make keys and X.509 certificates.
import { sha256 } from '@noble/hashes/sha2.js';
import * as asn1 from 'asn1js';
import { fromByteString } from '../../../base/index.ts';
import { decode } from '../../data/bytes.ts';
import { computes, type Functions } from '../../data/define.ts';
import { show } from '../../data/format.ts';
import { bare, List, Struct, typeOf, type Value } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';
import { wrongType } from '../builtins.ts';
import { decodeBase64 } from '../encodings.ts';
import type { HostCalls, RandomBytes } from '../host-calls.ts';
import { bits, bytesOf, childrenOf, fromPem, identifier, integer, octets, octetsIn, read } from './der.ts';
import { sequence, tagged, toPem, type Element } from './der.ts';
import { edwardsKey, generatePem, generateRsaKey, parseKey, type PrivateKey } from './keys.ts';
import { randomNumber } from './primes.ts';

const CERTIFICATE_TYPE = 'sprig.certificate';
const OID = {
  commonName: '2.5.4.3',
  subjectKey: '2.5.29.14',
  keyUsage: '2.5.29.15',
  alternativeNames: '2.5.29.17',
  constraints: '2.5.29.19',
  authorityKey: '2.5.29.35',
  extendedUsage: '2.5.29.37',
  server: '1.3.6.1.5.5.7.3.1',
  client: '1.3.6.1.5.5.7.3.2',
};

interface Request {
  readonly name: string;
  readonly days: number;
  /** Absent for a certificate authority. */
  readonly hosts?: readonly [addresses: List, names: List];
  readonly issuer?: Issuer;
  readonly key?: PrivateKey;
}

interface Issuer {
  readonly name: Element;
  readonly keyId: Uint8Array | undefined;
  readonly key: PrivateKey;
}

export function certificateFunctions(host: HostCalls): Functions {
  const newKey = (randomBytes: RandomBytes) =>
    host.isDryRun ? edwardsKey(randomBytes(32)) : generateRsaKey(2048, randomBytes);
  const issue = (request: Request) =>
    host.key((randomBytes, now) => certify(request, request.key ?? newKey(randomBytes), randomBytes, now()));
  const HOSTS = ['string', 'list', 'list', 'int'] as const;
  return {
    genPrivateKey: computes(['string'], (type) =>
      host.key((randomBytes) => generatePem(host.isDryRun ? 'ed25519' : type, randomBytes) ?? `Unknown type ${type}`),
    ),
    genCA: computes(['string', 'int'], (name, days) => issue({ name, days })),
    genCAWithKey: computes(['string', 'int', 'string'], (name, days, key) => issue({ name, days, key: parseKey(key) })),
    genSelfSignedCert: computes(HOSTS, (name, addresses, names, days) =>
      issue({ name, days, hosts: [addresses, names] }),
    ),
    genSelfSignedCertWithKey: computes([...HOSTS, 'string'], (name, addresses, names, days, key) =>
      issue({ name, days, hosts: [addresses, names], key: parseKey(key) }),
    ),
    genSignedCert: computes([...HOSTS, 'any'], (name, addresses, names, days, authority) =>
      issue({ name, days, hosts: [addresses, names], issuer: issuerOf(authority) }),
    ),
    genSignedCertWithKey: computes([...HOSTS, 'any', 'string'], (name, addresses, names, days, authority, key) =>
      issue({ name, days, hosts: [addresses, names], issuer: issuerOf(authority), key: parseKey(key) }),
    ),
    buildCustomCert: computes(['string', 'string'], (encodedCertificate, encodedKey) => {
      const [Cert, Key] = [decodeBase64(encodedCertificate), decodeBase64(encodedKey)];
      if (Cert === undefined) throw new FunctionError('unable to decode base64 certificate');
      if (Key === undefined) throw new FunctionError('unable to decode base64 private key');
      const pair = new Struct(CERTIFICATE_TYPE, { Cert, Key });
      issuerOf(pair);
      return pair;
    }),
  };
}

function issuerOf(authority: Value): Issuer {
  if (!(authority instanceof Struct) || authority.type !== CERTIFICATE_TYPE) {
    throw wrongType(`wrong type for value; expected ${CERTIFICATE_TYPE}; got ${typeOf(authority)}`);
  }
  const textOf = (field: string) => show(bare(authority.fields.get(field)));
  const fields = childrenOf(childrenOf(fromPem(textOf('Cert'))?.element)[0]);
  // A certificate of version 1 does not start with its version.
  const name = fields[fields[0] instanceof asn1.Integer ? 4 : 5];
  if (!name) throw new FunctionError('unable to decode certificate');
  const extensions = childrenOf(childrenOf(fields.at(-1))[0]).map(childrenOf);
  const keyId = extensions
    .find(([id]) => id instanceof asn1.ObjectIdentifier && id.getValue() === OID.subjectKey)
    ?.at(-1);
  return { name, keyId: keyId && octetsIn(read(octetsIn(keyId))), key: parseKey(textOf('Key')) };
}

function certify(request: Request, key: PrivateKey, randomBytes: RandomBytes, now: number): Struct {
  const subject = distinguishedName(request.name);
  const issuer = request.issuer ?? { name: subject, key };
  const body = sequence(
    tagged(0, integer(2n)),
    integer(randomNumber(128, randomBytes)),
    issuer.key.signatureAlgorithm,
    issuer.name,
    sequence(time(now), time(now + request.days * 86_400_000)),
    subject,
    sequence(key.keyAlgorithm, bits(key.publicKey)),
    tagged(3, sequence(...extensionsOf(request, key))),
  );
  const certificate = sequence(body, issuer.key.signatureAlgorithm, bits(issuer.key.sign(bytesOf(body))));
  return new Struct(CERTIFICATE_TYPE, { Cert: toPem('CERTIFICATE', certificate), Key: key.pem });
}

function distinguishedName(name: string): Element {
  if (name === '') return sequence();
  const Text = /^[A-Za-z\d '()+,./:=?-]*$/.test(name) ? asn1.PrintableString : asn1.Utf8String;
  return sequence(new asn1.Set({ value: [sequence(identifier(OID.commonName), new Text({ value: decode(name) }))] }));
}

function time(milliseconds: number): Element {
  const valueDate = new Date(milliseconds - (milliseconds % 1000));
  return valueDate.getUTCFullYear() < 2050 ? new asn1.UTCTime({ valueDate }) : new asn1.GeneralizedTime({ valueDate });
}

function extensionsOf({ name, hosts, issuer }: Request, key: PrivateKey): Element[] {
  const yes = new asn1.Boolean({ value: true });
  const extension = (id: string, content: Element, isCritical = false) =>
    sequence(identifier(id), ...(isCritical ? [yes] : []), octets(bytesOf(content)));
  // Signing and key encipherment, and for an authority also the signing of certificates.
  const usage = hosts ? bits(Uint8Array.of(0b1010_0000), 5) : bits(Uint8Array.of(0b1010_0100), 2);
  const extensions = [
    extension(OID.keyUsage, usage, true),
    extension(OID.extendedUsage, sequence(identifier(OID.server), identifier(OID.client))),
    extension(OID.constraints, hosts ? sequence() : sequence(yes), true),
  ];
  if (!hosts) return [...extensions, extension(OID.subjectKey, octets(sha256(key.publicKey).slice(0, 20)))];
  if (issuer?.keyId) extensions.push(extension(OID.authorityKey, sequence(tagged(0, issuer.keyId))));
  const names = [
    ...textsIn(hosts[1], 'alternate dns name').map((host) => tagged(2, fromByteString(host))),
    ...textsIn(hosts[0], 'ip').map((address) => tagged(7, addressBytes(address))),
  ];
  return names.length > 0
    ? [...extensions, extension(OID.alternativeNames, sequence(...names), name === '')]
    : extensions;
}

function textsIn({ items }: List, what: string): string[] {
  return items.map(bare).map((item) => {
    if (typeof item !== 'string') throw wrongType(`error parsing ${what}: ${show(item)} is not a string`);
    return item;
  });
}

function addressBytes(address: string): Uint8Array {
  const isVersion6 = address.includes(':');
  const url = `http://${isVersion6 ? `[${address}]` : address}`;
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  if (host === address && /^[\d.]+$/.test(address)) return Uint8Array.from(address.split('.'), Number);
  if (!isVersion6 || !host) throw new FunctionError(`error parsing ip: ${address}`);
  const [head = [], tail = []] = host
    .slice(1, -1)
    .split('::')
    .map((groups) => groups.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return Uint8Array.from(groups.flatMap((group) => [parseInt(group, 16) >> 8, parseInt(group, 16) & 255]));
}
