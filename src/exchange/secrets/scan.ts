// Finds the secrets of some workspaces and every place where they stand, and writes texts without them.
import { getOrCreate, toBase64, type FileContent } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import type { SecretCandidate } from './candidates.ts';
import { looksRandom } from './credentials.ts';
import { decodeFile, isEncodedText, textInBase64, type DecodedFile } from './encodings.ts';
import { EXAMPLE_VALUES } from './example-values.ts';
import { excerptOf, offsetsOf, unwrapped, type Excerpt } from './excerpt.ts';
import { documentsOf, SecretFinder, type PlacedText } from './find.ts';
import { candidatesAmong, dataTestFor, type ValueInSecret } from './in-charts.ts';
import { candidatesByName, candidatesByShape } from './in-text.ts';
import { RepeatFinder, repeatRuleOf, type KnownValue } from './repeats.ts';
import { mapTexts, type TextPlace } from './texts.ts';

export interface Secret extends KnownValue {
  what: string;
  isSuspected: boolean;
  /** The longer secret that it was found in, such as the file or the URL around a password. */
  partOf?: Secret;
}

/** A place to rewrite: one secret, or base64 with secrets inside it. */
export type SecretRange = { start: number; end: number } & (
  { secret: Secret; isRepeat?: boolean; asBase64?: boolean } | { decoded: string; inner: SecretRange[] }
);

export interface ScannedText extends PlacedText, DecodedFile {
  ranges: SecretRange[];
}

/** Nothing, a switch, a variable, a template, or a stand-in from an earlier time. The build may depend on these. */
const NO_SECRET =
  /^(?:[^\p{L}\p{N}]{0,3}|true|false|yes|no|on|off|null|\$\{\w+\}|\$\([\w.-]+\)|\{\{[^{}]*\}\}|replaced-\d+\xff?)$/iu;

/** Base64 on one line, or broken into lines as kustomize prints it. */
const BASE64 =
  /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{60,100}\r?\n[ \t]*(?=[A-Za-z\d+/=]+\r?$))*[A-Za-z\d+/]*={0,2}(?<=\S{2}|=)/gm;

export class SecretScan {
  /** By value, in the order in which they were found. */
  readonly secrets = new Map<string, Secret>();
  readonly texts: ScannedText[] = [];
  readonly #byPlace = new Map<string, Map<FileContent, ScannedText>>();
  readonly #repeats: RepeatFinder<Secret>;

  /** `builtSecrets` is the YAML of the Secrets that the builds give: a replacement can fill one from anywhere. */
  constructor(
    workspaces: readonly Workspace[],
    builtSecrets: readonly string[] = [],
    ofCharts: readonly ValueInSecret[] = [],
  ) {
    for (const workspace of workspaces) {
      mapTexts(workspace, (content, place) => {
        getOrCreate(this.#textsAt(place), content, () => {
          const scanned = { ...place, ...decodeFile(content), ranges: [] };
          this.texts.push(scanned);
          return scanned;
        });
        return content;
      });
    }
    const finder = new SecretFinder(workspaces, this.texts);
    for (const each of this.texts) {
      const inSecrets = each.kind === 'file' ? candidatesAmong(ofCharts, each.name, each.text) : [];
      each.ranges = [...inSecrets, ...finder.candidatesIn(each)].flatMap((found) => this.#admit(found));
    }
    for (const text of builtSecrets) {
      for (const found of finder.candidatesIn({ kind: 'field', name: '', text }))
        if (!found.isSuspected && !this.#holdsKnown(found)) this.#admit(found);
    }
    const wholeSecrets = [...this.secrets.values()];
    for (const secret of wholeSecrets) this.#admitParts(secret);
    this.#repeats = new RepeatFinder(this.secrets.values());
    for (const each of this.secrets.size > 0 ? this.texts : []) {
      const repeats = this.repeatsIn(each);
      each.ranges = [...each.ranges, ...(finder.isTemplate(each) ? repeats.filter(dataTestFor(each.text)) : repeats)];
    }
  }

  /** One of the texts of the scanned workspaces. */
  at(content: FileContent, place: TextPlace): ScannedText | undefined {
    return this.#textsAt(place).get(content);
  }

  /** Where the known secrets stand in any text, plain or in base64. */
  repeatsIn(placed: PlacedText): SecretRange[] {
    const { kind, name, text } = placed;
    const isProse = kind === 'field' && !/output$|^questions\.expected$/i.test(name);
    const context = {
      isPath: kind === 'path',
      isProse,
      documents: isProse ? undefined : () => documentsOf(placed),
    };
    return [...this.#repeats.find(text, context).map(repeatRange), ...this.#inBase64(text)];
  }

  #inBase64(text: string): SecretRange[] {
    const ranges: SecretRange[] = [];
    for (const { 0: run, index: start } of text.matchAll(BASE64)) {
      // An escaped line break in front reads as one more letter.
      const skipped = text[start - 1] === '\\' ? 1 : 0;
      const decoded = run.length >= 4 && /.[A-Z\d=]/.test(run) ? textInBase64(run.slice(skipped)) : undefined;
      if (decoded === undefined) continue;
      const core = unwrapped(excerptOf(decoded));
      const secret = this.secrets.get(core.text);
      const inner = secret
        ? [{ ...rangeOf(core), secret, isRepeat: true }]
        : [...this.#repeats.find(decoded).map(repeatRange), ...this.#inBase64(decoded)];
      if (inner.length > 0) ranges.push({ start: start + skipped, end: start + run.length, decoded, inner });
    }
    return ranges;
  }

  #textsAt({ kind, name }: TextPlace): Map<FileContent, ScannedText> {
    return getOrCreate(this.#byPlace, `${kind} ${name}`, () => new Map<FileContent, ScannedText>());
  }

  #admit(candidate: SecretCandidate): SecretRange[] {
    const { key, what, isSuspected = false } = candidate;
    const value = unwrapped(candidate.value);
    const isBase64 = candidate.isBase64 || (isSuspected && this.#encodesKnown(value.text));
    const decoded = isBase64 ? textInBase64(value.text) : undefined;
    // A short password that was not encoded can be valid base64 by chance.
    const isEncoded =
      decoded !== undefined && (value.text.length > 40 || value.text.endsWith('=') || /^[ -~\s]*$/.test(decoded));
    if (isEncoded) {
      const inner = this.#admit({ ...candidate, value: excerptOf(decoded), isBase64: false });
      return inner.length > 0 ? [{ ...rangeOf(value), decoded, inner }] : [];
    }
    if (NO_SECRET.test(value.text) || EXAMPLE_VALUES.has(`${key}=${value.text}`)) return [];
    const repeatRule = repeatRuleOf(key, value.text);
    const secret = getOrCreate(this.secrets, value.text, () => ({
      value: value.text,
      key,
      what,
      isSuspected,
      repeatRule,
    }));
    if (secret.isSuspected && !isSuspected) Object.assign(secret, { what, isSuspected });
    if (repeatRule === 'anywhere' || secret.repeatRule === 'beside-key') secret.repeatRule = repeatRule;
    return [{ ...rangeOf(value), secret, asBase64: decoded !== undefined }];
  }

  /** The base64 of a known secret, or of a stand-in, is not one more secret. */
  #encodesKnown(text: string): boolean {
    const decoded = textInBase64(text) ?? '';
    return this.secrets.has(decoded) || /^replaced-\d+$/.test(decoded);
  }

  /** Whether a built value was put together from a secret that the files show. */
  #holdsKnown({ value: { text }, isBase64 }: SecretCandidate): boolean {
    return this.secrets.has(unwrapped(excerptOf((isBase64 && textInBase64(text)) || text)).text);
  }

  /** Adds the password inside a file, a URL or a line as a secret too, since it is often repeated alone. */
  #admitParts(secret: Secret): void {
    const whole = excerptOf(secret.value);
    const add = (key: string, value: string, repeatRule = repeatRuleOf(key, value)) => {
      if (!NO_SECRET.test(value))
        getOrCreate(this.secrets, value, () => ({ ...secret, value, key, repeatRule, partOf: secret }));
    };
    for (const { key, value } of [...candidatesByShape(whole), ...candidatesByName(whole)]) add(key, value.text);
    if (!/[\s:=;]/.test(secret.value) || secret.value.length > 100_000) return;
    // Docker's `auth` is the base64 of `user:password`.
    const decoded = (secret.value.match(/[A-Za-z\d+/]{8,}=*/g) ?? []).filter(isEncodedText).map(textInBase64);
    for (const word of [secret.value, ...decoded].join(' ').split(/[\s"'=:,;@<>{}[\]]+/)) {
      const isName = /^[a-z\d]+(?:[-./][a-z\d]+)+$|^\/|^v\d/.test(word);
      if (word.length >= 6 && looksRandom(word) && !isName) add('', word, 'as-value');
    }
  }
}

const repeatRange = ({ start, end, item }: { start: number; end: number; item: Secret }): SecretRange => ({
  start,
  end,
  secret: item,
  isRepeat: true,
});

function rangeOf(excerpt: Excerpt): { start: number; end: number } {
  const [start, end] = offsetsOf(excerpt);
  return { start, end };
}

/** Sorts the ranges. Where two overlap, the outer one stays and grows to cover both. */
export function outermost(ranges: readonly SecretRange[]): SecretRange[] {
  const kept: SecretRange[] = [];
  for (const range of ranges.toSorted((left, right) => left.start - right.start || right.end - left.end)) {
    const last = kept.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else kept.push({ ...range });
  }
  return kept;
}

/** `standInFor` gives undefined for a secret that is to stay. */
export function rewrite(
  text: string,
  ranges: readonly SecretRange[],
  standInFor: (secret: Secret, written: string) => string | undefined,
): string {
  const changes = (range: SecretRange): boolean =>
    'secret' in range ? standInFor(range.secret, '') !== undefined : range.inner.some(changes);
  let [result, reached] = ['', 0];
  for (const range of outermost(ranges.filter(changes))) {
    const written = text.slice(range.start, range.end);
    const plain =
      'secret' in range ? (standInFor(range.secret, written) ?? '') : rewrite(range.decoded, range.inner, standInFor);
    result += text.slice(reached, range.start) + ('secret' in range && !range.asBase64 ? plain : toBase64(plain));
    reached = range.end;
  }
  return result + text.slice(reached);
}
