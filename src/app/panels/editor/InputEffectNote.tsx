import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { askAboutInput } from '../../../analysis/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import { selectLine, useOutput } from '../output/store.ts';
import { useInputEffect } from '../../state/input-effect.ts';
import { ask } from '../../state/questions.ts';
import { currentProject } from '../../state/workspace.ts';

/** Says what effect the cursor's line has on the output. Shows `children` while there is nothing to say. */
export function InputEffectNote({ children }: { children: ReactNode }) {
  const inputEffect = useInputEffect((state) => state.inputEffect);
  if (!inputEffect) return children;
  const { kind, text, by, lines } = inputEffect;

  function askWhy() {
    const { cursor } = useInputEffect.getState();
    if (cursor) ask(askAboutInput(currentProject().state.workspace, cursor.file, cursor.line));
  }

  function showNext() {
    const current = useOutput.getState().line ?? 0;
    selectLine(lines.find((line) => line > current) ?? lines[0]);
  }

  return (
    <div className="input-effect" role="group" aria-label="What became of this line">
      <span className="truncate" title={text.replaceAll('`', '')}>
        <Prose text={text} />
      </span>
      {by && <PlaceLink place={by} />}
      {lines.length > 0 && (
        <Button className="link" onPress={showNext}>
          {lines.length > 1 ? 'Show the next' : 'Show it'}
        </Button>
      )}
      {lines.length === 0 && kind !== 'removes' && (
        <Button className="link" onPress={askWhy}>
          Why did this do nothing?
        </Button>
      )}
    </div>
  );
}
