// Puts users' text into Markdown so that it stays text.
import { isInferred, type Workspace } from '../../model/index.ts';
import { releaseName } from './command.ts';
import { buildCommand } from './real-command.ts';

export function fenced(text: string, info: string): string {
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}${info}\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const ticks = '`'.repeat(longestTicks(text) + 1);
  const padding = /^`|`$/.test(text) ? ' ' : '';
  return ticks + padding + text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ') + padding + ticks;
}

/** For our own sentences, in which backticks mark names. GitHub would notify `@name` and link `#1`, even if escaped. */
export function markdownProse(text: string): string {
  const parts = text.replace(/\s+/g, ' ').split(/`([^`]+)`|(@[\w/-]+|#\d+)/);
  const escaped = (part: string) =>
    part.replace(/[\\`*_[\]<>&~|$]|^\s*[#+=-]/g, (found) => `${found.slice(0, -1)}\\${found.at(-1)}`);
  return parts
    .map((part: string | undefined, index) => (!part ? '' : index % 3 === 0 ? escaped(part) : codeSpan(part)))
    .join('');
}

export function markdownLink(label: string, url: string): string {
  return `[${label}](<${url}>)`;
}

export function howToConfirm(workspace: Workspace): string {
  const inferred = isInferred(workspace.release ?? '')
    ? ' That release is inferred from its source, and was not recorded from a real binary.'
    : '';
  return `This comes from the Kustomize Playground, which has its own implementation of kustomize ${releaseName(workspace)}${workspace.flux ? ' and of Flux' : ''}.${inferred} To confirm it, run ${codeSpan(buildCommand(workspace))} with the real one.`;
}

export const MOST_IN_A_COMMENT = 65_536;

export function lengthCaveat(markdown: string): string[] {
  if (markdown.length <= MOST_IN_A_COMMENT) return [];
  return [
    `This is longer than the ${MOST_IN_A_COMMENT.toLocaleString('en')} characters that GitHub takes. Shrink the files, or attach a zip.`,
  ];
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, ticks) => Math.max(longest, ticks.length), 0);
}
