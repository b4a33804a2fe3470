import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { IconButton } from '../../controls/controls.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { Problems, ProblemSummary } from '../problems/Problems.tsx';
import type { GoodReport } from '../../state/build.ts';
import { useQuestions } from '../../state/questions.ts';
import { History } from './History.tsx';
import { LineOrigins } from './LineOrigins.tsx';
import { ResourceList } from './ResourceList.tsx';
import { resizeDetails, showDetails, useDetails, useSelectedResource, type DetailsTab } from './store.ts';

const TABS: DetailsTab[] = ['Resources', 'Origin', 'Questions', 'Problems'];

const QuestionList = onDemand(async () => (await import('../questions/QuestionList.tsx')).QuestionList);

/**
 * The tabs under the output. They share one area, so that they take little room from the YAML. `report` is undefined
 * while the build fails, and then only problems are shown.
 */
export function Details({ report }: { report: GoodReport | undefined }) {
  const { tab, size } = useDetails();
  const isFolded = report !== undefined && size === 'folded';
  return (
    <Tabs
      className="pane details"
      selectedKey={report ? tab : 'Problems'}
      onSelectionChange={(key) => report && showDetails(key as DetailsTab)}
      data-folded={isFolded || undefined}
    >
      <div className="pane-bar details-bar">
        <TabList className="tabs" aria-label="Details of the output">
          {TABS.map((name) => (
            // Pressing the selected tab does not change the selection, but must still unfold the details.
            <Tab
              key={name}
              id={name}
              isDisabled={!report && name !== 'Problems'}
              onPress={() => report && showDetails(name)}
            >
              {name}
              {name === 'Questions' && report && <UnmetCount />}
            </Tab>
          ))}
        </TabList>
        {report && (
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
        {report && <ResourceList resources={report.resources} />}
        {report && <History report={report} />}
      </TabPanel>
      <TabPanel id="Origin" className="pane">
        {report && <LineOrigins report={report} />}
      </TabPanel>
      <TabPanel id="Questions" className="pane">
        {report && <Questions report={report} />}
      </TabPanel>
      <TabPanel id="Problems" className="pane">
        <Problems />
      </TabPanel>
    </Tabs>
  );
}

function Questions({ report: { resources } }: { report: GoodReport }) {
  return <QuestionList line={resources[useSelectedResource(resources)]?.firstLine} />;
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
