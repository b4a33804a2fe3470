import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/snippet/register';
import { complete, isInValues, isSafeOnEnter, keyPathOf, type Suggestion } from '../../../language/index.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { completionContextOf } from '../assist/completion-context.ts';
import { cursorIn } from './cursor.ts';
import { loadHelmEditing } from './load-helm-editing.ts';
import { monaco } from './monaco.ts';
import { suggestInResource } from './resource-help.ts';

/** Monaco scores every suggestion on each key press. If there are more than this, we filter them first. */
const MOST_SHOWN = 100;

const { CompletionItemKind, CompletionItemInsertTextRule, CompletionItemTag, CompletionTriggerKind } = monaco.languages;

const KINDS = {
  field: CompletionItemKind.Field,
  key: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  name: CompletionItemKind.Reference,
};

/** The newest suggestions, each with the column where the text that it replaces starts. */
let offered: { suggestion: Suggestion; column: number }[] = [];

/** Makes Enter start a new line, unless a suggestion completes what was typed or the user has selected one. */
export function guardEnter(editor: monaco.editor.ICodeEditor): void {
  let hasPicked = false;
  editor.onDidChangeCursorPosition(() => (hasPicked = false));
  editor.onKeyDown(({ browserEvent: { key } }) => {
    // While the list is open, these keys move in the list and not in the text.
    if (/^(Arrow|Page)(Up|Down)$/.test(key)) hasPicked = true;
    const position = editor.getPosition();
    if (key !== 'Enter' || hasPicked || !position) return;
    const line = editor.getModel()?.getLineContent(position.lineNumber) ?? '';
    const typedFrom = (column: number) => line.slice(column - 1, position.column - 1);
    if (!offered.some(({ suggestion, column }) => isSafeOnEnter(suggestion, typedFrom(column))))
      editor.trigger('keyboard', 'hideSuggestWidget', undefined);
  });
}

monaco.languages.registerCompletionItemProvider('yaml', {
  triggerCharacters: [' ', '/', '.', '='],
  async provideCompletionItems(model, { lineNumber, column }, { triggerKind, triggerCharacter }) {
    const { workspace } = useWorkspace.getState();
    const file = workspace.openFile;
    const lineBefore = model.getLineContent(lineNumber).slice(0, column - 1);
    // Typing an indent should not open the suggestions.
    const isBlank = triggerKind === CompletionTriggerKind.TriggerCharacter && triggerCharacter === ' ';
    if (file === undefined || (isBlank && !/[:,-] $/.test(lineBefore))) return undefined;
    const cursor = cursorIn(model, { lineNumber, column });
    if (!cursor) return undefined;
    const context = await completionContextOf(file, keyPathOf(cursor.node)[0]);
    const { role } = context;
    const all = isInValues(cursor, role)
      ? ((await loadHelmEditing())?.completeValues(cursor, { workspace, file, role }) ?? [])
      : await suggestInResource(cursor, file, context).then((found) =>
          found.length > 0 ? found : complete(cursor, context),
        );
    const typedFor = ({ replaces = cursor.before.length }: Suggestion) => lineBefore.slice(column - 1 - replaces);
    const isCut = all.length > MOST_SHOWN;
    const shown = isCut
      ? all.filter((each) => each.label.toLowerCase().includes(typedFor(each).toLowerCase())).slice(0, MOST_SHOWN)
      : all;
    offered = shown.map((suggestion) => ({ suggestion, column: column - typedFor(suggestion).length }));
    const suggestions = shown.map((each, index) => {
      const insert = new monaco.Range(lineNumber, column - typedFor(each).length, lineNumber, column);
      return {
        label: { label: each.label, description: each.isDeprecated ? 'deprecated' : each.detail },
        kind: KINDS[each.kind],
        insertText: each.insert ?? each.label,
        insertTextRules: CompletionItemInsertTextRule.KeepWhitespace,
        range: {
          insert,
          replace: insert.setEndPosition(lineNumber, column + (each.replacesAfter ?? cursor.after.length)),
        },
        sortText: `${Number(each.isDeprecated ?? false)}${String(index).padStart(3, '0')}`,
        documentation: each.help && { value: each.help },
        tags: each.isDeprecated ? [CompletionItemTag.Deprecated] : [],
        command: each.continues ? { id: SUGGEST_NEXT, title: '' } : undefined,
      };
    });
    // Which paths are offered depends on how the typed one starts.
    return { suggestions, incomplete: isCut || all.some(({ replaces }) => replaces !== undefined) };
  },
});

const SUGGEST_NEXT = 'playground.suggestNext';

// With `auto`, Monaco shows no message when there is nothing to suggest.
monaco.editor.registerCommand(SUGGEST_NEXT, () => {
  const editor = monaco.editor.getEditors().find((each) => each.hasTextFocus());
  editor?.trigger(SUGGEST_NEXT, 'editor.action.triggerSuggest', { auto: true });
});
