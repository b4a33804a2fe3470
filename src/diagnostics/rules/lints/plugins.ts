import { kindAndName } from '../../../analysis/index.ts';
import { firstState } from '../../../engine/index.ts';
import { apiVersionOf } from '../../../model/index.ts';
import { documentsOf, moveItems, textOf, field } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { markResource, type Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function pluginAsResource({ resources, layers }: TraceIndex): Lint[] {
  const plugins = resources.filter(({ id }) => apiVersionOf(id) === 'builtin');
  // A folder that holds only these is made to be listed under `transformers` or `generators`.
  if (plugins.length === resources.length) return [];
  return plugins.map((plugin) => {
    const { step, node, id } = firstState(plugin);
    const list = id.kind.endsWith('Generator') ? 'generators' : 'transformers';
    const documents = node.span ? documentsOf(node.span.source) : [];
    const holdsOnlyPlugins = documents.every((document) => textOf(field(document, 'apiVersion')) === 'builtin');
    return {
      code: 'plugin-as-resource',
      facts: [step.key, id.kind, id.name],
      title: `The ${kindAndName(id)} is printed, and does not run`,
      details: ['All that `resources` lists goes into the output as it is.'],
      help: `List it under \`${list}\`.`,
      marks: [mark(step, 'lists it as a resource'), markResource(plugin, 'does not run')],
      propose: () => [
        holdsOnlyPlugins && {
          title: `List it under \`${list}\``,
          edits: moveItems([step.node], layers.get(step.layer)?.node, list),
          isAsked: ({ earlier, after }) => !!after || (!!earlier && apiVersionOf(earlier.id) === 'builtin'),
        },
      ],
    };
  });
}
