import { useState } from 'react';
import { Button } from 'react-aria-components';
import type { ResourceRef } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { DiffLines } from '../../controls/DiffLines.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import { Story } from '../../controls/Story.tsx';
import { useAnswer } from '../../state/use-answer.ts';

const RESOURCES_AT_ONCE = 10;

interface StepChangesProps {
  resultId: number;
  stepId: number;
  resource: ResourceRef | undefined;
}

export function StepChanges({ resultId, stepId, resource }: StepChangesProps) {
  const [raised, setRaised] = useState<{ stepId: number; limit: number }>();
  const limit = raised?.stepId === stepId ? raised.limit : RESOURCES_AT_ONCE;
  const { answer, asked, errorMessage } = useAnswer('stepDetail', resultId, [stepId, resource, limit]);
  if (!answer) return <p className="empty">{errorMessage}</p>;
  const { title, place, note, story, resources, more } = answer;
  return (
    <section className="pane" aria-label="What the step changed">
      <div className="pane-bar step-bar">
        <h2 className="truncate">
          <Prose text={title} />
        </h2>
        {place && <PlaceLink place={place} />}
      </div>
      {/* The key resets the scroll position for each step. */}
      <div key={asked?.[0]} className="step-changes" role="group" aria-label="Diffs" tabIndex={0}>
        {note && (
          <p className="muted">
            <Prose text={note} />
          </p>
        )}
        {story.length > 0 && <Story steps={story} />}
        {resources.map(({ label, verb, diff }, index) => (
          <figure key={index} className="diff-box">
            <figcaption>
              <Prose text={label} /> <span className="muted">{verb}</span>
            </figcaption>
            <DiffLines diff={diff} />
          </figure>
        ))}
        {(more > 0 || resources.some(({ diff }) => diff.more > 0)) && (
          <Button className="link" onPress={() => setRaised({ stepId, limit: limit * 2 })}>
            {more > 0 ? counted(more, 'more resource') : 'More lines'}
          </Button>
        )}
      </div>
    </section>
  );
}
