// Input that a later step takes out of the build, and input that takes something out.
import { quoted, sentence } from '../../base/index.ts';
import { LOCAL_CONFIG, type Trace } from '../../engine/index.ts';
import type { Removal, Resource, Step, Write } from '../../model/index.ts';
import { field, type Span } from '../../yaml/index.ts';
import { decisionsOf } from '../decisions/decisions.ts';
import { labelled, stepAt, stepName, type Story } from '../decisions/story.ts';
import { tellDecision } from '../decisions/tell.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { formatPath } from '../short-text.ts';
import { allSteps, stepTitle } from '../steps/steps.ts';
import { someInHistory, someWithin, type Effect } from './effect.ts';
import type { InputLine } from './input-line.ts';

export function effectOfRemoval(trace: Trace, input: InputLine): Effect | undefined {
  const isHere = someInHistory((node) => input.startsHere(node));
  for (const step of allSteps(trace.layer)) {
    for (const { before, after } of step.changes) {
      if (before && !after && someWithin(before.node, isHere)) return resourceRemoved(input, step, before);
      for (const removal of after?.removals ?? []) {
        const { node, span, how, path } = removal;
        if (someWithin(node, isHere) || input.opens(node)) return fieldRemoved(trace, input, step, removal);
        if (how === 'asked' && span !== step.span && input.overlaps(span))
          return {
            kind: 'removes',
            text: `It removes ${quoted(formatPath(path))} from the ${kindAndName(after!.id)}.`,
          };
      }
    }
  }
  return replacedWhole(trace, input);
}

function resourceRemoved(input: InputLine, step: Step, { id, node }: Resource): Effect {
  const what = `the ${kindAndName(id)}`;
  if (step.kind === 'localConfig' && input.overlaps(field(node, 'metadata', 'annotations', LOCAL_CONFIG)?.span))
    return { kind: 'removes', text: `It keeps ${what} out of the output.` };
  const by = step.kind === 'localConfig' ? undefined : step.span;
  const ending = by
    ? `Then ${stepAt(step)} deletes that resource.`
    : `It has the annotation ${quoted(LOCAL_CONFIG)}, so kustomize leaves it out of the output.`;
  const text = `${sentence(what)} is removed by ${stepTitle(step)}.`;
  return { kind: 'removed', text, by: step.span, story: lostTo(input, `is part of ${what}`, text, by, ending) };
}

function fieldRemoved(trace: Trace, input: InputLine, step: Step, { node, span, how, path }: Removal): Effect {
  const what = quoted(formatPath(path));
  const told = (text: string, verb: string): Story =>
    lostTo(input, `is part of ${what}`, text, span, `Then ${stepAt(step, span)} ${verb}.`);
  if (how !== 'replaced') {
    const text = `Removed ${how === 'asked' ? 'by' : 'as a side effect of'} ${stepTitle(step)}.`;
    return {
      kind: 'removed',
      text,
      by: span,
      story: told(text, how === 'asked' ? 'removes it' : 'drops it as a side effect'),
    };
  }
  const text = `All of ${what} is overwritten by ${stepTitle(step)}.`;
  const cause = decisionsOf(step).find((each) => each.kind === 'no-merge-key' && each.old === node);
  return {
    kind: 'overwritten',
    text,
    by: span,
    story: cause ? tellDecision(trace, cause) : told(text, 'replaces all of it'),
  };
}

/** The line is within a list or mapping that a JSON patch or a replacement put another value in place of. */
function replacedWhole(trace: Trace, input: InputLine): Effect | undefined {
  let by: Write | undefined;
  const isHere = someInHistory((node) => input.startsHere(node));
  const replacedIt = someInHistory(({ write }) => {
    const old = write?.replaced;
    if (old && old.kind !== 'scalar' && someWithin(old, isHere)) by ??= write;
    return by !== undefined;
  });
  trace.output.some(({ resource }) => someWithin(resource.node, replacedIt));
  if (!by) return undefined;
  const text = `Overwritten by ${stepTitle(by.step)}.`;
  const holder = `is part of a ${by.replaced?.kind === 'sequence' ? 'list' : 'mapping'}`;
  const ending = `Then ${stepName(by.step)} at ${fileAndLine(by.span)} puts another value in the place of all of it.`;
  return { kind: 'overwritten', text, by: by.span, story: lostTo(input, holder, text, by.span, ending) };
}

function lostTo({ span }: InputLine, role: string, text: string, by: Span | undefined, ending: string): Story {
  return {
    title: text.slice(0, -1),
    marks: [labelled(by, 'takes it away'), labelled(span, 'is lost')],
    sentences: [labelled(span, `${fileAndLine(span)} ${role}.`), labelled(by, ending)],
  };
}
