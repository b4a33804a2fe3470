// The one check for input that has no effect on any build that uses it, or very likely not the effect that was meant.
import {
  decisionKey,
  decisionsIn,
  hasNoEffect,
  layersOf,
  overwrittenInOwnLayer,
  spanKey,
  stepsReading,
} from '../../../analysis/index.ts';
import { memoize } from '../../../base/index.ts';
import type { Trace } from '../../../engine/index.ts';
import type { Step } from '../../../model/index.ts';
import type { Span } from '../../../yaml/index.ts';
import { judgeCause, type Cause } from './judge-cause.ts';
import { lintIdentity, type Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function inputWithoutEffect(traceIndex: TraceIndex): Lint[] {
  const { trace } = traceIndex;
  const withoutEffect = [...inputsWithoutEffect(trace).values()].flatMap((each) => {
    const lint = judgeCause(traceIndex, each.cause);
    return lint && !worksInAnotherBuild(traceIndex, each, lintIdentity(lint)) ? [lint] : [];
  });
  const withEffect = decisionsIn(trace).flatMap((each) => (!hasNoEffect(each) && judgeCause(traceIndex, each)) || []);
  return [...withoutEffect, ...withEffect];
}

interface InputWithoutEffect {
  /** Equal for the same finding about the same text in two builds. */
  readonly key: string;
  readonly cause: Cause;
  readonly step: Step;
  readonly input: Span;
}

const inputsWithoutEffect = memoize((trace: Trace): Map<string, InputWithoutEffect> => {
  const decided = decisionsIn(trace)
    .filter(hasNoEffect)
    .map((cause) => ({ key: decisionKey(cause), cause, step: cause.step, input: cause.input }));
  const overwritten = overwrittenInOwnLayer(trace).map((cause) => {
    const { step, span } = cause.origin;
    return { key: `overwritten ${spanKey(span)}`, cause, step, input: span };
  });
  return new Map([...decided, ...overwritten].map((each) => [each.key, each]));
});

/**
 * A base is built alone, so its own entries do the same in every build. A component does not, nor does a file that
 * several kustomizations name.
 */
function worksInAnotherBuild(traceIndex: TraceIndex, found: InputWithoutEffect, identity: string): boolean {
  const layer = layersOf(traceIndex.trace).get(found.step);
  const { file } = found.input.source;
  const isOwnEntry = file === layer?.node.span?.source.file;
  if (isOwnEntry && !layer.isComponent) return false;
  const works = (other: Trace): boolean =>
    stepsReading(other, found).length > 0 && !inputsWithoutEffect(other).has(found.key);
  return traceIndex.otherUses.some(
    identity,
    isOwnEntry ? layer.dir : file,
    layer?.isComponent ? undefined : layer?.dir,
    works,
  );
}
