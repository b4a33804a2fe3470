// What the editor needs only in a resource or a patch: the types of Kubernetes.
import type { LayerFacts } from '../../../language/index.ts';
import { buildClient } from '../../state/build.ts';

export { completeResource, resourceHelpAt } from '../../../language/index.ts';

export function layerFactsOf(file: string): LayerFacts {
  const noAnswer = () => undefined;
  return {
    patchedKinds: (patch) => buildClient.askWhileTyping('patchedKinds', file, patch).catch(noAnswer),
    definedType: (gvk) => buildClient.askWhileTyping('definedType', file, gvk).catch(noAnswer),
    listMerges: (gvk, paths) => buildClient.askWhileTyping('listMerges', file, gvk, paths).catch(noAnswer),
  };
}
