import { EMPTY_CONFIG, type Resource, type TransformerConfig, type Var } from '../../model/index.ts';
import { fail } from '../errors/abort.ts';
import type { BuildContext } from './build-context.ts';
import { ResourceSet } from './resource-set.ts';

/** What a kustomization has collected so far. Its components work on the same accumulator. */
export interface Accumulator {
  readonly resources: ResourceSet;
  config: TransformerConfig;
  readonly vars: Map<string, Var>;
}

/** What a base hands to the kustomization that lists it. */
export interface Accumulated {
  readonly resources: readonly Resource[];
  readonly config: TransformerConfig;
  readonly vars: ReadonlyMap<string, Var>;
}

export function emptyAccumulator(build: BuildContext): Accumulator {
  return { resources: new ResourceSet(build), config: EMPTY_CONFIG, vars: new Map() };
}

export function addBase(build: BuildContext, accumulator: Accumulator, base: Accumulated): void {
  for (const resource of base.resources) accumulator.resources.add(resource);
  accumulator.config = build.configs.merge(accumulator.config, base.config);
  for (const variable of base.vars.values()) declareVar(accumulator.vars, variable);
}

export function declareVar(vars: Map<string, Var>, variable: Var): void {
  const first = vars.get(variable.name.value);
  if (first) fail({ code: 'var-defined-twice', span: variable.name.span, first, second: variable });
  vars.set(variable.name.value, variable);
}
