import { useEffect, useState } from 'react';
import { messageOf } from '../../../base/index.ts';
import type { Update } from '../../../diagnostics/index.ts';
import { withDelta, type Workspace } from '../../../model/index.ts';
import { buildClient, useBuild } from '../../state/build.ts';

export type UpdateState =
  | { status: 'working'; builds: number }
  | { status: 'failed'; message: string }
  | { status: 'done'; update: Update; built: Workspace };

/** Works out the update in the second Worker, a slice at a time. It starts again when the files or the option change. */
export function useUpdate(skipFailing: boolean): UpdateState {
  const resultId = useBuild(({ report }) => report?.id ?? 0);
  const question = `${resultId} ${skipFailing}`;
  const [answer, setAnswer] = useState<{ question: string; state: UpdateState }>();
  useEffect(() => {
    let isWanted = true;
    function show(state: UpdateState) {
      if (isWanted) setAnswer({ question, state });
    }
    async function run() {
      const built = buildClient.workspaceOf(resultId);
      let latest = await buildClient.askSlow('updateAll', resultId, { skipFailing });
      while (isWanted && latest && !latest.update) {
        show({ status: 'working', builds: latest.builds });
        latest = await buildClient.askSlow('updateAll', resultId);
      }
      if (!built || !latest?.update) throw new Error('The check was stopped. Close this and try again.');
      const { delta, ...update } = latest.update;
      show({ status: 'done', built, update: { ...update, workspace: withDelta(built.files, delta) } });
    }
    run().catch((error: unknown) => show({ status: 'failed', message: messageOf(error) }));
    return () => void (isWanted = false);
  }, [question, resultId, skipFailing]);
  return answer?.question === question ? answer.state : { status: 'working', builds: 0 };
}
