import { Group, Panel, Separator } from 'react-resizable-panels';
import { EditorPanel } from '../editor/EditorPanel.tsx';
import { IS_EMBEDDED } from '../embed/embedded.ts';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { useSession } from '../stores/session.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { FilesPanel } from '../tree/FilesPanel.tsx';
import { SNUG } from './media.ts';

export function Columns() {
  // A lesson or a note takes a column of its own.
  const isLesson = useSession(({ lesson }) => lesson !== undefined);
  const hasNote = useWorkspace(({ opened }) => Boolean(opened.note));
  const isTight = IS_EMBEDDED || isLesson || hasNote;
  return (
    <Group key={String(isTight)}>
      <Panel
        defaultSize={isTight || matchMedia(SNUG).matches ? 210 : 250}
        minSize={170}
        groupResizeBehavior="preserve-pixel-size"
      >
        <FilesPanel />
      </Panel>
      <Separator className="separator" aria-label="Resize the files" />
      <Panel minSize={200}>
        <EditorPanel />
      </Panel>
      <Separator className="separator" aria-label="Resize the result" />
      <Panel defaultSize="46%" minSize={280}>
        <ResultPanel />
      </Panel>
    </Group>
  );
}
