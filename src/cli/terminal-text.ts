import { styleText } from 'node:util';
import { describeStatus, type UpstreamThread } from '../analysis/index.ts';
import type { PrintableExplanation } from './printable-explanation.ts';

type Style = Parameters<typeof styleText>[0];
type PrintableFix = PrintableExplanation['fixes'][number];

export const SEVERITY_COLOURS = { error: 'red', warning: 'yellow', note: 'cyan' } as const;
const WIDEST_EXCERPT = 200;

export function formatExplanation({
  severity,
  code,
  title,
  story = [],
  places,
  details,
  help,
  fixes,
  upstream = [],
}: PrintableExplanation): string {
  const colour = SEVERITY_COLOURS[severity];
  return [
    `${paint(['bold', colour], `${severity}[${code}]`)}: ${paint('bold', title)}`,
    ...story.map(({ text }, index) => `  ${index + 1}. ${paint([], text)}`),
    ...places.map((place) => formatPlace(place, colour)),
    ...details.map((paragraph) => `  ${paint([], paragraph)}`),
    ...(help ? [`  ${paint('bold', 'help')}: ${paint([], help)}`] : []),
    ...upstream.map(formatThread),
    ...fixes.map(formatFix),
  ].join('\n');
}

function formatPlace(place: PrintableExplanation['places'][number], colour: Style): string {
  const { file, line, column, endLine, endColumn, label } = place;
  const skipped = column > WIDEST_EXCERPT ? column - 1 : 0;
  const excerpt = place.excerpt.slice(skipped, skipped + WIDEST_EXCERPT).replaceAll('\t', ' ');
  const start = column - 1 - skipped;
  const end = Math.min(endLine === line ? endColumn - 1 - skipped : Infinity, excerpt.length);
  const number = String(line).padStart(5);
  const marks = ' '.repeat(start) + '^'.repeat(Math.max(1, end - start));
  return [
    `  ${paint('underline', `${file}:${line}:${column}`)}`,
    `${paint('dim', `${number} |`)} ${paint([], excerpt)}`,
    `${paint('dim', `${' '.repeat(number.length)} |`)} ${paint(colour, `${marks} ${label}`)}`,
  ].join('\n');
}

function formatThread(thread: UpstreamThread): string {
  const { summary, url, readOn } = thread;
  return `  ${paint('bold', 'upstream')}: ${describeStatus(thread)}. ${summary}\n    ${paint('underline', url)} (read on ${readOn})`;
}

function formatFix({ number, title, effect, alsoChanges, diff, isMasked }: PrintableFix): string {
  const headline = `  ${paint('bold', `fix ${number}`)}: ${paint([], `${title}. ${effect}`)}`;
  const note = `    The stars hide a secret. To make this change with the real value, add --apply ${number}.`;
  return [headline, ...alsoLines(alsoChanges), ...diffLines(diff), ...(isMasked ? [note] : [])].join('\n');
}

/** `backup` is the folder that holds the files as they were. */
export function formatAppliedFix(fix: PrintableFix, backup: string | undefined): string {
  const { number, title, effect, alsoChanges, diff } = fix;
  return [
    `${paint('bold', `Applied fix ${number}`)}: ${paint([], `${title}. ${effect}`)}`,
    ...alsoLines(alsoChanges),
    ...diffLines(diff),
    ...(backup ? [`The files as they were before are in ${paint([], backup)}.`] : []),
    'Run explain again before you apply another fix, because the numbers change.',
  ].join('\n');
}

function alsoLines(changes: string[]): string[] {
  return changes.map((change) => `    ${paint('bold', 'also')}: ${paint([], change)}`);
}

function diffLines(diff: string): string[] {
  const styleOf = (line: string): Style =>
    /^(?:---|\+\+\+|@@|\w)/.test(line) ? 'dim' : line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : [];
  const lines = diff.split(/\r?\n/).filter(Boolean);
  return lines.map((line) => `    ${paint(styleOf(line), line)}`);
}

/** The text may come from the user's files, so its control characters must not reach the terminal. */
export function printable(text: string): string {
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, '\ufffd');
}

export function paint(style: Style, text: string): string {
  const plain = printable(text);
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, plain) : plain;
}
