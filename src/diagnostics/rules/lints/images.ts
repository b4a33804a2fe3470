import { folderName, quoted } from '../../../base/index.ts';
import { splitImage } from '../../../engine/index.ts';
import { renameKey, replaceValue, settingOf, textOf, type Node } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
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
