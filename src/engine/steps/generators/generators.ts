import type { AnnotatedDocument } from '../../../model/index.ts';
import { within } from '../../errors/abort.ts';
import { runStep, type LayerContext } from '../../resource/build-context.ts';
import { once } from '../../resource/earlier-work.ts';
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
    const { origin, filesRead } = generator;
    const run = (): AnnotatedDocument => {
      const recorder = new WriteRecorder(step);
      const { node, buildAnnotations } = generator.generate(recorder);
      return { buildAnnotations, node: origin ? withGeneratorOrigin(context, recorder, node, origin) : node };
    };
    const generated = once(context.build, step, step, { others: filesRead, run }).result;
    within({ in: 'generator-merge', hasOrigin: origin !== undefined }, () =>
      absorb(resources, step, generated, context.build),
    );
  });
}
