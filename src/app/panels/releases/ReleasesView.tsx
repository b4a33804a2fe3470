import { Fragment } from 'react';
import { Button } from 'react-aria-components';
import { describeReleases, type ReleaseGroup, type ReleaseMessages } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { isInferred, labelOfRelease, NEWEST_RELEASE, RELEASES, type Release } from '../../../model/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import { useBuild } from '../../state/build.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { FlagLine } from './FlagLine.tsx';
import { ReleaseDiff } from './ReleaseDiff.tsx';
import { compareAllReleases, useReleases } from './store.ts';
import { VersionNote } from './VersionNote.tsx';
import './releases.css';

export function ReleasesView() {
  const { compared, errorMessage, typed } = useReleases();
  const isStale = useBuild((state) => state.report?.id !== compared?.resultId);
  if (!compared) return <p className="empty">{errorMessage ?? 'Building on every release…'}</p>;
  const { groups, resultId } = compared;
  const releases = groups.flatMap((group) => group.releases);
  const isComplete = releases.length === RELEASES.length;
  return (
    <section className="releases" aria-label="The build on each release" aria-busy={isStale} tabIndex={0}>
      <h2>
        {groups.length === 1
          ? `Every ${isComplete ? '' : 'recorded '}release agrees on these files`
          : `The releases give ${groups.length} different results`}
      </h2>
      {groups.map((group) => (
        <Fragment key={group.releases[0]}>
          <Group group={group} compared={releases} />
          {group.causes.length > 0 && <Causes causes={group.causes} />}
        </Fragment>
      ))}
      {!isComplete && (
        <p>
          <Button className="button" isDisabled={isStale} onPress={() => compareAllReleases(resultId)}>
            Compare the inferred releases too
          </Button>
        </p>
      )}
      {releases.some(isInferred) && (
        <p className="muted">A release with a dashed border is inferred from upstream’s source, and not recorded.</p>
      )}
      {groups.length > 1 && (
        <ReleaseDiff key={groups.map(({ releases }) => releases[0]).join()} groups={groups} resultId={resultId} />
      )}
      {typed && typed.fit !== 'exact' && <VersionNote match={typed} />}
    </section>
  );
}

function Group({
  group: { releases, resourceCount, wordings },
  compared,
}: {
  group: ReleaseGroup;
  compared: Release[];
}) {
  const current = useWorkspace((state) => state.workspace.release ?? NEWEST_RELEASE);
  return (
    <div className="release-group">
      <div className="release-group-head">
        <Icon name={resourceCount === undefined ? 'error' : 'check'} />
        <strong>{resourceCount === undefined ? 'Fails' : `Builds ${counted(resourceCount, 'resource')}`}</strong>
        <span className="spacer" />
        {releases.map((release) => (
          <Button
            key={release}
            className="button release-chip"
            aria-label={`Build with ${labelOfRelease(release)}`}
            data-inferred={isInferred(release) || undefined}
            aria-pressed={release === current}
            onPress={() => currentProject().changeSettings({ release })}
          >
            {release}
          </Button>
        ))}
      </div>
      {wordings.map((wording) => (
        <Words key={wording.releases[0]} wording={wording} compared={compared} isShared={wordings.length === 1} />
      ))}
    </div>
  );
}

interface WordsProps {
  wording: ReleaseMessages;
  compared: Release[];
  isShared: boolean;
}

function Words({ wording: { releases, error, warnings }, compared, isShared }: WordsProps) {
  const lines = [...warnings, ...(error === undefined ? [] : [`Error: ${error}`])];
  if (isShared && lines.length === 0) return null;
  return (
    <div className="release-words">
      {!isShared && (
        <p className="muted">
          On {describeReleases(releases, compared)}
          {lines.length === 0 && ': no warnings'}
        </p>
      )}
      {lines.length > 0 && <pre>{lines.join('\n')}</pre>}
    </div>
  );
}

function Causes({ causes }: Pick<ReleaseGroup, 'causes'>) {
  return (
    <ul className="release-flags release-causes" aria-label="What makes the difference">
      {causes.map((cause) => (
        <li key={cause.name}>
          <FlagLine facts={cause} />
          <p className="flag-source">
            {cause.places.map((place) => (
              <PlaceLink key={`${place.file}:${place.line}`} place={place} />
            ))}
          </p>
        </li>
      ))}
    </ul>
  );
}
