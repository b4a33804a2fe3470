import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { SERVED_FOLDER } from '../../embed.ts';
import { DraftsButton } from '../drafts/DraftsButton.tsx';
import { SaveStatus } from '../drafts/SaveStatus.tsx';
import { ExamplesMenu } from '../examples/ExamplesMenu.tsx';
import { ExportButton } from '../export/ExportButton.tsx';
import { ImportButton } from '../import/ImportButton.tsx';
import { SettingsMenu } from '../settings/SettingsMenu.tsx';
import { LessonsMenu } from '../lessons/LessonsMenu.tsx';
import { ShareButton } from '../share/ShareDialog.tsx';
import { BuildOptions } from './BuildOptions.tsx';
import './header.css';

const DiskButton = onDemand(async () => (await import('../disk/DiskButton.tsx')).DiskButton);

export function Header() {
  return (
    <header className="header full-header">
      <div className="header-side">
        <h1>
          <Icon name="layer" />
          <span className="header-title">Kustomize Playground</span>
        </h1>
        <ExamplesMenu />
        <LessonsMenu />
        <DraftsButton />
      </div>
      <BuildOptions />
      <div className="header-side header-end">
        <SaveStatus />
        {SERVED_FOLDER && <DiskButton />}
        <ImportButton />
        <ExportButton />
        <ShareButton />
        <SettingsMenu />
      </div>
    </header>
  );
}
