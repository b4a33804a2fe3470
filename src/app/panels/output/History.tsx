import { Button } from 'react-aria-components';
import { onDemand } from '../../controls/on-demand.tsx';
import type { GoodReport } from '../../state/build.ts';
import { openForm } from '../../state/questions.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { useSelectedResource } from './store.ts';

const HistorySteps = onDemand(async () => (await import('./HistorySteps.tsx')).HistorySteps);

/** What made the selected resource, then each step that changed it, under the layer that ran the step. */
export function History({ report }: { report: GoodReport }) {
  const index = useSelectedResource();
  const resource = report.resources[index];
  const { answer: entries = [], errorMessage } = useAnswer('history', report.id, resource && [index]);
  if (!resource) return <div className="history" />;
  return (
    <section className="history" aria-label={`Origin of ${resource.kind} ${resource.name}`}>
      {errorMessage && <p className="muted">{errorMessage}</p>}
      {entries.length > 0 && <HistorySteps entries={entries} />}
      <Button className="button ask-button" onPress={() => openForm({ kind: 'missing', line: resource.firstLine })}>
        Something is missing
      </Button>
    </section>
  );
}
