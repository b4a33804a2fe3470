// Copies of workspaces with stand-ins in place of their secrets.
import { questionStatuses } from '../../analysis/index.ts';
import { asText, fromByteString, getOrCreate } from '../../base/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import { helmFor, type Workspace } from '../../model/index.ts';
import { valuesInSecrets } from './in-charts.ts';
import { withInputLinesOf, withOutputValuesOf } from './in-questions.ts';
import { outermost, rewrite, SecretScan, type Secret, type SecretRange } from './scan.ts';
import { mapTexts } from './texts.ts';

/** One secret value, at the first place that shows it to be one. */
export interface FoundSecret {
  /** What to put in `keep`. It is the same for each call on the same workspace. */
  id: number;
  /** Backticks mark the user's own names. It never holds the secret. */
  what: string;
  /** It is outside any Secret, and only its name or its file makes it likely to be one. */
  isSuspected: boolean;
  /** Missing where `field` is given. */
  file?: string;
  /** Such as `note` or `expectedOutput`. */
  field?: string;
  line: number;
}

/** Reads the Secrets that the builds give, too. */
export function scanWithBuild(workspaces: readonly Workspace[], ...results: BuildResult[]): SecretScan {
  const built = results
    .flatMap((result) => traceOf(result).output)
    .filter(({ resource }) => resource.id.kind === 'Secret');
  return new SecretScan(
    workspaces,
    built.map(({ printed }) => printed.text),
    results.flatMap((result) => valuesInSecrets(traceOf(result))),
  );
}

/** Only Helm can tell which values go into a Secret, so it runs here even where it is off. */
function buildWithCharts(workspace: Workspace, engine: Engine): BuildResult {
  const result = engine.build(workspace);
  const { failure, flags } = traceOf(result);
  const isRefused = failure?.cause.code === 'helm-disabled' || failure?.cause.code === 'helm-too-new';
  return isRefused ? engine.build({ ...workspace, helm: helmFor(flags) }) : result;
}

const NUMBER = /^[-+]?(?:\d[\d_]*(?:\.\d*)?(?:e[-+]?\d+)?|0x[\da-f]+)$/i;
const DATE = /^\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?$/;

/** Gives a secret the same stand-in in all of its workspaces. */
export class SecretReplacer {
  readonly #engine: Engine;
  readonly #scan: SecretScan;
  readonly #ids = new Map<Secret, number>();
  readonly #numbers = new Map<Secret, number>();
  /** A workspace that was shared before has stand-ins already. */
  readonly #lastNumberUsed: number = 0;

  constructor(workspaces: readonly Workspace[], engine: Engine) {
    this.#engine = engine;
    this.#scan = scanWithBuild(workspaces, ...workspaces.map((each) => buildWithCharts(each, engine)));
    for (const secret of this.#scan.secrets.values()) this.#ids.set(secret, this.#ids.size);
    for (const { text } of this.#scan.texts) {
      for (const [, used] of text.matchAll(/replaced-(\d{1,6})\b/g))
        this.#lastNumberUsed = Math.max(this.#lastNumberUsed, Number(used));
    }
  }

  /** The secrets that stand in these workspaces, which may hold fewer files than those that were scanned. */
  list(workspaces: readonly Workspace[]): FoundSecret[] {
    const found = new Map<Secret, FoundSecret & { isRepeat?: boolean }>();
    const secretsIn = (range: SecretRange): { secret: Secret; isRepeat?: boolean }[] =>
      'secret' in range ? [range] : range.inner.flatMap(secretsIn);
    for (const workspace of workspaces) {
      mapTexts(workspace, (content, place) => {
        const { text = '', ranges = [] } = this.#scan.at(content, place) ?? {};
        let [line, counted] = [1, 0];
        for (const range of outermost(ranges)) {
          line += text.slice(counted, range.start).split('\n').length - 1;
          counted = range.start;
          for (const { secret: part, isRepeat } of secretsIn(range)) {
            const secret = part.partOf ?? part;
            if (found.has(secret) && (isRepeat || !found.get(secret)?.isRepeat)) continue;
            const where = place.kind === 'file' ? { file: place.name } : { field: place.name };
            const what = this.#withoutSecrets(secret.what);
            found.set(secret, {
              id: this.#ids.get(secret) ?? 0,
              what,
              isSuspected: secret.isSuspected,
              ...where,
              line,
              isRepeat,
            });
          }
        }
        return content;
      });
    }
    return [...found.values()].map(({ isRepeat: _, ...each }) => each);
  }

  replace(workspace: Workspace, keep: readonly number[] = []): Workspace {
    const kept = new Set(keep);
    let isChanged = false;
    const copy = mapTexts(workspace, (content, place) => {
      const scanned = this.#scan.at(content, place);
      if (!scanned?.ranges.length) return content;
      const text = rewrite(scanned.text, scanned.ranges, (secret, written) => {
        if (kept.has(this.#ids.get(secret.partOf ?? secret) ?? -1)) return undefined;
        // Whether a file is UTF-8 decides between `data` and `binaryData`, and an env file is refused if it is not.
        const hasBadBytes = scanned.isBytes && asText(fromByteString(written)) === undefined;
        return this.#standInFor(secret) + (hasBadBytes ? '\xff' : '');
      });
      isChanged ||= text !== scanned.text;
      return text === scanned.text ? content : scanned.encode(text);
    });
    return withInputLinesOf(workspace, isChanged ? this.#withOutputsInStep(workspace, copy) : workspace);
  }

  /** For a text that is no part of the workspaces. */
  replaceInText(text: string, keep: readonly number[]): string {
    return rewrite(text, this.#scan.repeatsIn({ kind: 'field', name: 'text', text }), (secret) =>
      keep.includes(this.#ids.get(secret.partOf ?? secret) ?? -1) ? undefined : this.#standInFor(secret),
    );
  }

  /** YAML gives the stand-in the type that it gave the value. */
  #standInFor(secret: Secret): string {
    const number = getOrCreate(this.#numbers, secret, () => this.#lastNumberUsed + this.#numbers.size + 1);
    if (DATE.test(secret.value)) return `${3000 + number}-01-01${secret.value.includes('T') ? 'T00:00:00Z' : ''}`;
    return NUMBER.test(secret.value)
      ? `${10_000 + number}${secret.value.includes('.') ? '.5' : ''}`
      : `replaced-${number}`;
  }

  #withoutSecrets(text: string): string {
    return text.replace(/(?<=`).*(?=`)/, (name) =>
      rewrite(name, this.#scan.repeatsIn({ kind: 'path', name: '', text: name }), () => '…'),
    );
  }

  /** Stand-ins change the name hashes. Quoted hashes are updated too, so an expected output still matches. */
  #withOutputsInStep(original: Workspace, copy: Workspace): Workspace {
    const [before, after] = [this.#engine.build(original), this.#engine.build(copy)];
    if (!before.ok || !after.ok) return copy;
    const hashes = renewedHashes(before, after);
    const rehashed = mapTexts(copy, (content, { kind }) => {
      if (typeof content !== 'string' || kind === 'path') return content;
      const text = hashes.size > 0 ? content.replace(HASH, (hash) => hashes.get(hash) ?? hash) : content;
      // kustomize prints long base64 as a block, and that of a stand-in is short.
      const unfolded = (block: string, key: string, value: string) =>
        after.yaml.includes(` ${key} ${value}\n`) ? `${key} ${value}` : block;
      return kind === 'file' ? text : text.replace(/(?<!\S)(\S+:) \|\r?\n +([\w+/]+=*)$/gm, unfolded);
    });
    const renewed = withOutputValuesOf(original, rehashed, before, after);
    // The expected output can hold a short secret inside a longer value.
    const isLost = original.expectedOutput && this.#meetsExpectation(original) && !this.#meetsExpectation(renewed);
    return isLost ? { ...renewed, expectedOutput: after.yaml } : renewed;
  }

  #meetsExpectation(workspace: Workspace): boolean {
    const statuses = questionStatuses(workspace, this.#engine.build(workspace));
    return statuses.some(({ key, isMet }) => key === 'expectedOutput' && isMet);
  }
}

const HASH = /(?<=-)[bcdfghkmt245-9]{10}\b/g;

function renewedHashes(before: BuildResult, after: BuildResult): Map<string, string> {
  const [old = [], renewed = []] = [before, after].map((result) =>
    traceOf(result).output.map(({ resource }) => resource.id.name.match(HASH)?.at(-1)),
  );
  if (old.length !== renewed.length) return new Map();
  return new Map(
    old.flatMap((hash, index) => (hash && renewed[index] && hash !== renewed[index] ? [[hash, renewed[index]]] : [])),
  );
}
