import type { AnnotatedDocument } from '../../../model/index.ts';
import { within } from '../../errors/abort.ts';
import { runStep, type LayerContext } from '../../resource/build-context.ts';
import { once } from '../../resource/earlier-work.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import { sharedAliasesIn } from '../../resource/shared-aliases.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import { builtinOrigin, withGeneratorOrigin } from '../build-metadata.ts';
import { absorb } from './absorb.ts';
import { chartGenerators } from './charts/entries.ts';
import { dataGenerator } from './data.ts';
import type { Generator } from './generator.ts';

/** The generators that a kustomization's own fields ask for. */
export function builtinGenerators(context: LayerContext): Generator[] {
  const { configMapGenerator, secretGenerator, generatorOptions } = context.kustomization;
  const data = (['ConfigMap', 'Secret'] as const).flatMap((kind) => {
    const origin = builtinOrigin(context, `${kind}Generator`);
    const entries = kind === 'Secret' ? secretGenerator : configMapGenerator;
    return entries.map((args) => ({ ...dataGenerator(context, kind, args, generatorOptions), origin }));
  });
  const origin = builtinOrigin(context, 'HelmChartInflationGenerator');
  return [...data, ...chartGenerators(context).map((chart) => ({ ...chart, origin }))];
}

export function runGenerator(context: LayerContext, resources: ResourceSet, generator: Generator): void {
  const { build } = context;
  runStep(context, generator, (step) => {
    const { origin, filesRead } = generator;
    const run = (): AnnotatedDocument[] => {
      const recorder = new WriteRecorder(step);
      return [generator.generate(recorder)].flat().map(({ node, buildAnnotations }) => ({
        buildAnnotations,
        node: origin ? withGeneratorOrigin(context, recorder, node, origin) : node,
      }));
    };
    const generated = once(build, step, step, { others: filesRead && (() => filesRead(step)), run }).result;
    const aliases = build.flags['aliases-are-copies'] ? undefined : sharedAliasesIn(generated.map(({ node }) => node));
    within({ in: 'generator-merge', hasOrigin: origin !== undefined }, () => {
      for (const document of generated) absorb(resources, step, document, { ...build, aliases });
    });
  });
}
