import { differenceBetween, type Place, type Range } from '../../../base/index.ts';
import { fileAt, isChartTemplate } from '../../../model/index.ts';
import { deferEdit, flushDeferredEdit } from '../../state/deferred-edit.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { guardEnter } from './completion.ts';
import type { Mark } from './editor.ts';
import { EDITOR_OPTIONS, monaco } from './monaco.ts';
import { addNavigation } from './navigation.ts';
import { marksByModel } from './quick-fixes.ts';
import { TEMPLATE, UNCOLORED_YAML } from './yaml-language.ts';

interface Document {
  model: monaco.editor.ITextModel;
  /** The text of the model, without a deferred edit. We keep it because reading it from the model is slow. */
  text: string;
  view?: monaco.editor.ICodeEditorViewState | null;
}

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

/** Longer files cannot be folded, because folding reads the indentation of every line after each edit. */
const FOLDED_CHARACTERS = 1_000_000;
/** From this length, edits are deferred, and YAML has no colours or suggestions. */
const HUGE_CHARACTERS = 2_000_000;

/** One Monaco editor, with a model for each file it has shown. */
export class MonacoSession {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #documents = new Map<number, Document>();
  readonly #highlight: monaco.editor.IEditorDecorationsCollection;
  #shown: Document | undefined;
  #isSyncing = false;

  constructor(container: HTMLElement, onChange: (text: string) => void, onCursor: (line: number) => void) {
    this.#editor = monaco.editor.create(container, EDITOR_OPTIONS);
    addNavigation(this.#editor);
    guardEnter(this.#editor);
    this.#highlight = this.#editor.createDecorationsCollection();
    this.#editor.onDidChangeCursorPosition(() => this.#highlight.clear());
    const tellCursor = () => this.#editor.hasTextFocus() && onCursor(this.#editor.getPosition()?.lineNumber ?? 1);
    this.#editor.onDidChangeCursorPosition(tellCursor);
    this.#editor.onDidFocusEditorText(tellCursor);
    this.#editor.onDidChangeModel(tellCursor);
    this.#editor.onDidChangeModelContent(() => {
      const document = this.#shown;
      if (this.#isSyncing || !document) return;
      const write = () => onChange((document.text = document.model.getValue(monaco.editor.EndOfLinePreference.LF)));
      if (document.text.length < HUGE_CHARACTERS) write();
      else deferEdit(write);
    });
    // So that keyboard users can leave the editor: after Escape, Tab moves the focus instead of indenting.
    this.#editor.onKeyDown(({ browserEvent: { key } }) => {
      if (key !== 'Tab' && key !== 'Shift') this.#editor.updateOptions({ tabFocusMode: key === 'Escape' });
    });
    this.#editor.onDidBlurEditorText(() => this.#editor.updateOptions({ tabFocusMode: false }));
  }

  show(fileId: number, path: string, text: string): void {
    const document = this.#documents.get(fileId) ?? createDocument(text);
    this.#documents.set(fileId, document);
    if (document !== this.#shown) {
      if (this.#shown) this.#shown.view = this.#editor.saveViewState();
      this.#highlight.clear();
      this.#shown = document;
      this.#editor.setModel(document.model);
      this.#editor.restoreViewState(document.view ?? null);
    }
    monaco.editor.setModelLanguage(document.model, languageOf(path, text));
    const folding = text.length < FOLDED_CHARACTERS;
    // The column of folding arrows makes most of the gap before the text, so without it we add a wider margin.
    this.#editor.updateOptions({ ariaLabel: `Contents of ${path}`, folding, lineDecorationsWidth: folding ? 4 : 20 });
    if (document.text !== text) this.#sync(document, text);
  }

  lock(reason: string | undefined): void {
    const readOnlyMessage = { value: `This file is read-only. ${reason ?? ''}` };
    this.#editor.updateOptions({ readOnly: reason !== undefined, readOnlyMessage });
  }

  mark(marks: Mark[]): void {
    if (!this.#shown) return;
    const markers = marks.map((mark) => ({
      ...rangeOf(mark),
      message: mark.message,
      severity: SEVERITIES[mark.severity],
    }));
    marksByModel.set(this.#shown.model, marks);
    monaco.editor.setModelMarkers(this.#shown.model, 'build', markers);
  }

  focus(place?: Place | Range, selects = false): void {
    this.#editor.focus();
    if (!place) return;
    const range = rangeOf(place);
    this.#editor.setPosition({ lineNumber: place.line, column: place.column });
    this.#editor.revealRangeInCenterIfOutsideViewport(range, monaco.editor.ScrollType.Immediate);
    if (selects) this.#editor.setSelection(range);
    else this.#highlight.set([{ range, options: { isWholeLine: true, className: 'editor-highlight' } }]);
  }

  select(start: number, end: number): void {
    const model = this.#editor.getModel();
    if (model)
      this.#editor.setSelection(monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)));
  }

  dispose(): void {
    flushDeferredEdit();
    this.#editor.dispose();
    for (const { model } of this.#documents.values()) model.dispose();
  }

  /** A change from outside, such as a fix, is one more step in the file's own undo history. */
  #sync(document: Document, newText: string): void {
    const { model } = document;
    const { start, oldEnd, text } = differenceBetween(document.text, newText);
    const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(oldEnd));
    this.#isSyncing = true;
    model.pushStackElement();
    model.pushEditOperations(this.#editor.getSelections(), [{ range, text }], () => null);
    model.pushStackElement();
    this.#isSyncing = false;
    document.text = newText;
  }
}

function createDocument(text: string): Document {
  const model = monaco.editor.createModel(text);
  // On Windows, a file of one line would get CRLF.
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 2,
    indentSize: 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  return { model, text };
}

function languageOf(path: string, text: string): string {
  const hasFile = (other: string) => fileAt(useWorkspace.getState().workspace, other) !== undefined;
  if (text.length < HUGE_CHARACTERS && isChartTemplate(path, hasFile)) return TEMPLATE;
  if (!/(\.ya?ml|\.json|Kustomization)$/.test(path)) return 'plaintext';
  return text.length < HUGE_CHARACTERS ? 'yaml' : UNCOLORED_YAML;
}

function rangeOf(place: Place | Range): monaco.IRange {
  const { endLine, endColumn } = 'endLine' in place ? place : { endLine: place.line, endColumn: place.column };
  return { startLineNumber: place.line, startColumn: place.column, endLineNumber: endLine, endColumn };
}
