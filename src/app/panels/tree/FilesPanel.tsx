import { Button, MenuTrigger, Popover } from 'react-aria-components';
import { IconButton } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { undo } from '../../state/file-actions.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { openSearch } from '../search/store.ts';
import { ShrinkButton } from '../shrink/ShrinkButton.tsx';
import { FileTree } from './FileTree.tsx';
import { EntryMenu, NewMenu } from './menus.tsx';
import { useTree } from './store.ts';
import './tree.css';

const PathDialog = onDemand(async () => (await import('./PathDialog.tsx')).PathDialog);
const PathUpdateBar = onDemand(async () => (await import('../assist/PathUpdateBar.tsx')).PathUpdateBar);

export function FilesPanel() {
  const moves = useWorkspace((state) => state.pendingMoves);
  const current = useTree((state) => state.current);
  const prompt = useTree((state) => state.prompt);
  const lastStep = useWorkspace((state) => state.undoSteps.at(-1));
  return (
    <section className="pane files" aria-label="Files">
      <div className="pane-bar">
        <h2>Files</h2>
        <span className="spacer" />
        <ShrinkButton />
        {lastStep && <IconButton icon="undo" label={`Undo ${lastStep.label}`} onPress={undo} />}
        <IconButton icon="search" label="Find a file or text" onPress={() => openSearch({ kind: 'files' })} />
        <MenuTrigger>
          <Button className="button quiet">
            <Icon name="plus" />
            New
          </Button>
          <Popover className="popover" placement="bottom start" offset={4}>
            <NewMenu />
          </Popover>
        </MenuTrigger>
        <MenuTrigger>
          <IconButton icon="more" label="File actions" isDisabled={current === undefined} />
          <Popover className="popover" placement="bottom start" offset={4}>
            {current !== undefined && <EntryMenu path={current} />}
          </Popover>
        </MenuTrigger>
      </div>
      <FileTree />
      {moves.length > 0 && <PathUpdateBar moves={moves} />}
      {prompt && <PathDialog prompt={prompt} onClose={() => useTree.setState({ prompt: undefined })} />}
    </section>
  );
}
