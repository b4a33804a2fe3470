import { decisionsIn, tellDecision } from '../../../analysis/index.ts';
import { groupBy } from '../../../base/index.ts';
import { textOf } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { addConfiguration } from './configuration.ts';
import { asSpecPath } from './fields.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** One for each var, however many fields keep it. */
export function varNotReplaced(traceIndex: TraceIndex): Lint[] {
  const left = decisionsIn(traceIndex.trace).filter((decision) => decision.kind === 'var-not-expanded');
  return groupBy(left, ({ name }) => name).map((uses) => {
    const [{ name }] = uses;
    const { title, sentences } = tellDecision(traceIndex.trace, uses[0]);
    const specs = uses.map(({ resource, path }) => ({ kind: resource.id.kind, path: asSpecPath(path) }));
    const varReference = groupBy(specs, ({ kind, path }) => `${kind} ${path}`).map(([spec]) => spec);
    return {
      code: 'var-not-replaced',
      facts: [textOf(name)],
      title,
      story: sentences,
      help: 'Use `replacements`, or list the field as a `varReference` under `configurations`.',
      marks: [...uses.map(({ input }) => ({ span: input, label: 'is not replaced' })), mark(name, 'the var')],
      propose: () => [
        {
          title: 'Allow vars in the field, under `configurations`',
          edits: addConfiguration(traceIndex, 'var-references', { varReference }),
        },
      ],
    };
  });
}
