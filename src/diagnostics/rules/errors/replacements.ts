// A replacement that cannot find what to copy, or where to put it.
import { definitionOf, definitionsFrom, inNamespace, kindAndName } from '../../../analysis/index.ts';
import { folderName, isTypoOf, listed, nearest, quoted } from '../../../base/index.ts';
import { selectsId } from '../../../engine/index.ts';
import { idOfNode, type SourceSelector } from '../../../model/index.ts';
import {
  appendItems,
  field,
  itemsOf,
  keyOf,
  renameKey,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { mayHaveField } from '../../fixes/misfits.ts';
import { changePath, followPath } from './dotted-paths.ts';
import {
  errorWithoutFix,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { resourceOf, stateThatLost } from './history.ts';
import { everNamed, namesOf, nearestByName, setNamespace } from './resource-lookup.ts';

export const REPLACEMENTS = {
  'replacement-incomplete': incomplete,
  'replacement-source-missing': sourceMissing,
  'replacement-source-field-missing': sourceFieldMissing,
  'replacement-target-field-missing': targetFieldMissing,
  'replacement-source-ambiguous': ({ source, matches }) => ({
    code: 'replacement-source-ambiguous',
    title: `The source of this replacement matches ${matches.length} resources, and must match one`,
    details: [
      `It matches ${listed(matches.map(({ id }) => `the ${kindAndName(id)}`))}. kustomize also matches a resource by its earlier names.`,
    ],
    help: 'Add `kind`, `name` or `namespace` to `source`.',
    marks: [
      mark(keyOf(source.node) ?? source.node, 'not narrow enough'),
      ...matches.slice(0, MOST_CHOICES).map((match) => mark(definitionOf(match), 'matches')),
    ],
    proposals: matches.slice(0, MOST_CHOICES).map(({ id }) => {
      const parts = (['kind', 'name', 'namespace'] as const).filter(
        (part) => id[part] !== '' && matches.some((other) => other.id[part] !== id[part]),
      );
      return {
        title: `Copy from the ${kindAndName(id)}${parts.includes('namespace') ? ` ${inNamespace(id.namespace)}` : ''}`,
        edits: parts.flatMap((part) => setField(source.node, part, id[part], 'kind')),
      };
    }),
  }),
  'replacement-two-sources': () =>
    errorWithoutFix('bad-replacement', 'This replacement has both `source` and `sourceValue`', 'Keep one.'),
  'replacement-path-and-inline': () =>
    errorWithoutFix(
      'bad-replacement',
      'This replacement has both a `path` and fields of its own',
      'Give each its own entry, with its own dash.',
    ),
  'replacement-file-shape': () =>
    errorWithoutFix(
      'bad-replacement',
      'This file holds no replacement',
      'It must hold one replacement, or a list of them.',
    ),
  'replacement-select-missing': () =>
    errorWithoutFix(
      'bad-replacement',
      'This target of a replacement has no `select`',
      'Add `select`, with the `kind` or `name` of the resources to change.',
    ),
  'delimiter-needs-scalar': () =>
    errorWithoutFix(
      'bad-replacement',
      '`delimiter` splits text, but the field is a mapping or a list',
      'Make the path end at a single value, or remove `delimiter`.',
    ),
  'create-with-wildcard': () =>
    errorWithoutFix(
      'bad-replacement',
      'This release cannot combine `create` with a `*` in the path',
      'Name each item, or use 5.0.0 or later.',
    ),
  'replacement-index': ({ index, value, span }, { failure }) => {
    const options = settingOf(settingOf(failure.step?.node, 'source')?.value, 'options')?.value;
    const count = value.split(textOf(settingOf(options, 'delimiter')?.value)).length;
    const indexes = Array.from({ length: count > 1 ? Math.min(count, MOST_CHOICES) : 0 }, (_, at) => count - 1 - at);
    const delimiters = count > 1 ? [] : [...new Set(value.match(/[:/@=,.-]/g))].slice(0, MOST_CHOICES);
    return {
      ...errorWithoutFix(
        'bad-replacement',
        `The source ${quoted(value)} has no part number ${index}`,
        'Parts are counted from 0. Check `delimiter` and `index`.',
      ),
      proposals: [
        ...indexes.map((other) => ({
          title: `Use \`index: ${other}\``,
          edits: replaceValue(writtenAt({ span })?.node, other),
        })),
        ...delimiters.map((other) => ({
          title: `Split at ${quoted(other)}`,
          edits: setField(options, 'delimiter', other),
        })),
      ],
    };
  },
  'path-into-empty-text': () =>
    errorWithoutFix(
      'bad-replacement',
      'This path continues into a string that is empty',
      'End the path at the string, or give the string some YAML or JSON.',
    ),
} satisfies Partial<Explainers>;

function incomplete({ node }: CauseOf<'replacement-incomplete'>): ErrorFinding {
  const wrapper = settingOf(node, 'replacements');
  const lacking = ['source', 'targets'].filter(
    (key) => !settingOf(node, key) || (key === 'targets' && itemsOf(settingOf(node, key)?.value).length === 0),
  );
  const keys = node.kind === 'mapping' ? node.entries.map(({ key }) => key) : [];
  const renames = lacking.flatMap((wanted) => {
    const [nearMatch] = nearest(wanted, keys.map(textOf));
    return nearMatch === undefined
      ? []
      : [
          {
            title: `Rename ${quoted(nearMatch)} to ${quoted(wanted)}`,
            edits: renameKey(
              keys.find((key) => textOf(key) === nearMatch),
              wanted,
            ),
          },
        ];
  });
  return {
    code: 'replacement-incomplete',
    title: wrapper
      ? 'A file of replacements must start at the list, without `replacements:`'
      : `This replacement has no ${lacking.map(quoted).join(' and no ')}`,
    details: [
      wrapper &&
        'kustomize reads the whole file as one replacement, ignores the key it does not know, and finds no `source`.',
    ],
    help: 'A replacement needs a `source` and at least one item under `targets`, both under one dash.',
    marks: [mark(wrapper?.key ?? node, wrapper ? 'belongs only in the kustomization' : 'incomplete')],
    proposals: wrapper
      ? [{ title: 'Remove the `replacements:` line', edits: replaceValue(node, verbatim(wrapper.value)) }]
      : renames,
  };
}

function describeSource({ kind, name }: SourceSelector): string {
  return name.value === '' ? quoted(kind.value || 'resource') : kindAndName({ kind: kind.value, name: name.value });
}

function sourceMissing(
  { source }: CauseOf<'replacement-source-missing'>,
  { workspace, failure, route, dir }: FailureContext,
): ErrorFinding {
  const sameKind = failure.resources.filter(({ id }) => ['', id.kind].includes(source.kind.value));
  const [withSameName] = [
    ...everNamed(source.name.value, sameKind),
    ...everNamed(source.name.value, failure.resources),
  ];
  const defines = (folder: string) => definitionsFrom(workspace, folder).find(({ id }) => selectsId(source, id));
  const upper = route.findLast(({ layer }) => defines(layer))?.layer;
  const meant = withSameName || upper ? undefined : nearestByName(source.name.value, sameKind);
  const differing = (['group', 'version', 'kind'] as const).filter(
    (part) => withSameName && !['', withSameName.id[part]].includes(source[part].value),
  );
  const wrongPart = meant ? source.name : withSameName && source[differing.at(-1) ?? 'namespace'];
  return {
    code: 'replacement-source-missing',
    title: `There is no ${describeSource(source)} in ${folderName(dir)} for this replacement to copy from`,
    details: [
      upper !== undefined &&
        `${folderName(upper)} has it, but a replacement runs once, in its own kustomization, and sees only what that has loaded by then.`,
      withSameName &&
        `The ${kindAndName(withSameName.id)} is ${inNamespace(withSameName.id.namespace)}, with ${quoted(`apiVersion: ${textOf(field(withSameName.node, 'apiVersion'))}`)}.`,
      meant && `The nearest name is ${quoted(meant.name)}.`,
    ],
    help: 'Correct `source`, or move the replacement to a kustomization that has the resource.',
    marks: [
      mark(wrongPart?.span ? wrongPart : (keyOf(source.node) ?? source.node), 'selects nothing'),
      mark(upper === undefined ? undefined : defines(upper)?.name, 'comes later'),
      mark(
        (withSameName && definitionOf(withSameName)) ?? (meant && definitionOf(meant.resource)),
        'the nearest resource',
      ),
    ],
    proposals: [
      withSameName && {
        title: `Copy from the ${kindAndName(withSameName.id)}`,
        edits: [
          ...differing.flatMap((part) => setField(source.node, part, withSameName.id[part])),
          ...(source.namespace.value ? setNamespace(source.node, withSameName.id.namespace) : []),
        ],
      },
      meant && { title: `Change the name to ${quoted(meant.name)}`, edits: setField(source.node, 'name', meant.name) },
    ],
  };
}

function sourceFieldMissing(
  { source, path, resource, span }: CauseOf<'replacement-source-field-missing'>,
  context: FailureContext,
): ErrorFinding {
  const { node, detail, meant, others } = followPath(resource.node, path, context);
  return {
    code: 'replacement-source-field-missing',
    title: `The ${kindAndName(resource.id)} has no ${quoted(path)} for this replacement to copy`,
    details: [detail],
    help: 'Correct `fieldPath`, or give the source that field.',
    marks: [
      mark({ span }, 'not in the source'),
      mark(keyOf(node) ?? definitionOf(resource), 'the path leads this far'),
    ],
    proposals: [...new Set([...meant, ...others])].map((other) => changePath(source.fieldPath, other)),
  };
}

function targetFieldMissing(
  { path, target, select, creates }: CauseOf<'replacement-target-field-missing'>,
  context: FailureContext,
): ErrorFinding {
  const id = idOfNode(target);
  const { parts, node, detail, meant, isMistyped } = followPath(target, path.value, context);
  const entry = writtenAt(select.node)?.parent?.node;
  const options = settingOf(entry, 'options')?.value;
  const name = field(target, 'metadata', 'name');
  const resource = resourceOf(target, context);
  const names = resource ? namesOf(resource) : [id.name];
  const rejection = itemsOf(settingOf(entry, 'reject')?.value)
    .flatMap((item) => settingOf(item, 'name')?.value ?? [])
    .find((written) => names.some((each) => each === textOf(written) || isTypoOf(textOf(written), each)));
  const isRejectedByName = names.includes(textOf(rejection));
  // `create` would only hide a mistyped path, or bring back a part of what an earlier step took away.
  const mayCreate =
    !creates && !isMistyped && mayHaveField(id, parts) && !(resource && stateThatLost({ resource, parts }));
  const create = mayCreate && {
    title: 'Create the field with `create: true`',
    edits: options ? setField(options, 'create', true) : setField(entry, 'options', { create: true }),
  };
  const leaveOut = names.includes(select.name.value)
    ? []
    : [...new Set(names)].map((each) => ({
        title: `Leave the ${kindAndName({ ...id, name: each })} out with \`reject\``,
        edits: appendItems(entry, 'reject', [{ kind: id.kind, name: each }]),
      }));
  const paths = meant.map((other) => changePath(path, other));
  return {
    code: 'replacement-target-field-missing',
    title: `The ${kindAndName(id)} has no ${quoted(path.value)} for this replacement to write to`,
    details: [
      detail,
      'Every resource that `select` matches must have the field. Before 5.0.0, a resource without the field was skipped.',
      isRejectedByName &&
        names.length > 1 &&
        `\`reject\` names it, but this release still selects it by another name that it has had: ${listed([...new Set(names)].map(quoted))}.`,
    ],
    help: mayCreate ? undefined : 'Correct the path, or `reject` the resource. `create` does not help here.',
    marks: [
      ...(rejection ? [mark(rejection, 'does not leave it out')] : []),
      mark(path, 'missing in one target'),
      mark({ span: name?.span ?? name?.write?.span }, 'selected, and lacks it'),
      mark(keyOf(node), 'the path leads this far'),
    ],
    proposals: rejection
      ? [
          !isRejectedByName && {
            title: `Change the name to ${quoted(id.name)}`,
            edits: replaceValue(rejection, id.name),
          },
          ...leaveOut,
          ...paths,
        ]
      : [...(mayCreate ? [create, ...paths] : paths), ...leaveOut.slice(0, 1)],
  };
}
