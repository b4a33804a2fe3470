import { nameOfThread, type ReleaseFlagFacts } from '../../../analysis/index.ts';
import { Prose } from '../../controls/controls.tsx';

export function FlagLine({ facts: { name, sentence, url } }: { facts: ReleaseFlagFacts }) {
  return (
    <>
      <p>
        <Prose text={sentence} />
      </p>
      <p className="flag-source muted">
        <code>{name}</code>
        <a className="link" href={url} target="_blank" rel="noreferrer">
          {nameOfThread(url)}
        </a>
      </p>
    </>
  );
}
