import { workspacePath } from '../../go/index.ts';
import type { Kustomization, Step } from '../../model/index.ts';
import { scalar, type Scalar } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import { loadFile } from '../files/folder.ts';
import { kindOf, loadKustomization, type KustomizationFile } from '../files/kustomization.ts';
import type { Folder, FolderContext } from '../files/read-context.ts';
import { routeOf, type BuildContext, type LayerContext } from '../resource/build-context.ts';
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

/**
 * A base is built alone, so only this and the schemas tell two uses of it apart. A chart in it takes a namespace from
 * above, and each use of a chart makes its own random values.
 */
export function variantOf(parent: LayerContext, entry: string): unknown {
  const origin = originBelow(parent, entry);
  return parent.build.helm ? [origin, routeOf(parent.folder), namespaceBelow(parent)?.value] : origin;
}

function namespaceBelow({ kustomization: { namespace }, inheritedNamespace }: LayerContext): Scalar | undefined {
  return namespace.value === '' ? inheritedNamespace : scalar(namespace.value, '!!str');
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
  const inheritedNamespace = namespaceBelow(parent);
  const origin = originBelow(parent, step.subject);
  const namespace = !file.kustomization.namespace.value && namespacePassedDown(parent);
  const kustomization = namespace ? { ...file.kustomization, namespace } : file.kustomization;
  const isBuiltAlone = !listedAsComponent && !namespacePassedDown(parent);
  const visit = isBuiltAlone
    ? JSON.stringify([root, variantOf(parent, step.subject), stage])
    : `${parent.visit}\0${step.key}`;
  const context = layerContextOf(folderContext, { ...file, kustomization }, { origin, inheritedNamespace, visit });
  step.inner = context.layer;
  return context;
}
