import { useEffect, useState } from 'react';
import type { AnswerOf, ArgumentsOf } from '../../worker/protocol.ts';
import type { QuickQueries } from '../../worker/quick-queries.ts';
import { buildClient } from './build.ts';
import { messageOf } from './notices.ts';

interface Answered<Name extends keyof QuickQueries> {
  answer?: AnswerOf<QuickQueries[Name]>;
  /** The arguments that `answer` is for. */
  asked?: ArgumentsOf<QuickQueries[Name]>;
  fault?: string;
}

/**
 * Asks the Worker about a result, unless `args` is undefined. It keeps the last answer until the next arrives, so that
 * nothing blinks with each key.
 */
export function useAnswer<Name extends keyof QuickQueries>(
  name: Name,
  resultId: number,
  args: ArgumentsOf<QuickQueries[Name]> | undefined,
): Answered<Name> {
  const [answered, setAnswered] = useState<Answered<Name>>({});
  const question = JSON.stringify(args);
  useEffect(() => {
    if (!args) return undefined;
    let isWanted = true;
    buildClient.ask(name, resultId, ...args).then(
      (answer) => isWanted && setAnswered({ answer, asked: args }),
      (error: unknown) => isWanted && setAnswered({ fault: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
    // oxlint-disable-next-line react/exhaustive-deps -- `question` stands for `args`, which is new each time.
  }, [name, resultId, question]);
  return args ? answered : {};
}
