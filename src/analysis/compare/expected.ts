import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import type { Release } from '../../model/index.ts';
import { readExpected } from '../questions/expected-text.ts';
import { isSameButForHash, withoutHash } from '../questions/hashes.ts';
import { ReleaseBuilder } from '../releases/release-builder.ts';
import { comparedDocument, comparedOutput, compareResources, type Comparison, type Pairing } from './resources.ts';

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
  const documents = readExpected(workspace.expectedOutput ?? '', false);
  if (typeof documents === 'string') return { unreadable: documents };
  const expected = documents.map(comparedDocument);
  const compare = (actual: BuildResult): Comparison | undefined =>
    actual.ok ? compareResources(expected, comparedOutput(traceOf(actual)), PAIRING, isSameButForHash) : undefined;
  const met = new ReleaseBuilder(workspace, engine).runs().filter((run) => compare(run.result)?.resources.length === 0);
  return { comparison: compare(result), metOn: met.flatMap(({ releases }) => releases) };
}
