import { CLOSING_STEPS, type Decision } from '../../../analysis/index.ts';
import { folderName } from '../../../base/index.ts';
import { appendItems, verbatim } from '../../../yaml/index.ts';
import type { Judgement } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function judgeCopiedTooEarly({ top }: TraceIndex, { step, now }: Decision<'copied-too-early'>): Judgement {
  const isAtTheEnd = now.write !== undefined && CLOSING_STEPS.includes(now.write.step.kind);
  return {
    code: 'replacement-too-early',
    severity: 'warning',
    help: isAtTheEnd
      ? 'Hashes, name references and vars come after every replacement. List the target field as a `nameReference` or `varReference` under `configurations`, or turn the hash off.'
      : 'Run the replacement after the change: at the end of `replacements` in the overlay, or in a component that the overlay lists.',
    propose: () => [
      !isAtTheEnd && {
        title: `Run the replacement again in ${folderName(top.dir)}`,
        edits: appendItems(top.node, 'replacements', [verbatim(step.node)]),
      },
    ],
  };
}
