import { useEffect, useState } from 'react';
import { messageOf } from '../../../base/index.ts';
import type { CheckProgress, CheckReport } from '../../../project/builds/index.ts';
import { buildClient, useBuild } from '../../state/build.ts';

export type CheckState = { progress?: CheckProgress; report?: CheckReport; errorMessage?: string };

/** Checks every build in the second Worker, a slice at a time. It starts again when the files change. */
export function useCheck(): CheckState {
  const resultId = useBuild(({ report }) => report?.id ?? 0);
  const [answer, setAnswer] = useState<{ resultId: number; state: CheckState }>();
  useEffect(() => {
    let isWanted = true;
    function show(state: CheckState) {
      if (isWanted) setAnswer({ resultId, state });
    }
    async function run() {
      let state: CheckState | undefined;
      do {
        state = await buildClient.askSlow('checkAll', resultId);
        show(state ?? { errorMessage: 'The check was stopped. Close this and try again.' });
      } while (isWanted && state?.progress);
    }
    run().catch((error: unknown) => show({ errorMessage: messageOf(error) }));
    return () => void (isWanted = false);
  }, [resultId]);
  return answer?.resultId === resultId ? answer.state : {};
}
