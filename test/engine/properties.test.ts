import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RELEASES } from '../../src/model/releases.ts';
import { traceOf } from '../../src/engine/resource/trace.ts';
import { placeOf } from '../../src/yaml/source.ts';
import { resourceHistory } from '../../src/analysis/index.ts';
import { explainResult } from '../../src/diagnostics/index.ts';
import { build, createBuilder, explain, originsAt, type BuildResult, type Workspace } from '../../src/index.ts';
import { allSteps } from '../../src/analysis/steps/steps.ts';
import { CASES, FLUX_CASES } from '../support/cases.ts';
import { engineWithHelm, SUBCHART, withChart } from '../support/charts.ts';
import { applyDamage, damage } from '../support/damage.ts';
import { edit, kustomizationsOf, statesOf } from '../support/edits.ts';
import { ENTANGLED } from '../support/entangled.ts';

const WORKSPACES = CASES.flatMap(({ builds }) => builds.map(({ workspace }) => workspace));

const OF_FLUX = FLUX_CASES.flatMap(({ builds }) => builds.map(({ workspace }) => workspace));

/** Those with the most for a builder to keep. */
const LAYERED = WORKSPACES.filter((workspace) => kustomizationsOf(workspace).length > 1 && build(workspace).ok);

/** Set SEED and RUNS to search further than the quick default. */
const SEARCH = { seed: Number(process.env.SEED ?? 5170), numRuns: Number(process.env.RUNS ?? 2000) };

test('a build changes none of its inputs, and gives the same result twice', () => {
  for (const workspace of WORKSPACES) {
    const before = structuredClone(workspace);
    const first = visible(build(workspace));
    expect(workspace).toEqual(before);
    expect(visible(build(workspace))).toEqual(first);
  }
});

test('damaged files never make a build throw', () => {
  const all = [...WORKSPACES, ...OF_FLUX];
  const harm = fc.array(damage, { minLength: 1, maxLength: 3 });
  const property = fc.property(indexOf(all), harm, fc.constantFrom(...RELEASES), (index, series, release) => {
    const result = build({ ...series.reduce(applyDamage, all[index]), release });
    expect(result.ok ? result.yaml : result.error.message).toBeTypeOf('string');
    // A fault of ours that was caught and passed on as a refusal is a throw all the same.
    if (!result.ok) expect(result.error.message).not.toMatch(JAVASCRIPT_FAULT);
  });
  fc.assert(property, SEARCH);
});

test.each([
  ['any case', WORKSPACES, 0.1],
  ['a passing case with layers', LAYERED, 0.1],
  [
    'a chart under an overlay',
    [withChart(), withChart({}, { helm: '3.19.0', release: '5.0.4' }), withChart(SUBCHART)],
    0.05,
  ],
  ['a Flux build', OF_FLUX.filter((workspace) => build(workspace).ok), 0.05],
  ['bases that depend on their surroundings', ENTANGLED.filter((workspace) => build(workspace).ok), 0.1],
])(
  'after any series of edits to %s, a rebuild equals a fresh build, origins, steps and answers included',
  { timeout: 180_000 },
  (_, workspaces, shareOfRuns) => {
    const count = { builds: 0, passing: 0 };
    const edits = fc.array(edit, { minLength: 1, maxLength: 12, size: 'max' });
    const property = fc.property(indexOf(workspaces), edits, (index, series) => {
      const rebuilt = expectRebuildsAsFresh([...statesOf(workspaces[index], series), workspaces[index]]);
      count.builds += rebuilt.length;
      count.passing += rebuilt.filter(({ ok }) => ok).length;
    });
    fc.assert(property, { ...SEARCH, numRuns: Math.ceil(SEARCH.numRuns * shareOfRuns) });
    // Failed builds have no output to compare, and many cases fail from the start. Enough must pass.
    expect(count.passing / count.builds).toBeGreaterThan(0.4);
  },
);

test('a base that is unchanged is built again where its surroundings change its result', () => {
  expect(new Set(ENTANGLED.map((workspace) => visible(build(workspace)).text)).size).toBe(ENTANGLED.length);
  for (const first of ENTANGLED) for (const second of ENTANGLED) expectRebuildsAsFresh([first, second]);
});

test('a builder sees bytes and files that the caller changes in place', () => {
  const bytes = new TextEncoder().encode('namePrefix: a-\nconfigMapGenerator: [{name: c}]\n');
  const workspace = {
    files: { 'kustomization.yaml': 'resources: [base]\n', 'base/kustomization.yaml': bytes },
    dir: '.',
  };
  const builder = createBuilder();
  expect(visible(builder.build(workspace)).text).toContain('name: a-c-');
  bytes.set(new TextEncoder().encode('namePrefix: b-'));
  expect(visible(builder.build(workspace)).text).toContain('name: b-c-');
  workspace.files['kustomization.yaml'] += 'namePrefix: top-\n';
  expect(visible(builder.build(workspace)).text).toContain('name: top-b-c-');
});

const JAVASCRIPT_FAULT =
  /TypeError|RangeError|Cannot read propert|is not a function|not iterable|call stack|\[object Object]/;

function expectRebuildsAsFresh(states: Workspace[]): BuildResult[] {
  const builder = createBuilder();
  const rebuilt = states.map((workspace) => builder.build(workspace));
  // Compared only now, since a later build must not change what an earlier result tells.
  for (const [at, workspace] of states.entries()) {
    expect(traced(rebuilt[at]), `state ${at}`).toEqual(traced(build(workspace)));
  }
  // Each series ends with its first state, so the output of the state before that gives questions to answer.
  const [last, other] = [states.at(-1), rebuilt.at(-2)];
  const asking = { ...last, expectedOutput: other.ok ? other.yaml : undefined };
  const answers = explainResult(asking, rebuilt.at(-1), engineWithHelm(), { fixes: false });
  expect(answers).toEqual(explain(asking, { fixes: false }));
  return rebuilt;
}

function indexOf(items: unknown[]) {
  return fc.noBias(fc.nat(items.length - 1));
}

function visible(result: BuildResult) {
  return { text: result.ok ? result.yaml : result.error.message, ok: result.ok, warnings: result.warnings };
}

/** Also what the panels and the explanations draw on. */
function traced(result: BuildResult) {
  const { layer, failure, output } = traceOf(result);
  const lines = result.ok ? result.yaml.split('\n') : [];
  return {
    ...visible(result),
    origins: lines.map((line, at) => `${line} ${JSON.stringify(originsAt(result, at + 1))}`),
    histories: output.map((_, index) => resourceHistory(result, index)),
    steps: allSteps(layer).map(({ kind, subject, span, changes, events }) =>
      JSON.stringify([
        [kind, subject, placeOf(span)],
        changes.map(({ before, after }) => [before?.id.name, after?.id.name]),
        events.map((event) => event.kind),
      ]),
    ),
    failure: failure && [failure.cause.code, failure.span && placeOf(failure.span), failure.resources.length],
  };
}
