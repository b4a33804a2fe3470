// The forms of names, keys, paths and addresses. Each check lets a field pass that is left out.
import { byteLength } from '../../go/index.ts';
import type { Field } from './field.ts';
import { between } from './general.ts';
import type { Check } from './rule.ts';

interface Problem {
  readonly detail: string;
  readonly maxLength?: number;
}

export interface Syntax extends Check {
  readonly problems: (text: string) => readonly Problem[];
  /** Checks the field's key, and not its value. */
  readonly ofKey: Check;
}

export function syntax(name: string, problems: Syntax['problems']): Syntax {
  const report = (field: Field, text: string, isKey: boolean) => {
    for (const { detail, maxLength } of problems(text)) {
      const facts = { syntax: name, ...(maxLength && { maxLength }), ...(isKey && { isKey }) };
      field.invalid(maxLength ? 'too-long' : 'bad-syntax', detail, facts);
    }
  };
  const ofValue: Check = (field) => {
    if (field.hasText) report(field, field.text, false);
  };
  return Object.assign(ofValue, { problems, ofKey: (field: Field) => report(field, String(field.key), true) });
}

export function matches({ problems }: Syntax, text: string): boolean {
  return problems(text).length === 0;
}

const NONE: readonly Problem[] = [];

export function unless(isRight: boolean, detail: string): readonly Problem[] {
  return isRight ? NONE : [{ detail }];
}

export function tooLong(text: string, maxLength: number): readonly Problem[] {
  if (text.length * 3 <= maxLength || byteLength(text) <= maxLength) return NONE;
  return [{ detail: `must be no more than ${maxLength} characters`, maxLength }];
}

/** A length that the server allows is tested first, as these patterns can be slow on a long text. */
function patterned(name: string, maxLength: number, pattern: RegExp, detail: string): Syntax {
  return syntax(name, (text) => {
    if (text.length <= maxLength && pattern.test(text)) return NONE;
    return [...tooLong(text, maxLength), ...unless(text.length > 10 * maxLength || pattern.test(text), detail)];
  });
}

const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const ENDS = 'must start and end with an alphanumeric character';
const WORD = /^(?:[A-Za-z0-9][-\w.]*)?[A-Za-z0-9]$/;

export const dnsSubdomain = patterned(
  'dns-subdomain',
  253,
  new RegExp(`^${LABEL}(?:\\.${LABEL})*$`),
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${ENDS}`,
);

const labelWithoutHint = patterned(
  'dns-label',
  63,
  new RegExp(`^${LABEL}$`),
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ENDS}`,
);

export const dnsLabel = syntax('dns-label', (text) =>
  text.includes('.') && matches(dnsSubdomain, text)
    ? [...tooLong(text, 63), { detail: 'must not contain dots' }]
    : labelWithoutHint.problems(text),
);

export const dns1035Label = patterned(
  'dns-1035-label',
  63,
  /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
);

export const wildcardHost = syntax('dns-subdomain', (text) => dnsSubdomain.problems(text.replace(/^\*\./, 'a.')));

export const labelValue = patterned(
  'label-value',
  63,
  new RegExp(`^$|${WORD.source}`),
  `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`,
);

const namePart = patterned('', 63, WORD, `must consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`);

export const qualifiedName = syntax('qualified-name', (text) => {
  const slash = text.indexOf('/');
  if (text.includes('/', slash + 1)) {
    return unless(
      false,
      `a qualified name must consist of alphanumeric characters, '-', '_' or '.', and ${ENDS} with an optional DNS subdomain prefix and '/'`,
    );
  }
  const of = (part: string, problems: readonly Problem[]) =>
    problems.map((problem) => ({ ...problem, detail: `${part} part ${problem.detail}` }));
  const ofName = of('name', namePart.problems(text.slice(slash + 1)));
  return slash < 0 ? ofName : [...of('prefix', dnsSubdomain.problems(text.slice(0, slash))), ...ofName];
});

export function inAnyCase(name: string, { problems }: Syntax): Syntax {
  return syntax(name, (text) => problems(text.toLowerCase()));
}

const keyCharacters = patterned(
  '',
  253,
  /^[-.\w]+$/,
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
);

export const configKey = syntax('config-key', (text) => [
  ...keyCharacters.problems(text),
  ...unless(text !== '.', "must not be '.'"),
  ...unless(!text.startsWith('..'), "must not start with '..'"),
]);

export const envName = syntax('env-name', (text) =>
  unless(
    /^[ -<>-~]+$/.test(text),
    "a valid environment variable name must consist only of printable ASCII characters other than '='",
  ),
);

export const portName = syntax('port-name', (text) => [
  ...tooLong(text, 15),
  ...unless(/^[-a-z0-9]+$/.test(text), 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)'),
  ...unless(/[a-z]/.test(text), 'must contain at least one letter (a-z)'),
  ...unless(!text.includes('--'), 'must not contain consecutive hyphens'),
  ...unless(!/^-|-$/.test(text), 'must not begin or end with a hyphen'),
]);

export const portNumber = between(1, 65535);

export const portNumberOrName = [portNumber, portName];

/** A name that only has to fit in a URL. */
export const pathSegment = syntax('path-segment', (text) => [
  ...unless(text !== '.' && text !== '..', `may not be '${text}'`),
  ...['/', '%'].flatMap((character) => unless(!text.includes(character), `may not contain '${character}'`)),
]);

export const noBacksteps = syntax('path', (text) => unless(!text.split('/').includes('..'), "must not contain '..'"));

export const relativePath = syntax('relative-path', (text) => [
  ...unless(!text.startsWith('/'), 'must be a relative path'),
  ...noBacksteps.problems(text),
]);

export const absolutePath = syntax('absolute-path', (text) => unless(text.startsWith('/'), 'must be an absolute path'));

export const percentage = syntax('percentage', (text) =>
  unless(/^\d+%$/.test(text), "a valid percent string must be a numeric string followed by an ending '%'"),
);

export const headerName = syntax('header-name', (text) =>
  unless(/^[-A-Za-z0-9]+$/.test(text), "a valid HTTP header must consist of alphanumeric characters or '-'"),
);

/** Such as `example.com/controller`. */
export const domainPrefixedPath = syntax('domain-prefixed-path', (text) => {
  const [, host, path] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  if (!host || !path) return unless(false, 'must be a domain-prefixed path (such as "acme.io/foo")');
  return dnsSubdomain.problems(host);
});

export function domainOfAtLeast(segments: number): Syntax {
  return syntax('domain', (text) => {
    const name = text.replace(/\.$/, '');
    const detail = `should be a domain with at least ${segments} segments separated by dots`;
    return [...dnsSubdomain.problems(name), ...unless(name.split('.').length >= segments, detail)];
  });
}
