import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { unaskedIn, useBuild } from '../../state/build.ts';
import { FailureView } from './FailureView.tsx';
import './problems.css';

const Warnings = onDemand(async () => (await import('./Warnings.tsx')).Warnings);

/** The one place for a build's error, warnings and notes. */
export function Problems({ onShowLine }: { onShowLine: (line: number) => void }) {
  const report = useBuild((state) => state.report);
  return report && (report.ok ? <Warnings {...{ report, onShowLine }} /> : <FailureView report={report} />);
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
