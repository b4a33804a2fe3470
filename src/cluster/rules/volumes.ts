// The volumes of a Pod, and the claims and persistent volumes behind them.
import type { Field } from '../checks/field.ts';
import {
  between,
  inEnum,
  invalidIf,
  nonNegativeQuantity,
  optionalEnum,
  positiveQuantity,
  present,
  refuseRepeats,
  required,
  requiredAs,
  requiredFields,
  union,
} from '../checks/general.ts';
import { apply, renamed, shownAs, when, withoutIndex, type Check, type Rule, type Table } from '../checks/rule.ts';
import {
  absolutePath,
  dnsLabel,
  dnsSubdomain,
  inAnyCase,
  noBacksteps,
  relativePath,
  syntax,
  tooLong,
  unless,
} from '../checks/syntax.ts';
import { FIELD_REFERENCE_OF_VOLUME, RESOURCE_REFERENCE } from './environment.ts';
import { annotations, LABEL_SELECTOR, labels, NODE_SELECTOR } from './metadata.ts';

const mode = between(0, 0o777, 'must be a number between 0 and 0777 (octal), both inclusive');

const filePath = [
  required,
  relativePath,
  syntax('relative-path', (text) => unless(!/^\.\.[^/]/.test(text), "must not start with '..'")),
];

export const driverName = syntax('driver-name', (text) => [
  ...tooLong(text, 63),
  ...inAnyCase('', dnsSubdomain).problems(text),
]);

const KEY_TO_PATH: Table = { key: required, path: filePath, mode };

const DOWNWARD_FILE = shownAs(({ parent }) => parent.parent.name, {
  '.': union(['fieldRef', 'resourceFieldRef'], {
    none: 'one of fieldRef and resourceFieldRef is required',
    several: 'fieldRef and resourceFieldRef can not be specified simultaneously',
  }),
  path: filePath,
  mode,
  fieldRef: FIELD_REFERENCE_OF_VOLUME,
  resourceFieldRef: { ...RESOURCE_REFERENCE, containerName: required },
});

const distinctPaths: Check = (projected) =>
  refuseRepeats(
    projected
      .get('sources')
      .items.flatMap((source) =>
        ['secret', 'configMap', 'downwardAPI'].flatMap((key) => source.get(`${key}.items`).items),
      )
      .map((item) => item.get('path')),
    ({ text }) => text,
    (path, first) =>
      path.shownAs(() => projected.name).invalid('duplicate', 'conflicting duplicate paths', { related: [first] }),
  );

const PROJECTED: Table = {
  '.': distinctPaths,
  defaultMode: mode,
  'sources[]': {
    '.': union(['secret', 'configMap', 'downwardAPI', 'serviceAccountToken'], {
      several: 'may not specify more than 1 volume type per source',
    }),
    secret: { name: required, 'items[]': KEY_TO_PATH },
    configMap: { name: required, 'items[]': KEY_TO_PATH },
    downwardAPI: { 'items[]': DOWNWARD_FILE },
    serviceAccountToken: {
      expirationSeconds: [
        between(600, Infinity, 'may not specify a duration less than 10 minutes'),
        between(-Infinity, 2 ** 32, 'may not specify a duration larger than 2^32 seconds'),
      ],
      path: shownAs(({ parent }) => `${parent.parent.parent.parent.name}.path`, filePath),
    },
  },
};

const ACCESS_MODES: Table = {
  accessModes: [
    requiredAs('at least 1 access mode is required'),
    (modes) => {
      const texts = modes.items.map(({ text }) => text);
      if (texts.includes('ReadWriteOncePod') && texts.some((text) => /^Read(?:WriteOnce|\w+Many)$/.test(text)))
        modes.forbidden('may not use ReadWriteOncePod with other access modes');
    },
  ],
  'accessModes[]': withoutIndex(inEnum),
};

const DATA_SOURCE: Table = {
  ...requiredFields('name', 'kind'),
  apiGroup: dnsSubdomain,
  '.': invalidIf(
    (source) => !source.get('apiGroup').isFilled && source.get('kind').text !== 'PersistentVolumeClaim',
    "must be 'PersistentVolumeClaim' when referencing the default apiGroup",
  ),
};

const requestedStorage: Check = (resources) => {
  const storage = resources.get('requests.storage').shownAs(() => `${resources.name}[storage]`);
  apply([present, positiveQuantity], storage);
};

export const CLAIM_SPEC: Table = {
  ...ACCESS_MODES,
  selector: LABEL_SELECTOR,
  resources: requestedStorage,
  storageClassName: dnsSubdomain,
  volumeMode: optionalEnum,
  dataSourceRef: DATA_SOURCE,
  volumeAttributesClassName: dnsSubdomain,
};

const iscsiName = syntax('iscsi-name', (text) =>
  unless(/^(?:iqn|eui|naa)/.test(text), 'must be valid format starting with iqn, eui, or naa'),
);

const partition = between(0, 255);

/** Every source of a Pod's volume, in the order in which the server tries them. */
const SOURCES = {
  emptyDir: { sizeLimit: nonNegativeQuantity },
  hostPath: { path: [required, noBacksteps], type: inEnum },
  gitRepo: { repository: required, directory: relativePath },
  gcePersistentDisk: renamed('persistentDisk', { pdName: required, partition }),
  awsElasticBlockStore: { volumeID: required, partition },
  secret: { secretName: required, defaultMode: mode, 'items[]': KEY_TO_PATH },
  nfs: { server: required, path: [required, absolutePath] },
  iscsi: { targetPortal: required, iqn: [required, iscsiName], lun: partition },
  glusterfs: requiredFields('endpoints', 'path'),
  flocker: {},
  persistentVolumeClaim: { claimName: required },
  rbd: requiredFields('monitors', 'image'),
  cinder: { volumeID: required },
  cephfs: { monitors: required },
  quobyte: requiredFields('registry', 'volume'),
  downwardAPI: { defaultMode: mode, 'items[]': DOWNWARD_FILE },
  fc: {},
  flexVolume: { driver: required },
  configMap: { name: required, defaultMode: mode, 'items[]': KEY_TO_PATH },
  azureFile: requiredFields('secretName', 'shareName'),
  vsphereVolume: { volumePath: required },
  photonPersistentDisk: { pdID: required },
  portworxVolume: { volumeID: required },
  azureDisk: { ...requiredFields('diskName', 'diskURI'), cachingMode: optionalEnum, kind: optionalEnum },
  storageos: { volumeName: required },
  projected: PROJECTED,
  scaleIO: requiredFields('gateway', 'system', 'volumeName'),
  csi: {
    driver: [required, driverName],
    nodePublishSecretRef: { name: [required, shownAs(({ parent }) => `${parent.parent.name}.name`, dnsSubdomain)] },
  },
  ephemeral: {
    volumeClaimTemplate: [required, { metadata: { labels, annotations }, spec: CLAIM_SPEC }],
  },
} satisfies Table;

/** The server checks only the first source that it finds. */
function oneSource(sources: Table, none?: string): Check {
  const keys = Object.keys(sources);
  const check: Check = (volume) => {
    const given = volume.items.filter(({ key, isSet }) => isSet && Object.hasOwn(sources, key));
    const [first, ...others] = given.sort((left, right) => rank(left) - rank(right));
    if (first) apply(sources[first.key]!, first);
    else if (none && volume.isSet) volume.missing(none);
    for (const other of others) other.forbidden('may not specify more than 1 volume type', first!);
  };
  const rank = ({ key }: Field) => keys.indexOf(String(key));
  return Object.assign(check, { inner: sources });
}

export const VOLUME: Rule = [{ name: [required, dnsLabel] }, oneSource(SOURCES)];

const SECRET_REFERENCE: Table = { name: [required, dnsSubdomain], namespace: [required, dnsLabel] };

const PERSISTENT_SOURCES: Table = {
  ...Object.fromEntries(
    `hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd cephfs quobyte iscsi cinder fc flexVolume
     azureFile vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO`
      .split(/\s+/)
      .map((key) => [key, SOURCES[key as keyof typeof SOURCES]]),
  ),
  local: { path: [required, noBacksteps] },
  storageos: SOURCES.storageos,
  csi: {
    driver: [required, driverName],
    volumeHandle: required,
    controllerPublishSecretRef: SECRET_REFERENCE,
    controllerExpandSecretRef: SECRET_REFERENCE,
    nodePublishSecretRef: SECRET_REFERENCE,
    nodeExpandSecretRef: SECRET_REFERENCE,
  },
};

export const PERSISTENT_SOURCE_KEYS = Object.keys(PERSISTENT_SOURCES);

const onlyStorage: Check = (capacity) => {
  const keys = capacity.items.map(({ key }) => key);
  if (keys.length === 0) capacity.missing();
  else if (keys.join() !== 'storage') capacity.unsupported(['storage']);
};

export const PERSISTENT_VOLUME: Table = {
  spec: {
    '.': oneSource(PERSISTENT_SOURCES, 'must specify a volume type'),
    ...ACCESS_MODES,
    capacity: onlyStorage,
    'capacity[]': positiveQuantity,
    persistentVolumeReclaimPolicy: inEnum,
    storageClassName: dnsSubdomain,
    volumeMode: optionalEnum,
    nodeAffinity: [
      when((field) => field.sibling('local').isSet, requiredAs('Local volume requires node affinity')),
      { required: [requiredAs('must specify required node constraints'), NODE_SELECTOR] },
    ],
  },
};
