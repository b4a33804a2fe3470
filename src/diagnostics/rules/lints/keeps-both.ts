// A merge removes only what the patch tells it to, so an old value can stay beside the one that should replace it.
import { spanKey } from '../../../analysis/index.ts';
import { groupBy, quoted } from '../../../base/index.ts';
import { field, insertAfter, isEmpty, itemsOf, setField, textOf, verbatim, type Node } from '../../../yaml/index.ts';
import { resourceFact } from '../../identity.ts';
import { causeSpanOf, markCause, type DocumentField } from './fields.ts';
import { originalName, type Lint } from './lint.ts';
import { inMergePatch, patchName } from './patch-text.ts';
import { isMergePatch, type OutputField, type TraceIndex } from './trace-index.ts';

const PROBES = new Set(['livenessProbe', 'readinessProbe', 'startupProbe']);

export function mergeKeepsBoth(traceIndex: TraceIndex): Lint[] {
  const added = traceIndex.steps.filter(isMergePatch).flatMap((step) => traceIndex.writtenBy(step));
  const found = added.flatMap((each) => secondPort(traceIndex, each) ?? conflictingField(traceIndex, each) ?? []);
  return groupBy(found, ({ marks }) => spanKey(marks[0]?.span)).map(([first]) => first);
}

function secondPort(traceIndex: TraceIndex, { node, parent, resource }: OutputField): Lint | undefined {
  const step = node.write?.step;
  const name = parent?.key === 'ports' ? textOf(field(node, 'name')) : '';
  if (!step || name === '') return undefined;
  const old = itemsOf(parent?.node).find(
    (port) => textOf(field(port, 'name')) === name && traceIndex.isBefore(port.write?.step, step),
  );
  const key = field(old, 'containerPort') ? 'containerPort' : 'port';
  const [number, protocol] = [field(old, key), field(old, 'protocol')];
  if (!old || !number) return undefined;
  const deletion = { [key]: verbatim(number), protocol: protocol && textOf(protocol), $patch: 'delete' };
  return {
    code: 'merge-keeps-both',
    facts: [step.key, resourceFact(resource), name],
    title: `The ${patchName(step)} gives the ${originalName(resource)} a second port named ${quoted(name)}`,
    details: [
      `Ports merge by number and protocol, not by name, so the port ${quoted(textOf(number))} stays beside the new one. The cluster refuses two ports with the same name.`,
    ],
    help: 'Delete the old port with `$patch: delete`, or change its number with a JSON patch.',
    marks: [markCause(node, 'is added'), markCause(old, 'stays')],
    propose: () => [
      {
        title: `Delete the port ${quoted(textOf(number))} in the patch`,
        edits: insertAfter(inMergePatch(step, causeSpanOf(node))?.node, [deletion]),
      },
    ],
  };
}

function conflictingField(traceIndex: TraceIndex, added: OutputField): Lint | undefined {
  const { node, key, parent, resource } = added;
  const step = node.write?.step;
  if (!step || !parent || !isSet(node)) return undefined;
  const conflicting = exclusiveFields(added, parent).find((name) => {
    const other = field(parent.node, name);
    return name !== key && other && isSet(other) && traceIndex.isBefore(other.write?.step, step);
  });
  if (conflicting === undefined) return undefined;
  const holder = textOf(field(parent.node, 'name')) || String(parent.key);
  return {
    code: 'merge-keeps-both',
    facts: [step.key, resourceFact(resource), holder, key, conflicting],
    title: `After the ${patchName(step)}, ${quoted(holder)} in the ${originalName(resource)} has both ${quoted(String(key))} and ${quoted(conflicting)}`,
    details: [
      'A merge keeps the old field unless the patch removes it. The cluster accepts only one of the two fields.',
    ],
    help: `Set ${quoted(`${conflicting}: null`)} in the patch.`,
    marks: [markCause(node, 'is added'), markCause(field(parent.node, conflicting), 'stays')],
    propose: () => [
      {
        title: `Set ${quoted(`${conflicting}: null`)} in the patch`,
        edits: setField(inMergePatch(step, causeSpanOf(node))?.parent?.node, conflicting, null),
      },
    ],
  };
}

/** The group of fields that this field belongs to, if Kubernetes accepts only one field of that group. */
function exclusiveFields({ key, node }: DocumentField, holder: DocumentField): readonly string[] {
  const among = (keys: readonly string[]): readonly string[] => (keys.includes(String(key)) ? keys : []);
  const list = typeof holder.key === 'number' ? holder.parent?.key : undefined;
  if (list === 'env') return among(['value', 'valueFrom']);
  if (holder.key === 'valueFrom') return among(['configMapKeyRef', 'secretKeyRef', 'fieldRef', 'resourceFieldRef']);
  if (PROBES.has(String(holder.key))) return among(['exec', 'httpGet', 'tcpSocket', 'grpc']);
  if (holder.key === 'strategy') return key === 'type' && textOf(node) === 'Recreate' ? ['rollingUpdate'] : [];
  if (list !== 'volumes' || holder.node.kind !== 'mapping') return [];
  return among(holder.node.entries.map((entry) => textOf(entry.key)).filter((name) => name !== 'name'));
}

/** `emptyDir: {}` counts, and `value: ""` does not. */
function isSet(node: Node): boolean {
  return node.kind !== 'scalar' || (!isEmpty(node) && node.value !== '');
}
