import { decisionsIn, tellDecision, type Decision } from '../../../analysis/index.ts';
import { groupBy } from '../../../base/index.ts';
import { replaceText, textAt, textOf } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import type { Judgement, Lint } from './lint.ts';
import { typeNeededIn } from './needed-types.ts';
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
          edits: addListedFile(traceIndex.trace, traceIndex.top, 'configurations', 'var-references', { varReference }),
        },
      ],
    };
  });
}

export function judgeVarMisspelt({ input, name, use }: Decision<'var-misspelt'>): Judgement {
  const meant = `$(${textOf(name)})`;
  return {
    code: 'var-not-replaced',
    severity: 'warning',
    help: `If this is meant to be the var, write \`${meant}\`.`,
    propose: () => [{ title: `Write \`${meant}\``, edits: replaceText(input, textAt(input).split(use).join(meant)) }],
  };
}

export function judgeVarChangesType(
  traceIndex: TraceIndex,
  { step, written }: Decision<'var-changes-type'>,
): Judgement {
  const final = traceIndex.writtenBy(step).find(({ node }) => node.write === written.write);
  const isRefused = final !== undefined && typeNeededIn(final) === 'string';
  return {
    code: 'var-changes-type',
    severity: isRefused ? 'warning' : undefined,
    details: [isRefused && 'Kubernetes needs a string in this field.'],
    help: 'Read the var from a field that holds a string, or use `replacements`, which keep the type of the field.',
  };
}
