// The step that fails is often innocent. This follows what it stumbles on back to the write that made it so.
import {
  definitionOf,
  documentsIn,
  fileAndLine,
  inNamespace,
  kindAndName,
  statesOf,
  stepTitle,
} from '../../../analysis/index.ts';
import { partsOfPointer, quoted } from '../../../base/index.ts';
import { fieldPathOfVar, firstState, splitDottedPath, type ErrorCause } from '../../../engine/index.ts';
import { pathIn } from '../../../go/index.ts';
import { formatId, idOfNode, type Resource, type Step } from '../../../model/index.ts';
import {
  documentsOf,
  embeddedSource,
  field,
  itemsOf,
  keyOf,
  nodesIn,
  settingOf,
  textOf,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import { mark, told, type Finding, type Mark } from '../../finding.ts';
import { contextOf, MOST_CHOICES, type FailureContext } from './failure-context.ts';
import { follow } from './near-paths.ts';
import { describeType } from './wrong-types.ts';

export interface History {
  /** What happened before the build stopped, in order. */
  readonly story: readonly Mark[];
  /** The write that is to blame. */
  readonly culprit?: Mark | undefined;
  /** Whether the text at which the build stops has nothing wrong in it. */
  readonly isStopInnocent?: boolean;
  readonly related?: readonly Mark[];
  /** They come before those of the explainer. */
  readonly proposals?: Finding['proposals'];
  /** If this is given, the explainer's paragraphs, other places and proposals are beside the point, and are left out. */
  readonly instead?: { readonly details: string[]; readonly help: string };
}

export function historyOf(context: FailureContext): History | undefined {
  const { cause } = context.failure;
  const field = missingField(context);
  return (field && howFieldWasLost(field, context)) ?? howNodeWasWritten(context) ?? howNamesCameToClash(cause);
}

export function stopsAt(span: Span | undefined): Mark {
  return told(span, `so the build stops at ${fileAndLine(span)}`);
}

/** Such as "the patch `env.yaml` at `prod/env.yaml:7`". */
export function stepAt(step: Step, span: Span | undefined = step.span): string {
  const isNamedByPlace = step.kind === 'replacements' || span?.source.file === pathIn(step.layer, step.subject);
  return `the ${stepTitle(isNamedByPlace ? { ...step, subject: '' } : step)} at ${fileAndLine(span)}`;
}

export interface MissingField {
  readonly resource: Resource;
  readonly parts: readonly string[];
}

/** For an error about a field that is not there: the resource, and the path that must exist in it. */
export function missingField(context: FailureContext): MissingField | undefined {
  const { cause } = context.failure;
  const dotted = (path: string): string[] => splitDottedPath(path, context.flags);
  const at = (resource: Resource | undefined, parts: readonly string[]) => resource && { resource, parts };
  switch (cause.code) {
    case 'json-patch-failed':
      return at(resourceOf(cause.document, context), partsOfPointer(textOf(cause.operation[cause.pointer])));
    case 'replacement-source-field-missing':
      return at(cause.resource, dotted(cause.path));
    case 'replacement-target-field-missing':
      return at(resourceOf(cause.target, context), dotted(cause.path.value));
    case 'index-past-end': {
      const holder = context.failure.resources.find(({ node }) => nodesIn(node).includes(cause.list));
      return at(holder, dotted(contextOf(context, 'replacement-target')?.path.value ?? ''));
    }
    case 'var-field-missing': {
      const holder = context.failure.resources.find(({ varNames }) => varNames.includes(cause.variable.name.value));
      return at(holder, dotted(fieldPathOfVar(cause.variable)));
    }
    case 'name-missing':
      return at(contextOf(context, 'resource')?.resource, ['metadata', 'name']);
    case 'kind-missing':
      return at(contextOf(context, 'resource')?.resource, ['kind']);
    default:
      return undefined;
  }
}

/** The resource of which a step has made this document. */
export function resourceOf(document: Node, { failure }: FailureContext): Resource | undefined {
  const id = formatId(idOfNode(document));
  return failure.resources.find((resource) => formatId(resource.id) === id);
}

/** The state that a step made of one in which the path led further than it does now. */
export function stateThatLost({ resource, parts }: MissingField): Resource | undefined {
  const depthIn = ({ node }: Resource): number => follow(node, parts, 'dotted').found.length;
  return statesOf(resource).find(({ earlier }) => earlier && depthIn(earlier) > depthIn(resource));
}

function howFieldWasLost(missing: MissingField, context: FailureContext): History | undefined {
  const state = stateThatLost(missing);
  if (!state?.earlier) return undefined;
  const now = follow(state.node, missing.parts, 'dotted');
  const lost = missing.parts.slice(0, now.found.length + 1);
  const old = follow(state.earlier.node, lost, 'dotted').node;
  const source = old.write?.span ?? keyOf(old)?.span ?? old.span;
  const newcomer = itemInItsPlace(state, now.found);
  const removal = state.removals.find(({ path }) =>
    path.every((key, at) => typeof key === 'number' || key === lost[at]),
  );
  const span =
    newcomer?.write?.span ??
    newcomer?.span ??
    removal?.span ??
    operationOn(lost, state.step, context)?.span ??
    now.node.write?.span ??
    state.step.span;
  const name = quoted(lost.at(-1) ?? '');
  const did = newcomer
    ? `puts ${quoted(textOf(field(newcomer, 'name')))} at the position that this item had`
    : `takes ${name} away`;
  return {
    story: [
      told(
        source,
        `${fileAndLine(source)} gives ${newcomer ? 'an item in ' : ''}the ${kindAndName(state.earlier.id)} its ${name}`,
      ),
      told(span, `${stepAt(state.step, span)} ${did}`),
    ],
    culprit: { span, label: newcomer ? 'takes that position' : `takes ${name} away` },
    isStopInnocent: ['name-missing', 'kind-missing'].includes(context.failure.cause.code),
  };
}

/** A merged list has the patch's items first, so an index can come to mean another item. */
function itemInItsPlace({ node, earlier }: Resource, parts: readonly string[]): Node | undefined {
  return parts
    .map((_, at) => [node, earlier!.node].map((root) => follow(root, parts.slice(0, at + 1), 'dotted').node))
    .find(
      ([now, old], at) => /^\d+$/.test(parts[at]!) && textOf(field(now, 'name')) !== textOf(field(old, 'name')),
    )?.[0];
}

/** A JSON patch does not record what it removes, so we look for its last operation on the way to the field. */
export function operationOn(parts: readonly string[], step: Step, { workspace }: FailureContext): Node | undefined {
  const inline = settingOf(step.node, 'patch')?.value;
  const [operations] =
    inline?.kind === 'scalar'
      ? documentsOf(embeddedSource(inline))
      : documentsIn(workspace, pathIn(step.layer, step.subject));
  const leadsThere = (pointer: Node | undefined): boolean =>
    pointer !== undefined &&
    partsOfPointer(textOf(pointer)).every((part, at) => part === parts[at] || /^\d+$/.test(part));
  return itemsOf(operations).findLast(
    (operation) => leadsThere(field(operation, 'path')) || leadsThere(field(operation, 'from')),
  );
}

/** For an error about a value that an earlier step put there. */
function howNodeWasWritten({ failure }: FailureContext): History | undefined {
  const { cause } = failure;
  const nodes = [
    'node' in cause && cause.node,
    'counterpart' in cause && cause.counterpart,
    'list' in cause && cause.list,
  ];
  const node = nodes.find((each) => each && each.write && !each.write.incidental && each.write.step !== failure.step);
  if (!node || !node.write) return undefined;
  const { step, span, because: [origin] = [], replaced } = node.write;
  const copied = step.kind === 'replacements' ? (origin?.write?.span ?? origin?.span) : undefined;
  const place = replaced ? `in place of ${describeType(replaced)}` : 'there';
  return {
    story: [
      ...(copied ? [told(copied, `${fileAndLine(copied)} has ${describeType(node)}`)] : []),
      told(span, `${stepAt(step, span)} ${copied ? 'copies it' : `writes ${describeType(node)}`} ${place}`),
    ],
    culprit: { span, label: `writes ${describeType(node)}` },
    isStopInnocent: node === nodes[0] && !('counterpart' in cause && cause.counterpart),
  };
}

/** For an error about several resources with one name, of which some had or have another. */
function howNamesCameToClash(cause: ErrorCause): History | undefined {
  const resources =
    'matches' in cause
      ? cause.matches
      : 'candidates' in cause
        ? cause.candidates
        : cause.code === 'duplicate-resource'
          ? [cause.first, cause.second]
          : cause.code === 'generator-name-taken'
            ? [cause.existing]
            : [];
  const lives = resources.slice(0, MOST_CHOICES).map(identitiesOf);
  if (lives.every(({ length }) => length === 1)) return undefined;
  return { story: [...new Map(lives.flat().map((step) => [step.label, step])).values()] };
}

/** Where a resource is defined, and each step that renames or moves it. */
export function identitiesOf(resource: Resource): Mark[] {
  const { span } = definitionOf(resource);
  const changes = statesOf(resource)
    .toReversed()
    .flatMap(({ id, earlier, step, node }) => {
      const part = (['name', 'namespace'] as const).find((each) => earlier && earlier.id[each] !== id[each]);
      if (!earlier || !part || step.kind === 'hash') return [];
      const at = field(node, 'metadata', part)?.write?.span ?? step.span;
      const subject = quoted(earlier.id.name);
      const did =
        part === 'name' ? `renames ${subject} to ${quoted(id.name)}` : `puts ${subject} ${inNamespace(id.namespace)}`;
      return told(at, `${stepAt(step, at)} ${did}`);
    });
  return [mark({ span }, `${fileAndLine(span)} defines the ${kindAndName(firstState(resource).id)}.`), ...changes];
}
