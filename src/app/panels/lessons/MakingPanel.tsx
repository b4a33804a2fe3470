import { Button } from 'react-aria-components';
import type { LessonDraft, MakingStep, MakingWorkspace } from '../../../course/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { useWorkspace } from '../../state/workspace.ts';
import { GuideBar } from '../note/parts.tsx';
import { GoalStep } from './GoalStep.tsx';
import { changeDraft, goToStep } from './making.ts';
import { TitleField } from './TitleField.tsx';
import './lessons.css';

const STEPS: Record<MakingStep, string> = { start: '1 Start', solution: '2 Solution', goal: '3 Goal' };

export function MakingPanel() {
  const draft = useWorkspace(({ workspace }) => (workspace as Partial<MakingWorkspace>).lessonDraft);
  if (!draft) return null;
  return (
    <>
      <GuideBar isMet={undefined}>
        <h2>Make a lesson</h2>
        <span className="spacer" />
      </GuideBar>
      <div className="guide-body making">
        <nav className="lesson-actions making-steps" aria-label="Steps of making a lesson">
          {(['start', 'solution', 'goal'] as const).map((step) => (
            <Button
              key={step}
              className={step === draft.step ? 'button primary' : 'button'}
              aria-current={step === draft.step && 'step'}
              onPress={() => goToStep(step)}
            >
              {STEPS[step]}
            </Button>
          ))}
        </nav>
        {draft.step === 'goal' ? <GoalStep draft={draft} /> : <FilesStep draft={draft} />}
      </div>
    </>
  );
}

function FilesStep({ draft }: { draft: LessonDraft }) {
  const isStart = draft.step === 'start';
  return (
    <div className="making-step">
      <p>
        The editor shows <strong>{isStart ? 'the start' : 'your solution'}</strong>.{' '}
        {isStart
          ? 'Set up the files as a learner should find them, and pick the folder to build.'
          : 'Now do the task yourself. The start stays as you left it.'}
      </p>
      <TitleField title={draft.title} />
      <label className="field making-text">
        The task, in Markdown
        <textarea className="input" value={draft.text} onChange={({ target }) => changeDraft({ text: target.value })} />
      </label>
      <div className="lesson-actions">
        <span className="spacer" />
        <Button className="button" onPress={() => goToStep(isStart ? 'solution' : 'goal')}>
          {isStart ? 'Solve it' : 'Choose the goal'}
          <Icon name="chevronRight" />
        </Button>
      </div>
    </div>
  );
}
