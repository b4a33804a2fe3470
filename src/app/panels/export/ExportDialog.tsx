import { useState } from 'react';
import { Button, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { toZip } from '../../../exchange/export/index.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../project/files/index.ts';
import { Alert } from '../../controls/Alert.tsx';
import { ModalDialog } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';
import { useWorkspace } from '../../state/workspace.ts';
import { ExportActions, SHOWN_CHARACTERS, Status } from './parts.tsx';
import { ReplyTab } from './ReplyTab.tsx';
import { SecretCheck } from './SecretCheck.tsx';
import { useExport, type Copy } from './use-export.ts';
import { useSharedCopy } from './use-shared-copy.ts';
import './export.css';

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const [{ workspace, opened }] = useState(useWorkspace.getState);
  const [format, setFormat] = useState(EXPORT_FORMATS[0]);
  const check = useSharedCopy(workspace, opened);
  const { copy, hasFailed } = check;
  return (
    <ModalDialog title="Export" onClose={onClose}>
      <section className="own-files" aria-label="For yourself">
        <p>
          <strong>For yourself:</strong> a zip of all your files, unchanged, including any secrets.
        </p>
        <Button className="button" onPress={() => download('my-files.zip', toZip(workspace).content)}>
          <Icon name="download" />
          Download my files
        </Button>
      </section>
      <p>
        <strong>For other people:</strong> a copy, checked for secrets.
      </p>
      <SecretCheck check={check} />
      <Tabs
        className="export"
        selectedKey={format.id}
        onSelectionChange={(key) => setFormat(EXPORT_FORMATS.find(({ id }) => id === key) ?? format)}
      >
        <TabList aria-label="Format" items={EXPORT_FORMATS}>
          {({ label }) => <Tab>{label}</Tab>}
        </TabList>
        <TabPanel id={format.id} key={format.id}>
          <p className="muted">{format.description}</p>
          {!copy && !hasFailed && <Status>Checking for secrets…</Status>}
          {copy &&
            (format.make === 'reply' ? <ReplyTab {...{ format, copy, check }} /> : <Result {...{ format, copy }} />)}
        </TabPanel>
      </Tabs>
    </ModalDialog>
  );
}

function Result({ format, copy }: { format: ExportFormat; copy: Copy }) {
  const { exported, errorMessage } = useExport(format, copy);
  const text = typeof exported?.content === 'string' ? exported.content : undefined;
  const zipped =
    exported &&
    `${counted(Object.keys(copy.workspace.files).length, 'file')}, ${counted(exported.content.length, 'byte')} when packed.`;
  return (
    <>
      {text === undefined ? (
        <Status>{errorMessage ?? zipped ?? 'Working…'}</Status>
      ) : (
        <textarea
          className="input export-text"
          aria-label={format.label}
          readOnly
          value={text.slice(0, SHOWN_CHARACTERS)}
        />
      )}
      {exported?.caveats.map((caveat) => (
        <Alert severity="warning" key={caveat} text={caveat} />
      ))}
      <ExportActions format={format} content={exported?.content}>
        {text !== undefined && text.length > SHOWN_CHARACTERS && (
          <span className="muted">Only the start is shown.</span>
        )}
      </ExportActions>
    </>
  );
}
