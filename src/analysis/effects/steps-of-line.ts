// The steps that a line asks for, where the line holds no value itself.
import { memoize } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Step, StepKind } from '../../model/index.ts';
import { childrenOf, field, inFile, itemsOf, textOf, visibleSpan, type Span } from '../../yaml/index.ts';
import { allSteps } from '../steps/steps.ts';
import { documentsIn } from '../workspace-files.ts';
import { isKustomizationFile, referencesFrom, type PathReference } from '../workspace-graph/references.ts';
import type { InputLine } from './input-line.ts';

/** These run for every build, and have the whole kustomization as their place. */
const IMPLICIT_STEPS: ReadonlySet<StepKind> = new Set([
  'hash',
  'nameReferences',
  'vars',
  'localConfig',
  'sort',
  'cleanUp',
  'fluxSecrets',
  'fluxObjects',
]);

export function stepsOfLine(trace: Trace, input: InputLine): Step[] {
  const steps = allSteps(trace.layer).filter(
    ({ kind, node }) => !IMPLICIT_STEPS.has(kind) || textOf(field(node, 'apiVersion')) === 'builtin',
  );
  const own = steps.filter((step) => input.asksFor(step));
  if (own.length > 0) return own;
  const config = pluginConfigAt(trace, input);
  const files = filesNamedBy(
    trace,
    ({ span }) => input.overlaps(span) || input.isFieldOf(span) || (!!config && isWithin(span, config)),
  );
  return steps.filter(({ span }) => files.has(span.source.file) || (config && isWithin(span, config)));
}

/** The text around the line that may configure a plugin: a document of a file, or an inline entry. */
function pluginConfigAt({ workspace }: Trace, input: InputLine): Span | undefined {
  const { file } = input.span.source;
  const documents = documentsIn(workspace, file);
  const configs = isKustomizationFile(file) ? documents.flatMap(childrenOf).flatMap(itemsOf) : documents;
  return configs.find(({ span }) => span && input.overlaps(visibleSpan(span)))?.span;
}

function isWithin(span: Span, outer: Span): boolean {
  const { source, start } = inFile(span);
  return source.file === outer.source.file && outer.start <= start && start < outer.end;
}

/** As under `transformers`, or in the `path` of a replacement. A folder or a file stands also for the files that it names. */
function filesNamedBy(trace: Trace, isAsked: (reference: PathReference) => boolean): Set<string | undefined> {
  const all = referencesOf(trace);
  const named = new Set(all.filter(isAsked).map(({ path }) => path));
  for (const path of named) {
    for (const other of all) if (other.dir === path || other.span.source.file === path) named.add(other.path);
  }
  return named;
}

/** Every path that the build's kustomizations and plugins name. */
export const referencesOf = memoize(({ workspace }: Trace): PathReference[] =>
  referencesFrom(workspace, workspace.dir),
);
