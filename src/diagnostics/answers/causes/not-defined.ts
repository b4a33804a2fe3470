// A whole resource is missing, and no file of the build defines it.
import { withoutHash, type Fact } from '../../../analysis/index.ts';
import { folderName } from '../../../base/index.ts';
import { idOfNode } from '../../../model/index.ts';
import { appendItems, entriesByKey, field, keyOf, textOf, type YamlFields } from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import { setting } from '../../inputs.ts';
import type { Cause } from '../cause.ts';
import { decodedBase64, valueOf } from '../edits/values.ts';
import type { BuildOutline } from '../outline.ts';
import { nothingAsks, MOST_LAYERS } from './not-asked.ts';

export function notDefined(outline: BuildOutline, { wanted }: Fact): Cause[] {
  const id = wanted && idOfNode(wanted);
  const key = { ConfigMap: 'configMapGenerator', Secret: 'secretGenerator' }[id?.kind ?? ''];
  const isHashed = !!id && withoutHash(id.name) !== id.name;
  return outline.layers.slice(0, MOST_LAYERS).map((layer, at) => {
    const list = keyOf(setting(layer.node, isHashed && key ? key : 'resources')) ?? layer.node;
    const affixes = outline.steps.filter(
      (step) =>
        /^name(?:Prefix|Suffix)$/.test(step.kind) &&
        [layer, ...outline.entriesAbove(layer).map((entry) => outline.layerOf(entry))].includes(outline.layerOf(step)),
    );
    const name = affixes.reduceRight(
      (text, { kind, subject }) =>
        kind === 'namePrefix'
          ? text.replace(subject, '')
          : text.endsWith(subject)
            ? text.slice(0, -subject.length)
            : text,
      withoutHash(id?.name ?? ''),
    );
    const literals = [...entriesByKey(field(wanted, 'data'))].map(
      ([each, { value }]) => `${each}=${id?.kind === 'Secret' ? (decodedBase64(textOf(value)) ?? '') : textOf(value)}`,
    );
    const isComplete = wanted && field(wanted, 'apiVersion') && id?.name;
    const type = textOf(field(wanted, 'type'));
    return nothingAsks(
      -at / 50,
      list,
      `no file or generator that ${folderName(layer.dir)} lists defines it`,
      (): (Proposal | false)[] => [
        !!key &&
          isHashed && {
            title: `Add a generator for it to ${folderName(layer.dir)}`,
            edits: appendItems(layer.node, key, [
              { name, type: type && type !== 'Opaque' ? type : undefined, literals },
            ]),
          },
        !!isComplete &&
          !isHashed && {
            title: `Add it to ${folderName(layer.dir)}, as a new file`,
            edits: addListedFile(
              outline.trace,
              layer,
              'resources',
              `${name}-${id.kind.toLowerCase()}`.replace(/[^\w-]/g, '-'),
              {
                ...(valueOf(wanted) as YamlFields),
                metadata: { ...(valueOf(field(wanted, 'metadata')!) as YamlFields), name },
              },
            ),
          },
      ],
    );
  });
}
