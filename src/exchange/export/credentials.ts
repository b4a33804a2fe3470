// Tells passwords and tokens outside a Secret by their name or their shape. A false alarm costs more than a miss.

/** A text without one of these has no name that `isCredential` takes. */
export const CREDENTIAL_WORD = /secret|pass|token|(?:api|access|private)[-_.]?key/i;

/** The last word says what a setting is: `PASSWORD_FILE` and `TOKEN_TTL` are not credentials. */
const NAME = /(?:password|passwd|passphrase|token|secret|(?:api|access|private|secret)[-_.]?key|[-_.]pass)$/i;

/** A variable, a template, a path, an address, a sentence, a switch, a small number or a duration. */
const NO_VALUE =
  /^[$%<]|\$[({]|\{\{|^\.{0,2}\/|:\/\/|\s|^(?:true|false|enabled|disabled|null|none|\d{1,5}[a-z]{0,2})$/i;
const PLACEHOLDER =
  /change.?(?:me|it)|replace|placeholder|example|dummy|redacted|^(?:password|secret|token|todo|x+|\*+)$/i;

/** `TLS_SECRET=web-tls` names a Secret. */
const RESOURCE_NAME = /^[a-z]+\d?(?:[-.][a-z]*\d{0,2})*$/;

export function isCredential(name: string, value: string): boolean {
  if (!NAME.test(name) || value.length < 4 || NO_VALUE.test(value) || PLACEHOLDER.test(value)) return false;
  return !(/secret(?:[-_.]?key)?$/i.test(name) && RESOURCE_NAME.test(value));
}

/** The tokens of GitHub, GitLab and Slack start with a mark of their own. */
const MARKED_TOKEN = /\b(?:gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{50,}|glpat-[\w-]{20,}|xox[abp]-\d[\w-]{20,})/g;
const PASSWORD_IN_URL = /(?<=:\/\/[\w.%+-]{0,100}:)[^\s/@'"]{1,200}(?=@[\w[])/g;

/** Those that any text may hold, whatever they are called. */
export function credentialsIn(text: string): { start: number; value: string; what: string }[] {
  const found = (pattern: RegExp, what: string) =>
    Array.from(text.matchAll(pattern), ({ 0: value, index }) => ({ start: index, value, what }));
  return [
    ...found(MARKED_TOKEN, 'An access token'),
    ...found(PASSWORD_IN_URL, 'The password in a URL').filter(({ value }) => isCredential('password', value)),
  ];
}
