import { useState } from 'react';
import { Button, ComboBox, Input, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { IconButton } from '../common/controls.tsx';
import { Icon } from '../common/Icon.tsx';
import { useAnswer } from '../stores/use-answer.ts';
import { useSteps } from './store.ts';

const CHOICES = 50;

/** Keeps the steps to one resource. The Worker does the searching, as there may be thousands. */
export function ResourcePicker({ resultId }: { resultId: number }) {
  const resource = useSteps((state) => state.resource);
  const [typed, setTyped] = useState<string>();
  const { answer: choices = [] } = useAnswer('findResources', resultId, [typed ?? '', CHOICES]);

  function pick(name: string | undefined) {
    setTyped(undefined);
    useSteps.setState({ resource: name });
  }

  return (
    <div className="resource-picker">
      <ComboBox
        aria-label="Show one resource"
        items={choices.map((name) => ({ id: name }))}
        allowsEmptyCollection
        inputValue={typed ?? resource ?? ''}
        onInputChange={(text) => (text === '' ? pick(undefined) : setTyped(text))}
        value={resource ?? null}
        onChange={(name) => pick(name === null ? undefined : String(name))}
      >
        <Input className="input" placeholder="All resources" spellCheck={false} />
        <Button className="button quiet square">
          <Icon name="chevronDown" />
        </Button>
        <Popover className="popover resource-choices" offset={0}>
          <ListBox<{ id: string }> renderEmptyState={() => 'No resource matches.'}>
            {({ id }) => (
              <ListBoxItem className="row" textValue={id}>
                <span className="truncate">{id}</span>
              </ListBoxItem>
            )}
          </ListBox>
        </Popover>
      </ComboBox>
      {resource !== undefined && <IconButton icon="close" label="Show all resources" onPress={() => pick(undefined)} />}
    </div>
  );
}
