// An error that Helm reports: the template line, the calls that led there, and the value behind it.
import { chartsIn, fileAndLine, spanOfSupply, type ChartStep } from '../../../analysis/index.ts';
import { listed, LONGEST_QUOTE, nearest, quoted } from '../../../base/index.ts';
import { outsideArchive } from '../../../engine/index.ts';
import type { ChartValue, HelmError } from '../../../helm/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { appendItems, replaceValue, writtenAt } from '../../../yaml/index.ts';
import { mark, told, type Mark, type Proposal } from '../../finding.ts';
import { apisAskedFor, chartEntry, isUsersOwn, proposeValue, valuePathName } from '../../fixes/chart-values.ts';
import { meaningsOf, moveStray, straysFor, type StrayValue } from '../../fixes/stray-values.ts';
import type { CauseOf, ErrorFinding, FailureContext } from './failure-context.ts';

export function helmFailed({ error, command }: CauseOf<'helm-failed'>, context: FailureContext): ErrorFinding {
  const { failure, workspace } = context;
  const use = chartsIn(context).find(({ step }) => step === failure.step);
  const stop = error.span ? outsideArchive(error.span) : failure.step?.span;
  const values = valuesOf(error);
  const calls = error.calls
    .toReversed()
    .slice(-MOST_CALLS)
    .map(({ kind, name, span }) => ({ kind, name, span: outsideArchive(span) }));
  const builtIns = error.cause.code === 'fail' ? error.builtIns : [];
  const [apis, looksUp] = [apisAskedFor(builtIns), builtIns.some(({ name }) => name === 'lookup')];
  const strays = use ? values.flatMap((value) => straysAt(workspace, use, value)).slice(0, MOST_VALUES) : [];
  const [stray] = strays;
  const given = values.filter(({ supply }) => use && isUsersOwn(use, supply));
  const culprits = [
    ...(stray ? [mark(stray.entry.key, `may be meant as ${valuePathName(stray.to)}`)] : []),
    ...given.map((value) => markValue(value, 'gives this value')),
  ];
  return {
    code: 'helm-failed',
    title: `The chart ${quoted(command.name)} ${headlineOf(error)}`,
    story:
      (error.span && [
        ...values.map(tellValue),
        ...apis.map((api) =>
          told(
            failure.step?.span,
            `the entry at ${fileAndLine(failure.step?.span)} does not list ${quoted(api)} under \`apiVersions\``,
          ),
        ),
        ...calls.map(({ kind, name, span }) =>
          told(span, `${fileAndLine(span)} calls ${name ? quoted(name) : 'a template in a value'} with \`${kind}\``),
        ),
        told(stop, `so Helm stops at ${fileAndLine(stop)}`),
      ]) ||
      [],
    details: [
      `Helm says: ${quoted(endOf(error.message))}`,
      (apis.length > 0 || looksUp) &&
        'kustomize runs `helm template`, which never asks a cluster. It knows only the built-in APIs and those under `apiVersions`, and `lookup` finds nothing.',
    ],
    help: helpFor(error, values),
    marks: [
      ...culprits,
      mark({ span: stop }, 'Helm stops here'),
      ...calls.toReversed().map(({ kind, span }) => mark({ span }, `is called by this \`${kind}\``)),
      ...values.filter((value) => !given.includes(value)).map((value) => markValue(value, 'is the default')),
      mark(failure.step, 'renders the chart'),
    ],
    proposals:
      (use && [
        ...strays.map(moveStray),
        apis.length > 0 && {
          title: `Add ${listed(apis.map(quoted))} to \`apiVersions\``,
          edits: appendItems(chartEntry(use), 'apiVersions', apis),
        },
        ...values.flatMap((value) => mendValue(workspace, use, error, value)),
      ]) ||
      [],
  };
}

const MOST_CALLS = 6;
const MOST_VALUES = 4;

function valuesOf({ cause, values }: HelmError): ChartValue[] {
  const all = cause.code === 'schema' ? cause.violations.map(({ value }) => value) : values;
  return [...new Map(all.map((value) => [JSON.stringify(value.path), value])).values()]
    .filter(({ path }) => path.length > 0)
    .slice(0, MOST_VALUES);
}

/** Helm names each call first and the cause last. The story has the calls. */
function endOf(message: string): string {
  const parts = (message.split('\n\n', 1)[0] ?? '').split(/:\s+/);
  const first = parts.findIndex((_, at) => parts.slice(at).join(': ').length < LONGEST_QUOTE - 2);
  return first === 0 ? parts.join(': ') : `… ${parts.slice(first).join(': ')}`;
}

function headlineOf({ cause, values }: HelmError): string {
  const missing = values.find(({ type }) => type === 'missing' || type === 'null');
  switch (cause.code) {
    case 'fail':
    case 'required':
      return `refuses to render: ${quoted(cause.text.trim().split('\n', 1)[0] ?? '')}`;
    case 'nil-pointer':
      return `reads ${quoted(cause.field)} of ${missing ? `${valuePathName(missing.path)}, which is not set` : 'something that is not set'}`;
    case 'schema':
      return `does not accept ${listed(
        cause.violations.map(({ value }) => (value.path.length > 0 ? valuePathName(value.path) : 'these values')),
        3,
      )}`;
    case 'template-missing':
      return `calls the template ${quoted(cause.name)}, which it does not define`;
    case 'dependency-missing':
      return `needs ${listed(cause.names.map(quoted))} in its \`charts\` folder`;
    case 'kube-version':
      return `needs Kubernetes ${quoted(cause.required)}, and is rendered for ${quoted(cause.actual)}`;
    case 'template-syntax':
      return 'has a template that cannot be read';
    case 'wrong-type':
      return 'gets a value of another type than a template needs';
    case 'output-invalid':
      return 'prints text that is not valid YAML';
    case 'library-chart':
      return 'is a library chart, which has no output of its own';
    default:
      return 'cannot be rendered';
  }
}

function helpFor({ cause }: HelmError, values: readonly ChartValue[]): string {
  if (cause.code === 'dependency-missing')
    return 'Run `helm dependency build` in the chart’s folder. kustomize does not do that.';
  if (cause.code === 'kube-version') return 'Give the version of your cluster as `kubeVersion` in the entry.';
  const [meant] = cause.code === 'template-missing' ? nearest(cause.name, cause.defined) : [];
  if (meant) return `The nearest template that it defines is ${quoted(meant)}.`;
  return values[0]
    ? `Give ${valuePathName(values[0].path)} a fitting value, in \`valuesInline\` or a values file.`
    : 'Correct the marked line.';
}

function markValue({ supply }: ChartValue, label: string): Mark {
  const span = supply && spanOfSupply(supply);
  return { span: span && outsideArchive(span), label };
}

/** It never shows a string, which may be a secret. */
function tellValue(value: ChartValue): Mark {
  const { path, type, scalar } = value;
  const { span } = markValue(value, '');
  const name = valuePathName(path);
  if (type === 'missing') return told(span, span ? `${fileAndLine(span)} removes ${name}` : `nothing sets ${name}`);
  const shown =
    type === 'boolean' || type === 'null' ? `\`${scalar ?? null}\`` : scalar === '' ? 'empty text' : `a ${type}`;
  return told(span, span ? `${fileAndLine(span)} sets ${name} to ${shown}` : `${name} is ${shown}`);
}

/** A value of the user's may be meant for another key. One that they do not give may be under another key. */
function straysAt(workspace: Workspace, use: ChartStep, { path, supply }: ChartValue): StrayValue[] {
  return isUsersOwn(use, supply) ? meaningsOf(workspace, use, path) : straysFor(workspace, use, path);
}

/** We cannot invent a value. But a text can become the number or flag that it spells, and a missing map can be empty. */
function mendValue(workspace: Workspace, use: ChartStep, { cause }: HelmError, value: ChartValue): Proposal[] {
  const { scalar, supply, path, type } = value;
  if (cause.code === 'nil-pointer' && type === 'missing' && !supply)
    return [{ ...proposeValue(workspace, use, value, {}), title: `Give ${valuePathName(path)} an empty map` }];
  if (scalar === undefined || !isUsersOwn(use, supply) || (cause.code !== 'schema' && cause.code !== 'wrong-type'))
    return [];
  const text = String(scalar);
  const other =
    typeof scalar !== 'string'
      ? text
      : /^(?:true|false)$/.test(text)
        ? text === 'true'
        : /^-?\d+$/.test(text)
          ? Number(text)
          : undefined;
  const written = writtenAt({ span: supply?.span })?.node;
  const [allowed] = nearest(
    text,
    cause.code === 'schema' ? (cause.violations.find((each) => each.value === value)?.allowed ?? []) : [],
  );
  if (allowed !== undefined) return [{ title: `Write ${quoted(allowed)}`, edits: replaceValue(written, allowed) }];
  return other === undefined
    ? []
    : [{ title: `Make ${valuePathName(path)} a ${typeof other}`, edits: replaceValue(written, other) }];
}
