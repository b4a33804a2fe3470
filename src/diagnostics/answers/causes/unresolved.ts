// kustomize knows the field as a reference, looked for the resource that it names, and found none.
import { fileAndLine, kindAndName, statesOf } from '../../../analysis/index.ts';
import { listed, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import {
  apiVersionOf,
  namespaceOrDefault,
  selectsGvk,
  type Gvk,
  type Resource,
  type Step,
} from '../../../model/index.ts';
import { field, nodeAt, removeNodes, setField, textOf, writtenAt, type Node } from '../../../yaml/index.ts';
import { mark, told, type Mark } from '../../finding.ts';
import { setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { sectionEntries } from '../edits/field-specs.ts';
import { spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';

interface Lookup {
  readonly outline: BuildOutline;
  readonly fact: ResourceFact;
  /** The resource that the reference should have followed. */
  readonly meant: Resource;
  /** The types that kustomize looked for. */
  readonly targets: readonly Gvk[];
  /** The first sentence of the story. */
  readonly rename: Mark;
}

/** Empty if the step did not look for a resource at this field. */
export function typesLookedFor(step: Step, { resource, path }: ResourceFact): Gvk[] {
  const own = [path, path.slice(0, -1)].map((each) => nodeAt(resource.node, each)?.span);
  const first = firstState(resource);
  return step.events.flatMap((event) =>
    event.kind === 'reference-unresolved' &&
    firstState(event.referrer) === first &&
    event.node.span &&
    own.includes(event.node.span)
      ? event.target
      : [],
  );
}

export function unresolved(lookup: Lookup): Cause[] {
  const { meant, targets } = lookup;
  const ofKind = targets.filter(({ kind }) => kind === meant.id.kind);
  if (ofKind.length === 0) return [];
  if (!ofKind.some((target) => statesOf(meant).some(({ id }) => selectsGvk(target, id))))
    return [otherApiVersion(lookup, ofKind[0]!)];
  return [...namesOtherNamespace(lookup), ...inOtherNamespace(lookup)];
}

function causeOf(reason: string, rest: Pick<Cause, 'story' | 'marks' | 'propose'>): Cause {
  return { code: 'reference-not-followed', evidence: EVIDENCE.lost + 0.1, reason, ...rest };
}

function otherApiVersion({ outline, meant, rename }: Lookup, target: Gvk): Cause {
  const { node, id } = firstState(meant);
  const own = field(node, 'apiVersion');
  const parts = (['group', 'version'] as const).filter((part) => target[part] !== '' && target[part] !== id[part]);
  const asked = listed(parts.map((part) => quoted(`${part}: ${target[part]}`)));
  const entry = sectionEntries(outline, 'nameReference').find(
    (each) =>
      textOf(setting(each, 'kind')) === id.kind && parts.every((part) => textOf(setting(each, part)) === target[part]),
  );
  const asker = setting(entry, parts[0] ?? '');
  const has = own ? `has ${quoted(`apiVersion: ${textOf(own)}`)}` : 'has no `apiVersion`';
  const fitting = apiVersionOf({ ...id, group: target.group, version: target.version || id.version });
  return causeOf(`the field follows the kind ${quoted(id.kind)} only with ${asked}`, {
    story: [
      rename,
      told(
        asker?.span,
        `${asker ? fileAndLine(asker.span) : 'kustomize'} makes the field follow this kind only with ${asked}`,
      ),
      told((own ?? node).span, `but the one at ${fileAndLine((own ?? node).span)} ${has}`),
    ],
    marks: [mark(asker, 'asks for another type'), mark(own ?? node, has)],
    propose: () => [
      entry && {
        title: `Give the entry of \`nameReference\` the group and version of the ${id.kind}`,
        edits: (['group', 'version'] as const).flatMap((part) =>
          id[part] === '' ? removeNodes(setting(entry, part)) : setField(entry, part, id[part], 'kind'),
        ),
      },
      {
        title: `Give the ${kindAndName(id)} ${quoted(`apiVersion: ${fitting}`)}`,
        edits: setField(node, 'apiVersion', fitting),
      },
    ],
  });
}

/** A reference with its own `namespace`, such as a subject of a role binding. */
function namesOtherNamespace({ fact, meant, rename }: Lookup): Cause[] {
  const named = field(nodeAt(fact.resource.node, fact.path.slice(0, -1)), 'namespace');
  const first = firstState(meant);
  const [original, here] = [namespaceOrDefault(first.id), spanBehind(named)];
  if (!named || textOf(named) === original) return [];
  return [
    causeOf(
      `the reference names the namespace ${quoted(textOf(named))}, and the ${first.id.kind} starts in ${quoted(original)}`,
      {
        story: [
          rename,
          told(
            here,
            `a reference follows only if its namespace is that of the resource too, and ${fileAndLine(here)} has ${quoted(textOf(named))}`,
          ),
        ],
        marks: [mark({ span: here }, 'names this namespace'), mark(namespaceOf(first), `is in ${quoted(original)}`)],
        propose: () => [
          {
            title: `Write ${quoted(original)} at ${fileAndLine(here)}`,
            edits: setField(writtenAt({ span: here })?.parent?.node, 'namespace', original),
          },
          giveNamespace(meant, textOf(named)),
        ],
      },
    ),
  ];
}

function inOtherNamespace({ fact, meant, rename }: Lookup): Cause[] {
  const { resource, actual } = fact;
  if (namespaceOrDefault(meant.id) === namespaceOrDefault(resource.id)) return [];
  const [first, here] = [firstState(meant), spanBehind(actual)];
  const defined = { span: spanBehind(field(first.node, 'metadata', 'name')) };
  return [
    {
      ...causeOf(`the ${kindAndName(first.id)} is in another namespace`, {
        story: [
          rename,
          told(
            here,
            `${fileAndLine(here)} keeps the old name, since a reference follows a rename only within one namespace`,
          ),
        ],
        marks: [
          mark(resource.id.namespace ? defined : namespaceOf(meant), 'is in another namespace'),
          mark(namespaceOf(resource), 'is in this namespace'),
          mark({ span: here }, 'keeps this name'),
        ],
        propose: () => [giveNamespace(meant, resource.id.namespace), giveNamespace(resource, meant.id.namespace)],
      }),
      evidence: EVIDENCE.lost,
    },
  ];
}

function namespaceOf({ node }: Resource): Pick<Node, 'span'> {
  return { span: spanBehind(field(node, 'metadata', 'namespace') ?? field(node, 'metadata', 'name')) };
}

function giveNamespace(resource: Resource, namespace: string) {
  const { step, node, id } = firstState(resource);
  return (
    namespace !== '' && {
      title: `Give the ${kindAndName(id)} the namespace ${quoted(namespace)}`,
      edits: setField(step.kind === 'file' ? field(node, 'metadata') : step.node, 'namespace', namespace, 'name'),
    }
  );
}
