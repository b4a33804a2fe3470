import { useState, type FormEvent, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { messageOf } from '../../../base/index.ts';
import { ModalDialog, Prose } from '../../controls/controls.tsx';
import { openForm } from '../../state/questions.ts';
import './questions.css';

interface FormDialogProps {
  title: string;
  button?: string;
  /** Gets the value of each named field. Returns what is wrong with them, or nothing if the dialog can close. */
  onSubmit: (valueOf: (name: string) => string) => Promise<string | undefined> | string | undefined;
  children: ReactNode;
}

const close = () => openForm(undefined);

export function FormDialog({ title, button = 'Ask why', onSubmit, children }: FormDialogProps) {
  const [problem, setProblem] = useState<string>();

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const valueOf = (name: string) => ((data.get(name) ?? '') as string).replaceAll('\r\n', '\n');
    const found = await Promise.resolve(onSubmit(valueOf)).catch(messageOf);
    if (found === undefined) close();
    else setProblem(found);
  }

  return (
    <ModalDialog title={title} onClose={close}>
      <form className="question-form" onSubmit={(event) => void submit(event)} onChange={() => setProblem(undefined)}>
        {children}
        {problem && (
          <p className="field-error" role="alert">
            <Prose text={problem} />
          </p>
        )}
        <div className="dialog-actions">
          <Button className="button" onPress={close}>
            Cancel
          </Button>
          <Button className="button primary" type="submit">
            {button}
          </Button>
        </div>
      </form>
    </ModalDialog>
  );
}

interface CodeFieldProps {
  label: string;
  name: string;
  defaultValue?: string;
  placeholder?: string;
  autoFocus?: boolean;
  /** With this, the text can have several lines. */
  rows?: number;
}

/** A field for names and YAML, which a phone must not capitalise or correct. */
export function CodeField({ label, rows, ...props }: CodeFieldProps) {
  const common = {
    ...props,
    className: 'input',
    autoCapitalize: 'off',
    autoCorrect: 'off',
    autoComplete: 'off',
    spellCheck: false,
  };
  return (
    <label className="field">
      {label}
      {rows ? (
        <textarea {...common} rows={rows} wrap="off" onKeyDown={submitOnControlEnter} />
      ) : (
        <input {...common} onFocus={({ target }) => target.select()} />
      )}
    </label>
  );
}

function submitOnControlEnter({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
}
