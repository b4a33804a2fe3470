// Edits that the second Worker works out, and that the page offers or makes.
import type { Rewrite } from '../../insight/assist/views.ts';
import { counted } from '../common/format.ts';
import { buildClient } from '../stores/build.ts';
import { attempt, offerUndo, rewriteFiles, useUndo, type UndoStep } from '../stores/file-actions.ts';
import { messageOf, notify } from '../stores/notices.ts';
import { isLocked, selectInEditor, useWorkspace } from '../stores/workspace.ts';

export function tellFailure(error: unknown): undefined {
  notify({ text: messageOf(error), isProblem: true });
  return undefined;
}

/** If the offer is taken, `step` and the corrections are undone as one. */
export async function offerPathUpdates(from: string, to: string, step: UndoStep): Promise<void> {
  const isNewest = () => useUndo.getState().steps.at(-1) === step;
  const ask = async () => (await buildClient.askNewest('pathsAfterMove', from, to).catch(tellFailure)) ?? [];
  const isOpen = ({ path }: Rewrite) => isLocked(path) === undefined;
  const filesOf = (some: Rewrite[]) => (some.length === 1 ? `\`${some[0]!.path}\`` : counted(some.length, 'file'));

  const needed = await ask();
  if (needed.length === 0 || !isNewest()) return;
  const locked = needed.filter((each) => !isOpen(each));
  const aside = locked.length > 0 ? ` Read-only, and left as it is: ${filesOf(locked)}.` : '';
  async function update() {
    // Asked again, as the files may have been edited since the offer.
    const rewrites = (await ask()).filter(isOpen);
    if (rewrites.length === 0) return;
    attempt(() => {
      rewriteFiles('updating the paths', rewrites, step);
      offerUndo(`Updated the paths in ${filesOf(rewrites)}.`);
    });
  }
  notify({
    text: `Moving \`${from}\` left old paths in ${filesOf(needed)}.${aside}`,
    isProblem: true,
    ...(locked.length < needed.length && { action: { label: 'Update paths', run: () => void update() } }),
  });
}

export async function patchField(resultId: number, line: number): Promise<void> {
  const { volume } = useWorkspace.getState();
  const patch = await buildClient.askSlow('patchField', resultId, line).catch((error) => tellFailure(error) ?? null);
  if (patch === null || volume !== useWorkspace.getState().volume) return;
  if (!patch) return notify({ text: 'This output is out of date. Try again once the build passes.' });
  attempt(() => {
    if (patch.rewrites.length > 0) {
      rewriteFiles('the patch', patch.rewrites);
      offerUndo(patch.text);
    } else notify({ text: patch.text });
    if (patch.value) selectInEditor(patch.value);
  });
}
