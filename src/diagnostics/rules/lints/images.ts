import { folderName, quoted } from '../../../base/index.ts';
import { splitImage } from '../../../engine/index.ts';
import { renameKey, replaceValue, setField, settingOf, textOf, type Entry, type Node } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { entryOf } from '../../inputs.ts';
import { markCause } from './fields.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function tagSuffixTwice(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('images').flatMap((runs) => {
    const [step] = runs;
    const entry = settingOf(step.node, 'tagSuffix');
    const suffix = textOf(entry?.value);
    if (!entry || suffix === '') return [];
    const tagOf = (image: Node | undefined): string => splitImage(textOf(image)).tag;
    const images = runs.flatMap((run) => traceIndex.writtenBy(run)).map(({ node }) => node);
    const doubled = images.filter((image) => tagOf(image) === tagOf(image.write?.replaced) + suffix + suffix);
    const [first] = doubled;
    if (!first) return [];
    const [tag, otherTag] = new Set(images.map((image) => tagOf(image.write?.replaced) + suffix));
    return {
      code: 'tag-suffix-twice',
      facts: [step.key],
      title: `The \`tagSuffix\` for ${quoted(step.subject)} in ${folderName(step.layer)} is added twice`,
      details: [
        `The image comes out as ${quoted(textOf(first))}. kustomize looks for images in two ways, and adds the suffix each time it finds one.`,
      ],
      help: 'Write the whole tag as `newTag`.',
      marks: [
        mark(entry.value, 'added twice'),
        ...doubled.map((image) => markCause(image.write?.replaced, `becomes ${quoted(textOf(image))}`)),
      ],
      propose: () => [
        tag !== undefined &&
          otherTag === undefined && {
            title: `Use ${quoted(`newTag: ${tag}`)}`,
            edits: [...renameKey(entry.key, 'newTag'), ...replaceValue(entry.value, tag)],
          },
      ],
    };
  });
}

/** Any other character may belong to a placeholder, such as `${TAG:-latest}`. */
const PLAIN_REFERENCE = /^[\w./:-]+$/;

export function imageHasTwoTags(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('images').flatMap((runs) => {
    const [step] = runs;
    const entry = entryOf(step);
    const [name, tag] = [settingOf(entry, 'newName'), settingOf(entry, 'newTag')];
    const images = runs.flatMap((run) => traceIndex.writtenBy(run)).map(({ node }) => textOf(node));
    const image = images.find((text) => PLAIN_REFERENCE.test(text) && /:(?!\d+\/).*:/.test(text));
    const blamed = textOf(tag?.value).includes(':') ? tag : splitImage(textOf(name?.value)).tag && name;
    if (!image || !blamed) return [];
    return {
      code: 'image-has-two-tags',
      facts: [step.key],
      title: `The entry for ${quoted(step.subject)} in ${folderName(step.layer)} gives the invalid image ${quoted(image)}`,
      details: ['kustomize writes the name, a colon and the tag. It does not look inside `newName` or `newTag`.'],
      help: 'Give only the name in `newName`, only the tag in `newTag`, and a digest in `digest`.',
      marks: [mark(blamed.value, blamed === tag ? 'is more than a tag' : 'is more than a name')],
      propose: () => [splitReference(entry, blamed, blamed === tag ? name : tag)],
    };
  });
}

/** `other` is the one of `newName` and `newTag` that is not to blame. If the entry has it, it stays. */
function splitReference(entry: Node, { key, value }: Entry, other: Entry | undefined): Proposal {
  if (textOf(value).startsWith('sha256:')) return { title: 'Give it as `digest`', edits: renameKey(key, 'digest') };
  const { name, tag } = splitImage(textOf(value));
  const isName = textOf(key).toLowerCase() === 'newname';
  const kept = replaceValue(value, isName ? name : tag);
  if (other) return { title: `Keep only the ${isName ? 'name' : 'tag'} there`, edits: kept };
  return {
    title: 'Put the name in `newName`, and the tag in `newTag`',
    edits: [...kept, ...setField(entry, isName ? 'newTag' : 'newName', isName ? tag : name, textOf(key))],
  };
}
