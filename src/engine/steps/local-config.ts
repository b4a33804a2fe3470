import { memoize } from '../../base/index.ts';
import { valueOf, type Resource } from '../../model/index.ts';
import { field } from '../../yaml/index.ts';
import { crash, within } from '../errors/abort.ts';
import { expectResource } from '../files/documents.ts';
import { showBuildAnnotations } from '../resource/build-annotations.ts';
import { runStep, type LayerContext } from '../resource/build-context.ts';
import type { ResourceSet } from '../resource/resource-set.ts';

export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';

/** Drops the resources that are there only to configure the build. Any value but "false" marks one. */
export function dropLocalConfig(context: LayerContext, resources: ResourceSet): void {
  runStep(context, { kind: 'localConfig', node: context.layer.node }, (step) => {
    for (const slot of resources.slots()) {
      const { resource } = slot;
      const { kind, name } = resource.id;
      // The error prints the annotations in which kustomize keeps earlier names.
      if (kind === '' || name === '')
        within({ in: 'resource', resource }, () => expectResource(showBuildAnnotations(resource)));
      if (isLocalConfig(resource)) resources.remove(slot, step);
    }
    const clash = resources.findClash();
    if (clash) {
      const { node, id } = clash.second;
      const name = field(node, 'metadata', 'name');
      crash(
        `two resources of kind \`${id.kind}\` end up with the name \`${id.name}\``,
        name?.write?.span ?? name?.span,
      );
    }
  });
}

const isLocalConfig = memoize(({ node }: Resource): boolean => {
  const mark = field(node, 'metadata', 'annotations', LOCAL_CONFIG);
  return mark !== undefined && valueOf(mark) !== 'false';
});
