import { within } from '../../errors/abort.ts';
import { runStep, type LayerContext } from '../../resource/build-context.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import { builtinOrigin, withGeneratorOrigin } from '../build-metadata.ts';
import { absorb } from './absorb.ts';
import { dataGenerator } from './data.ts';
import type { Generator } from './generator.ts';
import { refuseHelm } from './helm.ts';

/** The generators that a kustomization's own fields ask for. */
export function builtinGenerators(context: LayerContext): Generator[] {
  const { configMapGenerator, secretGenerator, generatorOptions } = context.kustomization;
  refuseHelm(context);
  return (['ConfigMap', 'Secret'] as const).flatMap((kind) => {
    const origin = builtinOrigin(context, `${kind}Generator`);
    const entries = kind === 'Secret' ? secretGenerator : configMapGenerator;
    return entries.map((args) => ({ ...dataGenerator(context, kind, args, generatorOptions), origin }));
  });
}

export function runGenerator(context: LayerContext, resources: ResourceSet, generator: Generator): void {
  runStep(context, generator, (step) => {
    const recorder = new WriteRecorder(step);
    const { origin } = generator;
    const { node, buildAnnotations } = generator.generate(recorder);
    const generated = { buildAnnotations, node: origin ? withGeneratorOrigin(context, recorder, node, origin) : node };
    within({ in: 'generator-merge', hasOrigin: origin !== undefined }, () =>
      absorb(resources, step, generated, context.build),
    );
  });
}
