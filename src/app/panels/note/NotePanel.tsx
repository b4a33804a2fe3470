import { useEffect, useMemo, useRef } from 'react';
import { Button } from 'react-aria-components';
import { goalFolder, isExercise, originalsOf } from '../../../project/files/index.ts';
import { Code, Prose } from '../../controls/controls.tsx';
import { useBuild } from '../../state/build.ts';
import { showQuestion } from '../../state/questions.ts';
import { goToView } from '../../state/result-view.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { useCompare } from '../compare/store.ts';
import { useOutputAsGoal } from '../compare/use-output-as-goal.ts';
import { Markdown } from './Markdown.tsx';
import { Check, GuideBar } from './parts.tsx';
import { SentChanges } from './SentChanges.tsx';
import { editNote, useGuide } from './store.ts';

/** An encoded file can make an output of megabytes. */
const SHOWN_CHARACTERS = 20_000;

export function NotePanel() {
  const note = useWorkspace((state) => state.workspace.note ?? '');
  const isEditing = useGuide((state) => state.isEditing);
  const isTask = useWorkspace(({ workspace, opened }) => isExercise(workspace, opened));
  // A link that only shows its sender's edits may have an expected output as a question.
  const goal = useGoal(Boolean(note) || isEditing || isTask);
  return (
    <>
      <GuideBar isMet={!isEditing && goal?.isMet}>
        <h2>{goal ? 'Exercise' : note || isEditing ? 'Note' : 'An edited link'}</h2>
        <span className="spacer" />
        <Button
          className={isEditing ? 'button primary' : 'button quiet'}
          aria-label={isEditing ? 'Done with the note' : note || goal ? 'Edit the note' : undefined}
          onPress={isEditing ? () => useGuide.setState({ isEditing: false }) : editNote}
        >
          {isEditing ? 'Done' : note || goal ? 'Edit' : 'Add a note'}
        </Button>
      </GuideBar>
      <div className="guide-body">
        {isEditing ? (
          <NoteEditor note={note} isMet={goal?.isMet} />
        ) : (
          <section className="guide-text" aria-label={note ? 'Text of the note' : 'The task'} tabIndex={0}>
            {note ? <Markdown text={note} /> : goal && <Task dir={goal.dir} />}
            <SentChanges />
          </section>
        )}
        {goal && !isEditing && (
          <div className="goal">
            <h2>Goal</h2>
            <ul>
              <Check isMet={goal.isMet}>
                Building <Code text={goal.dir} /> gives the expected output
              </Check>
            </ul>
            <p className="muted">
              <output aria-label="Goal status">
                <Prose text={goal.status} />
              </output>{' '}
              {goal.isElsewhere && (
                <Button className="link" onPress={() => currentProject().changeSettings({ dir: goal.dir })}>
                  Build {goal.dir}
                </Button>
              )}
              {goal.isMet === false && (
                <>
                  <Button className="link" onPress={() => showQuestion('expectedOutput')}>
                    Why not?
                  </Button>
                  {' · '}
                  <Button className="link" onPress={compareWithGoal}>
                    Compare them
                  </Button>
                </>
              )}
            </p>
          </div>
        )}
      </div>
    </>
  );
}

function compareWithGoal(): void {
  useCompare.setState({ mode: 'Expected output' });
  goToView('Compare');
}

/** Shown instead of the note, if an exercise has none. */
function Task({ dir }: { dir: string }) {
  const expected = useWorkspace((state) => state.workspace.expectedOutput ?? '');
  return (
    <div className="markdown">
      <p>
        Change the files so that building <Code text={dir} /> gives this output:
      </p>
      <pre className="goal-output">
        {expected.length > SHOWN_CHARACTERS ? `${expected.slice(0, SHOWN_CHARACTERS)}…` : expected}
      </pre>
    </div>
  );
}

interface Goal {
  dir: string;
  status: string;
  isMet?: boolean;
  /** The folder being built is not the folder of the goal. */
  isElsewhere?: boolean;
}

/** Undefined where the workspace has no expected output. */
function useGoal(isShown: boolean): Goal | undefined {
  const hasGoal = useWorkspace((state) => isShown && Boolean(state.workspace.expectedOutput));
  const [before, now] = [useWorkspace((state) => state.opened), useWorkspace((state) => state.workspace)];
  const originals = useMemo(() => originalsOf(before, now), [before, now]);
  const dir = useWorkspace(({ workspace, opened }) => goalFolder(workspace, opened));
  const isElsewhere = useWorkspace(({ workspace }) => workspace.dir !== dir);
  const resultId = useBuild((state) => state.report?.id);
  const { answer, errorMessage } = useSlowAnswer(
    'judgeExercise',
    resultId ?? 0,
    hasGoal && resultId ? [originals] : undefined,
    String(hasGoal),
  );
  if (!hasGoal) return undefined;
  if (isElsewhere) return { dir, isElsewhere, status: 'Another folder is being built.' };
  return { dir, ...(answer ?? { status: errorMessage ?? 'Checking…' }) };
}

function NoteEditor({ note, isMet }: { note: string; isMet: boolean | undefined }) {
  const hasGoal = useWorkspace((state) => Boolean(state.workspace.expectedOutput));
  const takeOutput = useOutputAsGoal();
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // Wait, so that a closing dialog or menu does not take the focus back.
    const timer = setTimeout(() => area.current?.focus(), 50);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <textarea
        ref={area}
        className="note-editor"
        aria-label="Note, in Markdown"
        placeholder="Say what to look at, or what to do, in Markdown. The note is included in share links."
        value={note}
        onChange={(event) => currentProject().changeSettings({ note: event.target.value || undefined })}
      />
      <div className="goal">
        <h2>Goal</h2>
        <p className="muted">
          {!hasGoal && 'To make this an exercise, solve it yourself, and keep the output as its goal.'}
          {hasGoal && isMet && 'These files meet the goal. Now remove your solution from them, and share the link.'}
          {hasGoal && !isMet && 'The goal is set. To edit or remove it, see “Expected output” in the Compare tab.'}
        </p>
        {!hasGoal && (
          <Button className="button" isDisabled={!takeOutput} onPress={takeOutput}>
            Make the present output the goal
          </Button>
        )}
      </div>
    </>
  );
}
