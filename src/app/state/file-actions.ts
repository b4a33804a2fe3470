// Changes to the project that also show something: a notice with an Undo button, or the changed line in the editor.
import type { Fix } from '../../diagnostics/index.ts';
import type { Workspace } from '../../model/index.ts';
import { FileError, firstChangedLine, skipLast, type WorkspaceChange } from '../../project/files/index.ts';
import { dismissNotice, notify } from './notices.ts';
import { currentProject, goTo } from './workspace.ts';

export function remove(path: string): void {
  currentProject().remove(path);
  notifyWithUndo(`Deleted \`${path}\`.`);
}

/** `built` is the workspace that the fix was made for. */
export function applyFix(fix: Pick<Fix, 'title' | 'workspace'>, built: Workspace): void {
  const project = currentProject();
  const { files } = project.applyFix(fix.workspace, built);
  notifyWithUndo(`Applied: ${fix.title}`);
  focusChange(
    files.find(({ to }) => to !== undefined),
    project.state.workspace.openFile,
  );
}

/** Makes the files and settings equal to those of `target`. `label` completes the text "Undo …". */
export function replaceWorkspace(target: Workspace, label: string, notice: string): void {
  const { files } = currentProject().replace(label, () => target);
  notifyWithUndo(notice);
  focusChange(
    files.find(({ path }) => path === target.openFile),
    target.openFile,
  );
}

/** The button that was pressed is now gone or disabled, so the focus needs a new place. */
function focusChange(changed: WorkspaceChange['files'][number] | undefined, otherwise: string | undefined): void {
  if (changed) goTo(changed.path, { file: changed.path, line: firstChangedLine(changed), column: 1 });
  else if (otherwise !== undefined) goTo(otherwise);
}

export function undo(): void {
  dismissNotice();
  const project = currentProject();
  const refusal = project.undo();
  if (refusal === undefined) return;
  const hasEarlierSteps = skipLast(project.state.undoSteps).length > 0;
  const skip = { label: 'Skip this step', run: () => project.skipUndoStep() };
  notify({ text: refusal, isProblem: true, ...(hasEarlierSteps && { action: skip }) });
}

/** Runs an action, and shows a notice if it is refused. For controls that cannot show the reason themselves. */
export function runOrNotify(action: () => void, preface = ''): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    notify({ text: preface + error.message, isProblem: true });
  }
}

export function notifyWithUndo(text: string): void {
  notify({ text, action: { label: 'Undo', run: undo } });
}
