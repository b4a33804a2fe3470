import { memo, useState } from 'react';
import { Button } from 'react-aria-components';
import type { HistoryEntry } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { useLayerColor } from '../../controls/layer-color.ts';
import { LayerName } from '../../controls/LayerName.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import type { GoodReport } from '../../state/build.ts';
import { openForm } from '../../state/questions.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { useSelectedResource } from './store.ts';

const STEPS_AT_ONCE = 60;
const REMOVALS = { asked: 'removes', replaced: 'replaces all of', incidental: 'drops, unasked,' };

/** What made the selected resource, then each step that changed it, under the layer that ran the step. */
export function History({ report }: { report: GoodReport }) {
  const index = useSelectedResource();
  const resource = report.resources[index];
  const { answer: entries = [], errorMessage } = useAnswer('history', report.id, resource && [index]);
  if (!resource) return <div className="history" />;
  return (
    <section className="history" aria-label={`Origin of ${resource.kind} ${resource.name}`}>
      {errorMessage && <p className="muted">{errorMessage}</p>}
      <Steps entries={entries} />
      <Button className="button ask-button" onPress={() => openForm({ kind: 'missing', line: resource.firstLine })}>
        Something is missing
      </Button>
    </section>
  );
}

/** Most edits leave the steps as they were, so they are compared by content. */
const Steps = memo(
  function Steps({ entries }: { entries: HistoryEntry[] }) {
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
