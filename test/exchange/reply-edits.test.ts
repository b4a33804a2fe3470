import { expect, test } from 'vitest';
import { carryEdits, mapEditedParts } from '../../src/exchange/export/reply-edits.ts';
import { sharedCopy, withoutSecrets } from '../support/with-engine.ts';

const original = 'Verdict\n\nCause\n\nFix one\n\nLink\n';

test.each([
  [
    'a greeting stays',
    `Hello!\n\n${original}`,
    'New\n\nCause\n\nFix two\n\nLink\n',
    'Hello!\n\nNew\n\nCause\n\nFix two\n\nLink\n',
  ],
  [
    'a deleted line stays deleted',
    original.replace('Cause\n\n', ''),
    original.replace('Link', 'Other'),
    'Verdict\n\nFix one\n\nOther\n',
  ],
  [
    'the same edit on both sides is made once',
    original.replace('one', 'two'),
    original.replace('one', 'two'),
    original.replace('one', 'two'),
  ],
  ['two edits of one line clash', original.replace('one', 'mine'), original.replace('one', 'two'), undefined],
])('when the reply changes, %s', (_, text, newer, carried) => {
  expect(carryEdits({ original, text }, newer)).toBe(carried);
});

test('a secret that is typed in gets the stand-in that it has in the copy, unless it is kept', async () => {
  const literals = '  - user=ZZwalnut77\n  - password=ZZtangerine42\n';
  const workspace = {
    dir: '.',
    files: { 'kustomization.yaml': `secretGenerator:\n- name: a\n  literals:\n${literals}` },
  };
  const { workspace: copy, secrets } = sharedCopy(workspace);
  const [standIn] = /(?<=password=).*/.exec(copy.files['kustomization.yaml']);
  const text = `Try ZZtangerine42.\n${original}Or ${btoa('ZZtangerine42')}`;
  const checked = (keptSecrets) =>
    mapEditedParts({ original, text }, async (parts) => withoutSecrets(parts, workspace, { keptSecrets }));
  expect(await checked([])).toBe(`Try ${standIn}.\n${original}Or ${btoa(standIn)}`);
  expect(await checked(secrets.map(({ id }) => id))).toBe(text);
});
