import { workspacePath } from '../../go/index.ts';
import type { Kustomization, Step } from '../../model/index.ts';
import type { Scalar } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import { loadFile } from '../files/folder.ts';
import { kindOf, loadKustomization, type KustomizationFile } from '../files/kustomization.ts';
import type { Folder, FolderContext } from '../files/read-context.ts';
import type { BuildContext, LayerContext } from '../resource/build-context.ts';
import { originBelow } from '../steps/build-metadata.ts';

export function layerContextOf<Build extends BuildContext>(
  folderContext: FolderContext<Build>,
  file: KustomizationFile,
  rest: Pick<LayerContext, 'origin' | 'inheritedNamespace' | 'visit'>,
): LayerContext<Build> {
  const { kustomization } = file;
  const isComponent = kindOf(kustomization) === 'Component';
  const layer = { dir: workspacePath(folderContext.folder.root), isComponent, node: kustomization.node, steps: [] };
  return { ...folderContext, ...file, ...rest, layer, stepCounts: new Map() };
}

/** Makes a kustomization's `openapi` the schema of the build, unless an earlier one has. */
export function chooseSchema(folderContext: FolderContext<BuildContext>, { openapi }: Kustomization): void {
  const path = openapi.get('path')?.value;
  folderContext.build.schemas.choose(openapi.get('version')?.value, path && loadFile(folderContext, path).source);
}

/** The `namespace` that a base or a component takes as its own if it has none. */
export function namespacePassedDown({ build, kustomization: { namespace } }: LayerContext): Scalar | undefined {
  return build.flags['namespace-passed-down'] && namespace.value ? namespace : undefined;
}

export function enter<Build extends BuildContext>(
  parent: LayerContext<Build>,
  folder: Folder,
  step: Step,
): LayerContext<Build> {
  const folderContext = { build: parent.build, folder };
  const [{ root }, { stage }] = [folder, parent.build.schemas];
  const file = within({ in: 'layer-load', root }, () => loadKustomization(folderContext));
  chooseSchema(folderContext, file.kustomization);
  const kind = kindOf(file.kustomization);
  const listedAsComponent = step.kind === 'component';
  if ((kind === 'Component') !== listedAsComponent) {
    fail({ code: 'component-misplaced', span: step.span, root, kind, listedAsComponent });
  }
  const inheritedNamespace = parent.kustomization.namespace.value || parent.inheritedNamespace;
  const origin = originBelow(parent, step.subject);
  const namespace = !file.kustomization.namespace.value && namespacePassedDown(parent);
  const kustomization = namespace ? { ...file.kustomization, namespace } : file.kustomization;
  // A base is built alone, so only its origin and the schemas tell two uses of it apart.
  const isBuiltAlone = !listedAsComponent && !namespacePassedDown(parent);
  const visit = isBuiltAlone ? JSON.stringify([root, origin, stage]) : `${parent.visit}\0${step.key}`;
  const context = layerContextOf(folderContext, { ...file, kustomization }, { origin, inheritedNamespace, visit });
  step.inner = context.layer;
  return context;
}
