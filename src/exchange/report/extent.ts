// Where a block ends when no fence says so.
import {
  isAssignment,
  isBlank,
  isCommand,
  isSentence,
  labelIn,
  markerIn,
  sectionIn,
  typedIn,
  type FileMarker,
} from './lines.ts';
import { isKustomizationField } from './shapes.ts';

const DOCUMENT_FIELDS = new Set(['apiVersion', 'kind', 'metadata', 'spec', 'data', 'stringData', 'type', '$patch']);

/** The key of a line of YAML that is not indented. */
const keyIn = (line: string): string | undefined => /^(["']?)([\w$][\w./-]*)\1 ?:(?:\s|$)/.exec(line)?.[2];

const isKnownKey = (key = ''): boolean => DOCUMENT_FIELDS.has(key) || isKustomizationField(key);

/** The first line from `start` on that passes the test, or the number of lines. */
export function findLine(lines: string[], start: number, test: (line: string, at: number) => boolean): number {
  let at = start;
  while (at < lines.length && !test(lines[at] ?? '', at)) at++;
  return at;
}

/** Whether YAML starts here, and not a sentence with a colon or a list of points. */
export function startsYaml(lines: string[], at: number): boolean {
  const first = lines.slice(at, at + 20).find((line) => !/^(?:---\s*|#.*)$/.test(line)) ?? '';
  return isKnownKey(keyIn(first)) || /^- (?:op|path|source|target|kind|name): |^[[{]\s*$|^\[?\{ ?"/.test(first);
}

export function endOfYaml(lines: string[], start: number): number {
  const keys = new Set<string>();
  return findLine(lines, start, (line, at) => {
    const isAfterGap = at > start && isBlank(lines[at - 1]);
    if (isBlank(line) || /^\s/.test(line)) return false;
    if (fileStartingAt(lines, at) || typedIn(line) !== undefined) return true;
    if (/^---(?:\s|$)/.test(line)) keys.clear();
    if (line.startsWith('#')) return isAfterGap && isBlank(lines[at + 1]) && sectionIn(line) !== undefined;
    if (line.startsWith('-')) return isAfterGap && /^- \p{Lu}/u.test(line) && isSentence(line.slice(2));
    if (/^(?:[{}]|\]|\[\s*(?:\{|$)|\.\.\.\s*$)/.test(line)) return false;
    const key = keyIn(line);
    if (!key || labelIn(line) || !continuesWithKey(lines, at, key) || (isAfterGap && startsAnother(keys, line)))
      return true;
    keys.add(key);
    return false;
  });
}

/** A text file may hold anything, so it ends only at a line that surely belongs to the report. */
export function endOfText(lines: string[], start: number): number {
  return findLine(lines, start, (line, at) => {
    const isLabel = !isAssignment(line) && /^\S/.test(line) && labelIn(line);
    if (isLabel || markerIn(line) || typedIn(line) !== undefined) return true;
    const isHeading = sectionIn(line) !== undefined;
    if (at === start || !isBlank(lines[at - 1])) return isHeading && /^\p{Lu}\w+ \w/u.test(line);
    const isIniSection = line.startsWith('[') && !isBlank(lines[at + 1]);
    return isSentence(line) || isCommand(line) || (isHeading && !isIniSection);
  });
}

/** A marker, or a line such as `base/app.yaml:` over the YAML that it names. */
export function fileStartingAt(lines: string[], at: number): FileMarker | undefined {
  const [before, line = '', after = ''] = [lines[at - 1], lines[at], lines[at + 1]];
  const path = /^[\w.]/.test(line) && labelIn(line);
  if (path) return startsYaml(lines, isBlank(after) ? at + 2 : at + 1) ? { style: 'comment', path } : undefined;
  // A comment in the middle of a list or under a key does not start a file.
  const isInside = /^\s+\S|^- (?!op:)/.test(after) && !isBlank(before) && !before?.startsWith('---');
  const marker = markerIn(line);
  return isInside && marker?.style === 'comment' ? undefined : marker;
}

function continuesWithKey(lines: string[], at: number, key: string): boolean {
  if (isKnownKey(key)) return true;
  const line = lines[at] ?? '';
  if (/^(?:error|warning|note)$/i.test(key) || /^\p{Lu}\p{Ll}+$/u.test(key)) return false;
  if (!isBlank(lines[at - 1])) return !sectionIn(line) || /^\s+\S|^- /.test(lines[at + 1] ?? '');
  const hasValue = line.trimEnd().length > key.length + 1;
  return hasValue ? !isSentence(line) : /^\s+\S|^- /.test(lines[at + 1] ?? '');
}

/** Two blocks with nothing between them but a blank line. */
function startsAnother(keys: Set<string>, line: string): boolean {
  if (!line.startsWith('apiVersion:')) return false;
  return keys.has('apiVersion') || (!line.includes('kustomize.config') && [...keys].some(isKustomizationField));
}
