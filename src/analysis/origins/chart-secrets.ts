import { toBase64 } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import type { ChartValue, ValueSupply } from '../../helm/index.ts';
import { pathOfField } from '../../yaml/index.ts';
import { chartBehind, chartOriginsOf, chartsIn } from './charts.ts';
import { outputLineOf } from './output-lines.ts';
import { originsOf } from './writes.ts';

export interface ChartValueInSecret {
  readonly value: ChartValue;
  /** The one that counts, or one that it overrode. */
  readonly supply: ValueSupply;
  /** Whether the field of the Secret holds only this value. */
  readonly isWhole: boolean;
  /** Whether it is written in the chart itself. */
  readonly isDefault: boolean;
}

/** The values that charts print into the data of Secrets. */
export function chartValuesInSecrets(trace: Trace): ChartValueInSecret[] {
  if (chartsIn(trace).length === 0) return [];
  const secrets = trace.output.filter(({ resource }) => resource.id.kind === 'Secret');
  const lines = secrets
    .flatMap((owner) => owner.printed.lines.map((_, index) => outputLineOf(owner, index)!))
    .filter(({ field }) => ['data', 'stringData'].includes(String(pathOfField(field)[0])));
  return lines.flatMap((line) =>
    originsOf(trace, line).flatMap((origin) => {
      const { node } = origin;
      const chart = chartBehind(trace, origin.span)?.chart;
      if (!chart || node.kind !== 'scalar') return [];
      return chartOriginsOf(chart, origin, line).flatMap((each) => {
        if (each.kind !== 'value' && each.kind !== 'overridden-value') return [];
        const { value, supply, span } = each;
        const text = String(value.scalar ?? '');
        const isWhole = text !== '' && [text, toBase64(text)].includes(node.value.replace(/\s+$/, ''));
        return { value, supply, isWhole, isDefault: isInOrBelow(span.source.file, chart.folder) };
      });
    }),
  );
}
