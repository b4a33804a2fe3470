// All the causes of the unmet facts, the likeliest first.
import type { Fact } from '../../../analysis/index.ts';
import { groupBy, sortedBy } from '../../../base/index.ts';
import { inFile } from '../../../yaml/index.ts';
import type { Cause, ResourceFact } from '../cause.ts';
import type { BuildOutline } from '../outline.ts';
import { notRendered } from './chart-blocks.ts';
import { inChart } from './charts.ts';
import { generatedElsewhere } from './generators.ts';
import { inVain } from './in-vain.ts';
import { lost, removedResource } from './lost.ts';
import { misplaced } from './misplaced.ts';
import { notAsked } from './not-asked.ts';
import { notDefined } from './not-defined.ts';
import { orderOfItems, orderOfResources } from './order.ts';
import { references } from './references.ts';
import { unlisted } from './unlisted.ts';
import { unwanted } from './unwanted.ts';
import { written } from './written.ts';

/** One line to blame. */
export interface Suspect {
  /** What speaks against it, for each fact that it explains. The strongest comes first. */
  readonly causes: readonly [FactCause, ...FactCause[]];
  readonly score: number;
  /** For the finding of a rule, which has its own headline. */
  readonly known?: { readonly title: string; readonly identity: string };
}

interface FactCause {
  readonly fact: Fact;
  readonly cause: Cause;
}

/** One mistake can change every resource. So many facts are enough to find it. */
const MOST_FACTS = 24;

export function suspectsOf(outline: BuildOutline, all: readonly Fact[]): Suspect[] {
  const facts = sampleOf(all);
  const found = facts.flatMap((fact) => causesOf(outline, fact, all).map((cause) => ({ cause, fact })));
  return groupBy(found, ({ cause }) => blameKey(cause))
    .map((group): Suspect => {
      const causes = sortedBy(group, ({ cause }) => -cause.evidence) as [FactCause, ...FactCause[]];
      const explained = new Set(causes.map(({ fact }) => fact));
      // One line that explains many facts is likelier than a line for each.
      return { causes, score: causes[0].cause.evidence + (2 * (explained.size - 1)) / facts.length };
    })
    .toSorted((left, right) => right.score - left.score);
}

/** Takes facts of every kind of field, as the first ones alone may all be alike. */
function sampleOf(facts: readonly Fact[]): Fact[] {
  if (facts.length <= MOST_FACTS) return [...facts];
  const groups = groupBy(
    facts,
    ({ kind, path }) =>
      `${kind} ${path
        .filter((key) => typeof key === 'string')
        .slice(0, 4)
        .join()}`,
  );
  const turns = groups.flatMap((group) => group.slice(0, MOST_FACTS).map((fact, turn) => ({ fact, turn })));
  return turns
    .toSorted((left, right) => left.turn - right.turn)
    .slice(0, MOST_FACTS)
    .map(({ fact }) => fact);
}

function causesOf(outline: BuildOutline, fact: Fact, all: readonly Fact[]): Cause[] {
  if (!isAboutResource(fact)) {
    if (fact.kind === 'order') return orderOfResources(outline, fact);
    return [
      ...removedResource(outline, fact.wanted!),
      ...notRendered(outline, fact),
      ...unlisted(outline, fact),
      ...notDefined(outline, fact),
    ];
  }
  const finders = [
    lost,
    inVain,
    inChart,
    generatedElsewhere,
    references,
    unwanted,
    orderOfItems,
    written,
    unlisted,
    notAsked,
  ];
  return [...finders.flatMap((find) => find(outline, fact)), ...misplaced(outline, fact, all)];
}

export function isAboutResource(fact: Fact): fact is ResourceFact {
  return fact.resource !== undefined;
}

function blameKey({ code, marks, lacking = '' }: Cause): string {
  const spans = marks.flatMap(({ span }) => (span ? inFile(span) : []));
  return `${code} ${lacking} ${spans
    .slice(0, code === 'not-listed' ? 2 : 1)
    .map(({ source, start }) => `${source.file}:${start}`)
    .join()}`;
}
