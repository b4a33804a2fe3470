import { create } from 'zustand';
import type { ResourceSummary } from '../../../analysis/index.ts';
import { hasQuestions } from '../../../model/index.ts';
import { isExercise } from '../../../project/files/index.ts';
import { LOW, NARROW } from '../../media.ts';
import { useBuild } from '../../state/build.ts';
import { useQuestions } from '../../state/questions.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { followLine, followResource } from './follow.ts';

interface OutputState {
  filter: string;
  /** The index of the selected resource, once the reader has chosen one. */
  chosen?: number;
  /** The line whose origin is shown, counted from 1. */
  line?: number;
  /** Counts the times that the reader selected a line. `line` also changes when an edit moves it. */
  selections: number;
  /** The reader has scrolled the output or chosen something in it, since it last followed the editor's cursor. */
  hasOwnPlace?: boolean;
  /** Each new object is a request to bring that line of the output to the top. */
  scrollTo?: { line: number };
}

export const useOutput = create<OutputState>(() => ({ filter: '', selections: 0 }));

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
  useOutput.setState({ filter: '', chosen: undefined, scrollTo: undefined, hasOwnPlace: false });
  const isAsking = hasQuestions(state.workspace) && !isExercise(state.workspace, state.opened);
  useDetails.setState({ tab: isAsking ? 'Questions' : 'Resources' });
  if (isAsking) makeRoomForAnswers();
});

// The selection stays on its resource and its line when an edit moves them.
useBuild.subscribe(({ lastGood }, previous) => {
  const [before, after] = [previous.lastGood?.report.output, lastGood?.report.output];
  if (!before || before === after) return;
  const { chosen, line } = useOutput.getState();
  if (chosen === undefined && line === undefined) return;
  const canFollow = before.lineCount > 0 && after !== undefined && after.lineCount > 0;
  const followed = canFollow && line !== undefined ? followLine(before, after, line) : undefined;
  useOutput.setState({
    chosen: canFollow && chosen !== undefined ? followResource(before, after, chosen).at : undefined,
    line: followed?.at,
  });
  if (line !== undefined && (!followed || followed.isGone)) selectLine(undefined);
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
  if (resources[index]) useOutput.setState({ chosen: index, hasOwnPlace: true });
}

/** The index of the selected resource. */
export function useSelectedResource(): number {
  return useOutput((state) => state.chosen ?? 0);
}

/** Opens the origin of a line, or closes it. */
export function selectLine(line: number | undefined): void {
  useOutput.setState(({ selections }) => ({ line, selections: selections + 1 }));
  const { tab, size, beforeOrigin } = useDetails.getState();
  if (line !== undefined) {
    showDetails('Origin');
    useDetails.setState({ beforeOrigin: beforeOrigin ?? { tab, size } });
  } else if (tab === 'Origin') useDetails.setState({ tab: 'Resources', ...beforeOrigin, beforeOrigin: undefined });
}
