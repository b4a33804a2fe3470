import { Group, Panel, Separator } from 'react-resizable-panels';
import { EditorPanel } from '../editor/EditorPanel.tsx';
import { IS_EMBEDDED } from '../embed/embedded.ts';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { FilesPanel } from '../tree/FilesPanel.tsx';

export function Columns() {
  return (
    <Group>
      <Panel defaultSize={IS_EMBEDDED ? 200 : 250} minSize={170} groupResizeBehavior="preserve-pixel-size">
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
