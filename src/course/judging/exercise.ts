// The goal of an exercise link, which is a note and an expected output.
import { problemWithQuestion, unmetFacts, type Originals } from '../../analysis/index.ts';
import { counted } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import { withContents } from '../../exchange/index.ts';
import type { Workspace } from '../../model/index.ts';
import { brokenFolder, describeBroken } from './broken-folder.ts';
import { outputQuestion } from './conditions.ts';
import { folderBuilds } from './folder-build.ts';

export interface ExerciseVerdict {
  status: string;
  /** Undefined where there is no output to compare. */
  isMet?: boolean;
}

/** `originals` has the files that were edited, as they were when the link was opened. */
export function judgeExercise(workspace: Workspace, originals: Originals, engine: Engine): ExerciseVerdict {
  const { expectedOutput = '', expectedPartial = false, expectedAbsent = [] } = workspace;
  const question = outputQuestion(expectedOutput, !expectedPartial);
  const problem = problemWithQuestion(question);
  if (problem) return { status: `The expected output cannot be read. ${problem}` };
  const now = folderBuilds(workspace, engine);
  const { result, trace } = now(workspace.dir);
  if (!result.ok) return { status: 'Not yet: the build fails.' };
  const facts = [question, ...expectedAbsent.map((absent) => ({ absent }))].flatMap((each) => unmetFacts(trace, each));
  const { size } = new Set(facts.map((fact) => fact.resource ?? fact));
  if (size > 0)
    return { isMet: false, status: `Not yet: ${counted(size, 'resource')} ${size === 1 ? 'differs' : 'differ'}.` };

  const opened = withContents(workspace, originals);
  const before = folderBuilds(opened, engine);
  const broken = brokenFolder(
    opened,
    workspace,
    (dir) => now(dir).result.ok,
    (dir) => before(dir).result.ok,
  );
  if (broken !== undefined) return { status: `Not yet: the output is right. ${describeBroken(broken)}` };
  const isInOrder = unmetFacts(trace, { ...question, anyOrder: [] }).length === 0;
  return { isMet: true, status: `The goal is met.${isInOrder ? '' : ' Only an order differs, which has no effect.'}` };
}
