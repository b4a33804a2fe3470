// Reads Helm's text as resources. Each gets a source of its own, whose places lie in the template that printed it.
import type { ChartTrace } from '../../../helm/index.ts';
import { textAt, type Mapping, type Source, type Span } from '../../../yaml/index.ts';
import { readDocuments } from '../../files/documents.ts';
import type { ReadContext } from '../../files/read-context.ts';
import type { Render } from './render-cache.ts';

export function renderedDocuments(build: ReadContext, { result, output }: Render): readonly Mapping[] {
  if (!result.ok) return [];
  return readDocuments(build, output, (stretch) => {
    const source = documentSource(stretch, () => result.trace());
    return { source, start: 0, end: source.text.length };
  });
}

/** A file inside a packed chart is not in the workspace, so its archive stands for it. */
export function outsideArchive(span: Span): Span {
  const [, file] = /^(.*?\.tgz)\//.exec(span.source.file) ?? [];
  return file === undefined ? span : { source: { file, text: '' }, start: 0, end: 0 };
}

/** To know the template costs a second run of the chart, so that waits until someone asks. */
function documentSource(stretch: Span, trace: () => ChartTrace): Source {
  let host: Source['host'];
  const hostOf = () => (host ??= templateOf(stretch, trace()));
  return {
    text: textAt(stretch),
    renderedAt: stretch,
    get file() {
      return hostOf().source.file;
    },
    get host() {
      return hostOf();
    },
  };
}

function templateOf(stretch: Span, trace: ChartTrace): NonNullable<Source['host']> {
  const template = trace.documents.findLast(({ start }) => start < stretch.end)?.source ?? stretch.source;
  const { source } = outsideArchive({ source: template, start: 0, end: 0 });
  const offsetOf = (offset: number): number => {
    const at = Math.min(stretch.start + offset, stretch.end - 1);
    const printed = trace.stretchesIn(at, at + 1)[0] ?? trace.stretchesIn(stretch.start, at).at(-1);
    const span = printed?.calls.at(-1)?.span ?? printed?.span;
    if (!printed || span?.source !== source) return 0;
    const isCopied = printed.kind === 'text' && span.end - span.start === printed.end - printed.start;
    if (isCopied) return Math.min(span.start + at - printed.start, span.end - 1);
    return at >= printed.end - 1 && at > printed.start ? span.end - 1 : span.start;
  };
  return { source, offsetOf };
}
