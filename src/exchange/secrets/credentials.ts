// Recognizes passwords and tokens outside a Secret, by their name or their shape.

/** A text without one of these has no name that `isCredential` takes. */
export const CREDENTIAL_WORD =
  /secret|pass|pwd|token|credential|auth|(?:api|access|private|license|encryption)[-_.]?key/i;

/** The last word says what a setting is: `PASSWORD_FILE` and `TOKEN_TTL` are not credentials. */
const PASSWORD_NAME = /(?:password|passwd|passphrase|(?:^|[-_.])(?:pass|pwd)|requirepass)$/i;
const KEY_NAME = /(?:token|(?:api|access|private|license|encryption)[-_.]?key|key[-_]data|key[-_]base)$/i;
/** These often hold the name of a Secret, or of a method. */
const AMBIGUOUS_NAME = /(?:secret(?:[-_.]?key)?|credentials?|(?:^|[-_.])auth)$/i;

/** A variable, a template, a path, an address, a switch or a duration. */
const NO_VALUE =
  /^\$[A-Za-z_.-]+$|^[%<]|\$[({]|\{\{|^\.{0,2}\/|:\/\/|^(?:true|false|enabled|disabled|null|none|\d{1,5}[a-z]{1,2})$/i;
const PLACEHOLDER =
  /^(?:change.?(?:me|it)|replace.?me|placeholder|example|dummy|redacted|password|secret|token|string|todo|x+|\*+)$/i;

/** `TLS_SECRET=web-tls` names a Secret. */
const RESOURCE_NAME = /^[a-z]+\d?(?:[-.][a-z]*\d{0,2})*$/;
/** `existingSecretKey: CORE_SECRET` names a key in one. */
const KEY_IN_SECRET = /^[A-Z]+(?:_[A-Z]+)+$/;

export function isCredentialName(name: string): boolean {
  return PASSWORD_NAME.test(name) || KEY_NAME.test(name) || AMBIGUOUS_NAME.test(name);
}

/** A key with no value, such as `API_TOKEN`, is a common mistake in a generator and no secret. */
export function isBareKey(text: string): boolean {
  return /^[A-Z][A-Z_\d]*$/.test(text) && (text.includes('_') || text.length < 6 || isCredentialName(text));
}

export function isCredential(name: string, value: string): boolean {
  if (!isCredentialName(name) || value.length < 4 || NO_VALUE.test(value) || PLACEHOLDER.test(value)) return false;
  // A passphrase has a few words. A longer text is a description.
  if (PASSWORD_NAME.test(name)) return value.split(/\s+/, 7).length < 7;
  if (/\s|^\d{1,5}$/.test(value)) return false;
  if (/^existing/i.test(name) && KEY_IN_SECRET.test(value)) return false;
  return KEY_NAME.test(name) || !RESOURCE_NAME.test(value);
}

/** Whether it is unlike a word or a name: letters with digits, with symbols, or with capitals in odd places. */
export function looksRandom(value: string): boolean {
  return /\p{L}/u.test(value) && /[\d!@#$%^&*+=~?]|[A-Z]{2}[a-z]|[a-z][A-Z]{2}|[^\0-\x7f]/.test(value);
}
