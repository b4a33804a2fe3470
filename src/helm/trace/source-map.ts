// Turns the parts of rendered files into stretches of the output, and finds where skipped blocks would have been.
import { groupBy, memoize } from '../../base/index.ts';
import { offsetsOf } from '../data/bytes.ts';
import {
  inputsOf,
  itemsOfChain,
  NO_ORIGIN,
  type Chain,
  type Decision,
  type Origin,
  type Site,
} from '../data/origin.ts';
import type { PlacedDocument } from '../output/print.ts';
import { sliceParts } from '../template/align.ts';
import { callsOf } from '../template/errors.ts';
import type { Condition, Inputs, OutputStretch, SkippedBlock, TemplateCall } from '../types.ts';

const inputsOnce = memoize(inputsOf);
const callsOnce = memoize((chain: NonNullable<Chain<TemplateCall>>) => callsOf(chain));

/** A large chart has many thousands of these, and a question looks at a few. So each field is worked out on demand. */
class LazyInputs implements Inputs {
  readonly #origin: Origin;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  get values(): Inputs['values'] {
    return inputsOnce(this.#origin).values;
  }

  get builtIns(): Inputs['builtIns'] {
    return inputsOnce(this.#origin).builtIns;
  }

  get varies(): Inputs['varies'] {
    return inputsOnce(this.#origin).varies;
  }
}

const conditionOf = memoize(({ kind, span, origin }: Decision): Condition =>
  Object.assign(new LazyInputs(origin), { kind, span }),
);

class Stretch extends LazyInputs implements OutputStretch {
  readonly start: number;
  readonly end: number;
  readonly kind: Site['kind'];
  readonly span: Site['span'];
  readonly #site: Site;

  constructor(start: number, end: number, site: Site, origin: Origin = NO_ORIGIN) {
    super(origin);
    this.start = start;
    this.end = end;
    this.kind = site.kind;
    this.span = site.span;
    this.#site = site;
  }

  get calls(): readonly TemplateCall[] {
    return this.#site.calls ? callsOnce(this.#site.calls) : [];
  }

  get conditions(): readonly Condition[] {
    return itemsOfChain(this.#site.decisions).map(conditionOf);
  }
}

/** Turns an offset into the document's file into one into the output. What lies outside goes to the nearer end. */
const placerOf = memoize(({ file, start, end, offset }: PlacedDocument) => {
  const { inText } = offsetsOf(file.text.slice(start, end));
  return (at: number) => offset + inText(Math.max(start, Math.min(at, end)) - start);
});

export function stretchesOf(documents: readonly PlacedDocument[]): OutputStretch[] {
  return documents.flatMap((document) => {
    const place = placerOf(document);
    return sliceParts(document.file.parts, document.start, document.end, document.start).flatMap(
      ({ start, end, site, origin }) => (site ? new Stretch(place(start), place(end), site, origin) : []),
    );
  });
}

export function skippedBlocks(decisions: readonly Decision[], documents: readonly PlacedDocument[]): SkippedBlock[] {
  const offsets = new Map<Decision, number>();
  for (const own of groupBy(documents, (document) => document.file)) {
    const inOrder = own.toSorted((left, right) => left.start - right.start);
    let at = 0;
    for (const { start, decision } of own[0].file.parts) {
      while ((inOrder[at + 1]?.start ?? Infinity) <= start) at++;
      const document = inOrder[at];
      if (decision?.skipped && document && !offsets.has(decision)) offsets.set(decision, placerOf(document)(start));
    }
  }
  return decisions.flatMap((decision) => {
    const { skipped, calls, template } = decision;
    if (!skipped) return [];
    const condition = conditionOf(decision);
    return {
      condition,
      branch: skipped.branch,
      skipped: skipped.span,
      calls: calls ? callsOnce(calls) : [],
      template,
      offset: offsets.get(decision),
    };
  });
}
