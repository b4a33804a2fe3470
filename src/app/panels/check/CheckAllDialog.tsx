import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import {
  describeCoverage,
  summarizeCheck,
  type CheckedBuild,
  type CheckFinding,
} from '../../../project/builds/index.ts';
import { ModalDialog, Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { currentProject, goTo } from '../../state/workspace.ts';
import { useCheck } from './use-check.ts';
import './check.css';

const MOST_ROWS = 500;

export function CheckAllDialog({ onClose }: { onClose: () => void }) {
  const { progress, report, errorMessage } = useCheck();

  /** The fixes of a finding are among the problems of its build. */
  function open({ place, builds }: CheckFinding, all: CheckedBuild[]) {
    onClose();
    const build = all.find(({ name }) => name === builds[0]);
    if (build) currentProject().changeSettings({ dir: build.dir, flux: build.flux });
    goTo(place.file, place);
  }

  const working = progress ? `Checking build ${progress.done + 1} of ${progress.total}.` : 'Finding the builds.';
  return (
    <ModalDialog title="Check all builds" onClose={onClose}>
      <output>{report ? summarizeCheck(report) : (errorMessage ?? working)}</output>
      {!report && !errorMessage && <progress aria-label="Checking" value={progress?.done} max={progress?.total} />}
      {report && report.findings.length > 0 && (
        <ul className="check-findings" aria-label="Findings">
          {report.findings.slice(0, MOST_ROWS).map((finding, index) => (
            <Finding key={index} finding={finding} onOpen={() => open(finding, report.builds)} />
          ))}
          {report.findings.length > MOST_ROWS && <li>Only the first {MOST_ROWS} are shown.</li>}
        </ul>
      )}
      {report && <p className="muted">{describeCoverage(report)}</p>}
      <div className="dialog-actions">
        <Button className="button" onPress={onClose}>
          Close
        </Button>
      </div>
    </ModalDialog>
  );
}

function Finding({ finding, onOpen }: { finding: CheckFinding; onOpen: () => void }) {
  const { severity, code, title, place, builds } = finding;
  const where = builds.length > 1 ? counted(builds.length, 'build') : builds[0];
  return (
    <li data-severity={severity}>
      <Icon name={severity} />
      <div>
        <span className="visually-hidden">{severity}: </span>
        <Prose text={title} />
        <p className="muted">
          <Button className="link" onPress={onOpen}>
            {place.file}:{place.line}
          </Button>{' '}
          {code}
          {where && <span title={builds.join('\n')}>, in {where}</span>}
        </p>
      </div>
    </li>
  );
}
