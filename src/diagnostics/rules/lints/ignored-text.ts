// Text that kustomize drops while it reads a file, before any step could record it.
import { fileAndLine, kustomizationIn, kustomizationSource, PATCH_STEPS } from '../../../analysis/index.ts';
import { folderName, groupBy, quoted } from '../../../base/index.ts';
import {
  field,
  inFile,
  isEmpty,
  looseDocuments,
  nodesIn,
  replaceText,
  textAt,
  textOf,
  writtenAt,
  type Entry,
  type Node,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { repairRepeatedKey } from '../../fixes/repeated-key.ts';
import { patchOf } from '../../inputs.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** A repeated key is an error in a resource. In a kustomization or a JSON patch, the last one wins in silence. */
export function keyRepeated(traceIndex: TraceIndex): Lint[] {
  const { trace, layers } = traceIndex;
  const trees = new Set([
    ...[...layers.keys()].flatMap((dir) => kustomizationIn(trace.workspace, dir) ?? []),
    ...traceIndex.runsOf(...PATCH_STEPS).flatMap(([step]) => patchOf(trace, step).operations),
  ]);
  return [...trees]
    .flatMap((tree) => nodesIn(tree))
    .flatMap((node) => {
      const repeat = repeatIn(node);
      if (!repeat) return [];
      const [first, second] = repeat;
      const name = textOf(first.key);
      return {
        code: 'key-repeated',
        facts: [inFile(first.key.span!).source.file, name],
        title: `${quoted(name)} at ${fileAndLine(first.key.span)} is ignored, because the key comes again`,
        details: ['Of two equal keys in one mapping, kustomize takes the last and reports no error.'],
        help: 'Put both under one key. If the second starts another item of a list, put a `-` before it.',
        marks: [mark(first.key, 'is ignored'), mark(second.key, 'takes its place')],
        propose: () => repairRepeatedKey(first, second),
      };
    });
}

/** The first two entries of a key, if the first says something that the second does not. */
function repeatIn(node: Node): [Entry, Entry] | undefined {
  if (node.kind !== 'mapping') return undefined;
  const pairs = groupBy(node.entries, ({ key }) => textOf(key)).flatMap(([first, second]): [Entry, Entry][] =>
    second ? [[first, second]] : [],
  );
  const textIn = ({ value }: Entry): string => (value.span ? textAt(value.span).trim() : '');
  const hiding = pairs.find(([first, second]) => !isEmpty(first.value) && textIn(first) !== textIn(second));
  // Where a dash is missing, the second item starts with the first key, whose two values may be equal.
  return hiding && pairs[0]![0] === node.entries[0] && isListItem(node) ? pairs[0] : hiding;
}

function isListItem(node: Node): boolean {
  return writtenAt(node)?.parent?.node.kind === 'sequence';
}

export function documentIgnored({ trace, layers }: TraceIndex): Lint[] {
  return [...layers.keys()].flatMap((dir) => {
    const source = kustomizationSource(trace.workspace, dir);
    const second = source?.text.includes('\n---') ? looseDocuments(source, 2)[1] : undefined;
    const key = second?.entries[0]?.key;
    if (!source || !key?.span) return [];
    const start = source.text.lastIndexOf('\n---', key.span.start) + 1;
    const isResource = !['', 'Kustomization', 'Component'].includes(textOf(field(second, 'kind')));
    return {
      code: 'document-ignored',
      facts: [dir],
      title: `The kustomization in ${folderName(dir)} has a second document, which is ignored`,
      details: ['kustomize reads a kustomization only up to the `---`, and reports no error.'],
      help: isResource ? 'Move it to a file of its own, and list that file.' : 'Remove the `---`.',
      marks: [mark(key, 'is ignored')],
      propose: () => [
        !isResource && {
          title: 'Remove the `---`',
          edits: replaceText({ source, start, end: source.text.indexOf('\n', start) + 1 }, ''),
        },
      ],
    };
  });
}
