// Short names for the ASN.1 that keys and certificates are written in, and its PEM wrapping.
import * as asn1 from 'asn1js';
import { fromByteString, toBase64 } from '../../../base/index.ts';
import { decodeBase64 } from '../encodings.ts';

export type Element = asn1.AsnType;

const CONTEXT_SPECIFIC = 3;

export const sequence = (...value: Element[]): Element => new asn1.Sequence({ value });
export const integer = (value: bigint): Element => asn1.Integer.fromBigInt(value);
export const identifier = (value: string): Element => new asn1.ObjectIdentifier({ value });
export const octets = (valueHex: Uint8Array): Element => new asn1.OctetString({ valueHex });
export const bits = (valueHex: Uint8Array, unusedBits = 0): Element => new asn1.BitString({ valueHex, unusedBits });

export function tagged(tagNumber: number, content: Element | Uint8Array): Element {
  const idBlock = { tagClass: CONTEXT_SPECIFIC, tagNumber };
  return content instanceof Uint8Array
    ? new asn1.Primitive({ idBlock, valueHex: content })
    : new asn1.Constructed({ idBlock, value: [content] });
}

export const bytesOf = (element: Element): Uint8Array => new Uint8Array(element.toBER());

/** The children of a sequence. Anything else has none. */
export const childrenOf = (element: Element | undefined): Element[] =>
  element instanceof asn1.Constructed ? element.valueBlock.value : [];

export const octetsIn = (element: Element | undefined): Uint8Array =>
  element instanceof asn1.OctetString ? element.valueBlock.valueHexView : new Uint8Array();

export const read = (bytes: Uint8Array): Element => asn1.fromBER(bytes).result;

export function toPem(label: string, element: Element): string {
  const lines = toBase64(bytesOf(element)).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

export function fromPem(text: string): { label: string; element: Element } | undefined {
  const [, label, body = ''] = /-----BEGIN ([A-Z ]+)-----([^-]*)-----END \1-----/.exec(text) ?? [];
  const bytes = decodeBase64(body.replace(/\s/g, ''));
  return label && bytes ? { label, element: read(fromByteString(bytes)) } : undefined;
}
