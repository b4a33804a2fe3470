// Values that a later step writes over.
import { groupBy, quoted, sentence } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { kustomizationField, type Step } from '../../model/index.ts';
import { nodesIn, pathOfField, textAt, type Node, type Span } from '../../yaml/index.ts';
import { labelled, stepAt, stepName, valueIn, type Story } from '../decisions/story.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { spanKey } from '../node-keys.ts';
import { formatPath } from '../short-text.ts';
import { stepTitle } from '../steps/steps.ts';
import { search, type Effect, type OverwrittenValue } from './effect.ts';

export function effectOfOverwrite(cause: OverwrittenValue, lead: string): Effect {
  const { step, span } = cause.by;
  return {
    kind: 'overwritten',
    text: `${lead} by ${stepTitle(step)}.`,
    story: tellOverwritten(cause),
    cause,
    by: span,
  };
}

export function tellOverwritten({ origin, by, line, resource: { id } }: OverwrittenValue): Story {
  const path = pathOfField(line.field);
  const what = `${quoted(String(path.findLast((key) => typeof key === 'string')))} of the ${kindAndName(id)}`;
  const [first, second] = [shownValue(id.kind, origin), shownValue(id.kind, by)];
  const isOutOfOrder = origin.step.layer === by.step.layer && stageOf(origin.step) < stageOf(by.step);
  return {
    title: `${sentence(stepName(by.step))} overwrites the value that ${fileAndLine(origin.span)} gives ${what}`,
    marks: [labelled(origin.span, 'is overwritten'), labelled(by.span, `sets ${second}`)],
    sentences: [
      labelled(origin.span, `${fileAndLine(origin.span)} sets ${quoted(formatPath(path))} to ${first}.`),
      labelled(
        by.span,
        `Then ${stepAt(by.step, by.span)} runs later and sets ${second}.${isOutOfOrder ? ' kustomize runs the fields of a kustomization in a fixed order, wherever they stand in the file.' : ''}`,
      ),
    ],
  };
}

/** A setting of `images` gives only a part of the value, so we quote the setting. */
function shownValue(kind: string, { step, span, node }: { step: Step; span: Span; node: Node }): string {
  const part = step.kind === 'images' && node.write?.parts?.find((each) => each.span === span && !each.isDropped);
  return part ? `the ${part.name} ${quoted(textAt(span).replace(/^["']|["']$/g, ''))}` : valueIn(kind, node);
}

/** Not a number for files and for the steps at the end of a build, whose order is no surprise. */
function stageOf({ kind }: Step): number {
  return kustomizationField(kind)?.stage ?? Number.NaN;
}

/**
 * The values that a kustomization writes and then writes over itself, and that are left nowhere in the output. That an
 * overlay writes over its base is what overlays are for, so those do not count.
 */
export function overwrittenInOwnLayer(trace: Trace): OverwrittenValue[] {
  const suspects = new Set<string>();
  for (const { resource } of trace.output) {
    for (const node of nodesIn(resource.node)) {
      for (let later = node.write; later?.replaced?.write; later = later.replaced.write) {
        const { step, span, because = [] } = later.replaced.write;
        if (step.layer !== later.step.layer || step === later.step) continue;
        for (const each of [span, ...(step.kind === 'images' ? because.map((node) => node.span) : [])])
          suspects.add(spanKey(each));
      }
    }
  }
  if (suspects.size === 0) return [];
  const { live, overwritten } = search(
    trace,
    ({ write, span }) => suspects.has(spanKey(write?.span ?? span)),
    ({ node }) => node.kind === 'scalar' && suspects.has(spanKey(node.write?.span ?? node.span)),
  );
  const keyOf = ({ write, span }: Node): string => spanKey(write?.span ?? span);
  const used = new Set(live.map(({ node }) => keyOf(node)));
  return groupBy(overwritten, ({ origin }) => keyOf(origin.node)).flatMap((values) => {
    const isOwn = values.every(({ origin, by }) => origin.step.layer === by.step.layer && origin.step !== by.step);
    return isOwn && !used.has(keyOf(values[0].origin.node)) ? [values[0]] : [];
  });
}
