import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { unaskedIn, useBuild } from '../../state/build.ts';
import { ExplanationList } from './ExplanationCard.tsx';
import { FailureView } from './FailureView.tsx';
import { KustomizeText } from './KustomizeText.tsx';
import { UpdateAllBar } from './UpdateAllBar.tsx';
import './problems.css';

/** The one place for a build's error, warnings and notes. */
export function Problems() {
  const report = useBuild((state) => state.report);
  const explained = useBuild((state) => state.explained);
  if (!report) return null;
  if (!report.ok) return <FailureView report={report} />;
  const explanations = unaskedIn(explained);
  if (report.warnings.length === 0 && !explained?.errorMessage && explanations.length === 0)
    return <p className="empty">{explained ? 'No problem was found in this build.' : 'Looking for problems…'}</p>;
  return (
    <div className="problems" role="group" aria-label="Warnings and notes" tabIndex={0}>
      {explained?.errorMessage && <p>{explained.errorMessage}</p>}
      <UpdateAllBar />
      {explained && <ExplanationList explanations={explanations} built={explained.workspace} />}
      {report.warnings.length > 0 && <KustomizeText text={report.warnings.join('\n')} />}
    </div>
  );
}

/** The problems of a build that succeeds, in one line: their count and the first headline. */
export function ProblemSummary({ isOpen, onPress }: { isOpen: boolean; onPress: (isOpen: boolean) => void }) {
  const warnings = useBuild((state) => state.report?.warnings) ?? [];
  const explained = useBuild((state) => state.explained);
  const explanations = unaskedIn(explained);
  const notes = explanations.filter(({ severity }) => severity === 'note').length;
  // Kustomize's own warnings mostly have an explanation too, and are not counted twice.
  const serious = explanations.length > 0 ? explanations.length - notes : warnings.length;
  const headline = explanations[0]?.title ?? warnings[0] ?? explained?.errorMessage;
  if (headline === undefined) return null;
  const counts = [serious > 0 && counted(serious, 'warning'), notes > 0 && counted(notes, 'note')].filter(Boolean);
  return (
    <section className="problem-summary" aria-label="Warnings">
      <Button aria-expanded={isOpen} onPress={() => onPress(isOpen)}>
        <Icon name={serious > 0 ? 'warning' : 'note'} />
        <strong className="truncate">{counts.join(', ') || 'Not checked'}</strong>{' '}
        {!isOpen && (
          <span className="truncate">
            <Prose text={headline} />
          </span>
        )}
      </Button>
    </section>
  );
}
