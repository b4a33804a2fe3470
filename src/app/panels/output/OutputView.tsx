import { useLayoutEffect, useRef, useState } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { hasQuestions } from '../../../model/index.ts';
import { CopyButton, IconButton } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { useBuild, useGoodReport } from '../../state/build.ts';
import { useQuestions } from '../../state/questions.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Details } from './Details.tsx';
import { OutputLines } from './OutputLines.tsx';
import { resizeDetails, useDetails } from './store.ts';
import './output.css';

const QuestionForms = onDemand(async () => (await import('../questions/QuestionForms.tsx')).QuestionForms);

const BAR_PIXELS = 30;
const LEAST_PIXELS = 110;
/** Fractions of the height under the tabs. Up to `answers`, the YAML keeps over 60% of the column on a laptop. */
const HEIGHTS = { folded: BAR_PIXELS, normal: '28%', answers: '34%', large: '70%', failure: '82%' };

/** The YAML, above its details. When the build fails, the details take most of the YAML's place. */
export function OutputView() {
  const hasPassed = useBuild((state) => state.report?.ok);
  const dir = useBuild((state) => state.lastGood?.dir);
  const hasFiles = useWorkspace((state) => state.listing.files.length > 0);
  if (!hasFiles) return <p className="empty">The output appears here once there is a kustomization to build.</p>;
  if (dir !== undefined) return <Split dir={dir} isStale={hasPassed === false} />;
  return hasPassed === undefined ? null : <Details hasPassed={false} />;
}

interface OutputProps {
  dir: string;
  isStale: boolean;
}

function Split({ dir, isStale }: OutputProps) {
  const size = useDetails((state) => (isStale ? 'failure' : state.size));
  const isAsking = useWorkspace(({ workspace }) => hasQuestions(workspace));
  const { panel, initialHeight, onDragged } = useDetailsHeight(size, isAsking ? 'answers' : 'normal');
  return (
    <Group
      orientation="vertical"
      className="output-split"
      onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && onDragged()}
    >
      <Panel minSize={BAR_PIXELS} className="column yaml">
        <Yaml {...{ dir, isStale }} />
      </Panel>
      <Separator className="separator" aria-label="Resize the YAML" />
      <Panel
        panelRef={panel}
        className="column"
        defaultSize={initialHeight}
        minSize={LEAST_PIXELS}
        collapsible
        collapsedSize={BAR_PIXELS}
      >
        <Details hasPassed={!isStale} />
      </Panel>
    </Group>
  );
}

function Yaml({ dir, isStale }: OutputProps) {
  return (
    <>
      {isStale && (
        <div className="pane-bar stale-bar">
          <Icon name="warning" />
          <h2 className="truncate">Stale: the last good output of {dir}</h2>
        </div>
      )}
      <div className="yaml-actions">
        <CopyButton label="Copy the output" text={shownYaml} />
        <IconButton icon="download" label="Download the output" onPress={() => download('output.yaml', shownYaml())} />
      </div>
      <Lines isStale={isStale} />
    </>
  );
}

function shownYaml(): string {
  return useBuild.getState().lastGood?.report.output.toString() ?? '';
}

/** The only part of this view that each build draws again. */
function Lines({ isStale }: { isStale: boolean }) {
  const report = useGoodReport();
  const form = useQuestions((state) => state.form);
  if (!report) return null;
  return (
    <>
      {form && <QuestionForms form={form} report={report} />}
      {report.output.lineCount === 0 ? (
        <p className="empty">The build succeeds and prints nothing: it has no resources.</p>
      ) : (
        <OutputLines report={report} isStale={isStale} />
      )}
    </>
  );
}

/** Gives the details the height for `size`. Dragging the separator changes that height, or folds and unfolds them. */
function useDetailsHeight(chosen: Exclude<keyof typeof HEIGHTS, 'answers'>, normal: 'normal' | 'answers') {
  const size = chosen === 'normal' ? normal : chosen;
  const panel = usePanelRef();
  const heights = useRef({ ...HEIGHTS });
  const applied = useRef(size);
  const [initialHeight] = useState(HEIGHTS[size]);
  useLayoutEffect(() => {
    if (applied.current === size) return;
    applied.current = size;
    if (size === 'folded') panel.current?.collapse();
    else panel.current?.resize(heights.current[size]);
  }, [size, panel]);

  function onDragged() {
    if (!panel.current || size === 'failure') return;
    const dragged = panel.current.isCollapsed() ? 'folded' : size === 'folded' ? normal : size;
    const height = `${panel.current.getSize().asPercentage}%`;
    if (dragged === 'large') heights.current.large = height;
    else if (dragged !== 'folded') heights.current.normal = heights.current.answers = height;
    applied.current = dragged;
    resizeDetails(dragged === 'answers' ? 'normal' : dragged);
  }
  return { panel, initialHeight, onDragged };
}
