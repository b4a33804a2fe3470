import type { ComponentType } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { useBuild } from '../../state/build.ts';
import { showView, useView, type ViewTitle } from '../../state/result-view.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { OutputView } from '../output/OutputView.tsx';
import { ReportVerdict } from '../report/ReportVerdict.tsx';
import { ConfirmNote } from './ConfirmNote.tsx';
import './result.css';

/** The views of a build. Each has a tab. */
const VIEWS: { title: ViewTitle; View: ComponentType }[] = [
  { title: 'Output', View: OutputView },
  { title: 'Steps', View: onDemand(async () => (await import('../steps/StepsView.tsx')).StepsView) },
  { title: 'Graph', View: onDemand(async () => (await import('../graph/GraphView.tsx')).GraphView) },
  { title: 'Compare', View: onDemand(async () => (await import('../compare/CompareView.tsx')).CompareView) },
  { title: 'Releases', View: onDemand(async () => (await import('../releases/ReleasesView.tsx')).ReleasesView) },
];

export function ResultPanel() {
  const view = useView((state) => state.view);
  return (
    <section className="pane" aria-label="Result">
      <Tabs className="pane" selectedKey={view} onSelectionChange={(key) => showView(key as ViewTitle)}>
        <div className="pane-bar result-bar">
          <TabList className="tabs" aria-label="Views of the build">
            {VIEWS.map(({ title }) => (
              <Tab key={title} id={title}>
                {title}
              </Tab>
            ))}
          </TabList>
          <span className="spacer" />
          <BuildStatus />
        </div>
        <ReportVerdict />
        {VIEWS.map(({ title, View }) => (
          <TabPanel key={title} id={title} className="pane">
            <View />
          </TabPanel>
        ))}
      </Tabs>
      <ConfirmNote />
    </section>
  );
}

function BuildStatus() {
  const hasFiles = useWorkspace((state) => state.listing.files.length > 0);
  const report = useBuild((state) => (hasFiles ? state.report : undefined));
  const isBuilding = useBuild((state) => state.isBuilding);
  return (
    <>
      {isBuilding && <span className="building muted">Building…</span>}
      <output className="build-status" aria-label="Build status">
        {report && <Icon name={report.ok ? 'check' : 'error'} />}
        {report && <span>{report.ok ? 'Built ' : 'Build failed'}</span>}
        {report?.ok && <span>{counted(report.resources.length, 'resource')}</span>}
      </output>
    </>
  );
}
