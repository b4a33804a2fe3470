// The summary of a build that the goal of a lesson checks.
import { layersOfLines } from '../analysis/index.ts';
import { traceOf, type Engine } from '../engine/index.ts';
import type { Question, Workspace } from '../model/index.ts';
import { inFile, jsonText, lineWithin } from '../yaml/index.ts';
import { explainResult } from './explain.ts';
import type { Finding } from './finding.ts';
import { diagnose } from './rules/errors/diagnose.ts';
import { warningsIn } from './rules/lints/run-lints.ts';

export interface FolderOutput {
  /** Undefined if the build fails. */
  yaml: string | undefined;
  /** For each line, the layer that last wrote it. */
  writers: (string | undefined)[];
  /** The error, or else the warnings. */
  problems: OutputProblem[];
  /** For each question that was asked and is not met: why not, without the way to fix it. */
  answers: (string | undefined)[];
  /** The folder's own kustomization as kustomize read it, in JSON. Undefined if it could not be read. */
  kustomization: string | undefined;
}

export interface OutputProblem {
  code: string;
  title: string;
  /** The text of the line with the mistake. */
  excerpt: string;
}

export type FolderOutputs = Record<string, FolderOutput>;

/** What to ask of each folder. The lists may have gaps. */
export type FolderQuestions = Record<string, (Question | undefined)[]>;

/** Builds several folders of one workspace. */
export function outputsOf(
  workspace: Workspace,
  engine: Engine,
  folders: string[],
  questions: FolderQuestions = {},
): FolderOutputs {
  const outputOf = (dir: string): FolderOutput => {
    const result = engine.build({ ...workspace, dir });
    const trace = traceOf(result);
    const findings = trace.failure ? [diagnose(trace, trace.failure)] : warningsIn(trace);
    const answerTo = (question: Question) => {
      const asked = { ...workspace, dir, expectedOutput: undefined, expectedAbsent: [], questions: [question] };
      const answer = explainResult(asked, result, engine, { fixes: false }).find(({ answers }) => answers?.length);
      return answer && [`${answer.title}.`, ...(answer.story ?? []).map(({ text }) => text)].join(' ');
    };
    return {
      yaml: result.ok ? result.yaml : undefined,
      writers: result.ok ? layersOfLines(result, 1, result.yaml.split('\n').length - 1) : [],
      problems: findings.map(toProblem),
      answers: (questions[dir] ?? []).map((question) => (question && result.ok ? answerTo(question) : undefined)),
      kustomization: trace.layer && jsonText(trace.layer.node),
    };
  };
  return Object.fromEntries(folders.map((folder) => [folder, outputOf(folder)]));
}

function toProblem({ code, title, marks }: Finding): OutputProblem {
  const span = marks[0]?.span && inFile(marks[0].span);
  return { code, title, excerpt: span?.source.text.split(/\r\n?|\n/)[lineWithin(span) - 1] ?? '' };
}
