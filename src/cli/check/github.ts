// A report as the workflow commands of GitHub Actions, which mark the lines in a pull request.
import { summarizeCheck, type CheckFinding, type CheckReport } from '../../project/builds/index.ts';
import { printable } from '../terminal-text.ts';
import { inBuilds } from './text.ts';

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' };

export function formatGitHub(report: CheckReport): string {
  const commands = report.findings.map((finding) => {
    const { file, line, column, endLine } = finding.place;
    const properties = Object.entries({ file, line, endLine, col: column, title: finding.code })
      .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`)
      .join(',');
    return `::${LEVELS[finding.severity]} ${properties}::${escaped(messageOf(finding), /[%\r\n]/g)}`;
  });
  return [...commands, summarizeCheck(report)].join('\n');
}

/** All that a finding says, as plain text. */
export function messageOf({ title, details, help, builds }: CheckFinding): string {
  return [`${title}.`, ...details, help, builds.length > 0 && `${inBuilds(builds)}.`].filter(Boolean).join('\n');
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}
