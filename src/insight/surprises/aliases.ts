import { memoize } from '../../engine/memo.ts';
import type { Node } from '../../engine/yaml/node.ts';
import { usesAliases } from '../../engine/yaml/read.ts';
import type { Span } from '../../engine/yaml/source.ts';
import { fieldsOf } from './fields.ts';
import type { Surprise } from './surprise.ts';
import { eventsOf, type Survey } from './survey.ts';

const mayHaveAliases = memoize(usesAliases);

export function aliasesShared({ steps, trace }: Survey): Surprise[] {
  if (trace.behaviours['aliases-are-copies']) return [];
  const documents = steps.flatMap((step) => [
    ...(step.kind === 'file' ? step.changes.flatMap(({ after }) => after?.node ?? []) : []),
    ...eventsOf(step, 'merged').map(({ patch }) => patch),
  ]);
  const anchored = documents.filter(({ span }) => span && mayHaveAliases(span.source)).flatMap(repeatedIn);
  if (anchored.length === 0) return [];
  return [
    {
      code: 'aliases-shared',
      title: 'This build uses YAML aliases, so the real release may give another output',
      details: [
        'Before 5.0.2 an anchor and its aliases are one value, and a step that changes one of them changes them all. The playground does not reproduce that: it takes each alias for a copy, as later releases do.',
      ],
      help: 'Confirm the output with the real binary, or write the aliases out.',
      marks: anchored.map((span) => ({ span, label: 'is used again through an alias' })),
    },
  ];
}

/** An alias keeps the span of its anchor's node, so that span is met twice. */
function repeatedIn(document: Node): Span[] {
  const seen = new Set<Span | undefined>();
  const repeated = new Set<Span | undefined>();
  const outermost: Span[] = [];
  for (const { node, parent } of fieldsOf(document, undefined)) {
    const { span } = node;
    if (span && seen.has(span)) {
      if (!repeated.has(parent?.node.span)) outermost.push(span);
      repeated.add(span);
    }
    seen.add(span);
  }
  return outermost;
}
