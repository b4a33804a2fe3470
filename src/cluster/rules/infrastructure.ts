// Nodes, classes, storage drivers and devices.
import { cidr } from '../checks/addresses.ts';
import {
  between,
  exactlyOne,
  hasEntries,
  invalidIf,
  maxItems,
  nonNegative,
  nonNegativeQuantity,
  notEmpty,
  oneOf,
  optionalEnum,
  positive,
  refuseRepeats,
  required,
  requiredEnum,
  requiredFields,
  unique,
} from '../checks/general.ts';
import { shownAs, when, withoutIndex, type Check, type Table } from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, inAnyCase, labelValue, qualifiedName } from '../checks/syntax.ts';
import { annotations, knownFinalizer, LABEL_SELECTOR, labels } from './metadata.ts';
import { onePerFamily } from './networking.ts';
import { overhead } from './resources.ts';
import { TOLERATION } from './scheduling.ts';
import { driverName } from './volumes.ts';

/** The server copies the name into a label. */
const nameAsLabel: Check = (name) => {
  for (const { detail } of labelValue.problems(name.text))
    name.shownAs(() => 'metadata.labels').invalid('bad-syntax', detail, { isConsequence: true });
};

export const NAMESPACE: Table = {
  metadata: { name: nameAsLabel },
  spec: { 'finalizers[]': withoutIndex([qualifiedName, knownFinalizer]) },
};

export const NODE: Table = {
  spec: {
    podCIDRs: onePerFamily,
    'podCIDRs[]': cidr,
    taints: shownAs(
      () => 'metadata.taints',
      ({ items }) => refuseRepeats(items, (taint) => `${taint.get('key').text} ${taint.get('effect').text}`),
    ),
    'taints[]': shownAs(({ key }) => `metadata.taints[${key}]`, {
      key: [required, qualifiedName],
      value: labelValue,
      effect: requiredEnum,
    }),
  },
};

export const LEASE: Table = { spec: { leaseDurationSeconds: positive, leaseTransitions: nonNegative } };

const SYSTEM_CLASSES = ['system-node-critical', 'system-cluster-critical'];

export const PRIORITY_CLASS: Table = {
  '.': when(({ root }) => !SYSTEM_CLASSES.includes(root.get('metadata.name').text), {
    metadata: {
      name: invalidIf(
        ({ text }) => text.startsWith('system-'),
        "priority class names with 'system-' prefix are reserved for system use only",
      ),
    },
    value: between(-Infinity, 1e9, 'maximum allowed value of a user defined priority is 1000000000'),
  }),
  preemptionPolicy: optionalEnum,
};

export const RUNTIME_CLASS: Table = {
  handler: [required, dnsLabel],
  overhead: { 'podFixed[]': overhead },
  scheduling: {
    nodeSelector: labels,
    tolerations: unique(),
    'tolerations[]': shownAs(({ key }) => `scheduling.tolerations.tolerations[${key}]`, TOLERATION),
  },
};

export const STORAGE_CLASS: Table = {
  provisioner: [required, inAnyCase('qualified-name', qualifiedName)],
  reclaimPolicy: oneOf('Delete', 'Retain'),
  volumeBindingMode: optionalEnum,
  'allowedTopologies[]': {
    matchLabelExpressions: unique('key'),
    'matchLabelExpressions[]': { key: [required, qualifiedName], values: [required, unique()] },
  },
};

export const CSI_DRIVER: Table = {
  spec: {
    fsGroupPolicy: [notEmpty, oneOf('File', 'None', 'ReadWriteOnceWithFSType')],
    'volumeLifecycleModes[]': withoutIndex(oneOf('Persistent', 'Ephemeral')),
    tokenRequests: unique('audience'),
    'tokenRequests[]': { expirationSeconds: between(600, 2 ** 32) },
  },
};

export const CSI_NODE: Table = {
  spec: {
    drivers: unique('name'),
    'drivers[]': { name: [required, driverName], nodeID: required, allocatable: { count: nonNegative } },
  },
};

export const STORAGE_CAPACITY: Table = {
  storageClassName: [required, dnsSubdomain],
  nodeTopology: LABEL_SELECTOR,
  capacity: nonNegativeQuantity,
};

export const VOLUME_ATTACHMENT: Table = {
  spec: {
    attacher: [required, driverName],
    nodeName: [required, dnsSubdomain],
    source: [exactlyOne('inlineVolumeSpec', 'persistentVolumeName'), { persistentVolumeName: dnsSubdomain }],
  },
};

export const VOLUME_ATTRIBUTES_CLASS: Table = {
  driverName: [required, inAnyCase('qualified-name', qualifiedName)],
  parameters: hasEntries,
};

const DEVICE_SELECTORS: Table = {
  selectors: maxItems(32),
  'selectors[]': { cel: [required, { expression: required }] },
};
const DEVICE_CONFIG: Table = { opaque: [required, { driver: [required, driverName], parameters: required }] };

const DEVICE_REQUEST: Table = {
  ...DEVICE_SELECTORS,
  deviceClassName: [required, dnsSubdomain],
  allocationMode: oneOf('All', 'ExactCount'),
  count: nonNegative,
};

export const DEVICE_CLASS: Table = { spec: { ...DEVICE_SELECTORS, 'config[]': DEVICE_CONFIG } };

export const RESOURCE_CLAIM: Table = {
  spec: {
    devices: {
      requests: [maxItems(32), unique('name')],
      'requests[]': {
        '.': exactlyOne('exactly', 'firstAvailable'),
        name: [required, dnsLabel],
        exactly: DEVICE_REQUEST,
        firstAvailable: unique('name'),
        'firstAvailable[]': { ...DEVICE_REQUEST, name: [required, dnsLabel] },
      },
      'config[]': DEVICE_CONFIG,
    },
  },
};

export const RESOURCE_CLAIM_TEMPLATE: Table = { spec: { ...RESOURCE_CLAIM, metadata: { labels, annotations } } };

export const RESOURCE_SLICE: Table = {
  spec: {
    '.': exactlyOne('nodeName', 'nodeSelector', 'allNodes', 'perDeviceNodeSelection'),
    driver: [required, driverName],
    nodeName: dnsSubdomain,
    pool: { name: required, generation: nonNegative, resourceSliceCount: [required, positive] },
    devices: [maxItems(128), unique('name')],
    'devices[]': { name: [required, dnsLabel] },
  },
};

export const CONTROLLER_REVISION: Table = { data: required, revision: nonNegative };

export const BINDING: Table = { target: { kind: oneOf('Node'), name: required } };

export const EVENT: Table = {
  ...requiredFields('eventTime', 'reportingInstance', 'action', 'reason'),
  reportingController: [required, qualifiedName],
  type: [required, oneOf('Normal', 'Warning')],
};
