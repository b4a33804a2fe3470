import { useState } from 'react';
import { Button, DialogTrigger, Popover } from 'react-aria-components';
import { isInferred, isRelease, labelOfRelease, NEWEST_RELEASE, type VersionMatch } from '../../../model/index.ts';
import { IconButton } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { goToView } from '../../state/result-view.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { useReleases } from './store.ts';
import './releases.css';

const ReleaseChoices = onDemand(async () => (await import('./ReleaseChoices.tsx')).ReleaseChoices);

export function ReleasePicker() {
  const current = useWorkspace((state) => state.workspace.release ?? NEWEST_RELEASE);
  const disagree = useReleases((state) => (state.compared?.groups.length ?? 0) > 1);
  const [isOpen, setOpen] = useState(false);

  function pick(release: string, typed?: VersionMatch) {
    useReleases.setState({ typed });
    if (release !== current) currentProject().changeSettings({ release });
    setOpen(false);
  }

  return (
    <div className="release-picker">
      <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
        <Button className="button" aria-label={`Release: ${labelOfRelease(current)}`}>
          {!isRelease(current) && <Icon name="warning" />}
          <code className="truncate">{current}</code>
          {isInferred(current) && <span className="muted">inferred</span>}
          <Icon name="chevronDown" />
        </Button>
        <Popover className="popover release-dialog" aria-label="Choose a release" placement="bottom start" offset={4}>
          <ReleaseChoices current={current} onPick={pick} />
        </Popover>
      </DialogTrigger>
      <span className="release-mark">
        {disagree && (
          <IconButton
            icon="differs"
            label="The releases disagree on these files"
            onPress={() => goToView('Releases')}
          />
        )}
      </span>
    </div>
  );
}
