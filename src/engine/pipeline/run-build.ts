// One build, from the top kustomization to the printed resources.
import { exceededLimit, isHelmVersion, isRelease, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import { fail } from '../errors/abort.ts';
import { topFolder } from '../files/folder.ts';
import { loadKustomization } from '../files/kustomization.ts';
import type { FolderContext } from '../files/read-context.ts';
import type { BuildFolder, BuiltTop } from '../resource/flux-runner.ts';
import type { PipelineContext } from './base-cache.ts';
import { buildErrorOf } from './build-error.ts';
import { chooseSchema, layerContextOf } from './enter-layer.ts';
import { finish, print } from './finish.ts';
import { buildLayer } from './layer.ts';
import { runTask } from './task.ts';
import { emptyAccumulator } from '../resource/accumulator.ts';
import type { OutputResource, Printed, Trace } from '../resource/trace.ts';

export function runBuild(build: PipelineContext, workspace: Workspace): Trace {
  const { flags, schemas, progress } = build;
  const known = () => ({
    workspace,
    flags,
    schemas,
    layer: progress.top,
    inputs: build.inputs,
    runHelm: build.renders.runner,
    runFlux: build.runFlux,
  });
  try {
    return { ...buildWorkspace(build, workspace), ...known(), failure: undefined };
  } catch (thrown) {
    return { failure: buildErrorOf(thrown, build), ...known(), config: undefined, output: [] };
  }
}

function buildWorkspace(build: PipelineContext, workspace: Workspace): Pick<Trace, 'config' | 'output'> {
  const { dir, release = NEWEST_RELEASE, loadRestrictor, flux } = workspace;
  if (!isRelease(release)) fail({ code: 'unknown-release', span: undefined, release });
  if (build.helm !== undefined && !isHelmVersion(build.helm))
    fail({ code: 'unknown-helm', span: undefined, version: String(build.helm) });
  const limit = exceededLimit(workspace);
  if (limit) fail({ code: 'limit', span: undefined, limit });

  const buildFolder: BuildFolder = (folder, file) => buildTop({ build, folder }, file);
  const { accumulator, ordered } = flux
    ? build.runFlux!({ build, dir, flux, buildFolder })
    : buildFolder(topFolder(build, dir, loadRestrictor !== 'none'));
  return { config: accumulator.config, output: withLineNumbers(print(ordered)) };
}

function buildTop(folderContext: FolderContext<PipelineContext>, file = loadKustomization(folderContext)): BuiltTop {
  const { build } = folderContext;
  const origin = file.kustomization.buildMetadata.length > 0 ? { path: '', repo: '', ref: '' } : undefined;
  const context = layerContextOf(folderContext, file, {
    origin,
    inheritedNamespace: undefined,
    visit: JSON.stringify(['top', origin]),
  });
  build.progress.top = build.progress.layer = context.layer;
  chooseSchema(folderContext, file.kustomization);
  const accumulator = emptyAccumulator(build);
  runTask(buildLayer(context, accumulator));
  return { context, accumulator, ordered: finish(context, accumulator) };
}

function withLineNumbers(output: readonly Printed[]): OutputResource[] {
  let firstLine = 1;
  return output.map(({ resource, printed }) => {
    const lastLine = firstLine + printed.lineCount - 1;
    const numbered = { resource, printed, firstLine, lastLine };
    firstLine = lastLine + 2;
    return numbered;
  });
}
