// Quotes that are removed although they were needed, and quotes that stay as part of the data.
import { spanKey } from '../../../analysis/index.ts';
import { groupBy, listed, quoted } from '../../../base/index.ts';
import {
  BLOCK_VALUE,
  replaceText,
  replaceValue,
  styleOfString,
  textAt,
  textOf,
  type Span,
} from '../../../yaml/index.ts';
import { causeSpanOf, keysOf, type DocumentField } from './fields.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** Only placeholders and what can be part of a number. With any other text, the value stays a string. */
const PLACEHOLDERS = /^[\d.]*(?:\$(?:\{[A-Za-z_][^{}]*\}|[A-Z_]\w*\b)[\d.]*)+$/;

export function quotesDropped({ fields }: TraceIndex): Lint[] {
  const bare = fields.flatMap((field) => {
    const { node } = field;
    const [text, span] = [textOf(node), causeSpanOf(node)];
    if (!span || !text.includes('$') || !PLACEHOLDERS.test(text)) return [];
    const wasQuoted = [`"${text}"`, `'${text}'`].includes(textAt(span));
    return wasQuoted && styleOfString(text, BLOCK_VALUE, 'v2') === 'plain'
      ? [{ node: { ...node, span }, text, field }]
      : [];
  });
  return byFile(bare, ({ node }) => node.span).map((values) => {
    const [{ node, text }] = values;
    return {
      code: 'quotes-dropped',
      facts: [node.span.source.file],
      title: `Placeholders in ${quoted(node.span.source.file)} come out without their quotes`,
      details: [
        `The output keeps only the quotes that YAML needs, and ${quoted(text)} needs none. If a later tool puts \`true\` or \`8080\` in its place, the value is no longer a string.`,
      ],
      help: 'Put the quotes in the value that is substituted. Or write a block scalar (`|`), which stays a string but ends in a line break.',
      marks: values.map((value) => ({ span: value.node.span, label: 'loses its quotes' })),
      propose: () => [
        values.every((value) => takesLineBreak(value.field)) && {
          title: `Write ${values.length > 1 ? 'them as block scalars' : 'it as a block scalar'}`,
          edits: values.flatMap((value) => replaceValue(value.node, `${value.text}\n`)),
          effect: () => 'Each value stays a string after substitution, but now ends in a line break.',
        },
      ],
    };
  });
}

/** The cluster would refuse a name, a label or an image that ends in a line break. */
function takesLineBreak(field: DocumentField): boolean {
  const isIdentifier = /(name|namespace|image|host)$/i.test(String(field.key));
  return keysOf(field)[0] === 'data' || !(isIdentifier || /(labels|selector)$/i.test(String(field.parent?.key)));
}

export function envQuotesKept(traceIndex: TraceIndex): Lint[] {
  const generators = traceIndex.runsOf('configMapGenerator', 'secretGenerator').flat();
  const quotedValues = generators
    .flatMap((step) => traceIndex.writtenBy(step))
    .flatMap(({ node: { write }, key }) => {
      // A value that a generator read from a file has the entry of that file in `because`.
      const [entry] = write?.because ?? [];
      const line = write && entry ? textAt(write.span) : '';
      const value = line.slice(`${key}=`.length);
      if (!write || !line.startsWith(`${key}=`) || !/^(["']).*\1$/.test(value.trimEnd())) return [];
      return [{ key: String(key), span: { ...write.span, start: write.span.end - value.length } }];
    });
  return byFile(quotedValues, ({ span }) => span).map((values) => ({
    code: 'env-quotes-kept',
    facts: [values[0].span.source.file],
    title: `Quotes in ${quoted(values[0].span.source.file)} become part of the values`,
    details: [
      `An env file is not a shell script. Everything after \`=\` is data, so the quotes stay in ${listed(values.map(({ key }) => quoted(key)))}. Under \`literals\` they would be removed.`,
    ],
    help: 'Remove the quotes. A value with spaces needs none.',
    marks: values.map(({ span }) => ({ span, label: 'the quotes are kept' })),
    propose: () => [
      {
        title: 'Remove the quotes',
        edits: values.flatMap(({ span }) => replaceText(span, textAt(span).trimEnd().slice(1, -1))),
      },
    ],
  }));
}

/** Each place once, in written order. */
function byFile<Item>(items: readonly Item[], spanOf: (item: Item) => Span): [Item, ...Item[]][] {
  const distinct = groupBy(items, (item) => spanKey(spanOf(item))).map(([item]) => item);
  return groupBy(
    distinct.toSorted((left, right) => spanOf(left).start - spanOf(right).start),
    (item) => spanOf(item).source.file,
  );
}
