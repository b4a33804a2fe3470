// A Pod, and the template of one.
import { ipAddress } from '../checks/addresses.ts';
import { choicesFor, type Field } from '../checks/field.ts';
import {
  between,
  exactlyOne,
  excludes,
  forbidden,
  inEnum,
  maxItems,
  oneOf,
  refuseRepeats,
  required,
  requiredAs,
  unique,
} from '../checks/general.ts';
import {
  alsoAs,
  apply,
  atParent,
  passes,
  renamed,
  shownAs,
  siblingIs,
  when,
  type Check,
  type Rule,
  type Table,
} from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, qualifiedName, syntax } from '../checks/syntax.ts';
import { CONTAINER, INIT_CONTAINER, TRIMMED_IMAGE } from './containers.ts';
import { annotations, labels } from './metadata.ts';
import { overhead, RESOURCE_REQUIREMENTS } from './resources.ts';
import { SCHEDULING } from './scheduling.ts';
import { POD_SECURITY, WINDOWS_POD } from './security.ts';
import { VOLUME } from './volumes.ts';

const MOST_CHOICES = 100;

const containersOf = (pod: Field) => [...pod.get('containers').items, ...pod.get('initContainers').items];

/** A StatefulSet gives its Pods a volume for each claim template. These come first, and replace those of their name. */
function volumesAndMounts(pod: Field): void {
  const claims = pod.parent.sibling('volumeClaimTemplates').items.map((claim) => claim.get('metadata.name'));
  const usable = new Set(claims.map(({ text }) => text));
  const list = pod.get('volumes');
  claims.forEach((name, at) =>
    apply(
      [alsoAs(() => `${list.name}[${at}].persistentVolumeClaim.claimName`, required), dnsLabel],
      name.shownAs(() => `${list.name}[${at}].name`),
    ),
  );
  const volumes = list.items
    .filter((volume) => !usable.has(volume.get('name').text))
    .map((volume, at) => volume.shownAs(() => `${list.name}[${at + claims.length}]`));
  for (const volume of volumes) if (passes(VOLUME, volume)) usable.add(volume.get('name').text);
  refuseRepeats(volumes.map((volume) => volume.get('name')));

  const byName = new Map(volumes.map((volume) => [volume.get('name').text, volume]));
  const choices = [...usable].slice(0, MOST_CHOICES);
  for (const container of containersOf(pod)) {
    for (const use of [...container.get('volumeMounts').items, ...container.get('volumeDevices').items]) {
      const name = use.get('name');
      if (!name.isFilled || usable.has(name.text)) continue;
      const refused = byName.get(name.text);
      const facts = refused
        ? { related: [refused], isConsequence: true }
        : { related: [list], ...choicesFor(name.text, choices) };
      name.refuse('not-found', `Not found: ${JSON.stringify(name.text)}`, facts);
    }
  }
}

const distinctNames: Check = (pod) => refuseRepeats(containersOf(pod).map((container) => container.get('name')));

function hostPortsOf(containers: Field[]): Field[] {
  const ports = containers.flatMap((container) => container.get('ports').items);
  return ports.map((port) => port.get('hostPort')).filter(({ isFilled }) => isFilled);
}

const hostPorts: Check = (pod) => {
  const given = hostPortsOf(pod.get('containers').items);
  // Init containers run one at a time.
  for (const together of [given, ...pod.get('initContainers').items.map((container) => hostPortsOf([container]))])
    refuseRepeats(
      together,
      (port) => `${port.sibling('protocol').text || 'TCP'} ${port.sibling('hostIP').text} ${port.number}`,
    );
  if (!pod.get('hostNetwork').isFilled) return;
  for (const port of given) {
    const related = [port.sibling('containerPort'), pod.get('hostNetwork')];
    if (port.value !== related[0]!.value)
      port.invalid('conflict', 'must match `containerPort` when `hostNetwork` is true', { related });
  }
};

const claimsExist: Check = (pod) => {
  const names = pod.get('resourceClaims').items.map((claim) => claim.get('name').text);
  for (const claim of containersOf(pod).flatMap((container) => container.get('resources.claims').items)) {
    const { text } = claim.get('name');
    if (!names.includes(text)) claim.refuse('not-found', `Not found: ${JSON.stringify(text)}`, choicesFor(text, names));
  }
};

const searchDomain = syntax('dns-subdomain', (text) =>
  text === '.' ? [] : dnsSubdomain.problems(text.replace(/\.$/, '').replaceAll('_', 'a')),
);

const DNS: Table = {
  dnsPolicy: inEnum,
  dnsConfig: [
    when(siblingIs('dnsPolicy', 'None'), [
      requiredAs('must provide `dnsConfig` when `dnsPolicy` is None'),
      { nameservers: requiredAs('must provide at least one DNS nameserver when `dnsPolicy` is None') },
    ]),
    {
      nameservers: maxItems(3),
      'nameservers[]': ipAddress,
      searches: maxItems(32),
      'searches[]': searchDomain,
      'options[]': { name: atParent(required) },
    },
  ],
  hostname: dnsLabel,
  subdomain: dnsLabel,
  'hostAliases[]': { ip: [required, ipAddress], 'hostnames[]': dnsSubdomain },
};

const POD_SPEC: Table = {
  '.': [
    volumesAndMounts,
    distinctNames,
    hostPorts,
    claimsExist,
    when((pod) => pod.get('os.name').text === 'windows', WINDOWS_POD),
  ],
  containers: required,
  'containers[]': CONTAINER,
  'initContainers[]': INIT_CONTAINER,
  ephemeralContainers: forbidden('cannot be set on create'),
  restartPolicy: inEnum,
  activeDeadlineSeconds: between(1, 2 ** 31 - 1),
  serviceAccountName: dnsSubdomain,
  serviceAccount: when(
    siblingIs('serviceAccountName', ''),
    shownAs(({ name }) => `${name}Name`, dnsSubdomain),
  ),
  securityContext: POD_SECURITY,
  shareProcessNamespace: renamed(
    'securityContext.shareProcessNamespace',
    excludes('hostPID', 'ShareProcessNamespace and HostPID cannot both be enabled'),
  ),
  ...Object.fromEntries(
    ['hostNetwork', 'hostPID', 'hostIPC'].map((key) => [
      key,
      when(siblingIs('hostUsers', false), forbidden('when `hostUsers` is false', 'hostUsers')),
    ]),
  ),
  'readinessGates[]': { conditionType: [required, qualifiedName] },
  os: { name: [required, atParent(oneOf('linux', 'windows'))] },
  'overhead[]': overhead,
  resources: RESOURCE_REQUIREMENTS,
  resourceClaims: unique('name'),
  'resourceClaims[]': {
    '.': exactlyOne('resourceClaimName', 'resourceClaimTemplateName'),
    name: [required, dnsLabel],
    resourceClaimName: dnsSubdomain,
    resourceClaimTemplateName: dnsSubdomain,
  },
  ...DNS,
  ...SCHEDULING,
};

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

/** Annotations that the server reads. */
function podAnnotation(entry: Field, pod: Field): void {
  const key = String(entry.key);
  if (key === 'controller.kubernetes.io/pod-deletion-cost' && !/^-?\d+$/.test(entry.text))
    entry.invalid('bad-syntax', 'must be a 32bit integer');
  if (key.startsWith(APP_ARMOR) && !containersOf(pod).some((each) => key === APP_ARMOR + each.get('name').text))
    entry.invalid('not-found', 'container not found', { isKey: true });
}

const POD_METADATA: Table = { 'annotations[]': (entry) => podAnnotation(entry, entry.parent.parent.sibling('spec')) };

export const POD: Table = {
  metadata: POD_METADATA,
  spec: [required, POD_SPEC, { 'containers[]': TRIMMED_IMAGE, 'initContainers[]': TRIMMED_IMAGE }],
};

export const POD_TEMPLATE: Rule = {
  metadata: shownAs(({ parent }) => parent.name, { labels, annotations, ...POD_METADATA }),
  spec: POD_SPEC,
};
