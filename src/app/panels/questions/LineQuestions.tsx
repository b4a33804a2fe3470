// The questions about a line of the output: as buttons above its origin, and as a menu on the line itself.
import { useRef } from 'react';
import { Button, Menu, MenuItem, Popover } from 'react-aria-components';
import { useLineActions } from './line-actions.ts';

interface LineProps {
  resultId: number;
  line: number;
}

export function LineButtons({ resultId, line }: LineProps) {
  return useLineActions(resultId, line).map(({ label, run }) => (
    <Button key={label} className="button ask-button" onPress={run}>
      {label}
    </Button>
  ));
}

export function LineMenu({ resultId, line, anchor, onClose }: LineProps & { anchor: Element; onClose: () => void }) {
  const actions = useLineActions(resultId, line);
  const trigger = useRef(anchor);
  if (actions.length === 0) return null;
  return (
    <Popover
      className="popover"
      aria-label="Questions"
      triggerRef={trigger}
      isOpen
      onOpenChange={onClose}
      placement="bottom start"
      offset={0}
      crossOffset={120}
    >
      <Menu className="menu" aria-label={`Ask about line ${line}`} autoFocus="first" onClose={onClose}>
        {actions.map(({ label, run }) => (
          <MenuItem key={label} onAction={run}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </Popover>
  );
}
