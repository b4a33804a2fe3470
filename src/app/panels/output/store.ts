import { useMemo } from 'react';
import { create } from 'zustand';
import type { ResourceSummary } from '../../../analysis/index.ts';
import { hasQuestions } from '../../../model/index.ts';
import { isExercise } from '../../../project/files/index.ts';
import { LOW, NARROW } from '../../media.ts';
import { useQuestions } from '../../state/questions.ts';
import { useWorkspace } from '../../state/workspace.ts';

interface OutputState {
  filter: string;
  chosen?: { resource: ResourceSummary; index: number };
  /** The line whose origin is shown, counted from 1. */
  line?: number;
  /** Each new object is a request to bring that line of the output to the top. */
  scrollTo?: { line: number };
}

export const useOutput = create<OutputState>(() => ({ filter: '' }));

export type DetailsTab = 'Resources' | 'Origin' | 'Questions' | 'Problems';

interface DetailsState {
  tab: DetailsTab;
  size: 'folded' | 'normal' | 'large';
  /** The tab and size before a line's origin was opened. Closing the origin restores them. */
  beforeOrigin?: Pick<DetailsState, 'tab' | 'size'>;
}

/** The tabs under the YAML. */
export const useDetails = create<DetailsState>(() => ({ tab: 'Resources', size: 'normal' }));

function fitDetails({ matches: isLow }: { matches: boolean }): void {
  resizeDetails(isLow ? 'folded' : 'normal');
}
fitDetails(matchMedia(LOW));
matchMedia(LOW).addEventListener('change', fitDetails);

useWorkspace.subscribe((state, previous) => {
  if (state.project === previous.project) return;
  selectLine(undefined);
  useOutput.setState({ filter: '', chosen: undefined, scrollTo: undefined });
  const isAsking = hasQuestions(state.workspace) && !isExercise(state.workspace, state.opened);
  useDetails.setState({ tab: isAsking ? 'Questions' : 'Resources' });
  if (isAsking) makeRoomForAnswers();
});

useQuestions.subscribe(({ shown }, previous) => {
  if (!shown || shown === previous.shown) return;
  showDetails('Questions');
  makeRoomForAnswers();
});

/** On a phone, the normal height holds only the headline of an answer. */
function makeRoomForAnswers(): void {
  if (matchMedia(NARROW).matches) resizeDetails('large');
}

export function showDetails(tab: DetailsTab): void {
  useDetails.setState(({ size }) => ({ tab, size: size === 'folded' ? 'normal' : size, beforeOrigin: undefined }));
}

export function resizeDetails(size: DetailsState['size']): void {
  useDetails.setState({ size, beforeOrigin: undefined });
}

export function choose(resources: ResourceSummary[], index: number): void {
  const resource = resources[index];
  if (resource) useOutput.setState({ chosen: { resource, index } });
}

/** The chosen resource's index in a later build: found by name, or by position if an edit has renamed it. */
export function useSelectedResource(resources: ResourceSummary[]): number {
  const chosen = useOutput((state) => state.chosen);
  return useMemo(() => {
    if (!chosen) return 0;
    const { kind, name, namespace, apiVersion } = chosen.resource;
    const found = resources.findIndex(
      (other) =>
        other.name === name && other.kind === kind && other.namespace === namespace && other.apiVersion === apiVersion,
    );
    return found >= 0 ? found : Math.min(chosen.index, resources.length - 1);
  }, [chosen, resources]);
}

/** Opens the origin of a line, or closes it. */
export function selectLine(line: number | undefined): void {
  useOutput.setState({ line });
  const { tab, size, beforeOrigin } = useDetails.getState();
  if (line !== undefined) {
    showDetails('Origin');
    useDetails.setState({ beforeOrigin: beforeOrigin ?? { tab, size } });
  } else if (tab === 'Origin') useDetails.setState({ tab: 'Resources', ...beforeOrigin, beforeOrigin: undefined });
}
