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
    cachingMode: ['ReadWrite'],
    completionMode: ['NonIndexed'],
    count: [1],
    defaultMode: [0o644],
    divisor: ['0'],
    dnsPolicy: ['ClusterFirst'],
    enableServiceLinks: [true],
    expirationSeconds: [3600],
    failureThreshold: [3],
    fsType: ['ext4', 'xfs'],
    imagePullPolicy: ['Always', 'IfNotPresent'],
    iscsiInterface: ['default'],
    keyring: ['/etc/ceph/keyring'],
    kind: ['PersistentVolumeClaim', 'Shared'],
    path: ['/'],
    periodSeconds: [10],
    podManagementPolicy: ['OrderedReady'],
    phase: ['Pending'],
    pool: ['rbd'],
    preemptionPolicy: ['PreemptLowerPriority'],
    protocol: ['TCP'],
    reclaimPolicy: ['Delete'],
    restartPolicy: ['Always'],
    schedulerName: ['default-scheduler'],
    scheme: ['HTTP'],
    status: ['True'],
    storageMode: ['ThinProvisioned'],
    successThreshold: [1],
    terminationGracePeriodSeconds: [30],
    terminationMessagePath: ['/dev/termination-log'],
    terminationMessagePolicy: ['File'],
    timeoutSeconds: [1],
    type: ['Opaque'],
    user: ['admin'],
    volumeBindingMode: ['Immediate'],
    volumeMode: ['Filesystem'],
    volumeLifecycleModes: ['Persistent'],
  }),
);

/** The server drops these fields, because their feature gates are off by default. */
const DROPPED = new Set<unknown>(['hostnameOverride', 'restartPolicyRules', 'stopSignal']);

/** The innermost fields that differ. `isMutable` leaves out a field and all below it. */
export function changesIn(field: Field, old: Field, isMutable?: (field: Field) => boolean): Field[] {
  if (field.value === old.value || DROPPED.has(field.key) || isMutable?.(field)) return [];
  if ([field, old].some(({ value }) => isList(value) || isObject(value))) {
    const keys = new Set([...field.items, ...old.items].map(({ key }) => key));
    return [...keys].flatMap((key) => changesIn(field.child(key), old.child(key), isMutable));
  }
  return isSameValue(field, old) || (isDefault(field) && isDefault(old) && !(isWritten(field) && isWritten(old)))
    ? []
    : [field];
}

function isSameValue(field: Field, old: Field): boolean {
  if (!field.isSet || !old.isSet) return false;
  if (field.type?.kind === 'quantity') return amountOf(field.value) === amountOf(old.value);
  return field.type?.kind === 'bytes' && field.text.replace(/[\r\n]/g, '') === old.text.replace(/[\r\n]/g, '');
}

function defaultsOf({ key, parent }: Field): readonly Json[] {
  return DEFAULTS.get(typeof key === 'number' ? parent.key : key) ?? [];
}

/** A zero value is as good as none, except for `false` where the default is `true`. */
function isWritten(field: Field): boolean {
  return field.isFilled || (field.value === false && defaultsOf(field).includes(true));
}

function isDefault(field: Field): boolean {
  return field.parent.type?.kind !== 'map' && (!isWritten(field) || defaultsOf(field).includes(field.value!));
}

export function refuseChanges(field: Field, changed: readonly Field[], message = IMMUTABLE): void {
  if (changed.length > 0) field.refuse('immutable', message, { changed: changed.map(({ path }) => path) });
}

export const IMMUTABLE = 'Invalid value: field is immutable';

export const immutable: UpdateCheck = (field, old) => refuseChanges(field, changesIn(field, old));

export function immutableAs(message: string, isMutable?: (field: Field, old: Field) => boolean): UpdateCheck {
  return (field, old) => {
    refuseChanges(
      field,
      changesIn(field, old, isMutable && ((each) => isMutable(each, old.root.at(each.path)))),
      message,
    );
  };
}
