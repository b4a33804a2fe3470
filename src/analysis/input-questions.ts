// Questions about an input line. They follow their line when the file is edited.
import { diffArrays } from 'diff';
import { sortedBy, type FileContent } from '../base/index.ts';
import { fileAt, type Question, type Workspace } from '../model/index.ts';

export type InputQuestion = Extract<Question, { input: unknown }>;
type Files = Pick<Workspace, 'files'>;

/** The time to find the shortest diff grows with the square of this. Above it, a line is found only by its text. */
const MOST_EDITS = 500;

function linesOf(content: FileContent | undefined): string[] {
  return typeof content === 'string' ? content.split(/\r\n?|\n/).map((line) => line.trim()) : [];
}

/** "Why did this do nothing?" */
export function askAboutInput(workspace: Files, file: string, line: number): InputQuestion {
  return { input: { file, line, text: linesOf(fileAt(workspace, file))[line - 1] ?? '' } };
}

/** The nearest line that has the question's text. Undefined if the line is gone. */
export function lineOfQuestion(workspace: Files, { input: { file, line, text } }: InputQuestion): number | undefined {
  const wanted = text.trim();
  const found = linesOf(fileAt(workspace, file)).flatMap((each, index) => (each && each === wanted ? index + 1 : []));
  return sortedBy(found, (each) => Math.abs(each - line))[0];
}

/**
 * The question as it stands after an edit, which may have changed the line itself or moved the file to `newFile`.
 * Undefined if the line was deleted, or was gone before.
 */
export function followLine(
  question: InputQuestion,
  before: Files,
  after: Files,
  newFile = question.input.file,
): InputQuestion | undefined {
  const line = lineOfQuestion(before, question);
  if (line === undefined) return undefined;
  const [oldLines, newLines] = [linesOf(fileAt(before, question.input.file)), linesOf(fileAt(after, newFile))];
  const moved =
    lineAfterEdit(oldLines, newLines, line) ?? lineOfQuestion(after, { input: { ...question.input, file: newFile } });
  return moved !== undefined && newLines[moved - 1] ? askAboutInput(after, newFile, moved) : undefined;
}

function lineAfterEdit(oldLines: string[], newLines: string[], line: number): number | undefined {
  const runs = diffArrays(oldLines, newLines, { maxEditLength: MOST_EDITS }) ?? [];
  let [oldStart, newStart] = [1, 1];
  for (const [index, { added, removed, count }] of runs.entries()) {
    const offset = line - oldStart;
    if (!added && offset < count) {
      if (!removed) return newStart + offset;
      // A changed line is removed, and added again in the next run.
      const next = runs[index + 1];
      const position = next?.added ? positionAmong(next.value, oldLines[line - 1]!, offset) : undefined;
      return position === undefined ? undefined : newStart + position;
    }
    if (!added) oldStart += count;
    if (!removed) newStart += count;
  }
  return undefined;
}

/** Which of the new lines stands for `text`: the one with the same key, or else the one at the same offset. */
function positionAmong(lines: string[], text: string, offset: number): number | undefined {
  const keyOf = (line: string) => line.split(/[:=]/, 1)[0];
  const withKey = [...lines.keys()].filter((at) => keyOf(lines[at]!) === keyOf(text));
  return sortedBy(withKey, (at) => Math.abs(at - offset))[0] ?? (offset < lines.length ? offset : undefined);
}
