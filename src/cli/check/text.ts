// A report for people. Editors and terminals turn each `path:line:column` into a link.
import { counted, listed, type Place } from '../../base/index.ts';
import type { Update } from '../../diagnostics/index.ts';
import { describeCoverage, summarizeCheck, type CheckFinding, type CheckReport } from '../../project/builds/index.ts';
import { paint, SEVERITY_COLOURS } from '../terminal-text.ts';

/** Gives a path as the user would write it. */
type UserPath = (path: string) => string;

export function formatText(report: CheckReport, userPath: UserPath): string {
  const ending = `${paint('dim', oneLine(describeCoverage(report)))}\n${summarizeCheck(report)}`;
  return [...report.findings.map((finding) => formatFinding(finding, userPath)), ending].join('\n\n');
}

function formatFinding(finding: CheckFinding, userPath: UserPath): string {
  const { place, severity, code, title, related, details, help, builds } = finding;
  const label = paint(['bold', SEVERITY_COLOURS[severity]], `${severity}[${code}]`);
  const others = related.slice(0, MOST_RELATED).map((each) => `${formatPlace(each, userPath)}: ${each.label}`);
  const lines = [...(severity === 'error' ? details : []), ...others, ...(help ? [`help: ${help}`] : [])];
  return [
    `${paint('underline', oneLine(formatPlace(place, userPath)))}: ${label}: ${paint('bold', oneLine(title))}`,
    ...lines.map((line) => `  ${paint([], oneLine(line))}`),
    ...(builds.length > 0 ? [`  ${paint('dim', oneLine(inBuilds(builds)))}`] : []),
  ].join('\n');
}

const MOST_RELATED = 3;

export function inBuilds(builds: readonly string[]): string {
  return `In ${counted(builds.length, 'build')}: ${listed(builds, 4)}`;
}

export function formatUpdate({ changes, leftOut }: Update, backup: string | undefined, userPath: UserPath): string {
  const linesOf = (items: Update['changes'], verb: string): string[] =>
    items.map(({ place, field, text }) => `${formatPlace(place, userPath)}: ${verb} \`${field}\`. ${text}`);
  const summary = `Made ${counted(changes.length, 'change')}. The output of every build stays identical.`;
  return [
    ...linesOf(changes, 'Fixed'),
    ...linesOf(leftOut, 'Left'),
    changes.length > 0 ? summary : 'No file was changed.',
    ...(backup ? [`The files as they were before are in ${backup}.`] : []),
  ]
    .map((line) => paint([], oneLine(line)))
    .join('\n');
}

function formatPlace({ file, line, column }: Place, userPath: UserPath): string {
  return `${userPath(file)}:${line}:${column}`;
}

/** A file's name can hold a line break, and CI systems obey some lines of a log. */
function oneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, ' ');
}
