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
import { passes, shownAs, siblingIs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, qualifiedName, syntax } from '../checks/syntax.ts';
import { CONTAINER, INIT_CONTAINER, TRIMMED_IMAGE } from './containers.ts';
import { annotations, labels } from './metadata.ts';
import { containerResource, RESOURCE_REQUIREMENTS } from './resources.ts';
import { SCHEDULING } from './scheduling.ts';
import { POD_SECURITY } from './security.ts';
import { VOLUME } from './volumes.ts';

const containersOf = (pod: Field) => [...pod.get('containers').items, ...pod.get('initContainers').items];

/** A StatefulSet gives its Pods a volume for each claim template. These come first, and replace those of their name. */
function volumesAndMounts(pod: Field): void {
  const claims = pod.parent.sibling('volumeClaimTemplates').items.map((claim) => claim.get('metadata.name').text);
  const usable = new Set(claims);
  const list = pod.get('volumes');
  const volumes = list.items
    .filter((volume) => !usable.has(volume.get('name').text))
    .map((volume, at) => (claims.length > 0 ? volume.shownAs(() => `${list.name}[${at + claims.length}]`) : volume));
  for (const volume of volumes) if (passes(VOLUME, volume)) usable.add(volume.get('name').text);
  refuseRepeats(volumes.map((volume) => volume.get('name')));

  for (const container of containersOf(pod)) {
    for (const use of [...container.get('volumeMounts').items, ...container.get('volumeDevices').items]) {
      const name = use.get('name');
      if (!name.isFilled || usable.has(name.text)) continue;
      const refused = volumes.find((volume) => volume.get('name').text === name.text);
      const facts = refused
        ? { related: [refused], isConsequence: true }
        : { related: [list], ...choicesFor(name.text, [...usable]) };
      name.refuse('not-found', `Not found: ${JSON.stringify(name.text)}`, facts);
    }
  }
}

const distinctNames: Check = (pod) => refuseRepeats(containersOf(pod).map((container) => container.get('name')));

const hostPorts: Check = (pod) => {
  const ports = pod.get('containers').items.flatMap((container) => container.get('ports').items);
  const given = ports.map((port) => port.get('hostPort')).filter(({ isFilled }) => isFilled);
  refuseRepeats(
    given,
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
      'nameservers[]': [required, ipAddress],
      searches: maxItems(32),
      'searches[]': [required, searchDomain],
      'options[]': (option) => void (option.get('name').isFilled || option.missing('must not be empty')),
    },
  ],
  hostname: dnsLabel,
  subdomain: dnsLabel,
  'hostAliases[]': { ip: [required, ipAddress], 'hostnames[]': [required, dnsSubdomain] },
};

const POD_SPEC: Table = {
  '.': [volumesAndMounts, distinctNames, hostPorts, claimsExist],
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
  shareProcessNamespace: excludes('hostPID', 'ShareProcessNamespace and HostPID cannot both be enabled'),
  ...Object.fromEntries(
    ['hostNetwork', 'hostPID', 'hostIPC'].map((key) => [
      key,
      when(siblingIs('hostUsers', false), forbidden('when `hostUsers` is false', 'hostUsers')),
    ]),
  ),
  'readinessGates[]': { conditionType: [required, qualifiedName] },
  os: { name: [required, oneOf('linux', 'windows')] },
  'overhead[]': containerResource,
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

export const POD: Table = {
  spec: [required, POD_SPEC, { 'containers[]': TRIMMED_IMAGE, 'initContainers[]': TRIMMED_IMAGE }],
};

export const POD_TEMPLATE: Rule = {
  metadata: shownAs(({ parent }) => parent.name, { labels, annotations }),
  spec: POD_SPEC,
};
