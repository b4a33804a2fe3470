// What differs between a resource and the one that the cluster already has.
import type { Field } from './field.ts';
import { isList, isObject, type Json } from './json.ts';
import { amountOf } from './quantity.ts';

/** Gets the same field of the new resource and of the old one. */
export type UpdateCheck = (field: Field, old: Field) => void;

/**
 * What the server may fill in for a missing field, by the field's name. Leaving out such a value, or writing it out, is
 * no change. A value too many here can only hide a finding.
 */
const DEFAULTS: ReadonlyMap<string | number, readonly Json[]> = new Map(
  Object.entries({
    allocationMode: ['ExactCount'],
    apiGroup: ['rbac.authorization.k8s.io'],
    apiVersion: ['v1'],
    attachRequired: [true],
    completionMode: ['NonIndexed'],
    count: [1],
    defaultMode: [0o644],
    divisor: ['0'],
    dnsPolicy: ['ClusterFirst'],
    enableServiceLinks: [true],
    expirationSeconds: [3600],
    failureThreshold: [3],
    imagePullPolicy: ['Always', 'IfNotPresent'],
    kind: ['PersistentVolumeClaim'],
    path: ['/'],
    periodSeconds: [10],
    podManagementPolicy: ['OrderedReady'],
    preemptionPolicy: ['PreemptLowerPriority'],
    protocol: ['TCP'],
    reclaimPolicy: ['Delete'],
    restartPolicy: ['Always'],
    schedulerName: ['default-scheduler'],
    scheme: ['HTTP'],
    status: ['True'],
    phase: ['Pending'],
    successThreshold: [1],
    terminationGracePeriodSeconds: [30],
    terminationMessagePath: ['/dev/termination-log'],
    terminationMessagePolicy: ['File'],
    timeoutSeconds: [1],
    type: ['Opaque'],
    volumeBindingMode: ['Immediate'],
    volumeMode: ['Filesystem'],
    volumeLifecycleModes: ['Persistent'],
  }),
);

/** The innermost fields that differ. `isMutable` leaves out a field and all below it. */
export function changesIn(field: Field, old: Field, isMutable?: (field: Field) => boolean): Field[] {
  if (field.value === old.value || isMutable?.(field)) return [];
  if ([field, old].some(({ value }) => isList(value) || isObject(value))) {
    const keys = new Set([...field.items, ...old.items].map(({ key }) => key));
    return [...keys].flatMap((key) => changesIn(field.child(key), old.child(key), isMutable));
  }
  const [filled, other] = field.isFilled || !old.isSet ? [field, old] : [old, field];
  if (!other.isFilled) return isDefault(filled) ? [] : [field];
  return field.type?.kind === 'quantity' && amountOf(field.value) === amountOf(old.value) ? [] : [field];
}

function isDefault({ key, value, isFilled, parent }: Field): boolean {
  const defaults = DEFAULTS.get(typeof key === 'number' ? parent.key : key) ?? [];
  return parent.type?.kind !== 'map' && (!isFilled || defaults.includes(value!));
}

export function refuseChanges(field: Field, changed: readonly Field[], message = IMMUTABLE): void {
  if (changed.length > 0) field.refuse('immutable', message, { changed: changed.map(({ path }) => path) });
}

const IMMUTABLE = 'Invalid value: field is immutable';

export const immutable: UpdateCheck = (field, old) => refuseChanges(field, changesIn(field, old));

export function immutableAs(message: string, isMutable?: (field: Field, old: Field) => boolean): UpdateCheck {
  return (field, old) => {
    const atOld = (each: Field) => each.path.reduce((at: Field, key) => at.child(key), old.root);
    refuseChanges(field, changesIn(field, old, isMutable && ((each) => isMutable(each, atOld(each)))), message);
  };
}
