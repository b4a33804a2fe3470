// A chart's `.helmignore`. It looks like `.gitignore`, but has Go's patterns and no `**`.
import { baseName, compileGlob, matchesGlob } from '../go/index.ts';

/** `path` is from the chart's folder. Helm does not look into a folder that it ignores. */
export type IgnoreTest = (path: string, isFolder: boolean) => boolean;

const DEFAULT_RULE = 'templates/.?*';

/** `problem` is why Helm refuses the file. The test then has the other rules. */
export function readHelmIgnore(text: string): { ignores: IgnoreTest; problem: string | undefined } {
  const lines = text.split('\n').map((line) => line.trim());
  const read = [...lines.filter((line) => line !== '' && !line.startsWith('#')), DEFAULT_RULE].map(readRule);
  const rules = read.filter((rule) => typeof rule !== 'string');
  return {
    ignores: (path, isFolder) => rules.some((rule) => rule(path, isFolder)),
    problem: read.find((rule) => typeof rule === 'string'),
  };
}

/** A rule with `!` takes nothing back: it ignores all that it does not match. */
function readRule(line: string): IgnoreTest | string {
  if (line.includes('**')) return 'double-star (**) syntax is not supported';
  const [isNegated, needsFolder] = [line.startsWith('!'), line.endsWith('/')];
  const pattern = line.slice(Number(isNegated), needsFolder ? -1 : undefined);
  const glob = compileGlob(pattern.replace(/^\//, ''));
  if (!glob) return 'syntax error in pattern';
  return (path, isFolder) =>
    isNegated !== ((isFolder || !needsFolder) && matchesGlob(glob, pattern.includes('/') ? path : baseName(path)));
}
