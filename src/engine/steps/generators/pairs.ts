// The keys and values of a ConfigMap or Secret generator, from its `envs`, `literals` and `files`.
import type { FileContent } from '../../../base/index.ts';
import { baseName, byteLength, trimStart } from '../../../go/index.ts';
import type { GeneratorArgs, WriteCause } from '../../../model/index.ts';
import type { Scalar, Span } from '../../../yaml/index.ts';
import { crash, fail, replay, within } from '../../errors/abort.ts';
import { loadFile } from '../../files/folder.ts';
import type { LayerContext } from '../../resource/build-context.ts';

export interface DataPair {
  readonly key: string;
  readonly value: FileContent;
  readonly cause: WriteCause;
}

/** Go's line scanner gives up on a line this long, and kustomize takes that for the end of the file. */
const LONGEST_ENV_LINE = 64 * 1024;

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

const BARE_KEY_WARNING =
  'WARNING: This Kustomization is relying on a bug that loads values from the environment when they are omitted ' +
  'from an env file. This behaviour will be removed in the next major release of Kustomize.';

export function loadPairs(context: LayerContext, args: GeneratorArgs, fallback: WriteCause): DataPair[] {
  const from = (
    field: 'envs' | 'literals' | 'files',
    sources: readonly Scalar[],
    read: (context: LayerContext, entry: Scalar, cause: WriteCause) => DataPair | DataPair[],
  ): DataPair[] =>
    within({ in: 'pairs', field, sources }, () =>
      sources.flatMap((entry) => read(context, entry, entry.span ? { span: entry.span } : fallback)),
    );
  const pairs = [
    ...from('envs', envFilesOf(args), readEnvFile),
    ...from('literals', args.literals, readLiteral),
    ...from('files', args.files, readFile),
  ];
  const seen = new Map<string, DataPair>();
  for (const pair of pairs) {
    const { key, cause } = pair;
    const first = seen.get(key)?.cause.span;
    if (first) fail({ code: 'generator-key-repeated', span: cause.span, generator: args.name.value, key, first });
    seen.set(key, pair);
  }
  return pairs;
}

/** Undefined for a generator that has only literals. */
export function filesReadBy(context: LayerContext, args: GeneratorArgs): (() => unknown[]) | undefined {
  const paths = [
    ...envFilesOf(args),
    ...args.files.map(({ value, span }) => ({ value: splitAtEquals(value)[1] ?? value, span })),
  ];
  if (paths.length === 0) return undefined;
  // A file that cannot be read is equal to none before it.
  return () => paths.map((path) => replay(() => loadFile(context, path).source) ?? Symbol('unreadable'));
}

function envFilesOf({ env, envs }: GeneratorArgs): readonly Scalar[] {
  return env.value === '' ? envs : [...envs, env];
}

/** An env file is not shell: quotes, `export` and trailing space are all data. */
function readEnvFile(context: LayerContext, entry: Scalar): DataPair[] {
  const { source, content } = loadFile(context, entry);
  const isUtf16 = source.encoding?.startsWith('utf-16') ?? false;
  const firstBadByte = isUtf16 ? 0 : (source.badBytes?.offset ?? Infinity);
  const pairs: DataPair[] = [];
  let start = 0;
  for (const [index, written] of source.text.split('\n').entries()) {
    if (written.length * 3 >= LONGEST_ENV_LINE && byteLength(written) >= LONGEST_ENV_LINE) break;
    const text = written.replace(/\r$/, '');
    const line = trimStart(text);
    const span = { source, start: start + text.length - line.length, end: start + text.length };
    start += written.length + 1;
    if (firstBadByte < start) fail({ code: 'env-not-utf8', span, bytes: bytesOfLine(content, index), isUtf16 });
    if (line === '' || line.startsWith('#') || line.startsWith('=')) continue;
    const [key, value] = splitAtEquals(line);
    pairs.push({ key, value: value ?? valueOfBareKey(context, key, span), cause: { span, because: [entry] } });
  }
  return pairs;
}

/** Old releases take it from the environment. */
function valueOfBareKey({ build }: LayerContext, key: string, span: Span): string {
  if (build.flags['env-bare-key-empty']) return '';
  build.warnings.push(BARE_KEY_WARNING);
  if (!build.tree.environmentVariable) build.progress.step?.events.push({ kind: 'no-environment', key, span });
  return build.tree.environmentVariable?.(key) ?? '';
}

/** Go cuts the bytes at each line feed, whatever the encoding, and drops one carriage return before it. */
function bytesOfLine(content: FileContent, index: number): Uint8Array {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  let start = 0;
  for (let line = 0; line < index; line++) start = bytes.indexOf(LINE_FEED, start) + 1;
  const end = bytes.indexOf(LINE_FEED, start);
  const line = bytes.subarray(start, end < 0 ? undefined : end);
  return line.at(-1) === CARRIAGE_RETURN ? line.subarray(0, -1) : line;
}

function readLiteral({ build }: LayerContext, { value: text, span }: Scalar, cause: WriteCause): DataPair {
  const [key, value] = splitAtEquals(text);
  if (key === '' || value === undefined) fail({ code: 'bad-literal', span, text });
  if (/^["']$/.test(value) && !build.flags['literal-lone-quote']) crash('a literal is one quote character', span);
  return { key, value: /^(["']).*\1$/s.test(value) ? value.slice(1, -1) : value, cause };
}

function readFile(context: LayerContext, entry: Scalar): DataPair {
  const { value: text, span } = entry;
  const [key, path = text] = text.includes('=') ? splitAtEquals(text) : [baseName(text)];
  const why = path.includes('=') ? 'several-separators' : key === '' ? 'no-key' : text.endsWith('=') && 'no-path';
  if (why) fail({ code: 'bad-file-source', span, text, why });
  const { content, source } = loadFile(context, { value: path, span });
  return { key, value: content, cause: { span: { source, start: 0, end: source.text.length }, because: [entry] } };
}

function splitAtEquals(text: string): [key: string, value?: string] {
  const equals = text.indexOf('=');
  return equals < 0 ? [text] : [text.slice(0, equals), text.slice(equals + 1)];
}
