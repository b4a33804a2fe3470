// The charts that a kustomization's own fields name, each as the configuration of the built-in generator.
import { helmChart, helmChartArgs, helmGlobals, PLUGIN_SHAPES, type Kustomization } from '../../../../model/index.ts';
import { field, mapping, withValue, type Mapping, type Node } from '../../../../yaml/index.ts';
import { within } from '../../../errors/abort.ts';
import { decodeJson } from '../../../files/decode.ts';
import { encodeStruct, mappingOf } from '../../../files/encode.ts';
import type { LayerContext } from '../../../resource/build-context.ts';
import type { Generation } from '../generator.ts';
import { chartGenerator } from './chart.ts';

const PLUGIN = 'HelmChartInflationGenerator';

export function chartGenerators(context: LayerContext): Generation[] {
  return entriesOf(context.kustomization).map(({ node, fields }) => {
    const config = withNamespace(context, mapping([...globalsOf(context.kustomization).entries, ...fields.entries]));
    const decode = () => ({ ...decodeJson(config, PLUGIN_SHAPES[PLUGIN], context.build), node });
    return within({ in: 'builtin-config', plugin: PLUGIN, config: () => config }, () =>
      chartGenerator(context, node, decode),
    );
  });
}

function entriesOf({ helmCharts, helmChartInflationGenerator }: Kustomization): { node: Node; fields: Mapping }[] {
  return [
    ...helmCharts.map((chart) => ({ node: chart.node, fields: encodeStruct(helmChart, chart) })),
    ...helmChartInflationGenerator.map((old) => ({
      node: old.node,
      fields: renamed(encodeStruct(helmChartArgs, old)),
    })),
  ];
}

/** kustomize ignores the other fields of the older form. */
function renamed(old: Mapping): Mapping {
  return mappingOf({
    name: field(old, 'chartName'),
    version: field(old, 'chartVersion'),
    repo: field(old, 'chartRepoUrl'),
    valuesFile: field(old, 'values'),
    valuesInline: field(old, 'valuesLocal'),
    valuesMerge: field(old, 'valuesMerge'),
    releaseName: field(old, 'releaseName'),
  });
}

function globalsOf({ helmGlobals: globals, helmChartInflationGenerator: oldCharts }: Kustomization): Mapping {
  if (globals) return encodeStruct(helmGlobals, globals);
  const last = (name: 'chartHome' | 'helmHome'): Node | undefined =>
    oldCharts.findLast((old) => old[name].value)?.[name];
  return mappingOf({ chartHome: last('chartHome'), configHome: last('helmHome') });
}

function withNamespace({ kustomization, inheritedNamespace, build }: LayerContext, config: Mapping): Mapping {
  if (!build.flags['helm-inherits-namespace'] || field(config, 'namespace')) return config;
  const own = kustomization.namespace;
  const namespace = own.value === '' && build.flags['helm-inherits-parent-namespace'] ? inheritedNamespace : own;
  return namespace?.value ? withValue(config, 'namespace', namespace) : config;
}
