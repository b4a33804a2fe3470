// What a traced run knows about where each value and each piece of text came from.
import type { Span } from '../../yaml/index.ts';
import type { BuiltInRead, ChartValue, Condition, Inputs, TemplateCall } from '../types.ts';
import { countUpTo } from './bytes.ts';

export interface ValueRecord extends ChartValue {
  /** Also for a key that is not there. */
  child(key: string | number): ValueRecord;
}

export interface Origin {
  /** The value that this is, unchanged. */
  readonly value?: ValueRecord | undefined;
  readonly builtIn?: BuiltInRead | undefined;
  readonly varies?: Inputs['varies'];
  /** What it was computed from. */
  readonly from?: readonly Origin[] | undefined;
  /** What decided that it is used, and gave nothing to it. */
  readonly chosenBy?: readonly Origin[] | undefined;
  /** For a string whose pieces have different origins. They are in order, and may leave gaps. */
  readonly parts?: readonly Part[] | undefined;
  /** The origin of what lies in those gaps. */
  readonly rest?: Origin | undefined;
}

/** That of a literal. */
export const NO_ORIGIN: Origin = {};

/** A stretch of a string, in bytes. */
export interface Part {
  readonly start: number;
  readonly end: number;
  readonly origin: Origin;
  /** Absent until a template has printed it. */
  readonly site?: Site | undefined;
  /** A part with a decision is empty. It marks where a branch was taken. */
  readonly decision?: Decision | undefined;
}

/** A list that shares its tail with others. The innermost item is first. */
export type Chain<Item> = { readonly item: Item; readonly outer: Chain<Item> } | undefined;

export function itemsOfChain<Item>(chain: Chain<Item>): Item[] {
  const items = [];
  for (let link = chain; link; link = link.outer) items.push(link.item);
  return items;
}

export interface Site {
  readonly kind: 'text' | 'action';
  readonly span: Span;
  readonly calls: Chain<TemplateCall>;
  readonly decisions: Chain<Decision>;
}

export interface Decision {
  readonly kind: Condition['kind'];
  readonly span: Span;
  readonly origin: Origin;
  readonly skipped: { readonly branch: 'body' | 'else'; readonly span: Span } | undefined;
  readonly calls: Chain<TemplateCall>;
  readonly template: string;
}

export function originOfParts(parts: readonly Part[], rest?: Origin): Origin {
  const [from, chosenBy]: [Origin[], Origin[]] = [rest ? [rest] : [], []];
  for (const { origin, decision } of parts) {
    if (decision) chosenBy.push(decision.origin);
    else if (origin !== NO_ORIGIN) from.push(origin);
  }
  return { from, chosenBy, parts, rest };
}

export function chosen(origin: Origin, choosers: readonly Origin[]): Origin {
  if (choosers.length === 0) return origin;
  const parts = origin.parts?.map((part) => ({ ...part, origin: chosen(part.origin, choosers) }));
  return { value: origin.value, builtIn: origin.builtIn, from: [origin], chosenBy: choosers, parts, rest: origin.rest };
}

/** The parts that overlap a stretch. */
export function partsIn<Item extends Pick<Part, 'start' | 'end'>>(parts: readonly Item[], start: number, end: number) {
  return parts.slice(
    countUpTo(parts, (part) => part.end <= start),
    countUpTo(parts, (part) => part.start < end),
  );
}

export function originOfStretch(origin: Origin, start: number, end: number): Origin {
  if (!origin.parts) return origin === NO_ORIGIN ? origin : { from: [origin] };
  const parts = partsIn(origin.parts, start, end);
  return { from: parts.length > 0 ? parts.map((part) => part.origin) : [origin.rest ?? NO_ORIGIN] };
}

export function inputsOf(root: Origin): Inputs {
  const [values, builtIns, seen] = [new Set<ChartValue>(), new Set<BuiltInRead>(), new Set<Origin>()];
  let varies: Inputs['varies'];
  const choosers: Origin[] = [];
  const visit = (start: Origin, gives: boolean) => {
    const pending = [start];
    for (let origin = pending.pop(); origin; origin = pending.pop()) {
      if (seen.has(origin)) continue;
      seen.add(origin);
      if (origin.value) values.add(origin.value);
      if (origin.builtIn) builtIns.add(origin.builtIn);
      if (gives && varies !== 'random') varies = origin.varies ?? varies;
      for (const giver of origin.from?.toReversed() ?? []) pending.push(giver);
      for (const chooser of origin.chosenBy ?? []) choosers.push(chooser);
    }
  };
  visit(root, true);
  for (const chooser of choosers) visit(chooser, false);
  return { values: [...values], builtIns: [...builtIns], varies };
}
