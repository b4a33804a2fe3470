import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import type { Explanation } from '../../../diagnostics/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { originalsOf } from '../../../project/files/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { buildClient, unaskedIn, useBuild, type GoodReport } from '../../state/build.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { ExplanationList } from './ExplanationCard.tsx';
import { KustomizeText } from './KustomizeText.tsx';
import { UpdateAllBar } from './UpdateAllBar.tsx';
import './warnings.css';

interface WarningsProps {
  report: GoodReport;
  onShowLine: (line: number) => void;
}

/** The problems of a build that passes: what a cluster would refuse, and what kustomize may have done unasked. */
export function Warnings({ report, onShowLine }: WarningsProps) {
  const explained = useBuild((state) => state.explained);
  if (!explained && report.warnings.length === 0) return <p className="empty">Looking for problems…</p>;
  const all = unaskedIn(explained);
  const [refusals, others] = [all.filter(({ refused }) => refused), all.filter(({ refused }) => !refused)];
  const isRefused = refusals.some(({ severity }) => severity !== 'note');
  const unfolded = all.length > 1 ? 0 : 1;
  const cluster = explained && (
    <section className="cluster-check" aria-label="Cluster check">
      {refusals.length > 0 && (
        <Refusals built={explained.workspace} {...{ refusals, isRefused, unfolded, onShowLine }} />
      )}
      <NotChecked resultId={report.id} />
    </section>
  );
  return (
    <div className="problems" role="group" aria-label="Warnings and notes" tabIndex={0}>
      {explained?.errorMessage && <p>{explained.errorMessage}</p>}
      {all.length + report.warnings.length === 0 && !explained?.errorMessage && (
        <p>No problem was found in this build.</p>
      )}
      {isRefused && cluster}
      <UpdateAllBar />
      {explained && <ExplanationList explanations={others} built={explained.workspace} unfolded={unfolded} />}
      {report.warnings.length > 0 && <KustomizeText text={report.warnings.join('\n')} />}
      {!isRefused && cluster}
    </div>
  );
}

interface RefusalsProps extends Pick<WarningsProps, 'onShowLine'> {
  refusals: Explanation[];
  built: Workspace;
  isRefused: boolean;
  unfolded: number;
}

function Refusals({ refusals, built, isRefused, unfolded, onShowLine }: RefusalsProps) {
  return (
    <>
      <h2 className="cluster-heading">A cluster would refuse this{isRefused ? '' : ', until it is finished'}</h2>
      <ExplanationList
        explanations={refusals}
        {...{ built, unfolded }}
        linksOf={({ refused: [first] = [] }) =>
          first && (
            <Button className="link" onPress={() => onShowLine(first.line)}>
              Show in the output
            </Button>
          )
        }
      />
    </>
  );
}

/** No finding is no promise, so this is shown with and without findings. */
function NotChecked({ resultId }: { resultId: number }) {
  const opened = useWorkspace((state) => state.opened);
  const originals = useMemo(() => originalsOf(opened, buildClient.workspaceOf(resultId) ?? opened), [opened, resultId]);
  const { answer, errorMessage } = useSlowAnswer('clusterCoverage', resultId, [originals], '');
  const text = answer && [`Checked for Kubernetes ${answer.kubernetesVersion}.`, ...answer.notChecked].join(' ');
  return (
    <p className="muted cluster-coverage">
      <Prose text={text ?? errorMessage ?? ''} />
    </p>
  );
}
