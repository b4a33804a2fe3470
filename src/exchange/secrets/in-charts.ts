// A chart's templates are programs, and its values are secret where a template puts them in a Secret.
import { chartValuesInSecrets } from '../../analysis/index.ts';
import { BYTE_ORDER_MARK } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { ancestorsOf } from '../../go/index.ts';
import { isChartTemplate, TEMPLATE_ACTION } from '../../model/index.ts';
import { inFile, textAt, writtenAt, type Span } from '../../yaml/index.ts';
import { describeValue, type SecretCandidate } from './candidates.ts';
import { excerptOf, scalarExcerpt, slice } from './excerpt.ts';

export interface ValueInSecret {
  readonly key: string;
  readonly text: string;
  readonly span: Span;
}

/** A value that also stands in another resource, such as a host or a user name, is no secret because of a Secret. */
export function valuesInSecrets(trace: Trace): ValueInSecret[] {
  const others = trace.output.filter(({ resource }) => resource.id.kind !== 'Secret');
  return chartValuesInSecrets(trace).flatMap(({ value, supply, isWhole, isDefault }) => {
    const { span, path } = supply;
    const written = writtenAt({ span })?.node;
    if (!span || written?.kind !== 'scalar' || !['string', 'number'].includes(value.type)) return [];
    // Of a connection string, the chart's own parts are such as a port or a mode.
    if (!isWhole && (isDefault || value.type === 'number')) return [];
    const word = new RegExp(`(?<![\\w])${written.value.replace(/[^\w\s]/g, '\\$&')}(?![\\w])`);
    if (!isWhole && others.some(({ printed }) => word.test(printed.text))) return [];
    return { key: String(path.findLast((key) => typeof key === 'string')), text: written.value, span: inFile(span) };
  });
}

/** Those of `values` that are written in this text. */
export function candidatesAmong(values: readonly ValueInSecret[], file: string, text: string): SecretCandidate[] {
  const shift = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  return values.flatMap(({ key, text: value, span }) => {
    const [start, end] = [span.start + shift, span.end + shift];
    if (span.source.file !== file || text.slice(start, end) !== textAt(span)) return [];
    const what = describeValue(key, ', which a chart puts in a Secret');
    return { key, what, value: scalarExcerpt(slice(excerptOf(text), start, end), value) };
  });
}

/** Whether a file is a template, or lies in another folder of a chart and is written to be run with `tpl`. */
export function isRunByChart(path: string, text: string, hasFile: (path: string) => boolean): boolean {
  if (isChartTemplate(path, hasFile)) return true;
  if (/(?:^|\/)values[^/]*$/.test(path) || !/\{\{[^{}]*\.(?:Values|Release)\./.test(text)) return false;
  return ancestorsOf(path).some((folder) => hasFile(`${folder}/Chart.yaml`));
}

const LITERAL = /"((?:[^"\\\n]|\\.)*)"|`([^`]*)`|\/\*([^]*?)\*\//dg;

/** The same text with spaces for its actions, so that the rest can be read as YAML. */
export function withoutActions(template: string): string {
  return template.replace(TEMPLATE_ACTION, (action) => action.replace(/[^\r\n]/g, ' '));
}

/** Tells whether a range lies in a template's own text or in one of its strings, and so holds none of its code. */
export function dataTestFor(template: string): (range: { start: number; end: number }) => boolean {
  const isCode = new Uint8Array(template.length);
  for (const { 0: action, index } of template.matchAll(TEMPLATE_ACTION)) {
    isCode.fill(1, index, index + action.length);
    for (const { indices } of action.matchAll(LITERAL)) {
      const [start, end] = indices!.slice(1).find(Boolean)!;
      isCode.fill(0, index + start, index + end);
    }
  }
  return ({ start, end }) => !isCode.subarray(start, end).includes(1);
}
