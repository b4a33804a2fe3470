// Builds a kustomization. A layer takes in bases, components and folders of plugins, which are layers again, so that
// whole recursion is in this module.
import { EMPTY_CONFIG, isRemoteFile, type Resource, type Step } from '../../model/index.ts';
import { embeddedSource, isMalformed, type Scalar } from '../../yaml/index.ts';
import { abortOf, attempt, within } from '../errors/abort.ts';
import type { CauseInContext } from '../errors/error-cause.ts';
import { loadFile, namesFolder, openFolder } from '../files/folder.ts';
import type { Folder } from '../files/read-context.ts';
import { addBase, emptyAccumulator, type Accumulator } from '../resource/accumulator.ts';
import { addStep, type LayerContext } from '../resource/build-context.ts';
import { runTransformer, type Transformer } from '../steps/action.ts';
import type { Generator } from '../steps/generators/generator.ts';
import { builtinGenerators, runGenerator } from '../steps/generators/generators.ts';
import { dropLocalConfig } from '../steps/local-config.ts';
import { runValidator } from '../steps/transformers/validator.ts';
import { bindVars } from '../steps/vars/vars.ts';
import type { BuiltBase, PipelineContext } from './base-cache.ts';
import { builtinTransformers } from './builtin-transformers.ts';
import { loadConfigurations } from './configurations.ts';
import { loadCrds } from './crds.ts';
import { enter, namespacePassedDown, variantOf } from './enter-layer.ts';
import { configurePlugin, failMisplaced } from './plugins.ts';
import { addDocuments, addFile, readDistinct } from './resource-file.ts';
import { nested, withinTask, type Task } from './task.ts';

type LayerInPipeline = LayerContext<PipelineContext>;

/** Builds one kustomization, in kustomize's fixed order. The order of keys in the file does not matter. */
export function* buildLayer(context: LayerInPipeline, accumulator: Accumulator): Task<void> {
  const { kustomization, build } = context;
  const { flags } = build;
  const components = (): Task<void> => withinTask({ in: 'components' }, applyComponents(context, accumulator));
  Object.assign(build.progress, { layer: context.layer, resources: accumulator.resources });

  for (const field of ['resources', 'bases'] as const) {
    yield* withinTask({ in: 'resources' }, accumulateResources(context, accumulator, field, kustomization[field]));
  }
  if (!flags['components-after-generators']) yield* components();
  configure(context, accumulator);
  yield* generate(context, accumulator);
  if (flags['components-after-generators']) yield* components();
  yield* transform(context, accumulator);
  within({ in: 'vars', vars: kustomization.vars }, () => bindVars(accumulator, kustomization.vars));
  if (!flags['local-config-dropped-last']) dropLocalConfig(context, accumulator.resources);
}

function configure(context: LayerInPipeline, accumulator: Accumulator): void {
  const { configurations, crds } = context.kustomization;
  const { configs } = context.build;
  const own = loadConfigurations(context, configurations);
  accumulator.config = within({ in: 'config-merge' }, () => configs.merge(accumulator.config, own));
  const fromCrds = within({ in: 'crds', paths: crds }, () => loadCrds(context, crds));
  accumulator.config = within({ in: 'config-merge' }, () => configs.merge(accumulator.config, fromCrds));
}

/**
 * All generators are configured before the first one runs, so an error in a configuration comes first. The same holds
 * in `transform`.
 */
function* generate(context: LayerInPipeline, { resources }: Accumulator): Task<void> {
  const builtin = builtinGenerators(context);
  const plugins = yield* withinTask({ in: 'generator-plugins' }, loadGenerators(context));
  for (const generator of [...builtin, ...plugins]) runGenerator(context, resources, generator);
}

function* transform(context: LayerInPipeline, { resources, config }: Accumulator): Task<void> {
  const builtin = builtinTransformers(context, config);
  const plugins = yield* loadTransformers(context, 'transformers');
  for (const transformer of [...builtin, ...plugins]) runTransformer(context, resources, transformer);
  for (const validator of yield* loadTransformers(context, 'validators')) runValidator(context, resources, validator);
}

function* accumulateResources(
  context: LayerInPipeline,
  accumulator: Accumulator,
  field: string,
  entries: readonly Scalar[],
): Task<void> {
  for (const entry of entries)
    yield* withinTask({ in: 'entry', field, entry }, accumulateEntry(context, accumulator, entry));
}

function* applyComponents(context: LayerInPipeline, accumulator: Accumulator): Task<void> {
  for (const entry of context.kustomization.components) {
    yield* withinTask({ in: 'entry', field: 'components', entry }, applyComponent(context, accumulator, entry));
  }
}

/**
 * kustomize tries each entry as a file and then as a folder, and reports both failures. We keep the one that counts.
 */
function* accumulateEntry(context: LayerInPipeline, accumulator: Accumulator, entry: Scalar): Task<void> {
  if (!namesFolder(context, entry)) {
    const asFile = attempt(() => addFile(context, accumulator.resources, entry));
    if (asFile.ok) return;
    const { cause, contexts } = asFile.error;
    const standsAlone = isRemoteFile(entry.value) || (cause.code === 'yaml' && isMalformed(cause.problem));
    const asFolder = standsAlone ? undefined : errorOf(() => openFolder(context, entry));
    if (asFolder) contexts.push({ in: 'file-entry', asFolder });
    throw asFile.error;
  }
  try {
    yield* accumulateBase(context, accumulator, entry);
  } catch (thrown) {
    const error = abortOf(thrown);
    const asFile = errorOf(() => within({ in: 'resource-file', path: entry.value }, () => loadFile(context, entry)));
    if (asFile) error.contexts.push({ in: 'folder-entry', asFile });
    throw error;
  }
}

function errorOf(run: () => unknown): CauseInContext | undefined {
  const tried = attempt(run);
  return tried.ok ? undefined : tried.error;
}

function* accumulateBase(context: LayerInPipeline, accumulator: Accumulator, entry: Scalar): Task<void> {
  const { build } = context;
  const step = addStep(context, { kind: 'base', node: entry, subject: entry.value });
  const folder = openFolder(context, entry);
  const buildIt = () => nested(buildBase(context, folder, step));
  // A base that takes its parent's namespace points into the parent's file, which the cache does not watch.
  const base = yield* namespacePassedDown(context)
    ? buildIt()
    : build.bases.get({ build, folder }, variantOf(context, entry.value), buildIt);
  step.inner = base.layer;
  Object.assign(build.progress, { layer: context.layer, resources: accumulator.resources });
  within({ in: 'layer-merge', root: folder.root }, () => addBase(build, accumulator, base));
}

function* buildBase(parent: LayerInPipeline, folder: Folder, step: Step): Task<BuiltBase> {
  const context = enter(parent, folder, step);
  const accumulator = emptyAccumulator(parent.build);
  yield* withinTask({ in: 'layer', root: folder.root }, buildLayer(context, accumulator));
  return { ...accumulator, resources: accumulator.resources.resources(), layer: context.layer };
}

function* applyComponent(parent: LayerInPipeline, accumulator: Accumulator, entry: Scalar): Task<void> {
  const step = addStep(parent, { kind: 'component', node: entry, subject: entry.value });
  const folder = within({ in: 'component-path' }, () => openFolder(parent, entry));
  yield* withinTask({ in: 'component' }, nested(buildComponent(parent, folder, step, accumulator)));
}

function* buildComponent(parent: LayerInPipeline, folder: Folder, step: Step, accumulator: Accumulator): Task<void> {
  const { build } = parent;
  yield* withinTask({ in: 'layer', root: folder.root }, buildLayer(enter(parent, folder, step), accumulator));
  build.progress.layer = parent.layer;
  // kustomize merges a component's result into an empty set, which checks identities and field specs again.
  within({ in: 'layer-merge', root: folder.root }, () => {
    accumulator.resources.failOnClash();
    accumulator.config = build.configs.merge(EMPTY_CONFIG, accumulator.config);
  });
}

function* loadGenerators(context: LayerInPipeline): Task<Generator[]> {
  const configs = yield* accumulateConfigs(context, 'generators');
  return configs.map((config) =>
    within({ in: 'generator-plugin' }, () => {
      const { plugin, origin } = configurePlugin(context, config);
      return 'generate' in plugin ? { ...plugin, origin } : failMisplaced(config, 'generator');
    }),
  );
}

function* loadTransformers(context: LayerInPipeline, field: 'transformers' | 'validators'): Task<Transformer[]> {
  const configs = yield* accumulateConfigs(context, field);
  return configs.map((config) => {
    const { plugin, origin } = configurePlugin(context, config);
    return 'generate' in plugin ? failMisplaced(config, 'transformer') : { actions: plugin, origin };
  });
}

/** Inline entries come first. A folder is built like a base, and its output is the configurations. */
function* accumulateConfigs(
  outer: LayerInPipeline,
  field: 'generators' | 'transformers' | 'validators',
): Task<readonly Resource[]> {
  const { build, kustomization } = outer;
  if (kustomization[field].length === 0) return [];
  // Reading the configurations must add no steps to the layer.
  const context = {
    ...outer,
    layer: { ...outer.layer, steps: [] },
    stepCounts: new Map<string, number>(),
    visit: `${outer.visit}\0${field}`,
  };
  const progress = { ...build.progress };
  const accumulator = emptyAccumulator(build);
  const paths: Scalar[] = [];
  for (const entry of kustomization[field]) {
    const step = addStep(context, { kind: 'file', node: entry });
    const inline = attempt(() => readDistinct(context, step, embeddedSource(entry)));
    if (!inline.ok) paths.push(entry);
    else {
      within({ in: 'inline-plugin', role: field === 'generators' ? 'generator' : 'transformer' }, () =>
        addDocuments(context, accumulator.resources, step, inline.value, context.fileName),
      );
    }
  }
  yield* accumulateResources(context, accumulator, field, paths);
  Object.assign(build.progress, progress);
  return accumulator.resources.resources();
}
