import { useEffect, useState } from 'react';
import type { HistoryEntry } from '../../insight/views.ts';
import { Button } from 'react-aria-components';
import { Prose } from '../common/controls.tsx';
import { counted } from '../common/format.ts';
import { Icon } from '../common/Icon.tsx';
import { useLayerColor } from '../common/layer-color.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { buildClient, type GoodReport } from '../stores/build.ts';
import { messageOf } from '../stores/notices.ts';
import { useSelectedResource } from './store.ts';

const STEPS_AT_ONCE = 60;

/** What made the selected resource, then each step that changed it, under the layer that ran the step. */
export function History({ report }: { report: GoodReport }) {
  const index = useSelectedResource(report.resources);
  const resource = report.resources[index];
  const { entries = [], fault } = useHistory(report.id, resource && index);
  const [limit, setLimit] = useState(STEPS_AT_ONCE);
  const colorOf = useLayerColor();
  if (!resource) return <div className="history" />;
  return (
    <section className="history" aria-label={`Origin of ${resource.kind} ${resource.name}`}>
      {fault && <p className="muted">{fault}</p>}
      <ol>
        {entries.slice(0, limit).map(({ layer, title, place }, step) => (
          <li key={step}>
            {layer !== entries[step - 1]?.layer && (
              <strong className="history-layer">
                <Icon name="layer" color={colorOf(layer)} />
                <span className="truncate">{layer === '.' ? '. (the top folder)' : layer}</span>
              </strong>
            )}
            <div className="history-step" style={{ borderColor: colorOf(layer) }}>
              <span>
                <Prose text={title} />
              </span>
              <PlaceLink place={place} within={layer} />
            </div>
          </li>
        ))}
      </ol>
      {entries.length > limit && (
        <Button className="link" onPress={() => setLimit(limit * 2)}>
          {counted(entries.length - limit, 'more step')}
        </Button>
      )}
    </section>
  );
}

/** Keeps the last answer until the next arrives, so that the list does not blink with each key. */
function useHistory(resultId: number, index: number | undefined) {
  const [history, setHistory] = useState<{ entries?: HistoryEntry[]; fault?: string }>({});
  useEffect(() => {
    if (index === undefined) return undefined;
    let isWanted = true;
    buildClient.history(resultId, index).then(
      (entries) => isWanted && setHistory({ entries }),
      (error: unknown) => isWanted && setHistory({ fault: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [resultId, index]);
  return history;
}
