// Transformers, their configuration, and the paths and selectors they take.
import { definitionOf, kindAndName, type Edit } from '../../../analysis/index.ts';
import { counted, listed, nearest, quoted, sortedBy } from '../../../base/index.ts';
import { apiVersionOf, PLUGIN_SHAPES } from '../../../model/index.ts';
import {
  appendItems,
  field,
  keyOf,
  removeNodes,
  renderYaml,
  replaceValue,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { mayHaveField, misfitsAs } from '../../fixes/misfits.ts';
import { otherPathsPast } from './dotted-paths.ts';
import {
  errorWithoutFix,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { everNamed, nearestByName } from './resource-lookup.ts';
import { describeType } from './wrong-types.ts';

export const TRANSFORMERS = {
  'replicas-target-missing': replicasTargetMissing,
  'field-spec-conflict': fieldSpecConflict,
  'builtin-unknown': (cause) => {
    const config = writtenAt(cause)?.node;
    const kind = field(config, 'kind');
    const kinds = Object.keys(PLUGIN_SHAPES);
    const fitting = sortedBy(kinds, (other) => (config ? misfitsAs(config, { ...cause.id, kind: other }).length : 0));
    return {
      code: 'bad-configuration',
      title: `This release has no built-in plugin ${quoted(cause.id.kind)}`,
      help: `There are ${listed(kinds.map(quoted), Infinity)}.`,
      marks: [mark(kind, 'unknown')],
      proposals: [...new Set([...nearest(cause.id.kind, kinds), ...fitting.slice(0, 2)])].map((meant) => ({
        title: `Change it to ${quoted(meant)}`,
        edits: replaceValue(kind, meant),
      })),
    };
  },
  'plugin-misplaced': ({ id, role }) =>
    errorWithoutFix(
      'bad-configuration',
      `${quoted(id.kind)} is not a ${role}`,
      `List it under \`${role === 'generator' ? 'transformers' : 'generators'}\`.`,
    ),
  'schema-twice': () =>
    errorWithoutFix('bad-configuration', '`openapi` has both a `version` and a `path`', 'Keep one.'),
  'schema-version-unknown': () =>
    errorWithoutFix(
      'bad-configuration',
      'This release does not have the `openapi` version that is asked for',
      'Remove `version` to use the built-in schema, or give a `path`.',
    ),
  'subject-mode-unknown': ({ mode }) =>
    errorWithoutFix(
      'bad-configuration',
      `\`setRoleBindingSubjects\` cannot be ${quoted(mode)}`,
      'Use `defaultOnly`, `allServiceAccounts` or `none`.',
    ),
  'field-specs-missing': () =>
    errorWithoutFix(
      'bad-configuration',
      'This transformer has no `fieldSpecs`',
      'List the fields to change, such as `- path: metadata/name`.',
    ),
  'value-add-config': ({ why }) =>
    errorWithoutFix(
      'bad-configuration',
      `This ValueAddTransformer has ${{ 'no-targets': 'no targets', 'no-path': 'a target without a `fieldPath`', 'negative-position': 'a negative `filePathPosition`' }[why]}`,
      'It needs at least one target, each with a `fieldPath`, and positions count from 1.',
    ),
  'validator-changed': ({ before }) =>
    errorWithoutFix(
      'bad-configuration',
      `A validator changes the ${kindAndName(before.id)}`,
      'A validator must not change resources. List it under `transformers`.',
    ),
  'sort-order-unknown': () =>
    errorWithoutFix(
      'bad-configuration',
      '`sortOptions.order` must be `fifo` or `legacy`',
      '`fifo` keeps the order of the input, and `legacy` sorts by kind.',
    ),
  'sort-options-unused': () =>
    errorWithoutFix(
      'bad-configuration',
      '`legacySortOptions` cannot be used with `order: fifo`',
      'Remove it, or set `order: legacy`.',
    ),
  'bad-pattern': ({ text, reason }) => ({
    ...errorWithoutFix(
      'bad-selector',
      `${quoted(text)} is not a regular expression that Go accepts`,
      'Names in a selector are regular expressions, not wildcards: write `.*` for any text. Go has no lookahead.',
    ),
    details: [`Go says: ${reason}`],
  }),
  'bad-label-selector': ({ text, reason, span }) => ({
    ...errorWithoutFix(
      'bad-selector',
      `${quoted(text)} is not a valid label selector`,
      'Write it as for `kubectl -l`, such as `app=web,tier in (a, b)`.',
    ),
    details: [`Kubernetes says: ${reason}`],
    proposals: mendedSelectors(writtenAt({ span })?.node, text),
  }),
  'path-through-scalar': ({ node }, { failure }) => ({
    ...errorWithoutFix(
      'bad-field-path',
      `A field path continues past ${keyOf(node) ? quoted(textOf(keyOf(node))) : 'a value'}, which is ${describeType(node)}`,
      'Make it a mapping, or correct the path.',
    ),
    marks: [mark(node, 'has nothing inside it'), mark(failure.step, 'while this runs')],
  }),
  'bad-path': ({ why, part }) =>
    errorWithoutFix(
      'bad-field-path',
      {
        wildcard: 'This field path cannot have a `*`',
        'negative-index': `The index ${quoted(part)} in this field path is negative`,
        'selector-without-value': `${quoted(part)} in this field path has no \`=\``,
        'empty-field': 'This field path has an empty part',
      }[why],
      'Name each field, and pick a list item by its index from 0, or as in `[name=web]`.',
    ),
  'index-past-end': ({ index, length, list }, context) => ({
    ...errorWithoutFix(
      'bad-field-path',
      `This path asks for item ${index} of a list of ${counted(length, 'item')}`,
      'Items are counted from 0.',
    ),
    marks: [mark(undefined, 'past the end'), mark(keyOf(list) ?? list, 'the list')],
    proposals: otherPathsPast(list, context),
  }),
} satisfies Partial<Explainers>;

function replicasTargetMissing(
  { name, specs, span }: CauseOf<'replicas-target-missing'>,
  { failure }: FailureContext,
): ErrorFinding {
  const kinds = [...new Set(specs.map(({ kind }) => kind))];
  const sameName = everNamed(name, failure.resources);
  const withSameName =
    sameName.find(({ node }) => field(node, 'spec', 'replicas')) ??
    sameName.find(({ id }) => id.group.includes('.') && !id.group.endsWith('k8s.io'));
  const meant = withSameName
    ? undefined
    : nearestByName(
        name,
        failure.resources.filter(({ id }) => kinds.includes(id.kind)),
      );
  const shown = withSameName ?? meant?.resource ?? sameName[0];
  const entry = writtenAt({ span })?.parent?.node;
  const count = settingOf(entry, 'count')?.value;
  const patch =
    withSameName &&
    mayHaveField(withSameName.id, ['spec', 'replicas']) &&
    count &&
    renderYaml({
      apiVersion: apiVersionOf(withSameName.id),
      kind: withSameName.id.kind,
      metadata: { name: withSameName.id.name, namespace: withSameName.id.namespace || undefined },
      spec: { replicas: verbatim(count) },
    });
  return {
    code: 'replicas-target-missing',
    title: `There is no workload ${quoted(name)} whose replicas kustomize can set`,
    details: [
      `\`replicas\` knows only the kinds ${listed(kinds.map(quoted))}.`,
      shown &&
        (meant ? `The nearest is the ${kindAndName(shown.id)}.` : `The ${kindAndName(shown.id)} is none of these.`),
    ],
    help: 'Correct the name. For another kind use a patch, or add the kind under `replicas` in a file listed under `configurations`.',
    marks: [
      mark({ span }, 'matches no workload'),
      mark(shown && definitionOf(shown), meant ? 'the nearest name' : 'has the name'),
    ],
    proposals: [
      meant && {
        title: `Change the name to ${quoted(meant.name)}`,
        edits: replaceValue(writtenAt({ span })?.node, meant.name),
      },
      typeof patch === 'string' && {
        title: 'Set `spec.replicas` with a patch',
        edits: [...removeNodes(entry), ...appendItems(failure.layer?.node, 'patches', [{ patch }])],
      },
    ],
  };
}

function fieldSpecConflict(
  { existing, incoming }: CauseOf<'field-spec-conflict'>,
  { failure }: FailureContext,
): ErrorFinding {
  const [own, other] = incoming.span ? [incoming, existing] : [existing, incoming];
  const entry = writtenAt({ span: own.span });
  const labels = settingOf(failure.layer?.node, 'commonLabels');
  const isForLabels = textOf(entry?.parent?.entry?.key) === 'commonLabels';
  const withoutSelectors: Edit[] =
    labels && isForLabels && !own.create
      ? [
          ...removeNodes(entry?.node),
          ...removeNodes(labels.key),
          ...appendItems(failure.layer?.node, 'labels', [{ pairs: verbatim(labels.value) }]),
        ]
      : [];
  return {
    code: 'field-spec-conflict',
    title: `The path ${quoted(own.path)} is configured with \`create: ${own.create}\`, but ${other.span ? 'also' : 'is built in'} with \`create: ${other.create}\``,
    details: ['A configuration can only add paths. It cannot change or take away one that is there.'],
    help: 'To keep labels out of selectors, use `labels` in place of `commonLabels`.',
    marks: [mark({ span: own.span }, 'contradicts it'), mark({ span: other.span }, 'the other one')],
    proposals: [
      { title: 'Remove this entry and use `labels`, which leaves selectors alone', edits: withoutSelectors },
      { title: `Remove this entry, so that \`create: ${other.create}\` holds`, edits: removeNodes(entry?.node) },
    ],
  };
}

/** An annotation can have any value, but a selector can name only the values that a label can have. */
function mendedSelectors(written: Node | undefined, text: string): Proposal[] {
  const withEquals = text.replace(/^([^=:]+): +/, '$1=');
  const withoutValue = withEquals.replace(/(?<!!)==?[^,]*[^\w,.= -][^,]*/g, '');
  if (withoutValue === text) return [];
  const reach = withoutValue === withEquals ? '' : ', which selects any value of that key';
  return [{ title: `Write ${quoted(withoutValue)}${reach}`, edits: replaceValue(written, withoutValue) }];
}
