import { Button } from 'react-aria-components';
import type { Range } from '../../base/index.ts';
import type { StoryStep } from '../../diagnostics/index.ts';
import { Prose } from './controls.tsx';
import { goTo } from '../state/workspace.ts';

/** How a result came about. A step that has a place is a link to it. */
export function Story({ steps, onFollow }: { steps: readonly StoryStep[]; onFollow?: () => void }) {
  function follow(place: Range) {
    onFollow?.();
    goTo(place.file, place);
  }
  return (
    <ol className="story" aria-label="How it came about">
      {steps.map(({ text, place }, index) => (
        <li key={index}>
          {place ? (
            <Button className="link" onPress={() => follow(place)}>
              <StepText text={text} where={`${place.file}:${place.line}`} />
            </Button>
          ) : (
            <Prose text={text} />
          )}
        </li>
      ))}
    </ol>
  );
}

/** Only the place looks like a link, as a whole paragraph in the link's colour is hard to read. */
function StepText({ text, where }: { text: string; where: string }) {
  const [before = '', ...after] = text.split(`\`${where}\``);
  return (
    <>
      <Prose text={after.length > 0 ? before : `${before} `} />
      <code className="story-place">{where}</code>
      <Prose text={after.join(`\`${where}\``)} />
    </>
  );
}
