// What completion and hover need to know besides the text of the open file. The Worker's answers are cached while they
// are valid, because Monaco asks again after each key press.
import { folderOf, relativePath } from '../../../go/index.ts';
import {
  editorOutline,
  INPUT_FIELDS,
  keepFields,
  type CompletionContext,
  type FileRole,
} from '../../../language/index.ts';
import { fileAt, flagsOf, isRelease, NEWEST_RELEASE } from '../../../model/index.ts';
import { valueIn } from '../../../yaml/index.ts';
import { buildClient } from '../../state/build.ts';
import { useWorkspace } from '../../state/workspace.ts';

const answers = new Map<string, Promise<unknown>>();

// Typing changes only the open file. Anything else may change the answers.
useWorkspace.subscribe(({ workspace, listing, undoSteps, opened }, previous) => {
  const isOtherFile = workspace.openFile !== previous.workspace.openFile;
  if (isOtherFile || opened !== previous.opened || listing !== previous.listing || undoSteps !== previous.undoSteps)
    answers.clear();
});

/** `topField` is the top-level field that the cursor is in. */
export async function completionContextOf(file: string, topField = ''): Promise<CompletionContext> {
  const { workspace, listing, layers } = useWorkspace.getState();
  const { release = NEWEST_RELEASE } = workspace;
  const textOf = (path: string) => String(fileAt(workspace, path));
  const isKustomization = layers.get(folderOf(file)) === file;
  const unlisted: FileRole = { field: isKustomization ? 'kustomization' : '', dir: folderOf(file) };
  const role = isKustomization
    ? unlisted
    : ((await cached(['role'], () => buildClient.askWhileTyping('role', file))) ?? unlisted);
  const inputs = () =>
    keepFields(
      textOf(file),
      INPUT_FIELDS.filter((name) => name !== topField),
    ).replace(/\s+/g, ' ');
  return {
    role,
    flags: flagsOf(isRelease(release) ? release : NEWEST_RELEASE),
    files: listing.files,
    layers,
    isComponent: (kustomization) => valueIn(editorOutline(textOf(kustomization)), 'kind') === 'Component',
    relativePath,
    symbols: () =>
      cached([workspace.dir, release, isKustomization && [topField, inputs()]], () =>
        buildClient.askWhileTyping('layerSymbols', role.dir),
      ),
  };
}

function cached<Answer>(question: unknown[], ask: () => Promise<Answer | undefined>): Promise<Answer | undefined> {
  const key = JSON.stringify(question);
  const forget = () => void answers.delete(key);
  if (!answers.has(key))
    answers.set(
      key,
      ask().then((answer) => answer ?? forget(), forget),
    );
  return answers.get(key) as Promise<Answer | undefined>;
}
