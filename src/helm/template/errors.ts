// The errors of templates, in Helm's words.
import { byteLength, goQuote } from '../../go/index.ts';
import type { Source } from '../../yaml/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { decode } from '../data/bytes.ts';
import { inputsOf, itemsOfChain, type Chain } from '../data/origin.ts';
import { DEBUG_ADVICE, HelmFailure } from '../failure.ts';
import type { ChartValue, HelmErrorCause, TemplateCall } from '../types.ts';
import type { Frame } from './frame.ts';
import type { Located, TemplateSyntaxError } from './syntax.ts';

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function syntaxFailure(file: string, source: Source, { message, extent }: TemplateSyntaxError): HelmFailure {
  return new HelmFailure(
    `parse error at (${decode(file)}:${lineAt(source.text, extent.start)}): ${message}${DEBUG_ADVICE}`,
    { code: 'template-syntax', problem: message },
    { span: { source, start: extent.start, end: extent.end } },
  );
}

export function callsOf(chain: Chain<TemplateCall>): TemplateCall[] {
  return itemsOfChain(chain).map(({ kind, name, span }) => ({ kind, name: decode(name), span }));
}

/** Go reports an error at each `include` and `tpl` that it passes on its way out. */
interface Step {
  readonly location: string;
  readonly executing: string;
  readonly problem: string;
}

/** An endless recursion has a thousand steps. Those after the first few tell nothing new. */
const MOST_STEPS = 20;

/** `problem` is in bytes. */
export function executionFailure(
  frame: Frame,
  problem: string,
  reason: HelmErrorCause,
  behaviours: HelmBehaviours,
): HelmFailure {
  const cause = decodeTexts(reason);
  const calls = itemsOfChain(frame.calls).filter(({ kind }) => kind !== 'template');
  const steps = calls
    .slice(-MOST_STEPS)
    .reverse()
    .map(({ caller, command, kind }) => stepAt(caller, command, `error calling ${kind}:`));
  steps.push(stepAt(frame, frame.at, decode(problem)));
  const { builtIns } = inputsOf({
    from: itemsOfChain(frame.decisions)
      .slice(0, 1)
      .map(({ origin }) => origin),
  });
  const details = {
    span: frame.spanOf(frame.action),
    calls: callsOf(frame.calls),
    values: valuesUsed(frame),
    builtIns,
  };
  return new HelmFailure(wordSteps(steps, cause, behaviours) + DEBUG_ADVICE, cause, details);
}

function decodeTexts(cause: HelmErrorCause): HelmErrorCause {
  const fields = Object.entries(cause).map(([key, value]) => [key, typeof value === 'string' ? decode(value) : value]);
  return Object.fromEntries(fields) as HelmErrorCause;
}

function wordSteps(steps: readonly Step[], cause: HelmErrorCause, { errorsInSteps }: HelmBehaviours): string {
  if (cause.code === 'fail' || cause.code === 'required') {
    return `execution error at (${steps[0]?.location}): ${cause.text}`;
  }
  const isFromFunction = steps.at(-1)?.problem.startsWith('error calling') && cause.code !== 'template-missing';
  if (!errorsInSteps || isFromFunction) {
    return steps.map(({ location, executing, problem }) => `template: ${location}: ${executing} ${problem}`).join(' ');
  }
  const text = steps.map(({ location, executing, problem }) => `${location}\n  ${executing}\n    ${problem}`);
  return text.join('\n').replace(': template: no template', ':\ntemplate: no template');
}

function stepAt({ template }: Frame, { start, end, position }: Located, problem: string): Step {
  const { text } = template.source;
  const before = text.slice(text.slice(0, position).lastIndexOf('\n') + 1, position);
  const written = text
    .slice(start, end)
    .replace(/("(?:[^"\\]|\\.)*"|`[^`]*`)|[ \t\r\n]+/g, (_, quoted = ' ') => quoted);
  const [column, context] = template.isInline ? [before.length, decode(written)] : [byteLength(before), written];
  return {
    location: `${decode(template.file)}:${lineAt(text, position)}:${column}`,
    executing: `executing ${goQuote(decode(template.name))} at <${context}>:`,
    problem,
  };
}

/** A `fail` seldom names a value itself, so the conditions around it count too. */
function valuesUsed({ used, decisions, inline }: Frame): ChartValue[] {
  const own = inputsOf({ from: [...used.toReversed(), ...(inline ? [inline.origin] : [])] }).values;
  const values = own.length > 0 ? own : inputsOf({ from: itemsOfChain(decisions).map(({ origin }) => origin) }).values;
  const isAbsent = ({ type }: ChartValue) => type === 'missing' || type === 'null';
  return [...values.filter(isAbsent), ...values.filter((value) => !isAbsent(value))];
}
