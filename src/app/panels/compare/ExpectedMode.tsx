import { useState } from 'react';
import { Button } from 'react-aria-components';
import { describeReleases, type Expectation } from '../../../analysis/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { showQuestion } from '../../state/questions.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { Differences } from './Differences.tsx';
import { Pending } from './Pending.tsx';
import { useOutputAsGoal } from './use-output-as-goal.ts';

export function ExpectedMode({ resultId }: { resultId: number }) {
  const expected = useWorkspace((state) => state.workspace.expectedOutput);
  const isPartial = useWorkspace((state) => state.workspace.expectedPartial ?? false);
  const takeOutput = useOutputAsGoal();
  const [isEditing, setEditing] = useState(!expected);
  const { answer, errorMessage } = useSlowAnswer('expectation', resultId, expected ? [] : undefined);
  return (
    <>
      {expected &&
        (answer ? <Outcome expectation={answer} isPartial={isPartial} /> : <Pending errorMessage={errorMessage} />)}
      <details open={isEditing} onToggle={(event) => setEditing(event.currentTarget.open)}>
        <summary>The expected output</summary>
        {isEditing && (
          <textarea
            className="input expected-text"
            aria-label="Expected output"
            placeholder="Paste the YAML that the build should give. It is included in share links."
            spellCheck={false}
            value={expected ?? ''}
            onChange={(event) => currentProject().changeSettings({ expectedOutput: event.target.value || undefined })}
          />
        )}
      </details>
      <label className="expected-partial">
        <input
          type="checkbox"
          checked={isPartial}
          onChange={({ target }) => currentProject().changeSettings({ expectedPartial: target.checked || undefined })}
        />
        It has only the parts that matter
      </label>
      {!expected && takeOutput && (
        <Button className="button" onPress={takeOutput}>
          Start from the present output
        </Button>
      )}
    </>
  );
}

function Outcome({ expectation, isPartial }: { expectation: Expectation; isPartial: boolean }) {
  if ('unreadable' in expectation) {
    return (
      <p className="callout">
        <Icon name="warning" />
        The expected output cannot be read. {expectation.unreadable}
      </p>
    );
  }
  const { comparison, metOn } = expectation;
  const isMet = comparison?.resources.length === 0;
  return (
    <>
      <h2>
        <Icon name={isMet ? 'check' : 'differs'} />
        {isMet ? 'The output is as expected' : comparison ? 'The output is not as expected' : 'The build fails'}
      </h2>
      <p>
        The expectation is met on {metOn.length === 0 ? 'no release' : describeReleases(metOn)}.{' '}
        <span className="muted">
          {isPartial
            ? 'The comparison ignores what the expected output leaves out, and the hash at the end of a name.'
            : 'The comparison ignores the order of keys and resources, and the hash at the end of a name.'}
        </span>{' '}
        {comparison && !isMet && (
          <Button className="link" onPress={() => showQuestion('expectedOutput')}>
            Why does it differ?
          </Button>
        )}
      </p>
      {comparison && !isMet && <Differences comparison={comparison} labels={['Expected', 'Actual']} />}
    </>
  );
}
