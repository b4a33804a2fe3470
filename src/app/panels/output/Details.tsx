import type { ComponentType } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { IconButton } from '../../controls/controls.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { Problems, ProblemSummary } from '../problems/Problems.tsx';
import { useGoodReport, type GoodReport } from '../../state/build.ts';
import { useQuestions } from '../../state/questions.ts';
import { History } from './History.tsx';
import { ResourceList } from './ResourceList.tsx';
import { resizeDetails, selectLine, showDetails, useDetails, useSelectedResource, type DetailsTab } from './store.ts';

const TABS: DetailsTab[] = ['Resources', 'Origin', 'Questions', 'Problems'];

const LineOrigins = onDemand(async () => (await import('./LineOrigins.tsx')).LineOrigins);
const QuestionList = onDemand(async () => (await import('../questions/QuestionList.tsx')).QuestionList);

/**
 * The tabs under the output. They share one area, so that they take little room from the YAML. While the build fails,
 * only problems are shown.
 */
export function Details({ hasPassed }: { hasPassed: boolean }) {
  const { tab, size } = useDetails();
  const isFolded = hasPassed && size === 'folded';
  return (
    <Tabs
      className="pane details"
      selectedKey={hasPassed ? tab : 'Problems'}
      onSelectionChange={(key) => hasPassed && showDetails(key as DetailsTab)}
      data-folded={isFolded || undefined}
    >
      <div className="pane-bar details-bar">
        <TabList className="tabs" aria-label="Details of the output">
          {TABS.map((name) => (
            // Pressing the selected tab does not change the selection, but must still unfold the details.
            <Tab
              key={name}
              id={name}
              isDisabled={!hasPassed && name !== 'Problems'}
              onPress={() => hasPassed && showDetails(name)}
            >
              {name}
              {name === 'Questions' && hasPassed && <UnmetCount />}
            </Tab>
          ))}
        </TabList>
        {hasPassed && (
          <>
            <ProblemSummary
              isOpen={tab === 'Problems' && !isFolded}
              onPress={(isOpen) => showDetails(isOpen ? 'Resources' : 'Problems')}
            />
            <span className="spacer" />
            {!isFolded && (
              <IconButton
                icon={size === 'large' ? 'shrink' : 'enlarge'}
                label={size === 'large' ? 'Make the details smaller' : 'Make the details larger'}
                onPress={() => resizeDetails(size === 'large' ? 'normal' : 'large')}
              />
            )}
            <IconButton
              icon={isFolded ? 'chevronUp' : 'chevronDown'}
              label={isFolded ? 'Show the details' : 'Hide the details'}
              onPress={() => resizeDetails(isFolded ? 'normal' : 'folded')}
            />
          </>
        )}
      </div>
      <TabPanel id="Resources" className="resources">
        {hasPassed && <WithReport View={Resources} />}
      </TabPanel>
      <TabPanel id="Origin" className="pane">
        {hasPassed && <WithReport View={LineOrigins} />}
      </TabPanel>
      <TabPanel id="Questions" className="pane">
        {hasPassed && <WithReport View={Questions} />}
      </TabPanel>
      <TabPanel id="Problems" className="pane">
        <Problems onShowLine={selectLine} />
      </TabPanel>
    </Tabs>
  );
}

/** A new build draws only `View` again, and not the tabs around it. */
function WithReport({ View }: { View: ComponentType<{ report: GoodReport }> }) {
  const report = useGoodReport();
  return report && <View report={report} />;
}

function Resources({ report }: { report: GoodReport }) {
  return (
    <>
      <ResourceList resources={report.resources} />
      <History report={report} />
    </>
  );
}

function Questions({ report: { resources } }: { report: GoodReport }) {
  return <QuestionList line={resources[useSelectedResource()]?.firstLine} />;
}

function UnmetCount() {
  const count = useQuestions(({ statuses }) => statuses.filter(({ isMet }) => isMet === false).length);
  if (count === 0) return null;
  return (
    <span className="tag">
      {count}
      <span className="visually-hidden"> not met</span>
    </span>
  );
}
