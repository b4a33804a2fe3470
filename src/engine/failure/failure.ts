import type { Run } from '../run.ts';
import type { Failure } from '../trace/trace.ts';
import type { Span } from '../yaml/source.ts';
import type { Context } from './context.ts';
import { troubleOf, type Trouble } from './stop.ts';

/** What stopped a build, with where the build had got to. */
export function failureOf(thrown: unknown, { progress }: Run): Failure {
  const { fault, contexts } = thrown instanceof RangeError ? outOfRoom(thrown) : troubleOf(thrown);
  const { step, layer } = progress;
  // Entries of the layers around the running step are further from the fault than that step is.
  const outer = contexts.findIndex((context) => context.in === 'layer');
  const inner = outer < 0 ? contexts : contexts.slice(0, outer);
  const spans = [
    fault.span,
    ...inner.map(spanOf),
    step?.span,
    layer && outer >= 0 ? layer.node.span : undefined,
    ...contexts.map(spanOf),
    layer?.node.span,
  ];
  const span = spans.find((candidate) => candidate !== undefined && candidate.source.file !== '');
  return { fault, contexts, span, step, layer, resources: progress.resources?.resources() ?? [] };
}

/** The stack or the longest string has run out, by a way that no count caught first. */
function outOfRoom({ message }: RangeError): Trouble {
  return {
    fault: { code: 'limit', span: undefined, limit: /stack/i.test(message) ? 'nesting' : 'outputBytes' },
    contexts: [],
  };
}

function spanOf(context: Context): Span | undefined {
  switch (context.in) {
    case 'entry':
      return context.entry.span;
    case 'replacement-target':
      return context.path.span;
    case 'field-spec':
      return context.spec.span;
    case 'plugin-config':
    case 'list-expansion':
      return context.node.span;
    case 'printing':
      return context.resource.node.span;
    default:
      return undefined;
  }
}
