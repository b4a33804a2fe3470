// The output as a Worker sends it to the page.
import { identityOf, type ResourceIdentity } from '../../analysis/index.ts';
import { outputTraceOf, type Engine, type OutputResource } from '../../engine/index.ts';
import type { PrintedResource } from '../../yaml/index.ts';
import type { Built } from './builds.ts';

/** The resources in order. A number stands for the resource at that index of the last output that was sent. */
export type OutputDelta = (SentResource | number)[];

export interface SentResource {
  identity: ResourceIdentity;
  text: string;
  lineCount: number;
  /** In characters. */
  longestLine: number;
}

/** A new Worker has a new engine, so it starts by sending everything. */
const lastSent = new WeakMap<Engine, Map<PrintedResource, number>>();

/** The receiver must apply every delta, in order. */
export function nextOutputDelta({ result, builder }: Built): OutputDelta {
  const { output } = outputTraceOf(result);
  const sent = lastSent.get(builder);
  const delta = output.map((each) => sent?.get(each.printed) ?? toSend(each));
  lastSent.set(builder, new Map(output.map(({ printed }, index) => [printed, index])));
  return delta;
}

function toSend({ resource, printed: { text, lineCount } }: OutputResource): SentResource {
  let longestLine = 0;
  for (let start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
    longestLine = Math.max(longestLine, end - start);
  }
  return { identity: identityOf(resource), text, lineCount, longestLine };
}
