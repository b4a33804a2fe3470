import { quoted, type Place } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Layer, Step, StepKind } from '../../model/index.ts';
import { placeOf } from '../../yaml/index.ts';

/** Every step of a build in the order they started, bases' and components' included. A shared base counts once. */
export function allSteps(top: Layer | undefined): Step[] {
  const steps: Step[] = [];
  const seen = new Set<Layer>();
  const pending = top ? top.steps.toReversed() : [];
  for (let step = pending.pop(); step; step = pending.pop()) {
    steps.push(step);
    if (!step.inner || seen.has(step.inner)) continue;
    seen.add(step.inner);
    for (const inner of step.inner.steps.toReversed()) pending.push(inner);
  }
  return steps;
}

const TITLES: Partial<Record<StepKind, string>> = {
  file: 'resource file',
  iamPolicyGenerator: 'IAMPolicyGenerator',
  helmCharts: 'chart',
  patches: 'patch',
  replacements: 'replacement',
  valueAdd: 'ValueAddTransformer',
  hash: 'name hash',
  nameReferences: 'name references',
  localConfig: 'drop local config',
  sort: 'output order',
  cleanUp: 'clean up annotations',
  fluxLabels: 'Flux’s labels',
  fluxSecrets: 'rewrite Secrets',
  fluxObjects: 'read as objects',
};

/** Such as "namePrefix `prod-`". Backticks mark the user's own text. */
export function stepTitle({ kind, subject }: Step): string {
  const title = TITLES[kind] ?? kind;
  return subject === '' ? title : `${title} ${quoted(subject)}`;
}

/** The title without the name of a file, for when the place beside it already shows that name. */
export function stepTitleBesidePlace(step: Step): string {
  return stepTitle(step.kind === 'file' ? { ...step, subject: '' } : step);
}

/** Where the step with this key is written now, if the build still has it. */
export function placeOfStep({ layer }: Trace, key: string): Place | undefined {
  const step = allSteps(layer).find((each) => each.key === key);
  return step && placeOf(step.span);
}

/** The entries that lead from the top to a layer, outermost first. */
export function routeTo(top: Layer | undefined, wanted: Layer | undefined): Step[] {
  const route: Step[] = [];
  const seen = new Set<Layer>();
  const reaches = (layer: Layer | undefined): boolean => {
    if (layer === wanted) return true;
    if (!layer || seen.has(layer)) return false;
    seen.add(layer);
    return layer.steps.toReversed().some((step) => step.inner && reaches(step.inner) && route.unshift(step));
  };
  reaches(top);
  return route;
}
