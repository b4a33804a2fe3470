import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import type { FoundSecret } from '../../../exchange/secrets/index.ts';
import { Alert } from '../../controls/Alert.tsx';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import type { SecretCheckState } from './use-shared-copy.ts';
import './secrets.css';

/** Drawing a longer list would freeze the page. */
const MOST_LISTED = 300;

const FIELD_NAMES: Record<string, string> = {
  note: 'the note',
  expectedOutput: 'the expected output',
  'questions.expected': 'a question',
  'questions.absent.path': 'a question',
  'questions.input.text': 'a question',
  'expectedAbsent.path': 'a question',
  'report.error': 'the reported error',
  'report.output': 'the reported output',
};

/** What the check found, with the user's choices. It shows nothing if there is nothing to say. */
export function SecretCheck({ check }: { check: SecretCheckState }) {
  if (check.hasFailed) return <CheckFailed check={check} />;
  return (
    <>
      <Secrets check={check} />
      <UnreadFiles check={check} />
      {check.found?.differences.map((difference) => (
        <Alert key={difference} severity="warning" text={difference} />
      ))}
    </>
  );
}

function CheckFailed({ check: { copy, skip } }: { check: SecretCheckState }) {
  return (
    <section className="callout secrets" aria-label="Secrets">
      <Icon name="warning" />
      <div>
        <p role="alert">
          <strong>The files could not be checked for secrets.</strong>{' '}
          {copy
            ? 'Every file is sent as it is.'
            : 'Check the connection and open this dialog again, or send every file as it is.'}
        </p>
        {!copy && (
          <Button className="button" onPress={skip}>
            Continue without the check
          </Button>
        )}
      </div>
    </section>
  );
}

function Secrets({ check: { found, choices, choose } }: { check: SecretCheckState }) {
  if (!found?.secrets.length) return undefined;
  const { replacesSecrets, keptSecrets } = choices;
  const secrets = found.secrets.toSorted((left, right) => Number(right.isSuspected) - Number(left.isSuspected));
  const sent = secrets.filter(({ id }) => !replacesSecrets || keptSecrets.includes(id)).length;
  return (
    <section className="callout secrets" aria-label="Secrets">
      <Icon name={sent > 0 ? 'warning' : 'note'} />
      <div>
        <label className="secrets-choice">
          <input
            type="checkbox"
            checked={replacesSecrets}
            onChange={({ target }) => choose({ replacesSecrets: target.checked })}
          />
          Replace {counted(secrets.length, 'secret value')} with {secrets.length === 1 ? 'a stand-in' : 'stand-ins'}
        </label>
        <p role="status">
          {sent > 0
            ? `Anyone who gets this can read ${counted(sent, 'value')} from this list.`
            : 'Your own files do not change.'}
        </p>
        <ul tabIndex={0} aria-label="Secret values">
          {secrets.slice(0, MOST_LISTED).map((secret) => (
            <li key={secret.id}>
              {secret.isSuspected ? (
                <label>
                  <input
                    type="checkbox"
                    disabled={!replacesSecrets}
                    checked={replacesSecrets && !keptSecrets.includes(secret.id)}
                    onChange={() => choose({ keptSecrets: toggled(keptSecrets, secret.id) })}
                  />
                  <SecretPlace {...secret} />
                </label>
              ) : (
                <SecretPlace {...secret} />
              )}
            </li>
          ))}
          {secrets.length > MOST_LISTED && <li>and {secrets.length - MOST_LISTED} more</li>}
        </ul>
      </div>
    </section>
  );
}

function SecretPlace({ what, isSuspected, file, field = '', line }: FoundSecret) {
  return (
    <span>
      <Prose text={what} />
      {isSuspected && ' (suspected)'}:{' '}
      {file === undefined ? `${FIELD_NAMES[field] ?? field}, line ${line}` : <code>{`${file}:${line}`}</code>}
    </span>
  );
}

function UnreadFiles({ check: { found, choices, choose } }: { check: SecretCheckState }) {
  if (!found?.unreadFiles.length) return undefined;
  const { unreadFiles } = found;
  return (
    <section className="callout secrets" aria-label="Files left out">
      <Icon name="note" />
      <div>
        <p>
          <strong>No build reads {unreadFiles.length === 1 ? 'this file' : 'these files'} of the served folder.</strong>{' '}
          A file is sent only if you tick it.
        </p>
        <ul>
          {unreadFiles.slice(0, MOST_LISTED).map(({ path, why }) => (
            <li key={path}>
              <label>
                <input
                  type="checkbox"
                  checked={choices.includedFiles.includes(path)}
                  onChange={() => choose({ includedFiles: toggled(choices.includedFiles, path) })}
                />
                <span>
                  <code>{path}</code>
                  {why === 'refused' && ' (the load restrictor refuses it, so an empty file is sent instead)'}
                </span>
              </label>
            </li>
          ))}
          {unreadFiles.length > MOST_LISTED && <li>and {unreadFiles.length - MOST_LISTED} more</li>}
        </ul>
      </div>
    </section>
  );
}

function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
