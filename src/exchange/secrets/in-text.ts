// The secrets in env files, settings, scripts, comments and prose.
import { describeValue, splitPair, suspectedByName, type SecretCandidate } from './candidates.ts';
import { CREDENTIAL_WORD, isBareKey, isCredential, isCredentialName, looksRandom } from './credentials.ts';
import { textInBase64 } from './encodings.ts';
import { matchesIn, offsetsOf, slice, unwrapped, type Excerpt } from './excerpt.ts';

/** Every value. kustomize has no values over several lines, but people write them, and those lines are secret too. */
export function candidatesInEnv(file: Excerpt, reason: string, isSuspected: boolean): SecretCandidate[] {
  return matchesIn(file, /^[ \t\ufeff]*([^\s].*)/dgm).flatMap((line) => {
    const isComment = line.text.startsWith('#');
    const { key, value } = splitPair(slice(line, /^#*/.exec(line.text)?.[0].length ?? 0));
    const isProse = key === '' || (!line.text.includes('=') && /\S\s+\S/.test(value.text));
    if ((isComment && isProse) || isBareKey(line.text.trim()) || line.text.startsWith('-----')) return [];
    // A port or a count is no reason for suspicion.
    if (isSuspected && /^\d{1,5}\s*$/.test(value.text) && !isCredentialName(key)) return [];
    // A line of JSON keeps its comma.
    const end = /^\s*".*",\s*$/.test(value.text) ? value.text.lastIndexOf(',') : undefined;
    return { key, value: slice(value, 0, end), what: describeValue(key, reason), isSuspected };
  });
}

const SHAPES: [what: string, pattern: RegExp][] = [
  [
    'A private key',
    /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s#]|\\+[rn])*((?!\\+[rn])[^\s#"'`-](?:[^"'`-]|-(?!--))*?)(?:[\s#]|\\+[rn]){0,200}(?=-----|\\*["'`]|^---|\n[ \t]*[\w.]+:[ \t]*$|$(?![^]))/dgm,
  ],
  [
    'An access token',
    /\b(gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{50,}|glpat-[\w-]{20,}|xox[abp]-\d[\w-]{20,}|A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35}|[rs]k_live_\w{20,}|AGE-SECRET-KEY-1\w{50,}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})/dg,
  ],
  ['The address of a webhook', /hooks\.slack\.com\/services\/(T\w+\/B\w+\/\w{20,})/dg],
];

/** What is a secret by its shape, wherever it stands. */
export function candidatesByShape(whole: Excerpt): SecretCandidate[] {
  const encodedKeys = matchesIn(whole, /(LS0tLS1CRUdJTi[\w+/]+=*)/dg)
    .filter(({ text }) => textInBase64(text.slice(0, 60))?.includes('PRIVATE KEY'))
    .map((value) => ({ key: 'privateKey', value, what: 'A private key', isBase64: true }));
  const inUrls = matchesIn(whole, /:\/\/[\w.%+-]{0,100}:([^\s/'"]{1,200})@[\w[]/dg)
    .filter(({ text }) => isCredential('password', text))
    .map((value) => ({ key: 'password', value, what: 'The password in a URL' }));
  const marked = SHAPES.flatMap(([what, pattern]) =>
    matchesIn(whole, pattern).map((value) => ({ key: 'token', value, what })),
  );
  return [...marked, ...encodedKeys, ...inUrls];
}

const VALUE = /"[^"\n]{0,2000}"|'[^'\n]{0,2000}'|[^\s"'`\\[{|>*&!#](?:[^\s"'`\\&;]|[&;](?!\w+=)){0,2000}/.source;
/** Other names must not match, as their values can hold the pair that is looked for. */
const NAME = `(?=[\\w.-]{0,100}?(?:${CREDENTIAL_WORD.source}))[\\w.-]{3,100}`;

/** Each gives a name and a value. */
const SETTINGS = [
  // A line of properties or of an ini file.
  new RegExp(`^[ \\t]*(?:- )?(${NAME})[ \\t]*=[ \\t]*([^\\s"'].{0,2000}?)(?:[ \\t]+[#\\\\].*)?$`, 'dgim'),
  // Shell, a flag, a connection string, the query of a URL.
  new RegExp(`(?<![\\w.-])(${NAME})\\\\?["']?[ \\t]*=[ \\t]*(?:\\\\(?="))?(${VALUE})`, 'dgi'),
  // JSON and YAML that could not be parsed, and an entry of `env` in them.
  new RegExp(`(?<![\\w./-])(${NAME})["']?[ \\t]*:[ \\t]*(${VALUE})(?=[ \\t]*(?:[,}\\]#]|$))`, 'dgim'),
  new RegExp(`\\bname: *["']?(${NAME})["']?[\\s#-]{1,100}value: *(${VALUE})`, 'dgi'),
  new RegExp(`(--[\\w-]{3,100}|requirepass) +(?!-)(${VALUE})`, 'dg'),
  /<([\w.-]{3,100})>([^<\n]+)<\//dg,
  // A .netrc file.
  /(?:^[ \t]*|\blogin \S+ )(password) (\S+)$/dgm,
];

/** Values with the name of a password or a token, in any syntax. */
export function candidatesByName(whole: Excerpt): SecretCandidate[] {
  if (!CREDENTIAL_WORD.test(whole.text)) return [];
  const settings = SETTINGS.flatMap((pattern) =>
    [...whole.text.matchAll(pattern)].flatMap(({ 1: key = '', 2: written = '', indices }) => {
      if (!CREDENTIAL_WORD.test(key)) return [];
      const start = indices?.[2]?.[0] ?? 0;
      const value = unwrapped(slice(whole, start, start + written.replace(/[,;)\]}]+$/, '').length));
      return isCredential(key, value.text) ? suspectedByName(key, value) : [];
    }),
  );
  const headers = matchesIn(whole, /\b(?:Bearer|Basic) ([\w.~+/-]{8,}=*)/dg).filter(({ text }) => looksRandom(text));
  const inProse = matchesIn(
    whole,
    /\b(?:password|token|secret) (?:is|was):? [`"']?([^\s`"']{5,200}[^\s`"'.,])/dgi,
  ).filter(({ text }) => looksRandom(text));
  const literals = matchesIn(whole, /\bsecret\b(?:.|\\\r?\n){0,200}?--from-literal[= ]((?:.*\\\r?\n){0,100}.*)/dg)
    .flatMap((rest) => matchesIn(rest, /(?:^|--from-literal[= ])("[^"]*"|'[^']*'|[^\s=]+=(?:"[^"]*"|'[^']*'|\S+))/dg))
    .map((pair) => splitPair(pair))
    .map(({ key, value }) => ({ key, value, what: describeValue(key, ', in a command that makes a Secret') }));
  return [
    ...literals,
    ...settings,
    ...inProse.map((value) => suspectedByName('password', value)),
    ...headers.map((value) => suspectedByName('Authorization', value)),
  ];
}

/**
 * Random-looking words in comments near a secret, where people keep the old password. In an env file, in any comment.
 */
export function candidatesInComments(
  whole: Excerpt,
  secrets: readonly SecretCandidate[],
  isEnvFile: boolean,
): SecretCandidate[] {
  if (secrets.length === 0 || !whole.text.includes('#')) return [];
  const lineAt = lineNumbers(whole.text);
  const marked = new Set(secrets.map(({ value }) => lineAt[offsetsOf(value)[0]]));
  // Lines that hold only a comment are taken together, and may be up to two lines from the secret.
  return [...whole.text.matchAll(/(?:^[ \t]*#.*\r?\n?){1,200}|[ \t]#.*/gm)].flatMap(({ 0: comment, index }) => {
    const [first = 0, last = 0] = [lineAt[index], lineAt[index + comment.length - 1]];
    const near = lineAt[index - 1] === first ? [first] : [first - 2, first - 1, last + 1, last + 2];
    if (!isEnvFile && !near.some((line) => marked.has(line))) return [];
    return matchesIn(slice(whole, index, index + comment.length), /(?:^|[\s#:=("'`])([^\s#:=("'`,)]{6,})/dg)
      .map((word) => slice(word, 0, word.text.replace(/\.$/, '').length))
      .filter(({ text }) => looksRandom(text) && !/\/\/|^v?\d+\.\d|^[A-Z]+-\d+$|^base64|^sha\d|@.*\./i.test(text))
      .map((value) => ({ key: '', value, what: 'A word in a comment beside a secret', isSuspected: true }));
  });
}

/** The line of each character. */
function lineNumbers(text: string): Uint32Array {
  const lines = new Uint32Array(text.length);
  for (let index = 1; index < text.length; index++)
    lines[index] = (lines[index - 1] ?? 0) + Number(text[index - 1] === '\n');
  return lines;
}
