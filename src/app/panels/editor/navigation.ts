// Hover help, and going from a path to its file or from a patch to its resource.
import type { Place } from '../../../base/index.ts';
import { helpAt, isInValues, markdownText, type Destination } from '../../../language/index.ts';
import { buildClient } from '../../state/build.ts';
import { notify } from '../../state/notices.ts';
import { goTo, useWorkspace } from '../../state/workspace.ts';
import { notifyOfError } from '../assist/code-actions.ts';
import { completionContextOf } from '../assist/completion-context.ts';
import { openSearch } from '../search/store.ts';
import { cursorIn } from './cursor.ts';
import { loadHelmEditing } from './load-helm-editing.ts';
import { monaco } from './monaco.ts';
import { helpInResource } from './resource-help.ts';

const GO_TO = 'playground.goTo';
const MOST_LINKS = 5;

monaco.editor.registerCommand(GO_TO, (_, place: Place) => goTo(place.file, place));

monaco.languages.registerHoverProvider('yaml', {
  async provideHover(model, position) {
    const { lineNumber, column } = position;
    const { workspace } = useWorkspace.getState();
    const file = workspace.openFile;
    const cursor = cursorIn(model, position);
    if (file === undefined || !cursor || cursor.before + cursor.after === '') return undefined;
    const rangeOf = (before: string, after: string) =>
      new monaco.Range(lineNumber, column - before.length, lineNumber, column + after.length);
    let range = rangeOf(cursor.before, cursor.after);
    const around = await completionContextOf(file);
    if (cursor.isInKey) {
      const { role } = around;
      const help = isInValues(cursor, role)
        ? (await loadHelmEditing())?.valuesHelpAt(cursor, { workspace, file, role })
        : (helpAt(cursor, around) ?? (await helpInResource(cursor, file, around)));
      return help ? { range, contents: [{ value: help }] } : undefined;
    }
    const isPointer = cursor.node.key === 'path' || cursor.node.key === 'from';
    const pointerHelp = isPointer ? await helpInResource(cursor, file, around) : undefined;
    const contents = pointerHelp ? [{ value: pointerHelp }] : [];
    // Monaco asks again only when the mouse leaves the range, and each part of a path has its own help.
    if (pointerHelp) range = rangeOf(cursor.before.split('/').at(-1)!, cursor.after.split('/', 1)[0]!);
    const destinations = (await destinationsAt(position).catch(() => undefined)) ?? [];
    // Every line of a patch can go to its resource. Only some lines become links, because links on every value would
    // distract.
    const namesIt = [undefined, 'kind', 'name', 'path', 'env', 'labelSelector'].includes(cursor.node.key);
    if (destinations.length === 0 || !namesIt) return { range, contents };
    const more = destinations.length - MOST_LINKS;
    const keys = `${more > 0 ? `And ${more} more. ` : ''}Ctrl+click or F12 goes there.`;
    const value = [...destinations.slice(0, MOST_LINKS).map(linkTo), keys].join('  \n');
    return { range, contents: [...contents, { value, isTrusted: { enabledCommands: [GO_TO] } }] };
  },
});

export function addNavigation(editor: monaco.editor.IStandaloneCodeEditor): void {
  editor.addAction({
    id: 'playground.follow',
    label: 'Go to the file or resource',
    keybindings: [monaco.KeyCode.F12],
    run: async () => {
      if (!(await follow(editor.getPosition())))
        notify({ text: 'The text at the cursor does not name a file or a resource.' });
    },
  });
  editor.onMouseUp(({ event, target }) => {
    const isOnText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT;
    if (isOnText && event.leftButton && (event.ctrlKey || event.metaKey)) void follow(target.position);
  });
}

async function follow(position: monaco.IPosition | null): Promise<boolean> {
  const destinations = (position && (await destinationsAt(position).catch(notifyOfError))) ?? [];
  const [first] = destinations;
  if (destinations.length > 1) openSearch({ kind: 'resources', destinations });
  else if (first) goTo(first.place.file, first.place);
  return first !== undefined;
}

async function destinationsAt({ lineNumber, column }: monaco.IPosition) {
  const file = useWorkspace.getState().workspace.openFile;
  return file === undefined ? [] : buildClient.askNewest('destinations', { file, line: lineNumber, column });
}

function linkTo({ label, place }: Destination): string {
  const argument = encodeURIComponent(JSON.stringify([place]))
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  const where = label === place.file ? '' : ` in ${markdownText(place.file)}`;
  return `[${markdownText(label)}](command:${GO_TO}?${argument} "Go there")${where}`;
}
