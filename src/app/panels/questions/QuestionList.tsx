import { useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { questionsOf, type QuestionStatus } from '../../../analysis/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { isExercise } from '../../../project/files/index.ts';
import { IconButton, Prose } from '../../controls/controls.tsx';
import { MetMark } from '../../controls/MetMark.tsx';
import { useBuild } from '../../state/build.ts';
import { notifyWithUndo } from '../../state/file-actions.ts';
import { openForm, useQuestions } from '../../state/questions.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { ExplanationList } from '../problems/ExplanationCard.tsx';
import './questions.css';

/** Every question, marked met or not, and under each unmet one its answers. `line` is where "missing" starts to look. */
export function QuestionList({ line }: { line: number | undefined }) {
  const { statuses, shown } = useQuestions();
  const list = useRef<HTMLDivElement>(null);
  const unmet = statuses.filter(({ isMet }) => isMet === false);
  const unfolded = unmet.find(({ key }) => key === shown?.key) ?? unmet[0];

  function remove(status: QuestionStatus) {
    if (!isIn(currentProject().state.workspace, status)) return;
    currentProject().removeQuestion(status.key);
    notifyWithUndo('The question is removed.');
    list.current?.focus();
  }

  return (
    <div ref={list} className="questions" role="group" aria-label="Questions and answers" tabIndex={0}>
      {statuses.length === 0 && (
        <p className="muted">
          Is the output not what you wanted? Select one of its lines, and say what you expected there. For an input line
          that does nothing, put the cursor on it in the editor.
        </p>
      )}
      <ul>
        {statuses.map((status) => (
          <QuestionRow
            key={status.key}
            status={status}
            isUnfolded={status === unfolded}
            onRemove={() => remove(status)}
          />
        ))}
      </ul>
      <Button className="button ask-button" onPress={() => openForm({ kind: 'missing', line })}>
        Something is missing
      </Button>
    </div>
  );
}

/** Keys are positions, so until the next build ends, a key can stand for another question than it did. */
function isIn(workspace: Workspace, { key, question }: QuestionStatus): boolean {
  const found = questionsOf(workspace).find((each) => each.key === key);
  return JSON.stringify(found?.question) === JSON.stringify(question);
}

interface QuestionRowProps {
  status: QuestionStatus;
  isUnfolded: boolean;
  onRemove: () => void;
}

function QuestionRow({ status, isUnfolded, onRemove }: QuestionRowProps) {
  const { key, question, title, isMet, problem } = status;
  const row = useShownOnRequest(key);
  const plainTitle = title.replaceAll('`', '');
  return (
    <li ref={row} className="question" aria-label={plainTitle} tabIndex={-1}>
      <div className="question-head">
        <output>
          <MetMark isMet={isMet} />
          <span>
            <Prose text={title} />
          </span>
        </output>
        {!('input' in question) && (
          <IconButton icon="edit" label="Change the question" onPress={() => openForm({ kind: 'change', status })} />
        )}
        <IconButton icon="trash" label="Remove the question" onPress={onRemove} />
      </div>
      {problem && (
        <p className="muted">
          <Prose text={problem} />
        </p>
      )}
      {isMet === false && <Answers status={status} isUnfolded={isUnfolded} />}
    </li>
  );
}

/** Each request is followed once, and not again when the user comes back to this tab. */
const followedRequests = new WeakSet<object>();

/** The control that asked is gone by now, so the question also takes the focus. */
function useShownOnRequest(key: string) {
  const row = useRef<HTMLLIElement>(null);
  const request = useQuestions(({ shown }) => (shown?.key === key ? shown : undefined));
  useEffect(() => {
    if (!request || followedRequests.has(request)) return undefined;
    // Wait, so that a closing dialog or menu does not take the focus back.
    const timer = setTimeout(() => {
      followedRequests.add(request);
      row.current?.focus({ preventScroll: true });
      row.current?.parentElement?.parentElement?.scrollTo({ top: row.current.offsetTop });
    }, 50);
    return () => clearTimeout(timer);
  }, [request]);
  return row;
}

function Answers({ status, isUnfolded }: { status: QuestionStatus; isUnfolded: boolean }) {
  const explained = useBuild((state) => state.explained);
  const hidesFixes = useWorkspace(({ workspace, opened }) => isExercise(workspace, opened));
  const isSettled = useWorkspace(({ workspace }) => workspace.files === explained?.workspace.files);
  if (!explained || !isIn(explained.workspace, status)) return <p className="muted">Looking for the cause…</p>;
  const answers = explained.explanations.filter((each) => each.answers?.includes(status.key));
  if (answers.length === 0) {
    const reason = isSettled ? 'The playground cannot name a cause for this.' : 'Looking for the cause…';
    return <p className="muted">{explained.errorMessage ?? reason}</p>;
  }
  return (
    <>
      <ExplanationList explanations={answers} built={explained.workspace} unfolded={isUnfolded ? 1 : 0} />
      {hidesFixes ? (
        <p className="muted">This is an exercise, so the fix is left to you.</p>
      ) : (
        explained.awaitsFixes && isUnfolded && <p className="muted">Looking for a fix…</p>
      )}
    </>
  );
}
