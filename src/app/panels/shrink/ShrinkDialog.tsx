import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { describeReleases } from '../../../analysis/index.ts';
import { counted, messageOf } from '../../../base/index.ts';
import type { ShrinkProgress, Symptom } from '../../../diagnostics/index.ts';
import { withoutLocalFields } from '../../../model/index.ts';
import { ModalDialog, Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { buildClient, unaskedIn, useBuild } from '../../state/build.ts';
import { notify } from '../../state/notices.ts';
import { openAsDraft, useSession } from '../../state/session.ts';
import { useReleases } from '../releases/store.ts';
import './shrink.css';

export function ShrinkDialog({ onClose }: { onClose: () => void }) {
  const choices = useChoices();
  const [symptom, setSymptom] = useState<Symptom>();
  return (
    <ModalDialog title="Shrink" onClose={onClose}>
      <p className="muted">
        Removes every folder, file, entry, document and field that is not needed to reproduce the problem. The result is
        a new draft, and this one does not change.
      </p>
      {symptom && <Progress symptom={symptom} onClose={onClose} />}
      {!symptom && choices.length === 0 && (
        <p>Shrink needs an error, a warning or a difference between releases to reproduce. This build has none.</p>
      )}
      {!symptom && choices.length > 0 && <p>Choose what to keep:</p>}
      {!symptom && (
        <ul className="shrink-choices" aria-label="What to keep">
          {choices.map((choice, index) => (
            <li key={index}>
              <Button className="button" onPress={() => setSymptom(choice.symptom)}>
                <span>
                  <Prose text={choice.label} />
                </span>
                <Icon name="chevronRight" />
              </Button>
            </li>
          ))}
        </ul>
      )}
    </ModalDialog>
  );
}

const MOST_WARNINGS = 12;

function useChoices(): { label: string; symptom: Symptom }[] {
  const { report, explained } = useBuild();
  const groups = useReleases((state) => state.compared?.groups) ?? [];
  // A new draft has no earlier state, so it could not show a refused update.
  const warnings = report?.ok ? unaskedIn(explained).filter(({ code }) => code !== 'cluster-immutable') : [];
  return [
    ...(report?.ok === false && !report.stopped
      ? [{ label: 'Keep the error', symptom: { kind: 'error' } as const }]
      : []),
    ...groups.flatMap(({ releases }, index) => {
      const [release, older] = [releases[0], groups[index + 1]];
      if (!release || !older) return [];
      const label = `Keep the difference between ${describeReleases(releases)} and ${describeReleases(older.releases)}`;
      return [{ label, symptom: { kind: 'releases', release } as const }];
    }),
    ...warnings.slice(0, MOST_WARNINGS).map(({ code, identity, severity, title, places, refused }) => ({
      label: `Keep the ${refused ? 'refusal' : severity}: ${title}`,
      symptom: refused
        ? ({ kind: 'refusal', identity, file: places[0]?.file } as const)
        : ({ kind: 'warning', code, file: places[0]?.file } as const),
    })),
  ];
}

function Progress({ symptom, onClose }: { symptom: Symptom; onClose: () => void }) {
  const [progress, setProgress] = useState<ShrinkProgress | string>();
  useEffect(() => {
    let isWanted = true;
    async function run() {
      const resultId = useBuild.getState().report?.id ?? 0;
      let latest = await buildClient.askSlow('shrink', resultId, symptom);
      while (isWanted && latest && !latest.result) {
        setProgress(latest);
        latest = await buildClient.askSlow('shrink', resultId);
      }
      if (!isWanted) return;
      if (!latest?.result) throw new Error('The files changed, so the shrinking stopped.');
      openAsDraft(`${useSession.getState().autosave?.name ?? 'Workspace'}, shrunk`, withoutLocalFields(latest.result));
      notify({ text: `Shrunk to ${sizeText(latest)}, in a new draft.` });
      onClose();
    }
    run().catch((error: unknown) => setProgress(messageOf(error)));
    return () => void (isWanted = false);
    // oxlint-disable-next-line react/exhaustive-deps -- a new `onClose` must not start it again.
  }, [symptom]);

  return (
    <div className="dialog-actions shrink-progress">
      {typeof progress !== 'string' && <progress aria-label="Shrinking" />}
      <output>
        {typeof progress === 'object'
          ? `${sizeText(progress)} left, after ${counted(progress.builds, 'build')}`
          : progress}
      </output>
      <span className="spacer" />
      <Button className="button" autoFocus onPress={onClose}>
        Cancel
      </Button>
    </div>
  );
}

function sizeText({ files, lines }: ShrinkProgress): string {
  return `${counted(files, 'file')} and ${counted(lines, 'line')}`;
}
