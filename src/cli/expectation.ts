// What `--expect` and `--absent` ask of the output.
import { readFileSync } from 'node:fs';
import { expectedDocuments, problemWithQuestion } from '../analysis/index.ts';
import { contentOf, describeLimit, LIMITS } from '../base/index.ts';
import { hasTooManyQuestions, MOST_QUESTIONS, type Wanted } from '../model/index.ts';
import { sourceOf } from '../yaml/index.ts';
import type { Options } from './arguments.ts';
import { statsOf } from './disk.ts';

const STANDARD_INPUT = 0;

export function readWanted({ expect, isExact, absent }: Options): Wanted {
  const wanted = {
    ...(expect !== undefined && { expectedOutput: readExpectedFile(expect, isExact) }),
    ...(expect !== undefined && !isExact && { expectedPartial: true }),
    ...(absent.length > 0 && { expectedAbsent: absent }),
  };
  if (hasTooManyQuestions(wanted)) throw new Error(`Give --absent at most ${MOST_QUESTIONS} times.`);
  return wanted;
}

function readExpectedFile(path: string, isExact: boolean): string {
  const name = path === '-' ? 'standard input' : path;
  const refuse = (reason: string) => new Error(`The expected output in ${name} cannot be read. ${reason}`);
  if (path !== '-') {
    const stats = statsOf(path);
    if (!stats) throw new Error(`--expect takes a file, and there is no ${path}.`);
    if (stats.isDirectory()) throw new Error(`--expect takes a file, and ${path} is a folder.`);
    if (stats.size > LIMITS.workspaceBytes) throw refuse(`With it, ${describeLimit('workspaceBytes')}.`);
  }
  // Read as kustomize reads YAML, so also in the UTF-16 that PowerShell's `>` writes.
  const { text, badBytes } = sourceOf(name, contentOf(readFileSync(path === '-' ? STANDARD_INPUT : path)));
  if (badBytes) throw refuse('It is not text in UTF-8 or UTF-16.');
  const problem = problemWithQuestion(isExact ? { expected: text, isWhole: true } : { expected: text });
  if (problem) throw refuse(problem);
  if (expectedDocuments({ files: {}, dir: '.', expectedOutput: text, expectedPartial: !isExact }).length === 0)
    throw new Error(`The expected output in ${name} is empty.`);
  return text;
}
