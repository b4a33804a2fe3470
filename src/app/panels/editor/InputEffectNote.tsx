import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { askAboutInput } from '../../../analysis/index.ts';
import { folderOf } from '../../../go/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import { Story } from '../../controls/Story.tsx';
import { selectLine, useOutput } from '../output/store.ts';
import { useInputEffect } from '../../state/input-effect.ts';
import { ask } from '../../state/questions.ts';
import { currentProject } from '../../state/workspace.ts';

/** Says what effect the cursor's line has on the output. */
export function InputEffectNote() {
  const { inputEffect, cursor } = useInputEffect();
  if (!inputEffect) return null;
  const { text, by, lines, story, doesNothing } = inputEffect;

  function askWhy() {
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
      {by && <PlaceLink place={by} within={cursor && folderOf(cursor.file)} />}
      {lines.length > 0 && (
        <Button className="link" onPress={showNext}>
          {lines.length > 1 ? 'Show the next' : 'Show it'}
        </Button>
      )}
      {doesNothing && (
        <Button className="link" onPress={askWhy}>
          Why did this do nothing?
        </Button>
      )}
      {!doesNothing && story.length > 0 && (
        <DialogTrigger>
          <Button className="link">More</Button>
          <Popover className="popover input-story" placement="top end" offset={6}>
            <Dialog aria-label="More about this line">{({ close }) => <Story steps={story} onFollow={close} />}</Dialog>
          </Popover>
        </DialogTrigger>
      )}
    </div>
  );
}
