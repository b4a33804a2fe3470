// Makes a plugin from its configuration, as listed under `generators`, `transformers` or `validators`.
import type { Resource } from '../../model/index.ts';
import { toJsonTree } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import type { LayerContext, StepPlan } from '../resource/build-context.ts';
import { originalId } from '../resource/resource.ts';
import { pluginOrigin, type ConfigOrigin } from '../steps/build-metadata.ts';
import { builtinPlugin, type Plugin } from './builtin-plugins.ts';

export function configurePlugin(
  context: LayerContext,
  config: Resource,
): { plugin: Plugin; origin: ConfigOrigin | undefined } {
  const id = originalId(config);
  const span = config.node.span;
  if (config.id.group !== '' || config.id.version !== 'builtin') fail({ code: 'plugin-disabled', span, id });
  const make = builtinPlugin(config.id.kind, context.build.flags) ?? fail({ code: 'builtin-unknown', span, id });
  const tree = within({ in: 'plugin-marshal', id }, () => toJsonTree(config.node));
  const plugin = within({ in: 'plugin-config', id, node: config.node }, () => make(context, tree));
  const configured = <Plan extends StepPlan>(plan: Plan): Plan => ({
    ...plan,
    settings: [...(plan.settings ?? []), config.node],
  });
  return {
    plugin: 'generate' in plugin ? configured(plugin) : plugin.map(configured),
    origin: pluginOrigin(context, config),
  };
}

export function failMisplaced(config: Resource, role: 'generator' | 'transformer'): never {
  return fail({ code: 'plugin-misplaced', span: config.node.span, id: originalId(config), role });
}
