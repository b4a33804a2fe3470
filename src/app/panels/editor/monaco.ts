// The parts of Monaco that we use. Importing the whole package would triple the download.
import * as monaco from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite makes this export.
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/wordOperations/register';
import { useTheme } from '../settings/theme.ts';
import './yaml-language.ts';

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Must match theme.css. */
const PALETTES = {
  light: {
    surface: '#ffffff',
    chrome: '#f6f7f9',
    text: '#1d222b',
    muted: '#59616f',
    key: '#23529e',
    literal: '#96440f',
    action: '#7437b8',
  },
  dark: {
    surface: '#16181d',
    chrome: '#1c1f26',
    text: '#dde1e8',
    muted: '#9ba3b2',
    key: '#92b8f5',
    literal: '#e5a877',
    action: '#c5a3f8',
  },
};

for (const [name, palette] of Object.entries(PALETTES)) {
  const colorOf = { type: palette.key, comment: palette.muted, string: palette.text, operators: palette.muted };
  const numbers = ['', '.float', '.hex', '.octal', '.infinity', '.nan', '.date'].map((kind) => `number${kind}`);
  const literals = [...numbers, 'keyword'].map((token) => [token, palette.literal] as const);
  monaco.editor.defineTheme(name, {
    base: name === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      ...[...Object.entries(colorOf), ...literals].map(([token, foreground]) => ({
        token: `${token}.yaml`,
        foreground,
      })),
      { token: 'action', foreground: palette.action },
      { token: 'action.control', fontStyle: 'bold' },
    ],
    colors: {
      'editor.background': palette.surface,
      'editor.foreground': palette.text,
      'editor.lineHighlightBackground': palette.chrome,
      'editor.lineHighlightBorder': palette.chrome,
      // Monaco's own selection colour is too strong to read a literal on it.
      'editor.selectionBackground': `${palette.key}2b`,
      'editorIndentGuide.background1': `${palette.muted}30`,
      'editorWidget.background': palette.chrome,
      'editorLineNumber.foreground': palette.muted,
      'editorLineNumber.activeForeground': palette.text,
    },
  });
}

useTheme.subscribe(({ scheme }) => monaco.editor.setTheme(scheme));
monaco.editor.setTheme(useTheme.getState().scheme);

export const EDITOR_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  renderFinalNewline: 'on',
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: 'off',
  // Enter takes a suggestion only if that changes the text; otherwise it ends the line.
  acceptSuggestionOnEnter: 'smart',
  suggest: { insertMode: 'replace', showWords: false, selectionMode: 'whenQuickSuggestion' },
  unusualLineTerminators: 'off',
};
