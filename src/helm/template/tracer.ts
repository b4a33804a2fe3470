// What a traced run records as the interpreter goes.
import { getOrCreate } from '../../base/index.ts';
import type { Span } from '../../yaml/index.ts';
import { decode } from '../data/bytes.ts';
import { chosen, NO_ORIGIN, originOfStretch } from '../data/origin.ts';
import type { Decision, Origin, Site, ValueRecord } from '../data/origin.ts';
import { bare, contentsOf, isTrue, originOf, Traced, type Held, type TemplateFunction } from '../data/value.ts';
import { alignParts } from './align.ts';
import type { Frame } from './frame.ts';
import type { Branch, Extent } from './syntax.ts';

export class Tracer {
  /** For each value that was asked for, the actions that asked. */
  readonly reads = new Map<ValueRecord, Map<object, Span>>();
  /** Those that left a block out. */
  readonly decisions: Decision[] = [];
  /** The file that is being rendered. */
  template = '';

  /** Notes that the running action has got hold of a value. */
  use(frame: Frame, held: Held): void {
    if (!(held instanceof Traced) || held.origin === NO_ORIGIN) return;
    frame.used.push(held.origin);
    this.#read(frame, held.origin);
  }

  #read(frame: Frame, { value }: Origin): void {
    if (value) this.noteRead(value, frame.spanOf(frame.action), frame.action);
  }

  noteRead(value: ValueRecord, span: Span, action: object = span): void {
    getOrCreate(this.reads, value, () => new Map<object, Span>()).set(action, span);
  }

  /** The origins of a value and of all that it holds, which are read by this. */
  #readContents(frame: Frame, held: Held, origins: Origin[] = []): Origin[] {
    const origin = originOf(held);
    if (origin !== NO_ORIGIN) origins.push(origin);
    this.#read(frame, origin);
    for (const item of contentsOf(bare(held)) ?? []) this.#readContents(frame, item, origins);
    return origins;
  }

  /** The result of a function, with its origin. `receiver` is that of a method. */
  result(frame: Frame, body: TemplateFunction, given: readonly Held[], result: Held, receiver?: Held): Held {
    const held = new Traced(bare(result), this.#originOfResult(frame, body, given, result, receiver));
    this.use(frame, held);
    return held;
  }

  #originOfResult(frame: Frame, body: TemplateFunction, given: readonly Held[], result: Held, receiver: Held): Origin {
    const isHeld = (at: number) => ['held', 'heldString'].includes(body.parameters[at] ?? body.rest ?? '');
    if (!body.readsContents && result instanceof Traced) {
      // It picked one of its arguments, or something in one: by a key or a flag, or because others were empty.
      const isChooser = (held: Held, at: number) =>
        originOf(held) !== result.origin && (isHeld(at) ? !isTrue(bare(held)) : !contentsOf(bare(held)));
      return chosen(result.origin, originsOf(given.filter(isChooser)));
    }
    if (!body.readsContents) {
      const isStored = (at: number) => isHeld(at) && contentsOf(bare(result)) !== undefined;
      return { from: originsOf([receiver, ...given.filter((_, at) => !isStored(at))]) };
    }
    const hasParts = (held: Held) => body.keepsText && originOf(held).parts !== undefined;
    const from: Origin[] = [];
    for (const held of given) if (!hasParts(held)) this.#readContents(frame, held, from);
    if (typeof result === 'string' && given.some(hasParts)) return alignParts(result, given, from);
    if (result instanceof Traced) return result.origin.varies ? { ...result.origin, from } : result.origin;
    const name = body.builtIn ?? originOf(receiver).builtIn?.name;
    if (name === undefined) return { from: [originOf(receiver), ...from] };
    const argument = given.map(bare).filter((value) => typeof value === 'string');
    return { from, builtIn: { name, argument: decode(argument.join(' ')) || undefined } };
  }

  /** Called before the text is added to the output. */
  text(frame: Frame, extent: Extent, length: number): void {
    const start = frame.output.text.length;
    const site = siteOf(frame, frame.inline ? 'action' : 'text', extent);
    if (!frame.inline) {
      frame.output.parts.push({ start, end: start + length, origin: NO_ORIGIN, site });
      return;
    }
    // The lines of a string that `tpl` got can each come from another value, as they do after `toYaml`.
    for (const { index, 0: line } of frame.template.source.text
      .slice(extent.start, extent.end)
      .matchAll(/[^\n]*\n|[^\n]+/g)) {
      const origin = originOfStretch(frame.inline.origin, extent.start + index, extent.start + index + line.length);
      frame.output.parts.push({ start: start + index, end: start + index + line.length, origin, site });
    }
  }

  /** Called before the text is added to the output. */
  print(frame: Frame, held: Held, text: string): void {
    const { parts, text: before } = frame.output;
    const site = siteOf(frame, 'action', frame.action);
    const add = (start: number, end: number, origin: Origin) =>
      parts.push({ start: before.length + start, end: before.length + end, origin: inAction(frame, origin), site });
    const origin = originOf(held);
    if (!origin.parts) {
      add(0, text.length, { from: this.#readContents(frame, held) });
      return;
    }
    let cursor = 0;
    const fillUpTo = (end: number) => {
      if (end > cursor)
        add(cursor, end, /[^\t-\r ]/.test(text.slice(cursor, end)) ? (origin.rest ?? NO_ORIGIN) : NO_ORIGIN);
    };
    for (const part of origin.parts) {
      fillUpTo(part.start);
      if (!part.site && !part.decision) add(part.start, part.end, part.origin);
      else parts.push({ ...part, start: before.length + part.start, end: before.length + part.end });
      cursor = part.end;
    }
    fillUpTo(text.length);
  }

  /** Records which way a branch went, and enters it. */
  decide(frame: Frame, branch: Branch, condition: Held, runsBody: boolean): void {
    const block = runsBody ? branch.otherwise : branch.body;
    const decision: Decision = {
      kind: branch.kind,
      span: frame.spanOf(branch),
      origin: originOf(condition),
      skipped: block && { branch: runsBody ? 'else' : 'body', span: frame.spanOf(block) },
      calls: frame.calls,
      template: this.template,
    };
    if (block) this.decisions.push(decision);
    const { length } = frame.output.text;
    frame.output.parts.push({ start: length, end: length, origin: NO_ORIGIN, decision });
    frame.decisions = { item: decision, outer: frame.decisions };
  }
}

export const originsOf = (values: readonly Held[]): Origin[] =>
  values.map(originOf).filter((origin) => origin !== NO_ORIGIN);

function siteOf(frame: Frame, kind: Site['kind'], extent: Extent): Site {
  return { kind, span: frame.spanOf(extent), calls: frame.calls, decisions: frame.decisions };
}

/** An action in a string that `tpl` got also comes from the value that holds the string. */
function inAction({ inline, action }: Frame, origin: Origin): Origin {
  return inline ? { from: [origin, originOfStretch(inline.origin, action.start, action.end)] } : origin;
}
