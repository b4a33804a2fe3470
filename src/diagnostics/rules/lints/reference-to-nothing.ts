// A reference that names nothing in the build, beside a generator that nothing refers to.
import { definitionOf, fileAndLine, spanKey } from '../../../analysis/index.ts';
import { groupBy, nearest, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import { renameKey, replaceValue, textOf, writtenAt, type Node } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { resourceFact } from '../../identity.ts';
import { causeSpanOf, markCause } from './fields.ts';
import { markResource, originalName, type Lint } from './lint.ts';
import { isMadeInCluster, isReferredTo } from './references.ts';
import { isSameNamespace, type TraceIndex } from './trace-index.ts';

/** Many references are to what the cluster already has. But a hashed name that nothing refers to is of no use. */
export function referenceToNothing(traceIndex: TraceIndex): Lint[] {
  const unused = traceIndex.resources.filter(
    (each) => each.buildAnnotations.needsHash && !isReferredTo(traceIndex, each),
  );
  if (unused.length === 0) return [];
  const found = traceIndex.events('reference-unresolved').flatMap(({ referrer, node, path, target: { kind } }) => {
    const [name, { namespace }] = [textOf(node), referrer.id];
    if ((kind !== 'ConfigMap' && kind !== 'Secret') || name === '' || path.endsWith('resourceNames')) return [];
    if (traceIndex.everNamed(name).some(({ id }) => id.kind === kind) || isMadeInCluster(traceIndex, name, namespace))
      return [];
    const beside = unused.filter(({ id }) => isSameNamespace(id.namespace, namespace));
    const meant =
      beside.find((each) => writtenName(each) === name) ??
      beside.find((each) => each.id.kind === kind && isTypo(name, writtenName(each)));
    return meant ? [{ referrer, node, kind, meant }] : [];
  });
  return groupBy(found, ({ node }) => spanKey(causeSpanOf(node))).map(([{ referrer, node, kind, meant }]) => {
    const [span, name, generated] = [causeSpanOf(node), textOf(node), writtenName(meant)];
    const isOtherKind = meant.id.kind !== kind;
    const definition = definitionOf(meant);
    return {
      code: 'reference-to-nothing',
      facts: [resourceFact(referrer), kind, name],
      title: `The ${originalName(referrer)} refers to the ${kind} ${quoted(name)}, but the generator makes the ${originalName(meant)}`,
      story: [
        mark(
          definition,
          `The generator at ${fileAndLine(definition.span)} makes the ${originalName(meant)}, which comes out as ${quoted(meant.id.name)}. Nothing refers to it.`,
        ),
        mark(
          { span },
          `${fileAndLine(span)} asks for the ${kind} ${quoted(name)}. The build has none, so this reference gets no hash.`,
        ),
      ],
      help: isOtherKind ? `Refer to a ${meant.id.kind}, or generate a ${kind}.` : 'Write the same name in both places.',
      marks: [markCause(node, 'names nothing in the build'), markResource(meant, 'is not used')],
      propose: () => [
        isOtherKind
          ? referToOtherKind(node, meant)
          : { title: `Refer to ${quoted(generated)}`, edits: replaceValue(node, generated) },
      ],
    };
  });
}

function writtenName(resource: Resource): string {
  return firstState(resource).id.name;
}

/** Names that differ in a number or in a whole word, such as `db-1` and `db-2`, are two names. */
function isTypo(written: string, name: string): boolean {
  const [left, right] = [written.split(/[-._]/), name.split(/[-._]/)];
  if (left.join('') === right.join('')) return true;
  const differing = left.flatMap((word, at) => (word === right[at] ? [] : [[word, right[at] ?? '']]));
  const [[own = '', other = ''] = [], second] = differing;
  const isClose =
    Math.abs(own.length - other.length) <= 1 &&
    Math.max(own.length, other.length) > 3 &&
    nearest(own, [other]).length > 0;
  return left.length === right.length && !second && isClose && own.replace(/\d/g, '') !== other.replace(/\d/g, '');
}

const OTHER_KIND: Readonly<Record<string, readonly [holder: string, name: string]>> = {
  configMapRef: ['secretRef', 'name'],
  secretRef: ['configMapRef', 'name'],
  configMapKeyRef: ['secretKeyRef', 'name'],
  secretKeyRef: ['configMapKeyRef', 'name'],
  configMap: ['secret', 'secretName'],
  secret: ['configMap', 'name'],
};

function referToOtherKind(name: Node, meant: Resource): Proposal | undefined {
  const written = writtenAt(name);
  const holder = written?.parent?.entry?.key;
  const [key, nameKey] = OTHER_KIND[textOf(holder)] ?? [];
  // Under `projected`, a Secret is named by `name` too.
  const isProjected = textOf(written?.parent?.parent?.parent?.entry?.key) === 'sources';
  if (!key || !nameKey) return undefined;
  const renamed = isProjected || textOf(written?.entry?.key) === nameKey ? [] : renameKey(written?.entry?.key, nameKey);
  return { title: `Refer to the ${meant.id.kind}, with \`${key}\``, edits: [...renameKey(holder, key), ...renamed] };
}
