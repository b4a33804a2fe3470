// The origins inside a chart, as the page shows them.
import { quoted } from '../../base/index.ts';
import { outsideArchive } from '../../engine/index.ts';
import type { ValueSupply } from '../../helm/index.ts';
import { lineWithin, placeOf, scalar, textAt, writtenAt, type Span } from '../../yaml/index.ts';
import { formatPath, shortValue } from '../short-text.ts';
import type { ChartOrigin } from './charts.ts';

/** One for each line and role. */
export function describeChartOrigins(origins: readonly ChartOrigin[]) {
  const described = origins.map((origin) => {
    const { span } = origin;
    const outside = outsideArchive(span);
    const inside = span.source.file.slice(outside.source.file.length + 1);
    return {
      ...wordsFor(origin),
      place: placeOf(outside),
      isOverwritten: origin.kind === 'overridden-value',
      note: outside === span ? undefined : `In the packed chart, at ${inside}:${lineWithin(span)}.`,
    };
  });
  const keyOf = ({ title, place, note }: (typeof described)[number]) => [title, place.file, place.line, note].join();
  return [...new Map(described.map((each) => [keyOf(each), each])).values()];
}

function wordsFor(origin: ChartOrigin): { value: string; title: string } {
  switch (origin.kind) {
    case 'template':
      return { value: lineAround(origin.span), title: 'template' };
    case 'call':
      return { value: lineAround(origin.span), title: `through \`${origin.call.kind}\`` };
    case 'built-in':
      return { value: shortValue(scalar(textAt(origin.span))), title: quoted(`.${origin.read.name}`) };
    default:
      return { value: writtenValue(origin.supply), title: `value ${quoted(formatPath(origin.supply.path))}` };
  }
}

function lineAround({ source: { text }, start }: Span): string {
  const lineStart = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  return shortValue(scalar(/.*/.exec(text.slice(lineStart))![0]));
}

function writtenValue({ span }: ValueSupply): string {
  return shortValue(writtenAt({ span })?.node ?? scalar(span ? textAt(span) : ''));
}
