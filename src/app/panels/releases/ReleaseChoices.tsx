import { useState } from 'react';
import { Button, Header, ListBox, ListBoxItem, ListBoxSection } from 'react-aria-components';
import {
  IN_KUBECTL,
  INFERRED_RELEASES,
  labelOfRelease,
  matchVersion,
  RECORDED_RELEASES,
  type Release,
  type VersionMatch,
} from '../../../model/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { VersionNote } from './VersionNote.tsx';

interface ReleaseChoicesProps {
  current: string;
  onPick: (release: string, typed?: VersionMatch) => void;
}

export function ReleaseChoices({ current, onPick }: ReleaseChoicesProps) {
  const option = (release: Release) => (
    <ListBoxItem key={release} id={release} textValue={release}>
      <code>{release}</code>
      {IN_KUBECTL[release] && <span className="muted">kubectl {IN_KUBECTL[release].join(', ')}</span>}
      {release === current && <Icon name="check" />}
    </ListBoxItem>
  );
  return (
    <>
      <ListBox
        className="menu"
        aria-label="Releases"
        selectionMode="single"
        selectedKeys={[current]}
        escapeKeyBehavior="none"
        autoFocus
        onSelectionChange={([key = current]) => onPick(String(key))}
      >
        <ListBoxSection>
          <Header>Recorded from a real binary</Header>
          {RECORDED_RELEASES.map(option)}
        </ListBoxSection>
        <ListBoxSection className="inferred-releases">
          <Header>Inferred from upstream’s source</Header>
          {INFERRED_RELEASES.map(option)}
        </ListBoxSection>
      </ListBox>
      <VersionField onPick={(match) => onPick(match.release, match)} />
    </>
  );
}

function VersionField({ onPick }: { onPick: (match: VersionMatch) => void }) {
  const [text, setText] = useState('');
  const match = matchVersion(text);
  return (
    <form
      className="version-field"
      onSubmit={(event) => {
        event.preventDefault();
        if (match) onPick(match);
      }}
    >
      <label className="field">
        <span>
          Or type a version, or paste what <code>kustomize version</code> or <code>kubectl version</code> prints
        </span>
        <input className="input" placeholder="5.2.1" value={text} onChange={(event) => setText(event.target.value)} />
      </label>
      <output>
        {match ? <VersionNote match={match} /> : text.trim() !== '' && 'There is no version number in this.'}
      </output>
      {match && (
        <Button className="button primary" type="submit">
          Use {labelOfRelease(match.release)}
        </Button>
      )}
    </form>
  );
}
