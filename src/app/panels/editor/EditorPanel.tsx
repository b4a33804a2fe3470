import { useEffect, useMemo, useState, type ComponentType } from 'react';
import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { baseName, folderOf, ROOT } from '../../../go/index.ts';
import { fileAt } from '../../../model/index.ts';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { PathText } from '../../controls/PathText.tsx';
import { TOUCH_ONLY } from '../../media.ts';
import { useBuild } from '../../state/build.ts';
import { runOrNotify } from '../../state/file-actions.ts';
import { moveCursor, useInputEffect } from '../../state/input-effect.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { NewFileBar } from '../assist/NewFileBar.tsx';
import { ExampleNote } from '../examples/ExampleNote.tsx';
import { ask } from '../tree/store.ts';
import type { EditorProps } from './editor.ts';
import { encodingNotes, fromEditorText, toEditorText } from './line-ends.ts';
import { PlainEditor } from './PlainEditor.tsx';
import { useMarks } from './use-marks.ts';
import './editor.css';

const InputEffectNote = onDemand(async () => (await import('./InputEffectNote.tsx')).InputEffectNote);

/** A text area lays out all its text at once. For a longer text, that would delay the first output. */
const PLAIN_EDITOR_CHARACTERS = 200_000;

export function EditorPanel() {
  const project = useWorkspace((state) => state.project);
  const path = useWorkspace((state) => state.workspace.openFile);
  const content = useWorkspace((state) => (path === undefined ? undefined : fileAt(state.workspace, path)));
  const lock = useWorkspace((state) => (path === undefined ? undefined : state.project.lockOn(path)));
  const jump = useWorkspace((state) => state.jump);
  const stored = typeof content === 'string' ? content : undefined;
  const text = useMemo(() => toEditorText(stored ?? ''), [stored]);
  const notes = useMemo(() => (stored === text ? [] : encodingNotes(stored ?? '')), [stored, text]);
  const hasInputEffect = useInputEffect((state) => state.inputEffect !== undefined);
  const marks = useMarks(path);
  const [loaded, setLoaded] = useState<ComponentType<EditorProps>>();
  useLazyEditor(setLoaded);
  const Editor = loaded ?? (text.length < PLAIN_EDITOR_CHARACTERS ? PlainEditor : undefined);
  const isText = path !== undefined && stored !== undefined;

  function onChange(edited: string) {
    if (isText) runOrNotify(() => project.write(path, fromEditorText(edited, stored)));
  }

  return (
    <section className="pane" aria-label="Editor">
      <div className="pane-bar">
        <h2 className="editor-path" title={path}>
          {path !== undefined && folderOf(path) !== ROOT && <PathText path={`${folderOf(path)}/`} />}
          <span className="truncate">{path === undefined ? 'Editor' : baseName(path)}</span>
        </h2>
        {lock && (
          <span className="editor-lock muted" title={lock}>
            <Icon name="lock" />
            <span className="truncate">Read-only</span>
          </span>
        )}
      </div>
      {/* Hidden rather than removed, so that the other files keep their undo history. */}
      <div className="editor-body" hidden={!isText}>
        {Editor ? (
          // The id of the root differs for each opened workspace, and no file has it.
          <Editor
            key={project.idOf(ROOT)}
            fileId={project.idOf(isText ? path : ROOT)}
            path={path ?? ''}
            onCursor={(line) => isText && moveCursor(path, line)}
            {...{ text, lock, marks, jump, onChange }}
          />
        ) : (
          <p className="empty">Loading the editor…</p>
        )}
      </div>
      {path === undefined && <NoFiles />}
      {path !== undefined && content instanceof Uint8Array && <BinaryFile path={path} bytes={content} />}
      <NewFileBar />
      <ExampleNote />
      <div className="pane-foot">
        {hasInputEffect && <InputEffectNote />}
        {!hasInputEffect && isText && loaded && loaded !== PlainEditor && (
          <span className="truncate">
            <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves the editor
          </span>
        )}
        <span className="spacer" />
        {notes.join(' · ')}
      </div>
    </section>
  );
}

function NoFiles() {
  return (
    <div className="empty">
      <p>This workspace has no files yet.</p>
      <div className="segments">
        <Button className="button" onPress={() => ask('base', ROOT)}>
          New base…
        </Button>
        <Button className="button" onPress={() => ask('file', ROOT)}>
          New file…
        </Button>
      </div>
    </div>
  );
}

function BinaryFile({ path, bytes }: { path: string; bytes: Uint8Array }) {
  return (
    <div className="empty">
      <p>
        This file is binary, or text that is not UTF-8, so it cannot be edited here. Its {counted(bytes.length, 'byte')}{' '}
        go into builds, drafts and links unchanged.
      </p>
      <Button className="button" onPress={() => download(baseName(path), bytes)}>
        Download the file
      </Button>
    </div>
  );
}

/** Downloads Monaco after the first build is shown, so that it does not delay that build. */
function useLazyEditor(setEditor: (editor: () => ComponentType<EditorProps>) => void): void {
  const isWanted = useBuild((state) => state.hasAnswered);
  useEffect(() => {
    if (!isWanted) return;
    if (matchMedia(TOUCH_ONLY).matches) return setEditor(() => PlainEditor);
    import('./MonacoEditor.tsx').then(
      ({ MonacoEditor }) => setEditor(() => MonacoEditor),
      () => setEditor(() => PlainEditor),
    );
  }, [isWanted, setEditor]);
}
