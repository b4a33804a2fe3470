import { useEffect, useMemo, useState } from 'react';
import type { SharedCopy, SharingChoices } from '../../../exchange/secrets/index.ts';
import { withoutLocalFields, type Workspace } from '../../../model/index.ts';
import { BuildClient } from '../../../worker/index.ts';

const SAFE_CHOICES: SharingChoices = { replacesSecrets: true, keptSecrets: [], includedFiles: [] };

export interface SecretCheckState {
  /** What is checked. It has the real secrets. */
  source?: Pick<SharedCopy, 'workspace' | 'opened'>;
  choices: SharingChoices;
  choose: (changes: Partial<SharingChoices>) => void;
  /** The last answer. It stays visible while the answer for new choices is computed. */
  found?: SharedCopy;
  /** What may be sent. Missing until the check has answered for the current choices, or the user has skipped it. */
  copy?: Pick<SharedCopy, 'workspace' | 'opened'>;
  hasFailed: boolean;
  skip: () => void;
}

export interface CopyRequest {
  ask: (client: BuildClient, choices: SharingChoices) => Promise<SharedCopy | undefined>;
  /** What is sent if the check fails and the user skips it. */
  unchecked: SecretCheckState['copy'];
}

export function useSharedCopy(workspace: Workspace, opened?: Workspace): SecretCheckState {
  const request = useMemo(
    (): CopyRequest => ({
      ask: (client, choices) => client.askSharing(workspace, 'sharedCopy', { ...choices, opened }),
      unchecked: { workspace: withoutLocalFields(workspace), opened: opened && withoutLocalFields(opened) },
    }),
    [workspace, opened],
  );
  return useCheckedCopy(request);
}

/** Asks a Worker for the copy to send, and again whenever the user ticks a box. */
export function useCheckedCopy(request: CopyRequest): SecretCheckState {
  const [choices, setChoices] = useState(SAFE_CHOICES);
  const [answer, setAnswer] = useState<{ choices: SharingChoices; found?: SharedCopy }>();
  const [unchecked, setUnchecked] = useState<SecretCheckState['copy']>();
  useEffect(() => {
    const client = new BuildClient();
    request.ask(client, choices).then(
      (found) => found && setAnswer({ choices, found }),
      () => setAnswer({ choices }),
    );
    return () => client.dispose();
  }, [request, choices]);
  const hasFailed = answer !== undefined && !answer.found;
  return {
    source: request.unchecked,
    choices,
    choose: (changes) => setChoices({ ...choices, ...changes }),
    found: answer?.found,
    copy: hasFailed ? unchecked : answer?.choices === choices ? answer.found : undefined,
    hasFailed,
    skip: () => setUnchecked(request.unchecked),
  };
}
