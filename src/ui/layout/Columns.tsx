import { Group, Panel, Separator } from 'react-resizable-panels';
import { EditorPanel } from '../editor/EditorPanel.tsx';
import { IS_EMBEDDED } from '../embed/embedded.ts';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { useSession } from '../stores/session.ts';
import { FilesPanel } from '../tree/FilesPanel.tsx';

export function Columns() {
  // A lesson's text takes a column of its own, and its trees are small.
  const isLesson = useSession((state) => state.lesson !== undefined);
  return (
    <Group key={String(isLesson)}>
      <Panel defaultSize={IS_EMBEDDED || isLesson ? 200 : 250} minSize={170} groupResizeBehavior="preserve-pixel-size">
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
