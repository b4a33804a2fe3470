import { useEffect, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Icon } from '../common/Icon.tsx';
import { EditorPanel } from '../editor/EditorPanel.tsx';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { useBuild } from '../stores/build.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { FilesPanel } from '../tree/FilesPanel.tsx';

const COLUMNS = { Files: FilesPanel, Editor: EditorPanel, Result: ResultPanel };

/** The three columns, one at a time. All stay mounted, so that each keeps its state. */
export function ColumnTabs() {
  const [column, setColumn] = useState('Editor');
  const isOk = useBuild((state) => state.report?.ok);
  useEffect(
    () =>
      useWorkspace.subscribe(({ jump, workspace, edits }, previous) => {
        const isOpened = workspace !== previous.workspace && edits === previous.edits;
        if (isOpened || (jump && jump !== previous.jump)) setColumn('Editor');
      }),
    [],
  );
  return (
    <Tabs className="pane column-tabs" selectedKey={column} onSelectionChange={(key) => setColumn(String(key))}>
      <TabList className="result-tabs" aria-label="Parts of the page">
        {Object.keys(COLUMNS).map((name) => (
          <Tab key={name} id={name}>
            {name}
            {name === 'Result' && isOk !== undefined && <Icon name={isOk ? 'check' : 'error'} />}
          </Tab>
        ))}
      </TabList>
      {Object.entries(COLUMNS).map(([name, Column]) => (
        <TabPanel key={name} id={name} className="pane" shouldForceMount>
          <Column />
        </TabPanel>
      ))}
      {/* The result's own status is silent while its tab is hidden. */}
      <output className="visually-hidden">
        {column !== 'Result' && isOk !== undefined && (isOk ? 'The build passes' : 'The build fails')}
      </output>
    </Tabs>
  );
}
