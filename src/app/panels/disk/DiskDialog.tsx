import { useState, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { counted, messageOf } from '../../../base/index.ts';
import { obstacleTo, toGitPatch } from '../../../project/files/index.ts';
import { Code, ModalDialog, Prose } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';
import { notify } from '../../state/notices.ts';
import type { DiskFolder } from '../../state/served-folder.ts';
import { navigate } from '../../state/session.ts';
import { EditedFile } from './EditedFile.tsx';
import { saveToDisk, useDisk } from './store.ts';
import './disk.css';

const PATCH_NAME = 'playground.patch';

export function DiskDialog({ onClose }: { onClose: () => void }) {
  const { disk, draft, problem } = useDisk();
  const openServed = () => {
    onClose();
    void navigate('');
  };
  return (
    <ModalDialog title={disk?.canWrite ? 'Save to disk' : 'Your edits as a patch'} onClose={onClose}>
      {problem && <Problem text={problem} />}
      {disk && draft === 'follows' && <Edits disk={disk} onDone={onClose} />}
      {disk && draft === 'other-folder' && (
        <Problem text="This draft does not follow the disk: it is of another folder, or the folder’s paths now start higher up. It stays in Drafts.">
          <Button className="button" onPress={openServed}>
            Open the served folder
          </Button>
        </Problem>
      )}
    </ModalDialog>
  );
}

function Edits({ disk, onDone }: { disk: DiskFolder; onDone: () => void }) {
  const edits = useDisk((state) => state.edits);
  const [leftOut, setLeftOut] = useState<readonly string[]>([]);
  const [isSaving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const chosen = edits.filter(
    ({ path, isConflict }) => !isConflict && !obstacleTo(path, disk) && !leftOut.includes(path),
  );
  const count = counted(chosen.length, 'file');

  async function save() {
    setSaving(true);
    try {
      await saveToDisk(chosen, disk.id);
      onDone();
      notify({ text: `Saved ${count} to disk.` });
    } catch (error) {
      setRefusal(messageOf(error));
      setSaving(false);
    }
  }

  if (edits.length === 0)
    return <p>The page has no edits that are not on disk. Changes on disk show here by themselves.</p>;
  return (
    <>
      <div className="disk-edits" role="group" aria-label="Changes" tabIndex={0}>
        {edits.map((edit) => (
          <EditedFile
            key={edit.path}
            edit={edit}
            obstacle={obstacleTo(edit.path, disk)}
            isChosen={chosen.includes(edit)}
            onChoose={(isChosen) =>
              setLeftOut(isChosen ? leftOut.filter((path) => path !== edit.path) : [...leftOut, edit.path])
            }
          />
        ))}
      </div>
      {refusal && <Problem text={refusal} />}
      {!disk.canWrite && (
        <p>
          Run <Code text={`git apply PATH/${PATCH_NAME}`} /> in <Code text={disk.patchRoot} />. The patch holds your
          real values, secrets too. To save from here, start the command with <Code text="--write" />.
        </p>
      )}
      <div className="dialog-actions">
        <Button
          className={disk.canWrite ? 'button' : 'button primary'}
          isDisabled={chosen.length === 0}
          onPress={() => download(PATCH_NAME, toGitPatch(chosen, disk))}
        >
          Download the patch
        </Button>
        {disk.canWrite && (
          <Button
            className="button primary"
            isDisabled={chosen.length === 0}
            isPending={isSaving}
            onPress={() => void save()}
          >
            Save {count}
          </Button>
        )}
      </div>
    </>
  );
}

function Problem({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="callout disk-problem" role="alert">
      <Icon name="warning" />
      <p>
        <Prose text={text} />
      </p>
      {children}
    </div>
  );
}
