// A chart printed the resource. The cause of a fact is then a value, a condition or a setting of the chart's entry.
import { chartBehind, chartTraceOf, fileAndLine, stretchesAt, valuesBehind } from '../../../analysis/index.ts';
import { groupBy, quoted } from '../../../base/index.ts';
import { firstState, outsideArchive } from '../../../engine/index.ts';
import type { ChartValue, Condition } from '../../../helm/index.ts';
import { entriesByKey, removeNodes, setField, textOf, writtenAt, type Node } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { chartEntry, isUsersOwn, skipMerge, valuePathName } from '../../fixes/chart-values.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { decodedBase64, nested, substitute, valueOf } from '../edits/values.ts';
import { ancestorsOf, fieldIn } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { leftOut } from './chart-blocks.ts';
import { blameValue, misplacedValue, setValue, tellValue, type InChart } from './chart-values.ts';

export function inChart(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const first = firstState(fact.resource);
  const own = chartBehind(outline.trace, first.node.span);
  if (fact.kind === 'value') {
    return ancestorsOf(fact.actual!).flatMap(({ node }) => {
      const use = !node.write && chartBehind(outline.trace, node.span);
      return use ? printedValue({ ...use, outline }, fact, node) : [];
    });
  }
  if (!own || fact.kind === 'order') return [];
  const [use, { node, holders }] = [{ ...own, outline }, fieldIn(first, fact)];
  if (fact.kind === 'unwanted') return node?.span ? printedThoughUnwanted(use, node) : [];
  const holder = holders.at(-1)!;
  return node ? [] : [...addedByValue(use, fact, holder, holders.length - 1), ...leftOut(use, fact, holder)];
}

function printedValue(use: InChart, fact: ResourceFact, printed: Node): Cause[] {
  const stretches = stretchesAt(chartTraceOf(use.chart)!, printed.span!);
  const template =
    stretches[0] && outsideArchive((stretches.find(({ kind }) => kind === 'action') ?? stretches[0]).span);
  const texts = [textOf(fact.actual), textOf(fact.wanted)];
  // What the chart would have to print, since later steps may add to it.
  const needed = substitute(texts[0]!, texts[1]!, textOf(printed))?.to;
  const pairs = [[textOf(printed), needed], [textOf(printed), needed ?? ''].map(decodedBase64)];
  const changed = (from: string): string | undefined =>
    pairs
      .map(([has, wants]) => (has === undefined || wants === undefined ? undefined : substitute(has, wants, from)?.to))
      .find((to) => to !== undefined);
  const values = valuesBehind(use.chart, printed.span!, printed);
  const ofValues = values.map((value): Cause => {
    const own = value.scalar === undefined ? '' : String(value.scalar);
    // An empty value gave way to a default, which may be any part of the text.
    const parts =
      own === ''
        ? [
            textOf(printed),
            ...textOf(printed)
              .split(/[:@/-]/)
              .toReversed(),
          ]
        : [own];
    const options = parts
      .flatMap((part) => (part === '' ? needed : changed(part)) ?? [])
      .map((to) =>
        to === texts[1]
          ? valueOf(fact.wanted!)
          : typeof value.scalar === 'number' && /^\d+$/.test(to)
            ? Number(to)
            : to,
      );
    const flipped = typeof value.scalar === 'boolean' ? [!value.scalar] : [];
    return {
      code: 'value-differs',
      evidence: EVIDENCE.busyRequest + Number(options.length > 0) / 2 + Number(own !== '') / 10,
      reason: `the chart prints it from its value ${valuePathName(value.path)}`,
      story: [tellValue(use, value), told(template, `the template prints it at ${fileAndLine(template)}`)],
      marks: [...blameValue(use, value, 'gives the value'), mark({ span: template }, 'prints it')],
      propose: () => [...options.slice(0, 3), ...flipped].map((to) => setValue(use, value, to)),
    };
  });
  const ofSettings = (['releaseName', 'namespace'] as const).flatMap((key): Cause | [] => {
    const [builtIn, fallback] =
      key === 'namespace' ? ['Release.Namespace', 'default'] : ['Release.Name', 'release-name'];
    const setting = use.chart.config[key];
    const to = stretches.some(({ builtIns }) => builtIns.some(({ name }) => name === builtIn))
      ? changed(setting.value || fallback)
      : undefined;
    if (to === undefined) return [];
    const at = setting.span ?? use.step.span;
    return {
      code: 'value-differs',
      evidence: EVIDENCE.nearMiss,
      reason: `the chart prints it from \`.${builtIn}\``,
      story: [
        told(
          at,
          setting.value
            ? `Helm gets ${quoted(setting.value)} as the \`${key}\``
            : `the entry at ${fileAndLine(at)} has no \`${key}\`, so Helm uses ${quoted(fallback)}`,
        ),
        told(template, `the template prints it at ${fileAndLine(template)}`),
      ],
      marks: [mark({ span: at }, `gives the \`${key}\``), mark({ span: template }, 'prints it')],
      propose: () => [
        { title: `Set ${quoted(`${key}: ${to}`)} in the chart's entry`, edits: setField(chartEntry(use), key, to) },
      ],
    };
  });
  return [
    ...ofSettings,
    ...ofValues,
    ...values.flatMap((value) => misplacedValue(use, value)),
    ...conditionsAround(use, printed, 'value-differs'),
  ];
}

function printedThoughUnwanted(use: InChart, node: Node): Cause[] {
  const fromValues = valuesBehind(use.chart, node.span!, node)
    .filter(({ supply }) => supply)
    .slice(0, 1);
  return [
    ...conditionsAround(use, node, 'unwanted-write'),
    ...fromValues.map((value): Cause => ({
      code: 'unwanted-write',
      evidence: EVIDENCE.busyRequest,
      reason: `the chart prints it from its value ${valuePathName(value.path)}`,
      story: [tellValue(use, value), told(node.span, `the template prints it at ${fileAndLine(node.span)}`)],
      marks: [...blameValue(use, value, 'gives it'), mark(node, 'prints it')],
      propose: () => {
        const removal = setValue(use, value, null);
        const unmerged = skipMerge(chartEntry(use));
        const own = isUsersOwn(use, value.supply) ? removeNodes(writtenAt({ span: value.supply?.span })?.node) : [];
        return [
          { title: `Remove ${valuePathName(value.path)} from the values`, edits: own },
          removal,
          unmerged && { title: `${removal.title}. ${unmerged.title}`, edits: [...removal.edits, ...unmerged.edits] },
        ];
      },
    })),
  ];
}

/** The conditions that let a node in, the innermost first. */
function conditionsAround(use: InChart, node: Node, code: Cause['code']): Cause[] {
  const span = { ...node.span!, end: node.span!.start };
  const conditions = stretchesAt(chartTraceOf(use.chart)!, span)[0]?.conditions ?? [];
  return conditions.slice(0, 2).flatMap((condition, depth) =>
    flagsOf(condition).flatMap((value): Cause[] => {
      const at = outsideArchive(condition.span);
      const cause: Cause = {
        code,
        evidence: (code === 'unwanted-write' ? EVIDENCE.nearMiss : EVIDENCE.written + 0.1) - depth / 2,
        reason: `the chart's value ${valuePathName(value.path)} turns it on`,
        story: [tellValue(use, value), told(at, `so the condition at ${fileAndLine(at)} lets the template print it`)],
        marks: [...blameValue(use, value, 'decides'), mark({ span: at }, 'lets it in')],
        propose: () => [setValue(use, value, !value.scalar)],
      };
      return [cause, ...misplacedValue(use, value)];
    }),
  );
}

function flagsOf({ values }: Condition): ChartValue[] {
  return values.filter(({ type }) => type === 'boolean').slice(0, 3);
}

/** The template prints a map or a list of the values here, so the missing part can be added to that. */
function addedByValue(use: InChart, fact: ResourceFact, holder: Node, depth: number): Cause[] {
  const key = fact.path[depth];
  const traced = chartTraceOf(use.chart)!;
  // A line that `toYaml` prints leads to its own value, so the map is the one around that.
  const maps = [...entriesByKey(holder)]
    .slice(0, 20)
    .flatMap(([name, entry]) =>
      (entry.key.span ? valuesBehind(use.chart, entry.key.span, entry.value) : []).flatMap(({ path }) =>
        path.includes(name) ? traced.valueAt(path.slice(0, path.lastIndexOf(name))) : [],
      ),
    );
  const whole = holder.span && entriesByKey(holder).size === 0 ? valuesBehind(use.chart, holder.span) : [];
  return groupBy([...maps, ...whole], ({ path }) => JSON.stringify(path))
    .map(([value]) => value)
    .filter(({ type, path }) => type === 'map' && path.length > 0 && typeof key === 'string')
    .slice(0, 3)
    .map((value): Cause => {
      const inner = nested(fact, depth + 1, valueOf(fact.wanted!));
      return {
        code: 'nothing-asks',
        evidence: EVIDENCE.busyRequest,
        reason: `the chart's value ${valuePathName(value.path)} does not have it`,
        story: [told(holder.span, `the template prints ${valuePathName(value.path)} at ${fileAndLine(holder.span)}`)],
        marks: blameValue(use, value, 'does not have it'),
        propose: () => [setValue(use, { path: [...value.path, key!], supply: undefined }, inner)],
      };
    });
}
