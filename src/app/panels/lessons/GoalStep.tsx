import { useState } from 'react';
import { Button } from 'react-aria-components';
import { counted, folderName, groupBy, sentence } from '../../../base/index.ts';
import type { Files, GoalChoice, LessonDraft } from '../../../course/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { useBuild } from '../../state/build.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { CourseLinkDialog } from './CourseLinkDialog.tsx';
import { Callout } from './GoalStatus.tsx';
import { changeDraft, tryAsLearner } from './making.ts';
import { TitleField } from './TitleField.tsx';

export function GoalStep({ draft }: { draft: LessonDraft }) {
  const resultId = useBuild((state) => state.report?.id);
  const isBuilding = useBuild((state) => state.isBuilding);
  const { answer, asked, errorMessage } = useSlowAnswer(
    'writeLesson',
    resultId ?? 0,
    resultId ? [resultId] : undefined,
  );
  const [shared, setShared] = useState<Files>();
  // The last answer stays in sight, but what is sent must have the last tick in it.
  const files = !isBuilding && asked?.[0] === resultId ? answer?.files : undefined;
  const choices = answer?.choices ?? [];
  const problem = errorMessage ?? answer?.problem;
  const tick = (keys: string[], isTicked: boolean) =>
    changeDraft({ ticks: { ...draft.ticks, ...Object.fromEntries(keys.map((key) => [key, isTicked])) } });
  const isTicked = (choice: Pick<GoalChoice, 'key' | 'isTicked'>) => draft.ticks[choice.key] ?? choice.isTicked;
  const box = (choice: Pick<GoalChoice, 'key' | 'text' | 'isTicked'>) => (
    <label className="making-choice">
      <input type="checkbox" checked={isTicked(choice)} onChange={({ target }) => tick([choice.key], target.checked)} />
      <span>
        <Prose text={choice.text} />
      </span>
    </label>
  );
  const hasTicks = choices.some(isTicked);

  return (
    <>
      <div className="making-step">
        <TitleField title={draft.title} />
        <p>
          Tick what a learner’s output must have. Any way to get it is accepted.{' '}
          {choices.length > 3 && (
            <Button
              className="link"
              onPress={() =>
                tick(
                  choices.map(({ key }) => key),
                  !hasTicks,
                )
              }
            >
              {hasTicks ? 'Untick all' : 'Tick all'}
            </Button>
          )}
        </p>
        {groupBy(choices, ({ dir }) => dir).map((own) => (
          <fieldset key={own[0].dir} className="making-choices">
            <legend>
              <Prose text={sentence(folderName(own[0].dir))} />
            </legend>
            {own.map((choice) => (
              <div key={choice.key}>
                {box(choice)}
                {choice.origin && isTicked(choice) && (
                  <div className="making-origin muted">
                    {box({ ...choice.origin, text: `and be ${choice.origin.text}` })}
                  </div>
                )}
              </div>
            ))}
          </fieldset>
        ))}
        {answer && answer.more > 0 && <p className="muted">{counted(answer.more, 'more change')} cannot be ticked.</p>}
        <label className="making-choice">
          <input
            type="checkbox"
            checked={draft.locks}
            onChange={({ target }) => changeDraft({ locks: target.checked })}
          />
          Lock the files that your solution leaves alone
        </label>
      </div>
      <div className="goal">
        <div role="status" aria-label="Lesson status">
          {problem ? (
            <Callout text={problem} />
          ) : (
            <p className="muted">{answer ? 'The start misses this goal, and your solution meets it.' : 'Checking…'}</p>
          )}
        </div>
        <div className="lesson-actions">
          <Button className="button" isDisabled={!files} onPress={() => void tryAsLearner(files!)}>
            Try it as a learner
          </Button>
          <span className="spacer" />
          <Button className="button primary" isDisabled={!files} onPress={() => setShared(files)}>
            Share…
          </Button>
        </div>
      </div>
      {shared && <CourseLinkDialog files={shared} onClose={() => setShared(undefined)} />}
    </>
  );
}
