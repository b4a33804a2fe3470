// Base64, through the platform's `btoa` and `atob`. These work on byte strings, which have one character for each byte.
import { bytesOf, type FileContent } from './file-content.ts';

/** A call can take only so many arguments. */
const SLICE = 8192;

// fflate has these two, but to import it here would put its decompressor into the first download of the Worker.
export function toByteString(content: FileContent): string {
  const bytes = bytesOf(content);
  let text = '';
  for (let at = 0; at < bytes.length; at += SLICE)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + SLICE));
  return text;
}

export function fromByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export const toBase64 = (content: FileContent): string => btoa(toByteString(content));

/** Throws if the text is not base64. */
export const fromBase64 = (encoded: string): Uint8Array => fromByteString(atob(encoded));

/** Whether Go would decode it. Unlike `atob`, Go needs the padding, and skips no space other than a line break. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}
