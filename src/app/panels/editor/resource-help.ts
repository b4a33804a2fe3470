// Completion and hover in resources and patches. The types load when the cursor is first in one.
import { resourceAround, type CompletionContext, type Cursor, type Suggestion } from '../../../language/index.ts';
import { notifyOfFailedDownload } from '../../controls/on-demand.tsx';

const load = () => import('./resource-editing.ts').catch(notifyOfFailedDownload);

export async function suggestInResource(
  cursor: Cursor,
  file: string,
  context: CompletionContext,
): Promise<Suggestion[]> {
  const place = resourceAround(cursor, context);
  const editing = place && (await load());
  return editing ? editing.completeResource(cursor, place, editing.layerFactsOf(file)) : [];
}

export async function helpInResource(cursor: Cursor, file: string, context: CompletionContext) {
  const place = resourceAround(cursor, context);
  const editing = place && (await load());
  return editing ? editing.resourceHelpAt(cursor, place, editing.layerFactsOf(file)) : undefined;
}
