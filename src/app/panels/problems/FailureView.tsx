import { useRef } from 'react';
import { Button } from 'react-aria-components';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { rebuild, useBuild, type FailedReport } from '../../state/build.ts';
import { ExplanationCard, ExplanationList } from './ExplanationCard.tsx';
import { KustomizeText } from './KustomizeText.tsx';

const RemoteActions = onDemand(async () => (await import('../remotes/RemoteActions.tsx')).RemoteActions);
const ChartActions = onDemand(async () => (await import('../charts/helm-chart-actions.tsx')).ChartActions);

/** For the errors that ask for files, the ways to get them. */
const ACTIONS: Partial<Record<string, typeof RemoteActions>> = {
  'remote-not-fetched': RemoteActions,
  'chart-not-fetched': ChartActions,
  'chart-missing': ChartActions,
};

/** Why the build failed: our explanation first, then kustomize's own message, then any other problems. */
export function FailureView({ report }: { report: FailedReport }) {
  const explained = useBuild((state) => state.explained);
  const original = useRef<HTMLDivElement>(null);
  if (report.stopped) return <Stopped message={report.error.message} />;
  const errors = explained?.explanations.filter(({ severity }) => severity === 'error') ?? [];
  const others = explained?.explanations.filter(({ severity }) => severity !== 'error') ?? [];
  return (
    <section className="problems failure" aria-label="Why the build failed" tabIndex={0}>
      {explained &&
        errors.map((error, index) => {
          const Actions = ACTIONS[error.code];
          return (
            <ExplanationCard
              key={index}
              explanation={error}
              built={explained.workspace}
              quote={index === 0 ? report.keyPhrase : undefined}
              actions={Actions && <Actions built={explained.workspace} place={error.places[0]} />}
            >
              {report.keyPhrase && (
                <Button className="link" onPress={() => original.current?.focus()}>
                  Show what kustomize prints
                </Button>
              )}
            </ExplanationCard>
          );
        })}
      {errors.length === 0 && (
        <div className="explanation">
          <h2>
            <Icon name="error" />
            The build failed
          </h2>
          <p className="muted">{explained ? explained.errorMessage : 'Looking for the cause…'}</p>
        </div>
      )}
      {errors.length > 0 && (explained?.awaitsFixes || explained?.errorMessage) && (
        <p className="muted">{explained.errorMessage ?? 'Looking for a fix…'}</p>
      )}
      {report.keyPhrase && (
        <KustomizeText ref={original} text={[...report.warnings, `Error: ${report.error.message}`].join('\n')} />
      )}
      {explained && <ExplanationList explanations={others} built={explained.workspace} unfolded={0} />}
    </section>
  );
}

function Stopped({ message }: { message: string }) {
  return (
    <section className="problems failure" aria-label="Why the build failed">
      <div className="explanation">
        <h2>
          <Icon name="error" />
          The build did not finish
        </h2>
        <p>{message}</p>
        <p>
          <Button className="button" onPress={() => void rebuild()}>
            Build again
          </Button>
        </p>
      </div>
    </section>
  );
}
