// What people expect of a chart from `helm install`, and do not get from kustomize.
import { chartsIn, chartTraceOf } from '../../../analysis/index.ts';
import { folderName, groupBy, listed, quoted } from '../../../base/index.ts';
import { BUILTIN, firstState, outsideArchive } from '../../../engine/index.ts';
import type { Resource, Step } from '../../../model/index.ts';
import { appendItems, documentsOf, field, renderYaml, setField, textOf } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { chartEntry } from '../../fixes/chart-values.ts';
import { markResource, originalNames, type Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function chartCrdsLeftOut({ trace, resources }: TraceIndex): Lint[] {
  const custom = resources.filter(({ id }) => BUILTIN.isClusterScoped(id) === undefined);
  const defined = new Set(
    resources.flatMap(({ id, node }) =>
      id.kind === 'CustomResourceDefinition' ? textOf(field(node, 'spec', 'names', 'kind')) : [],
    ),
  );
  const orphans = custom.filter(({ id }) => !defined.has(id.kind));
  return (orphans.length > 0 ? chartsIn(trace) : []).flatMap((use): Lint | [] => {
    const omitted = use.chart.config.given.has('includeCRDs') ? [] : (chartTraceOf(use.chart)?.omitted ?? []);
    const definitions = omitted.flatMap(({ why, source }) => (why === 'crd' ? documentsOf(source) : []));
    const definitionOf = ({ kind, group }: { kind: string; group: string }) =>
      definitions.find(
        (node) =>
          textOf(field(node, 'spec', 'names', 'kind')) === kind && textOf(field(node, 'spec', 'group')) === group,
      );
    const users = orphans.filter(({ id }) => definitionOf(id));
    const span = users[0] && definitionOf(users[0].id)?.span;
    if (!users[0] || !span) return [];
    return {
      code: 'chart-crds-left-out',
      facts: [use.step.key],
      title: `The output has resources of the kind ${listed([...new Set(users.map(({ id }) => quoted(id.kind)))], 3)}, but not the definition in the chart's \`crds\` folder`,
      details: [
        '`helm install` applies that folder. kustomize runs `helm template`, which leaves it out unless the entry has `includeCRDs: true`.',
      ],
      help: 'If the cluster gets these definitions in another way, write `includeCRDs: false`.',
      marks: [
        mark(use.step, 'has no `includeCRDs`'),
        markResource(users[0], 'needs the definition'),
        mark({ span: outsideArchive(span) }, 'is left out'),
      ],
      propose: () => [
        {
          title: 'Set `includeCRDs: true`',
          edits: setField(chartEntry(use), 'includeCRDs', true),
          isAsked: ({ earlier }) => !earlier,
        },
      ],
    };
  });
}

export function chartNamespaceNotSet({ resources, top, steps, trace }: TraceIndex): Lint[] {
  const bare = resources.filter(
    (resource) =>
      resource.id.namespace === '' &&
      BUILTIN.isClusterScoped(resource.id) === false &&
      firstState(resource).step.kind === 'helmCharts',
  );
  const isAbove = ({ layer }: Step, resource: Resource): boolean =>
    layer === top.dir || layer === firstState(resource).step.layer;
  const step = steps.findLast(
    (each) => each.kind === 'namespace' && each.subject !== '' && bare.some((resource) => isAbove(each, resource)),
  );
  const skipped = bare.filter(
    (resource) => trace.flags['helm-generated-annotation'] && step && isAbove(step, resource),
  );
  if (!step || !skipped[0]) return [];
  const patch = `${renderYaml([{ op: 'add', path: '/metadata/namespace', value: step.subject }])}\n`;
  const patches = groupBy(skipped, ({ id }) => id.kind).map((group) => ({
    target: { kind: group[0].id.kind, name: group.map((each) => firstState(each).id.name).join('|') },
    patch,
  }));
  return [
    {
      code: 'chart-namespace-not-set',
      facts: [step.key],
      title: `\`namespace\` in ${folderName(step.layer)} does not put the ${originalNames(skipped)} from a chart in ${quoted(step.subject)}`,
      details: [
        'Since 5.8.0, kustomize only hands the namespace to Helm. A template that does not write `.Release.Namespace` gives a resource without one.',
      ],
      marks: [
        mark(step, 'leaves the chart’s output alone'),
        ...skipped.slice(0, 3).map((each) => markResource(each, 'has no namespace')),
      ],
      propose: () => [
        {
          title: 'Set their namespace with a patch',
          edits: appendItems(top.node, 'patches', patches),
          isAsked: ({ path }) => path.at(-1) === 'namespace',
        },
      ],
    },
  ];
}
