// The reverse of an origin: the effect that a line of input has on the output, or the reason why it has none.
import { folderName, quoted, sortedBy, type Place, type Range } from '../../base/index.ts';
import { traceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import { folderOf, isInOrBelow } from '../../go/index.ts';
import type { Operation, Step } from '../../model/index.ts';
import { field, placeOf, rangeOf, textOf, visibleSpan, type Node } from '../../yaml/index.ts';
import { decisionsIn, decisionsOf, extentOf, hasNoEffect, type Decision } from '../decisions/decisions.ts';
import { causeOf, labelled, type Story } from '../decisions/story.ts';
import { tellDecision } from '../decisions/tell.ts';
import { fileAndLine } from '../names-in-words.ts';
import { chartsIn } from '../origins/charts.ts';
import { stepTitle } from '../steps/steps.ts';
import { allReferences, isKustomizationFile } from '../workspace-graph/references.ts';
import { effectInChart } from './chart-effect.ts';
import { effectOfDecision, produced, search, type Effect, type EffectKind, type Found } from './effect.ts';
import { InputLine } from './input-line.ts';
import { effectOfOverwrite } from './overwritten.ts';
import { effectOfRemoval } from './removal-effect.ts';
import { effectOfSetting } from './setting-effect.ts';
import { effectOfSteps } from './step-effect.ts';
import { stepsOfLine } from './steps-of-line.ts';

/** What became of a line of input, as the page shows it. Backticks mark the user's own names. */
export interface InputEffect {
  kind: EffectKind;
  /** Whether nothing of what the line says is left in the output, or has shaped it. */
  doesNothing: boolean;
  /** One short sentence. */
  text: string;
  /** How that came about. A line that has an effect can have one too, if that effect may be a surprise. */
  story: ToldSentence[];
  /** The line to change, if that is another one, or else the text that overwrote or removed it. */
  by?: Place;
  /** The output lines that it produced, in order. */
  lines: number[];
  /** The one of them to show first. */
  nearest?: number;
}

export interface ToldSentence {
  text: string;
  place?: Range;
}

/** Undefined for a blank line or a comment, and for a build that failed. */
export function inputEffectOf(result: BuildResult, file: string, line: number): InputEffect | undefined {
  const effect = effectOfLine(traceOf(result), file, line);
  if (!effect) return undefined;
  const { kind, text, story, lines = [], nearest } = effect;
  const span = effect.by ?? story?.marks[0]?.span;
  const by = span && placeOf(span);
  return {
    kind,
    doesNothing: doesNothing(effect),
    text,
    story: sentencesOf(story),
    ...(by && (effect.by || by.file !== file || by.line !== line) && { by }),
    lines,
    ...(nearest && { nearest }),
  };
}

export function doesNothing({ kind }: Effect): boolean {
  return kind !== 'produced' && kind !== 'removes' && kind !== 'configures';
}

export function sentencesOf(story: Story | undefined): ToldSentence[] {
  return (story?.sentences ?? []).map(({ label, span }) => ({
    text: label,
    ...(span?.source.file && { place: rangeOf(span) }),
  }));
}

export function effectOfLine(trace: Trace, file: string, line: number): Effect | undefined {
  if (trace.failure) return undefined;
  const input = new InputLine(trace.workspace, file, line);
  if (!wasRead(trace, file)) return notInBuild(trace, input);
  const inChart = effectInChart(trace, input);
  if (inChart) return inChart;
  const mentions = (node: Node) => input.mentions(node);
  const own = search(trace, mentions, (origin, at) => input.isAt(origin, at));
  if (own.lines.length === 0 && input.isBlank) return undefined;
  const decision = decisionAt(trace, input);
  if (own.lines.length > 0) return withSurprise(trace, produced(own, 'This line'), decision, own);
  if (own.overwritten[0]) return effectOfOverwrite(own.overwritten[0], 'Overwritten');
  if (decision && hasNoEffect(decision)) return effectOfDecision(trace, decision);
  const effect =
    effectOfRemoval(trace, input) ??
    effectOfEntry(trace, input) ??
    effectOfSetting(trace, input) ??
    effectOfText(trace, input);
  if (!effect) return { kind: 'no-effect', text: 'This line is read, but puts no value into the output itself.' };
  return effect.story ? effect : withSurprise(trace, effect, decision);
}

function wasRead({ inputs }: Trace, file: string): boolean {
  const all = new Set([inputs]);
  for (const { entries, bases } of all) {
    if (entries.has(`/${file}`)) return true;
    for (const base of bases) all.add(base);
  }
  return false;
}

function notInBuild(trace: Trace, { span }: InputLine): Effect {
  const { workspace } = trace;
  const { file } = span.source;
  if (chartsIn(trace).some(({ chart }) => isInOrBelow(file, chart.folder)))
    return { kind: 'not-in-build', text: 'Helm does not read this file of the chart.' };
  const built = folderName(workspace.dir);
  const user = allReferences(workspace).find(
    ({ path, isLayer }) => path === (isLayer ? folderOfKustomization(file) : file),
  );
  const label = user
    ? `${fileAndLine(user.span)} names it, but ${built} does not include ${folderName(user.dir)}.`
    : `No kustomization that ${built} includes names ${quoted(file)}. kustomize does not load the files of a folder automatically.`;
  const title = `${quoted(file)} is not part of the build of ${built}`;
  const story = { title, marks: [labelled(span, 'is never read')], sentences: [labelled(user?.span, label)] };
  return { kind: 'not-in-build', text: `This file is not part of the build of ${built}.`, story };
}

function folderOfKustomization(file: string): string | undefined {
  return isKustomizationFile(file) ? folderOf(file) : undefined;
}

/** One that leaves the line without effect comes first, then the one about the least text. */
function decisionAt(trace: Trace, input: InputLine): Decision | undefined {
  const { file } = input.span.source;
  const here = decisionsIn(trace).filter((decision) => {
    if (decision.input.source.file !== file) return false;
    if (decision.kind === 'index-outside' && input.overlaps(decision.options.index.span)) return true;
    // The other lines of an added item do just what they say.
    if (decision.kind === 'item-added')
      return decision.mergeKeys.some((key) => input.overlaps(field(decision.given, key)?.span));
    return input.mayBeAbove(decision.input) && input.overlaps(extentOf(decision));
  });
  const bySize = sortedBy(here, ({ input: { start, end } }) => end - start);
  return bySize.find(hasNoEffect) ?? bySize[0];
}

function withSurprise(trace: Trace, effect: Effect, cause: Decision | undefined, found?: Found): Effect {
  if (cause) return { ...effect, cause, story: tellDecision(trace, cause) };
  return { ...effect, story: found && repeatsValue(found) };
}

function repeatsValue({ live }: Found): Story | undefined {
  const isRepeat = (node: Node): boolean =>
    node.kind === 'scalar' && node.write?.replaced?.kind === 'scalar' && textOf(node.write.replaced) === node.value;
  const [first] = live;
  if (!first || !live.every(({ node }) => isRepeat(node))) return undefined;
  const earlier = causeOf(first.node.write?.replaced);
  return {
    title: `${fileAndLine(first.span)} sets a value that is there already`,
    marks: [labelled(first.span, 'changes nothing'), labelled(earlier, 'has the same value')],
    sentences: [
      labelled(earlier, `${fileAndLine(earlier)} gives the field its value.`),
      labelled(first.span, `${fileAndLine(first.span)} gives it the same value again.`),
    ],
  };
}

/**
 * The line holds no value itself, such as a patch's target or an entry of `resources`. We report the effect of its
 * steps, or of its own operation in a JSON patch.
 */
function effectOfEntry(trace: Trace, input: InputLine): Effect | undefined {
  const [step, ...others] = stepsOfLine(trace, input);
  if (!step) return undefined;
  const operation = operationsOf(step).find(({ node }) => input.overlaps(node.span && visibleSpan(node.span)));
  if (textOf(operation?.op) === 'test' && !decisionsOf(step).some(hasNoEffect))
    return { kind: 'configures', text: 'This operation only checks a value, and the check passes.' };
  const isOneEntry = others.every((each) => each.span === step.span);
  const subject = operation ? 'This operation' : isOneEntry ? `Its step (${stepTitle(step)})` : 'This field';
  return effectOfSteps(trace, [step, ...others], subject, operation?.node.span);
}

/** A replacement prints the YAML or JSON in a string anew, and we cannot then tell its lines apart. */
function effectOfText(trace: Trace, input: InputLine): Effect | undefined {
  const holdsLine = (node: Node): boolean => node.kind === 'scalar' && input.mentions(node);
  const found = search(trace, holdsLine, ({ node }) => holdsLine(node));
  return found.lines.length > 0 ? produced(found, 'The text that holds this line') : undefined;
}

function operationsOf({ events }: Step): readonly Operation[] {
  return events.find((event) => event.kind === 'json-patched')?.operations ?? [];
}
