// Evaluates the pipeline of one action.
import { describeLimit, LIMITS } from '../../base/index.ts';
import { chosen } from '../data/origin.ts';
import { absent, ANY, bare, contentsOf, Dict, isTrue, like, List, member, originOf, Struct } from '../data/value.ts';
import { takenFrom, Traced, typeOf, type Held, type TemplateFunction, type Value } from '../data/value.ts';
import { checkLimit, FunctionError, refusal } from '../failure.ts';
import { accept, literalFor } from './arguments.ts';
import type { Frame } from './frame.ts';
import type { Command, Located, Pipeline, Term } from './syntax.ts';
import { originsOf, type Tracer } from './tracer.ts';

/** Stands for the piped value in the first command of a pipeline, since every other value can be piped. */
const NOT_PIPED = Symbol('not piped');
type Piped = Held | typeof NOT_PIPED;

const NO_OPERANDS: readonly Term[] = [];

/** A function that makes or reads this many bytes, or makes this many items, has done one more step. */
const BYTES_IN_A_STEP = 256;
const ITEMS_IN_A_STEP = 16;

/** With these, a loop reaches the limit of steps in about the same time, whatever it calls. */
const COSTLY = { stepsOfCall: 64, bytesInAStep: 8 };

export class Evaluator {
  readonly #functions: ReadonlyMap<string, TemplateFunction>;
  readonly #tracer: Tracer | undefined;
  #steps = 0;

  constructor(functions: ReadonlyMap<string, TemplateFunction>, tracer: Tracer | undefined) {
    this.#functions = functions;
    this.#tracer = tracer;
  }

  countSteps(count: number): void {
    this.#steps += count;
    if (this.#steps > LIMITS.templateSteps) checkLimit('templateSteps', this.#steps);
  }

  /** Counts what a value holds before something walks it. A list that holds itself twice over is small only in memory. */
  countContents(value: Value, depth = 0): void {
    if (depth > LIMITS.nesting) throw refusal('limit', `${describeLimit('nesting')}, or a value holds itself`);
    this.countSteps((depth > 0 ? 1 : 0) + (typeof value === 'string' ? value.length / BYTES_IN_A_STEP : 0));
    const contents = contentsOf(value);
    if (contents) for (const item of contents) this.countContents(bare(item), depth + 1);
  }

  countCostlyCall(given: readonly Held[]): void {
    this.countSteps(COSTLY.stepsOfCall);
    for (const value of given.map(bare))
      if (typeof value === 'string') this.countSteps(value.length / COSTLY.bytesInAStep);
  }

  pipeline(frame: Frame, dot: Held, { commands, variables, assigns }: Pipeline): Held {
    let result: Piped = NOT_PIPED;
    for (let at = 0; at < commands.length; at++) {
      const command = commands[at] as Command;
      const { head } = command;
      result =
        head.kind === 'function' && head.fields.length === 0
          ? this.#call(frame, dot, head.name, head, command, result)
          : this.#term(frame, dot, head, command, result);
      if (bare(result) === null) result = like(result, undefined);
    }
    for (let at = 0; at < variables.length; at++) this.bind(frame, variables[at] as string, result as Held, assigns);
    return result as Held;
  }

  bind(frame: Frame, name: string, value: Held, assigns: boolean): void {
    if (!assigns) {
      frame.declare(name, value);
      return;
    }
    // What is assigned inside a branch is also the result of that branch.
    const condition = frame.decisions?.item.origin;
    frame.values[slotOf(frame, name)] = condition
      ? new Traced(bare(value), chosen(originOf(value), [condition]))
      : value;
  }

  /** `command` is given if the term is its head. */
  #term(frame: Frame, dot: Held, term: Term, command: Command | undefined, piped: Piped): Held {
    this.#steps++;
    frame.at = term;
    if (term.kind === 'nil') throw new FunctionError('nil is not a command');
    const hasArguments = command !== undefined && (command.operands.length > 0 || piped !== NOT_PIPED);
    if (hasArguments && (term.kind === 'literal' || term.fields.length === 0)) {
      throw new FunctionError(`can't give argument to non-function ${writtenText(frame, term)}`);
    }
    if (term.kind === 'literal') return term.value;
    let value: Held;
    if (term.kind === 'dot') value = dot;
    else if (term.kind === 'variable') value = frame.values[slotOf(frame, term.name)];
    else if (term.kind === 'pipeline') value = this.pipeline(frame, dot, term.pipeline);
    else value = this.#call(frame, dot, term.name, term, undefined, NOT_PIPED);
    if (term.fields.length > 0)
      value = this.#fields(frame, dot, value, term, hasArguments ? command : undefined, piped);
    this.#tracer?.use(frame, value);
    return value;
  }

  #fields(
    frame: Frame,
    dot: Held,
    start: Held,
    term: Located & { readonly fields: readonly string[] },
    command: Command | undefined,
    piped: Piped,
  ): Held {
    const { fields } = term;
    let held = start;
    for (let at = 0; at < fields.length; at++) {
      const name = fields[at] as string;
      const value = bare(held);
      const caller = at === fields.length - 1 ? command : undefined;
      const methods =
        value instanceof Dict || value instanceof Struct || value instanceof List ? value.methods : undefined;
      if (methods && Object.hasOwn(methods, name)) {
        held = this.#call(frame, dot, name, term, caller, caller ? piped : NOT_PIPED, methods[name], held);
      } else if (value === undefined) held = absent(held, name, undefined);
      else if (value instanceof Dict || (value instanceof Struct && value.fields.has(name))) {
        if (caller) throw new FunctionError(`${name} is not a method but has arguments`);
        held = value instanceof Dict ? member(held, name) : takenFrom(held, value.fields.get(name));
      } else {
        this.#tracer?.use(frame, held);
        if (value === null) {
          throw new FunctionError(`nil pointer evaluating ${ANY}.${name}`, { code: 'nil-pointer', field: name });
        }
        const problem = `can't evaluate field ${name} in type ${at > 0 ? ANY : typeOf(value)}`;
        throw new FunctionError(problem, { code: 'wrong-type', problem });
      }
    }
    return held;
  }

  #call(
    frame: Frame,
    dot: Held,
    name: string,
    term: Located,
    command: Command | undefined,
    piped: Piped,
    method?: TemplateFunction,
    receiver?: Held,
  ): Held {
    frame.at = term;
    const body = method ?? (this.#functions.get(name) as TemplateFunction);
    const operands = command?.operands ?? NO_OPERANDS;
    checkCount(name, body, operands.length + (piped === NOT_PIPED ? 0 : 1));
    if (name === 'and' || name === 'or') return this.#firstThatIs(name === 'or', frame, dot, operands, piped);
    const given: Held[] = [];
    const values = this.#arguments(frame, dot, body, operands, piped, given);
    if (body.takesReceiver) values.push(receiver);
    frame.at = command ?? term;
    let result: Held;
    try {
      result = body.run(...(values as never[]));
    } catch (thrown) {
      // An error from inside `include` or `tpl` has a place of its own.
      throw thrown instanceof FunctionError && !frame.isCalling
        ? new FunctionError(`error calling ${name}: ${thrown.message}`, thrown.reason)
        : thrown;
    }
    this.#countResult(bare(result));
    return this.#tracer ? this.#tracer.result(frame, body, given, result, receiver) : result;
  }

  /** Returns the arguments as the body takes them, and adds each with its origin to `given`. */
  #arguments(frame: Frame, dot: Held, body: TemplateFunction, operands: readonly Term[], piped: Piped, given: Held[]) {
    const values: unknown[] = [];
    const rest: unknown[] = [];
    const count = operands.length + (piped === NOT_PIPED ? 0 : 1);
    for (let at = 0; at < count; at++) {
      const parameter = body.parameters[at] ?? body.rest ?? 'any';
      const operand = operands[at];
      let held: Held;
      if (operand?.kind === 'literal' || operand?.kind === 'nil') {
        frame.at = operand;
        held = literalFor(operand.kind === 'nil' ? undefined : operand.value, parameter, writtenText(frame, operand));
      } else held = operand ? this.#term(frame, dot, operand, undefined, NOT_PIPED) : (piped as Held);
      (at < body.parameters.length ? values : rest).push(accept(held, parameter, this.#tracer !== undefined));
      given.push(held);
    }
    if (body.readsContents || body.walksContents) for (const held of given) this.countContents(bare(held));
    if (body.isCostly) this.countCostlyCall(given);
    if (body.rest) values.push(rest);
    return values;
  }

  #countResult(value: Value): void {
    if (typeof value === 'string') {
      checkLimit('outputBytes', value.length);
      this.countSteps(1 + value.length / BYTES_IN_A_STEP);
    } else if (value instanceof List) {
      checkLimit('templateItems', value.items.length);
      this.countSteps(1 + value.items.length / ITEMS_IN_A_STEP);
    } else this.countSteps(1);
  }

  /** `and` and `or` evaluate no more operands than they need. */
  #firstThatIs(truth: boolean, frame: Frame, dot: Held, operands: readonly Term[], piped: Piped): Held {
    const passed: Held[] = [];
    let isFound = false;
    for (const operand of operands) {
      const held = operand.kind === 'nil' ? undefined : this.#term(frame, dot, operand, undefined, NOT_PIPED);
      passed.push(held);
      if ((isFound = isTrue(bare(held)) === truth)) break;
    }
    const result = isFound || piped === NOT_PIPED ? passed.pop() : piped;
    if (!this.#tracer) return result;
    return new Traced(bare(result), chosen(originOf(result), originsOf(passed)));
  }
}

function checkCount(name: string, { parameters: { length }, rest }: TemplateFunction, count: number): void {
  if (rest ? count >= length : count === length) return;
  throw new FunctionError(`wrong number of args for ${name}: want ${rest ? 'at least ' : ''}${length} got ${count}`);
}

function slotOf(frame: Frame, name: string): number {
  const slot = frame.names.lastIndexOf(name);
  if (slot < 0) throw new FunctionError(`undefined variable: ${name}`);
  return slot;
}

function writtenText(frame: Frame, { start, end }: Located): string {
  return frame.template.source.text.slice(start, end);
}
