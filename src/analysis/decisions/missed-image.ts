// An `images` entry that matches nothing, and the image that it was most likely meant for.
import { folderName, getOrCreate, listed, memoize, nearestAmong, quoted } from '../../base/index.ts';
import { splitImage, type Trace } from '../../engine/index.ts';
import type { FieldPath, Resource } from '../../model/index.ts';
import { textOf, type Node } from '../../yaml/index.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { formatPath } from '../short-text.ts';
import type { Decision } from './decisions.ts';
import { loadedLater, stateAmong, tellLoadedLater, type LoadedLater } from './loaded-later.ts';
import { causeOf, labelled, stepAt, type LabelledSpan, type Story } from './story.ts';

type ImageUnmatched = Decision<'image-unmatched'>;

/** `image` is a value in a resource. */
export type MissedImage = { readonly image: Node } & (
  | LoadedLater
  /** `by` is the value as the step that changed the name wrote it. */
  | { readonly how: 'renamed-earlier'; readonly by: Node }
  | { readonly how: 'written-later' }
  | { readonly how: 'outside-field-specs'; readonly resource: Resource; readonly path: FieldPath }
  | { readonly how: 'similar' }
);

export function missedImage(trace: Trace, decision: ImageUnmatched): MissedImage | undefined {
  const { step, present } = decision;
  const wanted = decision.name.value;
  const { byName, renamed, byLastPart, nearestPart } = imagesSeenBy(decision);
  const rename = renamed.get(wanted);
  if (rename) return { how: 'renamed-earlier', ...rename };
  for (const { image, resource, path } of imagesOfOutput(trace).get(wanted) ?? []) {
    const seen = stateAmong(present, resource);
    if (!seen) return { ...loadedLater(trace, step, resource), image };
    if (step.fields?.test(seen, path)?.because === 'outside-field-specs')
      return { how: 'outside-field-specs', image, resource: seen, path };
    if (image.write) return { how: 'written-later', image };
  }
  // The same image with another tag or registry, or an image whose name differs by a typing error.
  const { name } = splitImage(wanted);
  const own = lastPartOf(name);
  const typo = (part = ''): Node | undefined =>
    Math.abs(part.length - own.length) <= 1 ? byLastPart.get(part) : undefined;
  const image = byName.get(name) ?? byLastPart.get(own) ?? typo(nearestPart(own));
  return image && { how: 'similar', image };
}

export function imageNameOf(image: Node): string {
  return splitImage(textOf(image)).name;
}

function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

function imagesSeenBy({ present, imagesIn }: ImageUnmatched): ReturnType<typeof indexImages> {
  return getOrCreate(indexes(imagesIn), present, () => indexImages(present.flatMap(imagesIn)));
}

/** Entries that follow each other and change nothing see the same resources, so they share one index. */
const indexes = memoize((_: ImageUnmatched['imagesIn']) => new WeakMap<object, ReturnType<typeof indexImages>>());

function indexImages(images: readonly Node[]) {
  const byName = new Map(images.map((image) => [imageNameOf(image), image]));
  const byLastPart = new Map([...byName].map(([name, image]) => [lastPartOf(name), image]));
  const renamed = new Map<string, { image: Node; by: Node }>();
  for (const image of images) {
    for (let by = image; by.write?.replaced; by = by.write.replaced) {
      const old = imageNameOf(by.write.replaced);
      if (old !== imageNameOf(by)) renamed.set(old, { image, by });
    }
  }
  const names = listed([...byName.keys()].map(quoted));
  return { byName, byLastPart, renamed, names, nearestPart: nearestAmong([...byLastPart.keys()]) };
}

/** By each name that they have had, the values of the output under a key that speaks of an image. */
const imagesOfOutput = memoize(({ output }: Trace) => {
  const found = new Map<string, { image: Node; resource: Resource; path: FieldPath }[]>();
  const path: (string | number)[] = [];
  const visit = (resource: Resource, node: Node, key: string | number): void => {
    path.push(key);
    if (node.kind === 'sequence') node.items.forEach((item, index) => visit(resource, item, index));
    else if (node.kind === 'mapping') for (const entry of node.entries) visit(resource, entry.value, textOf(entry.key));
    else if (typeof key === 'string' && /image(name)?$/i.test(key)) {
      for (let image: Node | undefined = node; image; image = image.write?.replaced)
        getOrCreate(found, imageNameOf(image), () => []).push({ image, resource, path: path.slice(1) });
    }
    path.pop();
  };
  for (const { resource } of output)
    if (resource.id.kind !== 'CustomResourceDefinition') visit(resource, resource.node, '');
  return found;
});

export function tellImageUnmatched(decision: ImageUnmatched, miss: MissedImage | undefined): Story {
  const { step, name } = decision;
  const span = name.span ?? step.span;
  const { byName, names } = imagesSeenBy(decision);
  const seen = byName.size > 0 ? `it finds only ${names}` : 'it finds no image at all';
  const cause = miss
    ? tellMiss(decision, miss)
    : labelled(undefined, `In the resources of ${folderName(step.layer)}, ${seen}.`);
  return {
    title: `The \`images\` entry ${quoted(name.value)} in ${folderName(step.layer)} matches no image`,
    marks: [
      labelled(span, 'matches nothing'),
      ...(miss?.how === 'renamed-earlier' ? [labelled(cause.span, 'changes the image first')] : []),
      ...(miss ? [labelled(causeOf(miss.image), `the image here is ${quoted(textOf(miss.image))}`)] : []),
    ],
    sentences: [
      labelled(span, `The entry at ${fileAndLine(span)} asks for an image named ${quoted(name.value)}.`),
      cause,
    ],
  };
}

function tellMiss({ step }: ImageUnmatched, miss: MissedImage): LabelledSpan {
  const [span, name] = [causeOf(miss.image), quoted(imageNameOf(miss.image))];
  switch (miss.how) {
    case 'loaded-later':
      return tellLoadedLater(step, miss);
    case 'renamed-earlier': {
      const write = miss.by.write!;
      const by = write.parts?.find((part) => part.name === 'name')?.span ?? write.span;
      return labelled(
        by,
        `But ${stepAt(write.step, by)} runs earlier, and has changed that name to ${quoted(imageNameOf(miss.by))}.`,
      );
    }
    case 'written-later':
      return labelled(span, `That image is written only later, by ${stepAt(miss.image.write!.step, span)}.`);
    case 'outside-field-specs':
      return labelled(
        span,
        `${fileAndLine(span)} has it in ${quoted(formatPath(miss.path))} of the ${kindAndName(miss.resource.id)}. kustomize looks only in \`containers\`, \`initContainers\` and the fields under \`images\` in \`configurations\`.`,
      );
    case 'similar':
      return labelled(
        span,
        `The image at ${fileAndLine(span)} is named ${name}. \`name\` must be that whole name, with its registry and without its tag.`,
      );
  }
}
