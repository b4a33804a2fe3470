import { useLayoutEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { unpack } from '../../worker/packed-text.ts';
import { CopyButton } from '../common/controls.tsx';
import { download } from '../common/download.ts';
import { Icon } from '../common/Icon.tsx';
import { FailureView } from '../problems/FailureView.tsx';
import { Warnings } from '../problems/Warnings.tsx';
import { useBuild, type FailedReport, type GoodReport } from '../stores/build.ts';
import { History } from './History.tsx';
import { OutputLines } from './OutputLines.tsx';
import { ResourceList } from './ResourceList.tsx';
import { useSelectedResource } from './store.ts';
import './output.css';

/** The resources above the YAML. A failure takes their place, and most of the YAML's. */
export function OutputView() {
  const report = useBuild((state) => state.report);
  const good = useBuild((state) => state.lastGood?.report);
  const failure = report?.ok === false ? report : undefined;
  if (good) return <Split good={good} failure={failure} />;
  return failure ? <FailureView report={failure} /> : null;
}

function Split({ good, failure }: { good: GoodReport; failure: FailedReport | undefined }) {
  const top = useRoomForFailure(failure !== undefined);
  return (
    <>
      <Group orientation="vertical" className="output-split">
        <Panel panelRef={top} defaultSize="30%" minSize={70} className="column">
          {failure ? (
            <FailureView report={failure} />
          ) : (
            <div className="resources">
              <ResourceList resources={good.resources} />
              <History report={good} />
            </div>
          )}
        </Panel>
        <Separator className="separator" aria-label="Resize the YAML" />
        <Panel minSize={70} className="column">
          <Yaml isStale={failure !== undefined} />
        </Panel>
      </Group>
      {!failure && <Warnings warnings={good.warnings} />}
    </>
  );
}

function Yaml({ isStale }: { isStale: boolean }) {
  const lastGood = useBuild((state) => state.lastGood);
  const selected = useSelectedResource(lastGood?.report.resources ?? []);
  if (!lastGood) return null;
  const { output } = lastGood.report;
  return (
    <>
      <div className={isStale ? 'pane-bar stale-bar' : 'pane-bar'}>
        {isStale && <Icon name="warning" />}
        <h2 className="truncate">{isStale ? `Stale: the last good output of ${lastGood.dir}` : 'YAML'}</h2>
        <span className="spacer" />
        <CopyButton label="Copy the output" text={() => unpack(output)}>
          Copy
        </CopyButton>
        <Button
          className="button quiet"
          aria-label="Download the output"
          onPress={() => download('output.yaml', output.bytes)}
        >
          <Icon name="download" />
          Download
        </Button>
      </div>
      {output.bytes.length === 0 ? (
        <p className="empty">The build succeeds and prints nothing: it has no resources.</p>
      ) : (
        <OutputLines report={lastGood.report} selected={selected} isStale={isStale} />
      )}
    </>
  );
}

/** Grows the upper panel for as long as it holds a failure, then gives it back the size it had. */
function useRoomForFailure(hasFailed: boolean) {
  const panel = usePanelRef();
  const sizeBefore = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (hasFailed) {
      sizeBefore.current = panel.current?.getSize().asPercentage;
      panel.current?.resize('78%');
    } else if (sizeBefore.current !== undefined) {
      panel.current?.resize(`${sizeBefore.current}%`);
      sizeBefore.current = undefined;
    }
  }, [hasFailed, panel]);
  return panel;
}
