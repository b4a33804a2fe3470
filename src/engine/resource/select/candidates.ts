// Narrows down the resources that a selector has to test, so that many selectors on many resources stay linear.
import { isLiteral } from '../../../go/index.ts';
import type { Selector } from '../../../model/index.ts';
import { field, textOf } from '../../../yaml/index.ts';
import { INTERNAL } from '../build-annotations.ts';
import type { MetadataMap } from '../metadata.ts';
import type { ResourceSet, Slot } from '../resource-set.ts';
import type { Attribute } from '../slot-index.ts';
import { labelSelectorOf } from './label-selector.ts';
import { dottedSource } from './patterns.ts';

/** For a patch's `target`, whose labels are read only if all else matches. */
export function candidatesFor(resources: ResourceSet, selector: Selector): Slot[] {
  return (
    byName(resources, selector) ?? byMetadata(resources, selector) ?? byKind(resources, selector) ?? resources.slots()
  );
}

export function byName(resources: ResourceSet, { name: { value } }: Pick<Selector, 'name'>): Slot[] | undefined {
  if (value === '' || dottedSource(value) === undefined) return undefined;
  if (isLiteral(value)) return resources.named(value);
  return startingWith(resources, value, {
    id: 'name',
    valuesOf: ({ id, buildAnnotations }) => [id.name, ...buildAnnotations.previousNames],
  });
}

/** The slots with a value that starts with this pattern. Its only special characters must be dots. */
export function startingWith(resources: ResourceSet, pattern: string, texts: Attribute): Slot[] {
  const dots = Array.from(pattern, (character) => character === '.');
  const masked = (text: string): string =>
    Array.from(text)
      .slice(0, dots.length)
      .map((character, at) => (dots[at] ? '.' : character))
      .join('');
  const attribute: Attribute = {
    id: `${texts.id} ${dots.map(Number).join('')}`,
    valuesOf: (resource) => texts.valuesOf(resource)?.map(masked),
  };
  return resources.having(attribute, [pattern]);
}

/** Undefined unless a selector names values, and can neither fail nor warn for the resources that lack them. */
export function byMetadata(
  resources: ResourceSet,
  { labelSelector, annotationSelector }: Selector,
): Slot[] | undefined {
  const [labels, annotations] = [labelSelectorOf(labelSelector), labelSelectorOf(annotationSelector)];
  if (!labels.ok || !annotations.ok || labels.canWarn || annotations.canWarn) return undefined;
  const required = [
    ...labels.required.map((each) => ({ ...each, map: 'labels' as const })),
    ...annotations.required.flatMap((each) =>
      each.key.startsWith(INTERNAL) ? [] : { ...each, map: 'annotations' as const },
    ),
  ].map(({ map, key, values }) => ({ attribute: pairAttribute(map, key), values }));
  const [fewest] = required.toSorted(
    (left, right) =>
      resources.countHaving(left.attribute, left.values) - resources.countHaving(right.attribute, right.values),
  );
  return fewest && resources.having(fewest.attribute, fewest.values);
}

function pairAttribute(map: MetadataMap, key: string): Attribute {
  return {
    id: `${map} ${key}`,
    valuesOf({ node }) {
      // A list in place of the pairs can be read as pairs, or make kustomize crash.
      const metadata = field(node, 'metadata');
      if (
        [metadata, field(metadata, 'labels'), field(metadata, 'annotations')].some((each) => each?.kind === 'sequence')
      )
        return undefined;
      const pairs = field(metadata, map);
      const entries = pairs?.kind === 'mapping' ? pairs.entries.filter((entry) => textOf(entry.key) === key) : [];
      // Some releases read a null as empty text.
      return entries.flatMap(({ value }) => (value.tag === '!!null' ? ['', textOf(value)] : textOf(value)));
    },
  };
}

const KIND: Attribute = { id: 'kind', valuesOf: ({ id }) => [id.kind] };

function byKind(resources: ResourceSet, { kind: { value } }: Selector): Slot[] | undefined {
  return value !== '' && isLiteral(value) ? resources.having(KIND, [value]) : undefined;
}
