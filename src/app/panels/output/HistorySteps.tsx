import { memo, useState } from 'react';
import { Button } from 'react-aria-components';
import type { HistoryEntry } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { useLayerColor } from '../../controls/layer-color.ts';
import { LayerName } from '../../controls/LayerName.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';

const STEPS_AT_ONCE = 60;
const REMOVALS = { asked: 'removes', replaced: 'replaces all of', incidental: 'drops, unasked,' };

/** Most edits leave the steps as they were, so they are compared by content. */
export const HistorySteps = memo(
  function HistorySteps({ entries }: { entries: HistoryEntry[] }) {
    const [limit, setLimit] = useState(STEPS_AT_ONCE);
    const colorOf = useLayerColor();
    return (
      <>
        <ol>
          {entries.slice(0, limit).map(({ layer, title, place, removed }, step) => (
            <li key={step}>
              {layer !== entries[step - 1]?.layer && (
                <strong className="history-layer">
                  <LayerName layer={layer} />
                </strong>
              )}
              <div className="history-step" style={{ borderColor: colorOf(layer) }}>
                <span>
                  <Prose text={title} />
                </span>
                <PlaceLink place={place} within={layer} />
                {removed.length > 0 && <Removals {...{ removed, layer }} />}
              </div>
            </li>
          ))}
        </ol>
        {entries.length > limit && (
          <Button className="link" onPress={() => setLimit(limit * 2)}>
            {counted(entries.length - limit, 'more step')}
          </Button>
        )}
      </>
    );
  },
  (before, after) => before.entries === after.entries || JSON.stringify(before) === JSON.stringify(after),
);

function Removals({ removed, layer }: Pick<HistoryEntry, 'removed' | 'layer'>) {
  const [limit, setLimit] = useState(10);
  return (
    <ul className="removals" aria-label="Removed fields">
      {removed.slice(0, limit).map(({ path, how, place }, index) => (
        <li key={index}>
          <span className="muted">
            {REMOVALS[how]} <code>{path}</code>
          </span>
          <PlaceLink place={place} within={layer} />
        </li>
      ))}
      {removed.length > limit && (
        <li>
          <Button className="link" onPress={() => setLimit(limit * 4)}>
            {counted(removed.length - limit, 'more field')}
          </Button>
        </li>
      )}
    </ul>
  );
}
