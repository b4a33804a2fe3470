// Compares a build with a quoted error or output. A quote comes from another machine, often from another release, and
// people shorten it, so it is never compared letter by letter.
import { chartLines, chartsIn } from '../../analysis/index.ts';
import { quotedRefusalsIn } from '../../diagnostics/cluster/index.ts';
import { recognizeError, recognizeRefusal } from '../../diagnostics/index.ts';
import { traceOf, wordCause, type BuildResult } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { fieldsByDocument } from '../../yaml/index.ts';

export type ReportDifference =
  | { how: 'builds' | 'fails' | 'other-error' | 'as-wanted' }
  /** The report quotes a cluster's refusal. Ours finds no such fault, or it is about an update, which needs two builds. */
  | { how: 'not-refused' | 'refused-update' }
  /** The same kind of error, about a name that the quoted one does not hold. */
  | { how: 'other-name'; name: string }
  | { how: 'other-output'; onlyInReport: string[]; onlyInBuild: string[] };

/** Undefined if the build gives what is quoted, or if nothing is. */
export function differenceFromReport(result: BuildResult, workspace: Workspace): ReportDifference | undefined {
  // Older links and drafts do not have the report's own copy.
  const { error, output, expectedOutput = workspace.expectedOutput ?? '' } = workspace.report ?? {};
  const refusal = error === undefined ? undefined : recognizeRefusal(error);
  if (refusal) {
    if (!result.ok) return { how: 'other-error' };
    if (quotedRefusalsIn(traceOf(result), refusal).length > 0) return undefined;
    return { how: refusal.codes.includes('immutable') ? 'refused-update' : 'not-refused' };
  }
  if (error !== undefined) return result.ok ? { how: 'builds' } : errorDifference(result, error);
  if (output === undefined) return undefined;
  if (!result.ok) return { how: 'fails' };
  const steady = withoutRandomValues(result);
  const difference = outputDifference(steady(result.yaml), steady(output));
  return difference ?? (isWantedInstead(result.yaml, output, expectedOutput) ? { how: 'as-wanted' } : undefined);
}

/** The reporter's run had other random values. So in both outputs, a key that has one here loses its value. */
function withoutRandomValues(result: BuildResult & { ok: true }): (yaml: string) => string {
  if (!chartsIn(traceOf(result)).some(({ chart }) => chart.usesHost)) return (yaml) => yaml;
  const keyOf = (line: string) => /^[\s-]*([^\s:]+): /.exec(line)?.[1];
  const lines = result.yaml.split('\n');
  const keys = new Set(
    chartLines(result, 1, lines.length).flatMap((line, at) => (line?.varies && keyOf(lines[at]!)) || []),
  );
  return (yaml) =>
    yaml.replace(/^.*/gm, (line) => (keys.has(keyOf(line) ?? '') ? line.replace(/: .*/, ': random') : line));
}

/** A quote breaks off in a word if dots follow it, or if its quotation mark is never closed. */
const CUT_WORD = /[\w-]{1,100}(?=(?:\.{3}|…)$)|(?<= "[^"\s]{0,200})[\w-]{1,100}$/;

function errorDifference(result: BuildResult & { ok: false }, quote: string): ReportDifference | undefined {
  const { failure, flags, workspace } = traceOf(result);
  const [ours, theirs] = [recognizeError(result.error.message), recognizeError(quote)];
  const reason = failure ? wordCause(failure.cause, flags) : result.error.message;
  if (!ours || !theirs)
    return wordsIn(quote).join().includes(wordsIn(reason).join()) ? undefined : { how: 'other-error' };
  const isSameKind = ours.code === theirs.code || theirs.related.includes(ours.code);
  // A page such as `bad-var` collects messages that have different causes.
  const isOtherCause = theirs.code.startsWith('bad-') && ours.code === theirs.code && ours.phrase !== theirs.phrase;
  if (!isSameKind || isOtherCause) return { how: 'other-error' };
  // We write our own text for a crash and for a syntax error, so the texts cannot be compared.
  if (theirs.code === 'kustomize-crashes' || ours.code === 'yaml-syntax') return undefined;

  const [quotedWords, ourWords] = [new Set(wordsIn(quote)), new Set(wordsIn(result.error.message))];
  // Go garbles a name that has a percent sign, so such a name is not compared.
  const isGarbled = quote.includes('%!');
  const cutWord = CUT_WORD.exec(quote)?.[0];
  const isOurs = (word: string) =>
    word === cutWord ? [...ourWords].some((each) => each.startsWith(word)) : ourWords.has(word);
  const isOnlyShortened = wordsIn(theirs.innermost).every((word) => isOurs(word) || /^error$/i.test(word));
  const texts = Object.values(workspace.files).filter((content) => typeof content === 'string');
  const values = texts.flatMap((text) => text.match(/(?<=(?:^ *-|:) +)[^\s:]+$/gm) ?? []);
  const names = new Set([...values, ...(reason.match(/(?<=field ")\w+/) ?? [])].flatMap(wordsIn));
  const name = wordsIn(reason).find((word) => names.has(word) && !quotedWords.has(word));
  return name === undefined || isOnlyShortened || isGarbled ? undefined : { how: 'other-name', name };
}

/** Only the file name in an absolute path counts, because the folders above differ from machine to machine. */
function wordsIn(text: string): string[] {
  return text.replace(/(?<=^|[\s'])\/(?:[^\s'/]+\/)+(?=[^\s'/]+\.\w+)/g, '').match(/[\p{L}\d][\p{L}\d-]*/gu) ?? [];
}

const ELLIPSIS = /^[\s#-]*(?:[[(<]?(?:\.{2,}|…)|[<[(]snip)|: (?:\.{3}|…)\s*$/m;
/** What kustomize prints besides its output, which a terminal shows in the same place. */
const LOG_LINE = /^\d{4}\/\d\d\/\d\d |^Warning: /;
const NAME_HASH = /-[bcdfghkmt245-9]{10}\b/g;

/** A quote may leave out resources. A quoted resource may lack lines if it has no header or shows a gap. */
function outputDifference(yaml: string, quote: string): ReportDifference | undefined {
  const built = documentsIn(yaml).map(linesIn);
  for (const document of documentsIn(quote)) {
    const lines = linesIn(document);
    const isWhole = isWholeResource(document);
    const [nearest = { onlyInReport: lines, onlyInBuild: [] }] = (isWhole ? built : [built.flat()])
      .map((other) => ({ onlyInReport: without(lines, other), onlyInBuild: isWhole ? without(other, lines) : [] }))
      .toSorted((a, b) => a.onlyInReport.length - b.onlyInReport.length || a.onlyInBuild.length - b.onlyInBuild.length);
    if (nearest.onlyInReport.length + nearest.onlyInBuild.length > 0) return { how: 'other-output', ...nearest };
  }
  return undefined;
}

/** If the fault is something missing or out of order, the quote also fits a build that does not have the fault. */
function isWantedInstead(yaml: string, quote: string, wanted: string): boolean {
  if (!isWholeOutput(wanted) || outputDifference(yaml, wanted)) return false;
  const [built, quoted, asked] = [linesIn(yaml), linesIn(quote), linesIn(wanted)];
  if (without(quoted, asked).length > 0) return false;
  const moved = (lines: string[]) => lines.filter((_, at) => asked[at] !== quoted[at]);
  return asked.length > quoted.length || (isInOrder(moved(asked), built) && !isInOrder(moved(quoted), built));
}

function isInOrder(lines: string[], others: string[]): boolean {
  const keys = lines.map(keyOf);
  return others.reduce((found, line) => (keyOf(line) === keys[found] ? found + 1 : found), 0) === keys.length;
}

/** Whether the text could be all that a build prints: whole resources, with nothing cut out. */
export function isWholeOutput(text: string): boolean {
  const isNamed = (document: string) => hasField(document, 'metadata');
  return isNamed(text) && documentsIn(text).every((document) => isWholeResource(document) && isNamed(document));
}

function isWholeResource(document: string): boolean {
  return !ELLIPSIS.test(document) && hasField(document, 'apiVersion') && hasField(document, 'kind');
}

function hasField(yaml: string, name: string): boolean {
  return fieldsByDocument(yaml)
    .flat()
    .some(({ key }) => key === name);
}

function documentsIn(yaml: string): string[] {
  return yaml.split(/^---.*$/m).filter((document) => linesIn(document).length > 0);
}

/** Without the arrows that people add to point at a line, and without fields whose value they left out. */
export function withoutRemarks(yaml: string): string {
  return yaml.replace(/ +(?:\/\/ |<[-=<]+ ).*/g, '').replace(/^.*: (?:\.{3}|…) *$/gm, '...');
}

/** Whether the text shows fewer resources than a build gives. */
export function omitsResources(result: BuildResult, output: string): boolean {
  return result.ok && documentsIn(output).length < documentsIn(result.yaml).length;
}

/** Without indentation, dashes, gaps, and the remarks that people add to point at a line. */
function linesIn(document: string): string[] {
  return document
    .split('\n')
    .filter((line) => !ELLIPSIS.test(line) && !LOG_LINE.test(line))
    .map((line) =>
      line
        .replace(/(?:^|\s)(?:#|\/\/ |<[-=<]+).*/, '')
        .replace(/^[\s-]*(?:\s|$)/, '')
        .trim(),
    )
    .filter((line) => line !== '');
}

/** Name hashes do not count: they changed between old releases, and they change when secrets are replaced. */
const keyOf = (line: string): string => line.replace(NAME_HASH, '-\0');

function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(keyOf(line)) ?? 0;
    counts.set(keyOf(line), count - 1);
    return count <= 0;
  });
}
