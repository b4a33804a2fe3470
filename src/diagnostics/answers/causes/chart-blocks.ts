// A chart has what is missing, and a condition or a setting of its entry leaves it out.
import { chartsIn, chartTraceOf, fileAndLine, type Fact } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { outsideArchive } from '../../../engine/index.ts';
import type { ChartValue, SkippedBlock } from '../../../helm/index.ts';
import {
  appendItems,
  field,
  inRendered,
  setField,
  textAt,
  textOf,
  type Node,
  type Span,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { apisAskedFor, chartEntry, valuePathName } from '../../fixes/chart-values.ts';
import { leavesIn } from '../../inputs.ts';
import { EVIDENCE, type Cause } from '../cause.ts';
import { nested, valueOf } from '../edits/values.ts';
import type { BuildOutline } from '../outline.ts';
import { blameValue, misplacedValue, setValue, tellValue, type InChart } from './chart-values.ts';

const MOST_BLOCKS = 5;

/** For a whole resource that is missing. */
export function notRendered(outline: BuildOutline, fact: Fact): Cause[] {
  return chartsIn(outline.trace).flatMap((each) => {
    const use = { ...each, outline };
    return [...leftOut(use, fact, undefined), ...omitted(use, fact)];
  });
}

/** The blocks that did not run, and that look like what is missing. `holder` is where it belongs. */
export function leftOut(use: InChart, fact: Fact, holder: Node | undefined): Cause[] {
  const range = holder?.span && inRendered(holder.span);
  const keys = fact.path.filter((key) => typeof key === 'string');
  const words = new Set(
    holder
      ? [...keys.slice(-2), ...leavesIn(fact.wanted).flatMap(({ key, node }) => [key, node.value])]
      : [textOf(field(fact.wanted, 'kind'))],
  );
  const rank = ({ skipped, offset, condition }: SkippedBlock): number => {
    const text = textAt(skipped);
    if (!holder)
      return [...words].some((kind) => new RegExp(`^kind: *["']?${kind.replace(/\W/g, '')}\\b`, 'm').test(text))
        ? 1 + nameFit(fact, skipped)
        : 0;
    // A block at the end of a mapping starts just after it.
    const isInside = range && offset !== undefined && range.start - 40 <= offset && offset <= range.end + 2;
    const own = new Set(`${text} ${textAt(condition.span)}`.split(/[^\w-]+/));
    const shared = [...words].filter((word) => word && own.has(word)).length;
    // A block that writes no key itself may print anything.
    const mayHaveIt = shared > 0 || !/^[ -]*[\w./-]+:/m.test(text);
    return isInside && mayHaveIt ? 0.1 + shared / words.size + Number(own.has(String(keys.at(-1)))) : 0;
  };
  const blocks = (chartTraceOf(use.chart)?.skipped ?? []).map((block) => ({ block, fit: rank(block) }));
  return blocks
    .filter(({ fit }) => fit > 0)
    .toSorted((left, right) => right.fit - left.fit)
    .slice(0, MOST_BLOCKS)
    .flatMap(({ block, fit }) => causeOfBlock(use, fact, block, Math.min(fit, 1.5)));
}

/** Of several templates for one kind, that whose file is named like the resource. */
function nameFit({ wanted }: Fact, skipped: Span): number {
  const parts = textOf(field(wanted, 'metadata', 'name')).split('-');
  return parts.filter((part) => skipped.source.file.includes(part)).length / (2 * parts.length);
}

function causeOfBlock(use: InChart, fact: Fact, { condition }: SkippedBlock, fit: number): Cause[] {
  const at = outsideArchive(condition.span);
  const base = { code: 'block-left-out', evidence: EVIDENCE.written + fit } as const;
  const leaves = told(
    at,
    `so the ${condition.kind === 'dependency' ? 'condition of the subchart' : `\`${condition.kind}\``} at ${fileAndLine(at)} leaves the block out`,
  );
  const apis = apisAskedFor(condition.builtIns);
  const ofApis = apis.slice(0, 2).map((api): Cause => ({
    ...base,
    reason: `the chart prints it only if the cluster has ${quoted(api)}`,
    story: [
      told(
        use.step.span,
        `\`helm template\` asks no cluster, and ${fileAndLine(use.step.span)} does not list that under \`apiVersions\``,
      ),
      leaves,
    ],
    marks: [mark(use.step, 'lacks `apiVersions`'), mark({ span: at }, 'leaves it out')],
    propose: () => [
      { title: `Add ${quoted(api)} to \`apiVersions\``, edits: appendItems(chartEntry(use), 'apiVersions', [api]) },
    ],
  }));
  const ofValues = condition.values.slice(0, 3).map((value): Cause => ({
    ...base,
    evidence: base.evidence - Number(value.scalar === true) / 2,
    reason: `the chart's value ${valuePathName(value.path)} leaves it out`,
    story: [tellValue(use, value), leaves],
    marks: [...blameValue(use, value, 'decides'), mark({ span: at }, 'leaves it out')],
    propose: () => valuesToTry(fact, value).map((each) => setValue(use, value, each)),
  }));
  return [...ofValues, ...ofApis, ...condition.values.flatMap((value) => misplacedValue(use, value))];
}

/** A block under `with` or `range` mostly prints the very value that it tests. */
function valuesToTry(fact: Fact, { type, scalar }: ChartValue): YamlValue[] {
  if (type === 'boolean') return [!scalar];
  const { resource, path, wanted } = fact;
  if (!resource || !wanted) return type === 'missing' ? [true] : [];
  const around = [0, 1].flatMap((up) =>
    up < path.length ? [nested({ ...fact, resource }, path.length - up, valueOf(wanted))] : [],
  );
  const inside = wanted.kind === 'mapping' ? wanted.entries.slice(0, 2).map(({ value }) => valueOf(value)) : [];
  const leaf = leavesIn(wanted)
    .slice(-1)
    .map(({ node }) => valueOf(node));
  return [...around, ...inside, ...(wanted.kind === 'scalar' ? [] : leaf), ...(type === 'missing' ? [true] : [])];
}

const SETTINGS = { crd: ['includeCRDs', true], hook: ['skipHooks', false], test: ['skipTests', false] } as const;

function omitted(use: InChart, { wanted }: Fact): Cause[] {
  const [kind, name] = [textOf(field(wanted, 'kind')), textOf(field(wanted, 'metadata', 'name'))];
  const found = chartTraceOf(use.chart)?.omitted.find(({ text }) => text.includes(kind) && text.includes(name));
  if (!found) return [];
  const [key, value] = SETTINGS[found.why];
  const [file, setting] = [
    outsideArchive({ source: found.source, start: 0, end: 0 }),
    use.chart.config.given.get(key)?.key ?? use.step,
  ];
  return [
    {
      code: 'block-left-out',
      evidence: EVIDENCE.lost,
      reason: value ? `the chart's entry does not have \`${key}: true\`` : `\`${key}\` leaves it out`,
      story: [
        told(file, `${quoted(file.source.file)} has it, as a ${found.why === 'crd' ? 'CRD' : found.why}`),
        told(setting.span, `the entry at ${fileAndLine(setting.span)} leaves those out`),
      ],
      marks: [mark(setting, 'leaves it out'), mark({ span: file }, 'has it')],
      propose: () => [{ title: `Set \`${key}: ${value}\``, edits: setField(chartEntry(use), key, value) }],
    },
  ];
}
