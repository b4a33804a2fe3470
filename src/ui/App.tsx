import { Group, Panel, Separator } from 'react-resizable-panels';
import { NoticeBar } from './common/NoticeBar.tsx';
import { EditorPanel } from './editor/EditorPanel.tsx';
import { Header } from './header/Header.tsx';
import { ResultPanel } from './result/ResultPanel.tsx';
import { FilesPanel } from './tree/FilesPanel.tsx';
import './app.css';

/** The layout alone. Each column fills whatever holds it and takes its state from the stores. */
export function App() {
  return (
    <div className="app">
      <Header />
      <main>
        <Group>
          <Panel defaultSize={250} minSize={170} groupResizeBehavior="preserve-pixel-size">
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
      </main>
      <NoticeBar />
    </div>
  );
}
