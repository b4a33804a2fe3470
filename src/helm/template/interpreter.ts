// Runs templates: their statements, and their calls of each other.
import { getOrCreate, LIMITS } from '../../base/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { decode, quote } from '../data/bytes.ts';
import { arranges, type Functions } from '../data/define.ts';
import { show } from '../data/format.ts';
import { originOfParts } from '../data/origin.ts';
import { bare, Dict, integerOf, isNil, isTrue, itemsOf, like, member, originOf, takenFrom } from '../data/value.ts';
import { Integer, Struct, Traced, type Held } from '../data/value.ts';
import { checkLimit, FunctionError, refusal } from '../failure.ts';
import type { TemplateCall } from '../types.ts';
import { NO_VALUE, withoutNoValue } from './align.ts';
import { executionFailure, lineAt } from './errors.ts';
import { Evaluator } from './evaluate.ts';
import { Frame, type Output } from './frame.ts';
import { parseTemplate } from './parse.ts';
import { TemplateSyntaxError, type Block, type Branch, type Invocation, type ParsedTemplate } from './syntax.ts';
import { SET_NAME, TemplateSet, type Template } from './template-set.ts';
import type { Tracer } from './tracer.ts';

/** Helm's own limit on how often one template may be inside itself. */
const MOST_NESTED_INCLUDES = 1000;

type Jump = 'break' | 'continue' | undefined;

export class Interpreter {
  readonly isFunction: (name: string) => boolean;
  readonly #evaluator: Evaluator;
  readonly behaviours: HelmBehaviours;
  readonly #tracer: Tracer | undefined;
  readonly #includeDepths = new Map<string, number>();
  readonly #parsedStrings = new Map<string, ParsedTemplate>();
  /** The innermost template that is running. An error leaves it as it is, and so tells where it happened. */
  #frame!: Frame;
  #printedBytes = 0;

  constructor(functions: Functions, behaviours: HelmBehaviours, tracer?: Tracer) {
    const all = new Map(Object.entries(functions));
    all.set('include', arranges(['string', 'held'], this.#include.bind(this)));
    all.set('tpl', arranges(['heldString', 'held'], this.#tpl.bind(this)));
    this.isFunction = (name) => all.has(name);
    this.#evaluator = new Evaluator(all, tracer);
    this.behaviours = behaviours;
    this.#tracer = tracer;
  }

  /** Throws a `HelmFailure`. */
  render(template: Template, templates: TemplateSet, dot: Held): Output {
    const frame = (this.#frame = new Frame(template, templates, dot, { text: '', parts: [] }));
    if (this.#tracer) this.#tracer.template = decode(template.file);
    try {
      this.#run(frame, dot, template.body);
      checkLimit('outputBytes', (this.#printedBytes += frame.output.text.length));
    } catch (thrown) {
      const error = isOutOfRoom(thrown) ? refusal('limit', OUT_OF_ROOM) : thrown;
      if (!(error instanceof FunctionError)) throw error;
      throw executionFailure(this.#frame, error.message, error.reason, this.behaviours);
    }
    return withoutNoValue(frame.output);
  }

  #run(frame: Frame, dot: Held, { statements }: Block): Jump {
    for (let at = 0; at < statements.length; at++) {
      const statement = statements[at];
      if (statement === undefined) break;
      if (statement.kind === 'text') {
        this.#tracer?.text(frame, statement, statement.bytes.length);
        this.#write(frame, statement.bytes);
        continue;
      }
      frame.action = statement;
      if (this.#tracer) frame.used = [];
      if (statement.kind === 'action') {
        const result = this.#evaluator.pipeline(frame, dot, statement.pipeline);
        if (statement.pipeline.variables.length === 0) this.#print(frame, result);
      } else if (statement.kind === 'template') this.#invoke(frame, dot, statement);
      else {
        const jump = 'body' in statement ? this.#branch(frame, dot, statement) : statement.kind;
        if (jump) return jump;
      }
    }
    return undefined;
  }

  #print(frame: Frame, held: Held): void {
    const value = bare(held);
    if (typeof value === 'object') this.#evaluator.countContents(value);
    const text = isNil(value) ? NO_VALUE : (value instanceof Struct && value.traits.textInPlace) || show(value);
    this.#tracer?.print(frame, held, text);
    this.#write(frame, text);
  }

  #write({ output }: Frame, text: string): void {
    output.text += text;
    if (output.text.length > LIMITS.outputBytes) checkLimit('outputBytes', output.text.length);
    this.#evaluator.countSteps(1);
  }

  #branch(frame: Frame, dot: Held, branch: Branch): Jump {
    const scope = frame.names.length;
    const { decisions } = frame;
    const subject = this.#evaluator.pipeline(frame, dot, branch.pipeline);
    const rounds = branch.kind === 'range' ? roundsOf(subject, branch) : undefined;
    const runsBody = rounds ? rounds.count > 0 : isTrue(bare(subject));
    this.#tracer?.decide(frame, branch, subject, runsBody);
    let jump: Jump;
    if (!runsBody) jump = branch.otherwise && this.#run(frame, dot, branch.otherwise);
    else if (rounds) this.#loop(frame, branch, rounds);
    else jump = this.#run(frame, branch.kind === 'with' ? subject : dot, branch.body);
    frame.keepVariables(scope);
    frame.decisions = decisions;
    // A `break` in the `else` of a range ends that range, and not the one around it.
    return rounds && jump === 'break' ? undefined : jump;
  }

  #loop(frame: Frame, branch: Branch, { count, roundAt }: Rounds): void {
    const { variables } = branch.pipeline;
    const scope = frame.names.length;
    const slots = variables.map((name) => frame.names.lastIndexOf(name));
    for (let at = 0; at < count; at++) {
      frame.action = branch;
      this.#evaluator.countSteps(1);
      const [key, item] = roundAt(at);
      this.#tracer?.use(frame, item);
      slots.forEach((slot, position) => (frame.values[slot] = position === slots.length - 1 ? item : key));
      const jump = this.#run(frame, item, branch.body);
      frame.keepVariables(scope);
      if (jump === 'break') break;
    }
  }

  #invoke(frame: Frame, dot: Held, invocation: Invocation): void {
    const { name, pipeline } = invocation;
    frame.at = invocation;
    const template = this.#find(name, `template ${quote(name)} not defined`);
    const data = pipeline && this.#evaluator.pipeline(frame, dot, pipeline);
    frame.at = invocation;
    this.#run(this.#enter('template', template, frame.templates, data, frame.output), data, template.body);
    this.#returnTo(frame);
  }

  #include(name: string, data: Held): Held {
    const caller = this.#frame;
    const depth = this.#includeDepths.get(name) ?? 0;
    if (depth > MOST_NESTED_INCLUDES) {
      throw new FunctionError(`rendering template has a nested reference name: ${name}: unable to execute template`);
    }
    const template = this.#find(name);
    const frame = this.#enter('include', template, caller.templates, data);
    this.#includeDepths.set(name, depth + 1);
    this.#run(frame, frame.values[0], template.body);
    this.#includeDepths.set(name, depth);
    this.#returnTo(caller);
    return this.#asValue(frame.output);
  }

  #tpl(held: Held, scope: Held): Held {
    const caller = this.#frame;
    const text = bare(held) as string;
    if (!text.includes('{{') && !text.includes(NO_VALUE)) return held;
    const templates = new TemplateSet(caller.templates);
    const template = templates.add(SET_NAME, { file: '', text }, this.#parseString(text));
    const frame = this.#enter('tpl', template, templates, scope);
    frame.inline = { span: caller.spanOf(caller.action), origin: originOf(held) };
    this.#run(frame, scope, template.body);
    this.#returnTo(caller);
    return this.#asValue(withoutNoValue(frame.output));
  }

  #parseString(text: string): ParsedTemplate {
    this.#evaluator.countCostlyCall([text]);
    try {
      const options = { isFunction: this.isFunction, toBytes: (bytes: string) => bytes };
      return getOrCreate(this.#parsedStrings, text, () => parseTemplate(text, options));
    } catch (thrown) {
      if (!(thrown instanceof TemplateSyntaxError)) throw thrown;
      const place = `${SET_NAME}:${lineAt(text, thrown.extent.start)}`;
      throw new FunctionError(`cannot parse template ${quote(text)}: template: ${place}: ${thrown.message}`, {
        code: 'template-syntax',
        problem: thrown.message,
      });
    }
  }

  #find(name: string, problem?: string): Template {
    const { templates } = this.#frame;
    const template = templates.get(name);
    if (template) return template;
    throw new FunctionError(problem ?? `template: no template ${quote(name)} associated with template "${SET_NAME}"`, {
      code: 'template-missing',
      name,
      defined: templates.definedNames().map(decode),
    });
  }

  #enter(kind: TemplateCall['kind'], template: Template, templates: TemplateSet, data: Held, output?: Output): Frame {
    const caller = this.#frame;
    const name = kind === 'tpl' ? '' : template.name;
    const call = { kind, name, span: caller.spanOf(caller.action), caller, command: caller.at };
    const dot = bare(data) === null ? like(data, undefined) : data;
    this.#evaluator.countSteps(1);
    caller.isCalling = true;
    return (this.#frame = new Frame(template, templates, dot, output ?? { text: '', parts: [] }, call));
  }

  #returnTo(caller: Frame): void {
    caller.isCalling = false;
    this.#frame = caller;
  }

  #asValue({ text, parts }: Output): Held {
    return this.#tracer ? new Traced(text, originOfParts(parts)) : text;
  }
}

interface Rounds {
  readonly count: number;
  readonly roundAt: (at: number) => [key: Held, item: Held];
}

function roundsOf(subject: Held, { pipeline }: Branch): Rounds {
  const value = bare(subject);
  if (value instanceof Dict) {
    // Go takes the entries before the first round, so a `set` in the body does not change them.
    const entries = value.sortedKeys().map((key): [Held, Held] => {
      const item = member(subject, key);
      return [like(item, key), item];
    });
    return { count: entries.length, roundAt: (at) => entries[at] as [Held, Held] };
  }
  const items = isNil(value) ? [] : itemsOf(value);
  if (items) return { count: items.length, roundAt: (at) => [BigInt(at), takenFrom(subject, items[at] ?? null)] };
  const count = integerOf(value);
  if (count !== undefined && pipeline.variables.length > 1) {
    throw new FunctionError(`can't use ${count} to iterate over more than one variable`);
  }
  const counter = (at: bigint) => (value instanceof Integer ? new Integer(at, value.type) : at);
  if (count !== undefined)
    return { count: Number(count), roundAt: (at) => [BigInt(at), takenFrom(subject, counter(BigInt(at)))] };
  const problem = `range can't iterate over ${show(value)}`;
  throw new FunctionError(problem, { code: 'wrong-type', problem });
}

const OUT_OF_ROOM = 'templates call each other too deeply, or a value holds itself or is too large';

/** A full stack or too long a string. Firefox has an error of its own for these. */
function isOutOfRoom(thrown: unknown): boolean {
  return thrown instanceof RangeError || (thrown instanceof Error && thrown.name === 'InternalError');
}
