import type { ReactNode, Ref } from 'react';
import type { Lesson, LessonVerdict } from '../../../course/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { Check } from '../note/parts.tsx';

interface GoalStatusProps {
  lesson: Lesson;
  verdict: LessonVerdict | undefined;
  /** Shown when the goal is met. */
  children: ReactNode;
  ref?: Ref<HTMLDivElement>;
}

/** The checks of a goal, and its hint. */
export function GoalStatus({ lesson, verdict, children, ref }: GoalStatusProps) {
  const { checks } = lesson.goal;
  // A long list scrolls.
  const isLong = checks.length > 4;
  return (
    <>
      <h2>
        Goal
        {isLong && verdict && (
          <span className="muted">
            : {verdict.passed.filter(Boolean).length} of {checks.length} met
          </span>
        )}
      </h2>
      <ul className="goal-checks" aria-label="Goal" tabIndex={isLong ? 0 : undefined}>
        {checks.map((check, index) => (
          <Check key={index} isMet={verdict?.passed[index]}>
            <Prose text={check.text} />
          </Check>
        ))}
      </ul>
      <div ref={ref} className="lesson-status" role="status" aria-label="Goal status">
        {verdict?.hint && <Callout text={verdict.hint} />}
        {verdict?.isMet && <p className="callout lesson-met">{children}</p>}
      </div>
    </>
  );
}

export function Callout({ text }: { text: string }) {
  return (
    <p className="callout">
      <Icon name="note" />
      <span>
        <Prose text={text} />
      </span>
    </p>
  );
}
