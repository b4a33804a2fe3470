// What became of a piece of input, and the search for it in the output.
import { counted } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Resource } from '../../model/index.ts';
import { childrenOf, type Node, type Span } from '../../yaml/index.ts';
import type { Decision } from '../decisions/decisions.ts';
import type { Story } from '../decisions/story.ts';
import { tellDecision } from '../decisions/tell.ts';
import { outputLineOf, type OutputLine } from '../origins/output-lines.ts';
import { originsOf, type Origin, type Overwrite } from '../origins/writes.ts';

/** `configures` is for a setting that has an effect, but no line of the output to show for it. */
export type EffectKind =
  | 'produced'
  | 'removes'
  | 'configures'
  | 'overwritten'
  | 'removed'
  | 'matched-nothing'
  | 'ignored'
  | 'no-effect'
  | 'not-in-build';

export interface Effect {
  readonly kind: EffectKind;
  /** One short sentence. */
  readonly text: string;
  readonly story?: Story | undefined;
  /** What the story tells of, where a fix can start from that. */
  readonly cause?: Decision | OverwrittenValue | undefined;
  /** The text that overwrote or removed it. */
  readonly by?: Span | undefined;
  /** The output lines that it produced, in order. */
  readonly lines?: number[];
  /** The one of them to show first. */
  readonly nearest?: number | undefined;
}

export interface OverwrittenValue {
  readonly kind: 'overwritten';
  readonly origin: Origin;
  readonly by: Overwrite;
  readonly line: OutputLine;
  readonly resource: Resource;
}

export interface Found {
  lines: number[];
  nearest?: number;
  /** The origins that are behind those lines. */
  live: Origin[];
  overwritten: OverwrittenValue[];
}

/** `mayMatch` is a quick test of a node, so that we need not compute the lines of most resources. */
export function search(
  trace: Trace,
  mayMatch: (node: Node) => boolean,
  matches: (origin: Origin, line: OutputLine) => boolean,
): Found {
  const found: Found = { lines: [], live: [], overwritten: [] };
  let leastDepth = Infinity;
  const isCandidate = someInHistory(mayMatch);
  for (const owner of trace.output) {
    const { resource, printed, firstLine } = owner;
    if (!someWithin(resource.node, isCandidate)) continue;
    printed.lines.forEach(({ node, key }, index) => {
      if (!isCandidate(node) && !(key && mayMatch(key))) return;
      const line = outputLineOf(owner, index)!;
      for (const origin of originsOf(trace, line).filter((each) => matches(each, line))) {
        const { overwrittenBy: by, depth } = origin;
        if (by) {
          found.overwritten.push({ kind: 'overwritten', origin, by, line, resource });
          continue;
        }
        found.live.push(origin);
        if (found.lines.at(-1) !== firstLine + index) found.lines.push(firstLine + index);
        if (depth < leastDepth) [leastDepth, found.nearest] = [depth, firstLine + index];
      }
    });
  }
  return found;
}

export function produced({ lines, nearest }: Found, subject: string): Effect {
  return {
    kind: 'produced',
    text: `${subject} is behind ${counted(lines.length, 'line')} of the output.`,
    lines,
    nearest,
  };
}

const MATCHED_NOTHING: ReadonlySet<Decision['kind']> = new Set([
  'nothing-selected',
  'image-unmatched',
  'nothing-to-delete',
  'field-not-found',
  'var-unused',
]);

export function effectOfDecision(trace: Trace, cause: Decision): Effect {
  const story = tellDecision(trace, cause);
  return {
    kind: MATCHED_NOTHING.has(cause.kind) ? 'matched-nothing' : 'ignored',
    text: `${story.title}.`,
    story,
    cause,
  };
}

/** Makes a test of whether a node, or any node that it replaced or was derived from, passes `test`. */
export function someInHistory(test: (node: Node) => boolean): (node: Node) => boolean {
  return (first) => {
    if (!first.write) return test(first);
    const nodes = new Set([first]);
    for (const node of nodes) {
      if (test(node)) return true;
      if (node.write?.replaced) nodes.add(node.write.replaced);
      for (const cause of node.write?.because ?? []) nodes.add(cause);
    }
    return false;
  };
}

export function someWithin(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => someWithin(child, test));
}
