// Puts what a traced run recorded into the form of `ChartTrace`.
import type { Node } from '../../yaml/index.ts';
import { decode } from '../data/bytes.ts';
import { partsIn, type Decision } from '../data/origin.ts';
import { folderOf, isPartial } from '../objects/scopes.ts';
import type { Document } from '../output/documents.ts';
import type { PlacedDocument } from '../output/print.ts';
import type { Tracer } from '../template/tracer.ts';
import type { ChartTrace, ChartValue } from '../types.ts';
import type { ChartUse } from '../values/coalesce.ts';
import type { Release } from '../values/dependencies.ts';
import type { SuppliedValue } from '../values/records.ts';
import { skippedBlocks, stretchesOf } from './source-map.ts';

export interface TracedRun {
  readonly release: Release;
  readonly top: SuppliedValue;
  readonly tracer: Tracer;
  readonly placed: readonly PlacedDocument[];
  readonly omitted: readonly Document[];
}

export function traceOf({ release, top, tracer, placed, omitted }: TracedRun): ChartTrace {
  for (const { path, slot, span } of release.switches) if (span) tracer.noteRead(top.at(path, slot), span);
  const stretches = stretchesOf(placed);
  const textOf = ({ file, start, end }: Document) => decode(file.text.slice(start, end));
  let unread: ChartValue[] | undefined;
  return {
    documents: placed.map((document) => ({
      start: document.offset,
      end: document.offset + textOf(document).length,
      template: decode(document.file.name),
      source: document.file.source,
      kind: document.role === 'test' ? 'hook' : document.role,
    })),
    stretches,
    // One step wider, for the empty stretch of a missing value at either end.
    stretchesIn: (start, end) =>
      partsIn(stretches, start - 1, end + 1).filter(
        (stretch) => stretch.start === stretch.end || (stretch.end > start && stretch.start < end),
      ),
    skipped: skippedBlocks([...tracer.decisions, ...subchartDecisions(release, top)], placed),
    omitted: omitted.flatMap((document) =>
      document.role === 'manifest' ? [] : { why: document.role, source: document.file.source, text: textOf(document) },
    ),
    values: () => descendantsOf(top),
    valueAt: (path) => top.at(path),
    reads: () =>
      Array.from(tracer.reads, ([value, spans]) => ({ value, spans: [...spans.values()] })).filter(
        ({ value }) => value !== top,
      ),
    unread: () => (unread ??= unreadValues(top, tracer)),
  };
}

const descendantsOf = (value: SuppliedValue): SuppliedValue[] =>
  value.children().flatMap((child) => [child, ...descendantsOf(child)]);

/** Each template of a subchart that is turned off counts as a skipped block. */
function subchartDecisions({ root, turnedOff }: Release, top: SuppliedValue): Decision[] {
  const withInner = (use: ChartUse): ChartUse[] => [use, ...use.subcharts.flatMap(withInner)];
  return turnedOff.flatMap(({ use: off, by: { path, slot, span } }) =>
    withInner(off).flatMap((use) =>
      use.chart.templates.flatMap((file): Decision[] => {
        if (!span || isPartial(file.name)) return [];
        const source = file.source();
        const skipped = { branch: 'body', span: { source, start: 0, end: source.text.length } } as const;
        const template = `${folderOf(root, use)}/${file.name}`;
        return [
          { kind: 'dependency', span, origin: { value: top.at(path, slot) }, skipped, calls: undefined, template },
        ];
      }),
    ),
  );
}

function unreadValues(top: SuppliedValue, { reads }: Tracer): ChartValue[] {
  // To ask for `a.b`, even in vain, is to read `a`. A global that one chart reads is read at each of its paths.
  const readNodes = new Set<Node | undefined>();
  for (const { path } of reads.keys()) path.forEach((_, at) => readNodes.add(top.at(path.slice(0, at + 1)).node));
  const reported = new Set<Node | undefined>([undefined]);
  const isRead = (value: SuppliedValue): boolean =>
    (value.node !== undefined && readNodes.has(value.node)) || value.children().some(isRead);
  const visit = (value: SuppliedValue): ChartValue[] => {
    if (value.node === undefined || isRead(value)) return value.children().flatMap(visit);
    return reported.size < reported.add(value.node).size ? [value] : [];
  };
  return visit(top);
}
