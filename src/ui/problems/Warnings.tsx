import { useState } from 'react';
import { Button } from 'react-aria-components';
import { Prose } from '../common/controls.tsx';
import { counted } from '../common/format.ts';
import { Icon } from '../common/Icon.tsx';
import { useBuild } from '../stores/build.ts';
import { ExplanationList } from './ExplanationCard.tsx';
import { KustomizeText } from './FailureView.tsx';
import './problems.css';

/** What there is to say about a build that succeeds. It is one line until opened, so the output never jumps. */
export function Warnings({ warnings }: { warnings: string[] }) {
  const explained = useBuild((state) => state.explained);
  const [isOpen, setOpen] = useState(false);
  const explanations = explained?.explanations ?? [];
  const notes = explanations.filter(({ severity }) => severity === 'note').length;
  // Kustomize's own warnings mostly have an explanation too, and are not counted twice.
  const serious = explanations.length > 0 ? explanations.length - notes : warnings.length;
  const headline = explanations[0]?.title ?? warnings[0] ?? explained?.fault;
  if (headline === undefined) return null;
  const counts = [serious > 0 && counted(serious, 'warning'), notes > 0 && counted(notes, 'note')].filter(Boolean);

  return (
    <section className="warnings" aria-label="Warnings">
      <Button className="warnings-bar" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
        <Icon name={serious > 0 ? 'warning' : 'note'} />
        <strong>{counts.join(', ') || 'Not checked'}</strong>
        <span className="truncate">{!isOpen && <Prose text={headline} />}</span>
        <span className="spacer" />
        <Icon name={isOpen ? 'chevronDown' : 'chevronRight'} />
      </Button>
      {isOpen && (
        <div className="problems" role="group" aria-label="Warnings and notes" tabIndex={0}>
          {explained?.fault && <p>{explained.fault}</p>}
          {explained && <ExplanationList explanations={explanations} built={explained.workspace} />}
          {warnings.length > 0 && <KustomizeText text={warnings.join('\n')} />}
        </div>
      )}
    </section>
  );
}
