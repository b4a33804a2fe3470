// The dialogs that ask or change a question. The Worker turns what is typed into the question.
import { useState } from 'react';
import type { Asked, QuestionStatus, ResourceSummary } from '../../../analysis/index.ts';
import type { AbsentField, Question } from '../../../model/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { buildClient, type GoodReport } from '../../state/build.ts';
import { ask, showQuestion, type QuestionForm } from '../../state/questions.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { currentProject } from '../../state/workspace.ts';
import { CodeField, FormDialog } from './FormDialog.tsx';

export function QuestionForms({ form, report }: { form: QuestionForm; report: GoodReport }) {
  if (form.kind === 'value') return <ValueForm resultId={report.id} line={form.line} />;
  if (form.kind === 'missing') return <MissingForm report={report} startLine={form.line} />;
  return <ChangeForm status={form.status} />;
}

async function askUnlessRefused(asking: Promise<Asked | undefined>): Promise<string | undefined> {
  const asked = (await asking) ?? { problem: 'The output has changed. Close this, and ask again.' };
  if ('problem' in asked) return asked.problem;
  ask(asked.question);
  return undefined;
}

function ValueForm({ resultId, line }: { resultId: number; line: number }) {
  const { answer } = useAnswer('questionsAtLine', resultId, [line]);
  if (answer?.value === undefined) return null;
  return (
    <FormDialog
      title="I expected another value"
      onSubmit={(valueOf) => askUnlessRefused(buildClient.ask('askForValue', resultId, line, valueOf('value')))}
    >
      <p>
        <Prose text={answer.subject} />
      </p>
      <CodeField
        label="The value that you expected"
        name="value"
        defaultValue={answer.value}
        rows={answer.value.includes('\n') ? 8 : undefined}
        autoFocus
      />
    </FormDialog>
  );
}

/** In place of a line of the output. */
const WHOLE_RESOURCE = 0;

function MissingForm({ report, startLine = WHOLE_RESOURCE }: { report: GoodReport; startLine: number | undefined }) {
  const { id: resultId, resources } = report;
  const [line, setLine] = useState(startLine);
  const [chosen, setChosen] = useState<number>();
  const { answer, asked } = useAnswer('fieldGroupsAtLine', resultId, [line]);
  if (!asked) return null;
  const index = chosen ?? answer?.nearest ?? 0;
  const group = answer?.groups[index];
  const isUntouched = line === startLine && chosen === undefined;
  const submit = (valueOf: (name: string) => string) =>
    askUnlessRefused(
      group
        ? buildClient.ask('askForAddition', resultId, asked[0], group.path, valueOf('addition'))
        : buildClient.ask('askForResource', resultId, valueOf('kind'), valueOf('name'), valueOf('hash') !== ''),
    );
  function chooseResource(firstLine: number) {
    setLine(firstLine);
    setChosen(0);
  }
  return (
    <FormDialog title="Something is missing" onSubmit={submit}>
      <ResourceField resources={resources} line={line} onChange={chooseResource} />
      {answer && (
        <label className="field">
          Where in it
          <select className="input" value={index} onChange={({ target }) => setChosen(Number(target.value))}>
            {answer.groups.map(({ label }, at) => (
              <option key={at} value={at}>
                {label || 'At its top level'}
              </option>
            ))}
          </select>
        </label>
      )}
      {group ? (
        <CodeField
          label={group.isList ? 'The list item that you expected' : 'The fields that you expected, as YAML'}
          name="addition"
          placeholder={group.isList ? 'name: LOG\nvalue: info' : 'key: value'}
          rows={4}
          autoFocus={isUntouched}
        />
      ) : (
        <>
          <CodeField label="Its kind" name="kind" placeholder="Service" autoFocus={isUntouched} />
          <CodeField label="Its name in the output" name="name" />
          <label className="question-check">
            <input type="checkbox" name="hash" />A hash follows the name, as for a generated ConfigMap
          </label>
        </>
      )}
    </FormDialog>
  );
}

interface ResourceFieldProps {
  resources: readonly ResourceSummary[];
  /** Any line of the chosen resource. */
  line: number;
  onChange: (firstLine: number) => void;
}

function ResourceField({ resources, line, onChange }: ResourceFieldProps) {
  const value = resources.findLast(({ firstLine }) => firstLine <= line)?.firstLine ?? WHOLE_RESOURCE;
  return (
    <label className="field">
      Resource
      <select className="input" value={value} onChange={({ target }) => onChange(Number(target.value))}>
        <option value={WHOLE_RESOURCE}>A whole resource is missing</option>
        {resources.map(({ kind, name, namespace, firstLine }) => (
          <option key={firstLine} value={firstLine}>
            {`${kind} ${name}${namespace && ` in ${namespace}`}`}
          </option>
        ))}
      </select>
    </label>
  );
}

function ChangeForm({ status: { key, question } }: { status: QuestionStatus }) {
  function save(changed: Question): undefined {
    currentProject().changeQuestion(key, changed);
    showQuestion(key);
  }
  if ('absent' in question) return <AbsentForm absent={question.absent} onSave={save} />;
  if ('input' in question) return null;
  return (
    <FormDialog
      title="Change the question"
      button="Save"
      onSubmit={(valueOf) => (valueOf('yaml').trim() ? save({ expected: valueOf('yaml') }) : 'Type what you expected.')}
    >
      <CodeField
        label={
          'isWhole' in question ? 'The whole output that you expected' : 'The parts of the output that you expected'
        }
        name="yaml"
        defaultValue={question.expected}
        rows={12}
        autoFocus
      />
    </FormDialog>
  );
}

function AbsentForm({ absent, onSave }: { absent: AbsentField; onSave: (question: Question) => undefined }) {
  function submit(valueOf: (name: string) => string) {
    const [kind = '', name = '', path] = ['kind', 'name', 'path'].map((field) => valueOf(field).trim());
    if (kind === '' || name === '') return 'Type its kind and its name.';
    return onSave({ absent: { ...absent, kind, name, path: path || undefined } });
  }
  return (
    <FormDialog title="Change the question" button="Save" onSubmit={submit}>
      <CodeField label="The kind of the resource" name="kind" defaultValue={absent.kind} />
      <CodeField label="Its name" name="name" defaultValue={absent.name} />
      <CodeField
        label="The field that should not be there. Leave it empty for the whole resource"
        name="path"
        defaultValue={absent.path}
        autoFocus
      />
    </FormDialog>
  );
}
