// What may not change once a resource is in the cluster.
import { changesIn, immutable, IMMUTABLE, immutableAs, refuseChanges, type UpdateCheck } from '../checks/changes.ts';
import type { Field } from '../checks/field.ts';
import { amountOf } from '../checks/quantity.ts';
import { secretEntry, secretKeys, secretText } from './config.ts';
import { PERSISTENT_SOURCE_KEYS } from './volumes.ts';

/** A check for each dotted path. */
export type UpdateTable = Readonly<Record<string, UpdateCheck>>;

export function fixed(...paths: string[]): UpdateTable {
  return Object.fromEntries(paths.map((path) => [path, immutable]));
}

function oneOfPaths(...paths: string[]): (field: Field) => boolean {
  return ({ path }) => paths.includes(path.filter((key) => typeof key === 'string').join('.'));
}

function onlyIf(condition: (field: Field, old: Field) => boolean, check: UpdateCheck): UpdateCheck {
  return (field, old) => {
    if (condition(field, old)) check(field, old);
  };
}

function reportedAs(name: string, check: UpdateCheck): UpdateCheck {
  return (field, old) =>
    check(
      field.shownAs(() => name),
      old,
    );
}

/** The cluster or its defaults may have filled the field, so only two written values are compared. */
const onceWritten = onlyIf((field, old) => field.isFilled && old.isFilled, immutable);

const MUTABLE_IN_STATEFUL_SET = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'persistentVolumeClaimRetentionPolicy',
  'minReadySeconds',
];

export const STATEFUL_SET_UPDATE: UpdateTable = {
  spec: immutableAs(
    `Forbidden: updates to statefulset spec for fields other than '${MUTABLE_IN_STATEFUL_SET.join("', '")}' are forbidden`,
    oneOfPaths(...MUTABLE_IN_STATEFUL_SET.map((key) => `spec.${key}`)),
  ),
};

/** These are two names for one field. The server fills in each from the other, so removing one changes nothing. */
const isAccountAlias = (field: Field, old: Field) => {
  const account = ({ parent }: Field) => parent.get('serviceAccountName').text || parent.get('serviceAccount').text;
  if (!/^serviceAccount(?:Name)?$/.test(String(field.key))) return false;
  return (field.sibling('serviceAccountName').text || account(old) || account(field)) === account(old);
};

const isScheduling = oneOfPaths(
  ...['metadata', 'spec.nodeSelector', 'spec.tolerations', 'spec.schedulingGates', 'spec.affinity.nodeAffinity'].map(
    (path) => `spec.template.${path}`,
  ),
);

/** It defaults to 1 only while `parallelism` is not set. The server keeps its own default for that. */
function plainCompletions(field: Field, old: Field): void {
  const losesParallelism = old.sibling('parallelism').isSet && !field.sibling('parallelism').isSet;
  if (!field.isSet && !old.isSet && !losesParallelism) return;
  const before = old.number ?? (old.sibling('parallelism').isSet ? undefined : 1);
  const now = field.number ?? (losesParallelism ? 1 : undefined);
  refuseChanges(field, now === before ? [] : [field]);
}

function indexedCompletions(field: Field, old: Field): void {
  if (!field.isSet || [old.number ?? 1, field.sibling('parallelism').number ?? 1].includes(field.number!)) return;
  refuseChanges(field, [field], `Invalid value: ${field.number}: can only be modified in tandem with spec.parallelism`);
}

export const JOB_UPDATE: UpdateTable = {
  ...fixed('spec.completionMode', 'spec.podFailurePolicy', 'spec.backoffLimitPerIndex', 'spec.managedBy'),
  ...fixed('spec.successPolicy'),
  'spec.selector': onceWritten,
  'spec.completions': (field, old) =>
    (field.sibling('completionMode').text === 'Indexed' ? indexedCompletions : plainCompletions)(field, old),
  // A Job that has always been suspended may still be moved.
  'spec.template': immutableAs(
    IMMUTABLE,
    (field, old) => isAccountAlias(field, old) || (old.root.get('spec.suspend').isFilled && isScheduling(field)),
  ),
};

const isMutableInPod = oneOfPaths(
  'spec.containers.image',
  'spec.initContainers.image',
  'spec.activeDeadlineSeconds',
  'spec.tolerations',
  'spec.terminationGracePeriodSeconds',
  'spec.schedulingGates',
);

const isPlacement = oneOfPaths('spec.nodeSelector', 'spec.affinity.nodeAffinity');

export const POD_UPDATE: UpdateTable = {
  spec: immutableAs(
    'Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)',
    (field, old) =>
      isMutableInPod(field) ||
      isAccountAlias(field, old) ||
      isRequestFromLimit(field, old) ||
      // A Pod that waits at a gate may still be moved.
      (isPlacement(field) && old.root.get('spec.schedulingGates').isFilled),
  ),
};

/** A Pod requests its limits, unless it says otherwise. */
function isRequestFromLimit(field: Field, old: Field): boolean {
  const amount = (request: Field) =>
    amountOf(request.value ?? request.parent.sibling('limits').child(request.key).value);
  return field.parent.key === 'requests' && amount(field) === amount(old);
}

export const SERVICE_UPDATE: UpdateTable = {
  'spec.clusterIP': (field, old) => {
    const isKept = field.text === '' || field.text === old.text || (old.text === '' && field.text !== 'None');
    if (isKept || [field, old].some((each) => each.sibling('type').text === 'ExternalName')) return;
    if (old.sibling('clusterIPs').child(0).text === field.text) return;
    refuseChanges(
      field.shownAs(() => 'spec.clusterIPs[0]'),
      [field],
      'Invalid value: may not change once set',
    );
  },
  'spec.type': (type, old) => {
    const [address, oldAddress] = [type.sibling('clusterIP'), old.sibling('clusterIP')];
    if (!['LoadBalancer', 'NodePort'].includes(type.text) || address.isFilled || oldAddress.text !== 'None') return;
    refuseChanges(
      address.shownAs(() => 'spec.clusterIPs[0]'),
      [type],
      `Invalid value: "None": may not be set to 'None' for ${type.text} services`,
    );
  },
  'spec.loadBalancerClass': onlyIf(
    (...both) => both.every((each) => each.sibling('type').text === 'LoadBalancer'),
    immutableAs('Invalid value: may not change once set'),
  ),
};

const isMutableInClaim = oneOfPaths('spec.resources.requests.storage', 'spec.volumeAttributesClassName');
const isFilledByCluster = ({ key }: Field, old: Field) =>
  (key === 'storageClassName' && !old.isSet) || (key === 'volumeName' && !old.isFilled);

/** The server fills in each of these two fields from the other, so to add or remove one may change nothing. */
const isSourceAlias = (field: Field, old: Field) =>
  String(field.key).startsWith('dataSource') && !(field.isFilled && old.isFilled);

/** The claim is taken to be bound, as one in use is. */
export const CLAIM_UPDATE: UpdateTable = {
  spec: immutableAs(
    'Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims',
    (field, old) => isMutableInClaim(field) || isSourceAlias(field, old) || isFilledByCluster(field, old),
  ),
  'spec.resources.requests.storage': (field, old) => {
    if (amountOf(field.value)! < amountOf(old.value)!)
      refuseChanges(
        field.shownAs(() => 'spec.resources.requests.storage'),
        [field],
        'Forbidden: field can not be less than status.capacity',
      );
  },
};

export const PERSISTENT_VOLUME_UPDATE: UpdateTable = {
  spec: (spec, old) =>
    refuseChanges(
      spec.shownAs(() => 'spec.persistentvolumesource'),
      PERSISTENT_SOURCE_KEYS.flatMap((key) =>
        changesIn(spec.get(key), old.get(key), (field) => field.key === 'controllerExpandSecretRef'),
      ),
      'Forbidden: spec.persistentvolumesource is immutable after creation',
    ),
  'spec.volumeMode': reportedAs('volumeMode', immutable),
  'spec.nodeAffinity': reportedAs('nodeAffinity', onceWritten),
};

const SEALED = 'Forbidden: field is immutable when `immutable` is set';
const isSealed = (_: Field, old: Field) => old.sibling('immutable').isFilled;
const sealed = onlyIf(isSealed, immutableAs(SEALED));

export const CONFIG_MAP_UPDATE: UpdateTable = { immutable: sealed, data: sealed, binaryData: sealed };

export const SECRET_UPDATE: UpdateTable = {
  type: immutable,
  immutable: sealed,
  data: onlyIf(isSealed, (data, old) => {
    // A key that leaves `stringData` stays in the cluster's `data`.
    const keys = new Set([...secretKeys(data.root), ...old.items.map(({ key }) => key)]);
    const changed = [...keys].flatMap((key) => {
      const [now, before] = [secretEntry(data.root, key), secretEntry(old.root, key)];
      return now.isSet === before.isSet && secretText(now) === secretText(before) ? [] : now;
    });
    refuseChanges(data, changed, SEALED);
  }),
};

export const BINDING_UPDATE: UpdateTable = { roleRef: immutableAs('Invalid value: cannot change roleRef') };

export function forbiddenToUpdate(...keys: string[]): UpdateTable {
  return Object.fromEntries(keys.map((key) => [key, immutableAs(`Forbidden: updates to ${key} are forbidden.`)]));
}

export const QUOTA_UPDATE: UpdateTable = {
  'spec.scopes': (field, old) => {
    const names = ({ items }: Field) => [...new Set(items.map(({ text }) => text))].sort().join();
    refuseChanges(field, names(field) === names(old) ? [] : [field]);
  },
};

export const CSI_DRIVER_UPDATE: UpdateTable = {
  'spec.attachRequired': reportedAs('spec.attachedRequired', immutable),
  ...fixed('spec.volumeLifecycleModes'),
};
