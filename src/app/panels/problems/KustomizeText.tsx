import type { Ref } from 'react';
import { CopyButton } from '../../controls/controls.tsx';
import { useWorkspace } from '../../state/workspace.ts';

/** An error can quote a whole resource. */
const SHOWN_CHARACTERS = 20_000;

export function KustomizeText({ text, ref }: { text: string; ref?: Ref<HTMLDivElement> }) {
  const title = useWorkspace(({ workspace }) => (workspace.flux ? 'the build says' : 'kustomize prints'));
  return (
    <div ref={ref} className="kustomize-text" tabIndex={-1}>
      <div>
        <h3>What {title}</h3>
        <CopyButton label={`Copy what ${title}`} text={text} />
      </div>
      <pre>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}… (copy it for the rest)` : text}</pre>
    </div>
  );
}
