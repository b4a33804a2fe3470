// Hides secrets in what is printed about a workspace. Lines and columns stay where they are.
import { getOrCreate, toBase64, withoutByteOrderMark, type FileContent } from '../../base/index.ts';
import type { BuildResult } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { looksRandom } from './credentials.ts';
import { scanWithBuild } from './replace.ts';
import { outermost, type ScannedText, type SecretRange, type SecretScan } from './scan.ts';
import { unreadFiles } from './unread-files.ts';

const WORD = /[\p{L}\p{N}]+/gu;
export const HIDDEN = '****';

export class SecretMask {
  readonly #scan: SecretScan;
  /** Files that no build may read, or that are unlisted and no manifests. They could hold anything. */
  readonly #unread: ReadonlySet<string>;
  readonly #masked = new Map<ScannedText, string>();
  /** Every secret as it is written, as it is read and in base64. */
  readonly #secretText: string;
  /** The words that are still visible in the masked files. */
  #publicWords: Set<string> | undefined;

  /** `workspaces` are all those whose files will be shown: the original first, then each with a fix made. */
  constructor(workspaces: readonly [Workspace, ...Workspace[]], ...results: BuildResult[]) {
    const unread = unreadFiles(workspaces[0]).filter(({ path, why }) => why === 'refused' || !/\.ya?ml$/.test(path));
    this.#unread = new Set(unread.map(({ path }) => path));
    this.#scan = scanWithBuild(workspaces, ...results);
    const written = this.#scan.texts.flatMap(({ text, ranges }) =>
      ranges.map(({ start, end }) => text.slice(start, end)),
    );
    const values = [...this.#scan.secrets.keys()];
    const encoded = values.flatMap((value) => [value, `${value}\n`, `"${value}"`].map(toBase64));
    this.#secretText = [...new Set([...written, ...values, ...encoded])].join('\n');
  }

  /** A file of one of the workspaces, with a star for each character of a secret. */
  file(path: string, content: FileContent): string {
    const scanned = this.#scan.at(content, { kind: 'file', name: path });
    return scanned ? withoutByteOrderMark(this.#maskedText(scanned)) : HIDDEN;
  }

  hasSecrets(path: string, content: FileContent): boolean {
    return this.#unread.has(path) || this.#scan.at(content, { kind: 'file', name: path })?.ranges.length !== 0;
  }

  /** The value of a field of the output. A short secret is known by its `key`. */
  value(key: string, value: string): string {
    const label = `${key}: `;
    const ranges = this.#scan.repeatsIn({ kind: 'field', name: 'value', text: label + value });
    const inValue = ranges
      .filter(({ end }) => end > label.length)
      .map((range) => ({ ...range, start: Math.max(0, range.start - label.length), end: range.end - label.length }));
    return starred(value, inValue, () => HIDDEN);
  }

  /** A sentence or an error message. It may quote a secret cut short, folded or as a list of bytes. */
  message(text: string): string {
    if (this.#secretText === '') return text;
    // Go shows each byte of UTF-16, and every second one is zero.
    const plain = text.replaceAll('\0', '').replace(/\[\d{1,3}(?: \d{1,3}){3,}\]/g, `[${HIDDEN}]`);
    const masked = starred(plain, this.#scan.repeatsIn({ kind: 'field', name: 'message', text: plain }), () => HIDDEN);
    const hideWords = (part: string, isQuoted: boolean) =>
      part.replace(WORD, (word, at: number) => {
        const isEscaped = part[at - 1] === '\\';
        const own = word.slice(isEscaped ? 1 : 0);
        const mayBeValue =
          isQuoted || /=["']?$/.test(part.slice(Math.max(0, at - 2), at)) || (own.length >= 4 && looksRandom(own));
        return mayBeValue && this.#isSecretWord(own) ? word.slice(0, isEscaped ? 1 : 0) + HIDDEN : word;
      });
    return masked
      .split(/(`[^`]*`|"(?:[^"\\\n]|\\.)*")/)
      .map((part, index) => hideWords(part, index % 2 === 1))
      .join('');
  }

  #isSecretWord(word: string): boolean {
    this.#publicWords ??= new Set(this.#scan.texts.flatMap((each) => this.#maskedText(each).match(WORD) ?? []));
    if (word === '' || this.#publicWords.has(word)) return false;
    // A short word counts only if it is a whole word of a secret: any long base64 holds most pairs of letters.
    if (word.length >= 6) return this.#secretText.includes(word);
    return new RegExp(`(?<![A-Za-z\\d])${word}(?![A-Za-z\\d])`).test(this.#secretText);
  }

  #maskedText(scanned: ScannedText): string {
    const hide = (secret: string) => secret.replace(/\S.*/g, ({ length }) => '*'.repeat(length));
    return getOrCreate(this.#masked, scanned, ({ kind, name, text, ranges }) =>
      kind === 'file' && this.#unread.has(name) ? hide(text) : starred(text, ranges, hide),
    );
  }
}

function starred(text: string, ranges: readonly SecretRange[], hide: (secret: string) => string): string {
  const kept = outermost(ranges);
  const pieces = kept.map(
    ({ start, end }, index) => text.slice(kept[index - 1]?.end ?? 0, start) + hide(text.slice(start, end)),
  );
  return pieces.join('') + text.slice(kept.at(-1)?.end ?? 0);
}
