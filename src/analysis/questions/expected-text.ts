import { LIMITS } from '../../base/index.ts';
import {
  describeYamlProblem,
  isEmpty,
  mapChildren,
  placeOf,
  readResourceDocuments,
  sourceOf,
  textAt,
  toJsonValue,
  withEntries,
  YamlError,
  type Node,
} from '../../yaml/index.ts';

/** A line that stands for parts left out, such as `...`, `- …` or `(...)`. */
const ELLIPSIS = /^[ \t]*(?:- )?[([<]?(?:\.{3,}|…)[)\]>]?[ \t]*\r?$/gm;

/** The first and last line of a code block that was copied from Markdown. */
const FENCES = /^\uFEFF?```\w*|(?<=\n)```(?=\s*$)/g;

/** The documents of an expected output as JSON trees, or what is wrong with its text. */
export function readExpected(text: string, isPartial: boolean): readonly Node[] | string {
  try {
    const yaml = text.replace(FENCES, '');
    const source = sourceOf('', isPartial ? yaml.replace(ELLIPSIS, '') : yaml);
    const documents = readResourceDocuments(source, { remaining: LIMITS.copiedNodes }).map(toJsonValue);
    const prose = documents.find(({ kind }) => kind === 'scalar')?.span;
    if (prose) return `Line ${placeOf(prose).line}: this is plain text. Write fields, such as \`replicas: 3\`.`;
    const hasGaps = isPartial && /\.{3}|…/.test(text);
    return documents.map((each) => (hasGaps ? withoutGaps(each) : each)).filter((document) => !isEmpty(document));
  } catch (thrown) {
    if (!(thrown instanceof YamlError)) throw thrown;
    const { problem } = thrown;
    return (problem.span ? `Line ${placeOf(problem.span).line}: ` : '') + describeYamlProblem(problem);
  }
}

/** A key with only dots under it or after it may have any value. */
function withoutGaps(node: Node): Node {
  if (node.kind !== 'mapping') return mapChildren(node, withoutGaps);
  const isGap = (value: Node): boolean =>
    value.kind === 'scalar' && /^(?:\.{3,}|…)?$/.test(value.span ? textAt(value.span).trim() : value.value);
  const entries = node.entries.filter(({ value }) => !isGap(value));
  return mapChildren(withEntries(node, entries), withoutGaps);
}
