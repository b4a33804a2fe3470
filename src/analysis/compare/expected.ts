import { groupBy } from '../../base/index.ts';
import { traceOf, type BuildResult, type Engine, type Trace } from '../../engine/index.ts';
import type { Release } from '../../model/index.ts';
import { field, itemsOf, scalar, textOf, type Node } from '../../yaml/index.ts';
import { readExpected } from '../questions/expected-text.ts';
import { printedTree, unmetFacts, type Fact } from '../questions/facts.ts';
import { isSameButForHash, withoutHash } from '../questions/hashes.ts';
import { ReleaseBuilder } from '../releases/release-builder.ts';
import type { FieldDifference } from './fields.ts';
import {
  comparedDocument,
  comparedOutput,
  compareResources,
  summarizePairs,
  type Comparison,
  type Pairing,
} from './resources.ts';

export type Expectation =
  | { unreadable: string }
  /** The expected output is on the left. There is no comparison for a build that fails. */
  | { comparison: Comparison | undefined; metOn: Release[] };

const PAIRING: Pairing = [
  ({ id }) => JSON.stringify([id.kind, id.namespace, id.name]),
  ({ id }) => JSON.stringify([id.kind, id.namespace, withoutHash(id.name)]),
  ({ id }) => JSON.stringify([id.kind, withoutHash(id.name)]),
  ({ id }) => id.kind,
];

/** Compares a result with the expected output of its workspace, and finds the releases that give that output. */
export function checkExpectation(result: BuildResult, engine: Engine): Expectation {
  const { workspace } = traceOf(result);
  const { expectedOutput = '', expectedPartial = false } = workspace;
  const documents = readExpected(expectedOutput, expectedPartial);
  if (typeof documents === 'string') return { unreadable: documents };
  const question = { expected: expectedOutput };
  const compareWith = (trace: Trace): Comparison =>
    expectedPartial
      ? comparisonOf(unmetFacts(trace, question), documents.length)
      : compareResources(documents.map(comparedDocument), comparedOutput(trace), PAIRING, isSameButForHash);
  const compare = (actual: BuildResult) => (actual.ok ? compareWith(traceOf(actual)) : undefined);
  const met = new ReleaseBuilder(workspace, engine).runs().filter((run) => compare(run.result)?.resources.length === 0);
  return { comparison: compare(result), metOn: met.flatMap(({ releases }) => releases) };
}

/** Of a partial expectation, only the parts that it names are compared. */
function comparisonOf(facts: readonly Fact[], documentCount: number): Comparison {
  const pairs = groupBy(facts, (fact) => fact.resource ?? fact).map((own) => {
    const [{ kind, resource, wanted, actual }] = own;
    if (!resource && kind !== 'order') return { left: comparedDocument(wanted!), right: undefined, fields: [] };
    const side = resource ? { tree: printedTree(resource), id: resource.id } : comparedDocument(itemsOf(actual)[0]!);
    return { left: side, right: side, fields: own.map(toFieldDifference) };
  });
  return summarizePairs(pairs, Math.max(0, documentCount - pairs.length));
}

function toFieldDifference({ kind, path, wanted, actual }: Fact): FieldDifference {
  if (kind !== 'order') return { path, left: wanted, right: actual };
  const nameOf = (item: Node): string => textOf(field(item, 'name') ?? field(item, 'metadata', 'name') ?? item) || '…';
  const [left, right] = [wanted, actual].map((list) => scalar(itemsOf(list).map(nameOf).join(', '), '!!str'));
  return { path: path.length > 0 ? path : ['resources'], left, right, isOrder: true };
}
