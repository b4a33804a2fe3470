// Services and their endpoints.
import { cidr, endpointAddress, ipAddress, parseAddress } from '../checks/addresses.ts';
import type { Field } from '../checks/field.ts';
import {
  between,
  forbidden,
  inEnum,
  invalidBecause,
  invalidIf,
  maxItems,
  mustBeUnset,
  notEmpty,
  oneOf,
  optionalEnum,
  refuseRepeats,
  required,
  requiredEnum,
  unique,
  unlessZero,
} from '../checks/general.ts';
import { apply, shownAs, siblingIs, when, type Check, type Condition, type Table } from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, portNumber, portNumberOrName, qualifiedName, syntax } from '../checks/syntax.ts';
import { labels } from './metadata.ts';

const typeOf = (field: Field) => field.root.get('spec.type').text || 'ClusterIP';

const typeIs =
  (...types: string[]): Condition =>
  (field) =>
    types.includes(typeOf(field));

const isHeadless: Condition = ({ root }) =>
  (root.get('spec.clusterIP').text || root.get('spec.clusterIPs').child(0).text) === 'None';

const hasSiblings: Condition = (name) => name.parent.parent.items.length > 1;

const nodePort: Check = (port) => {
  if (typeOf(port) === 'ClusterIP')
    port.forbidden("may not be used when `type` is 'ClusterIP'", port.root.get('spec.type'));
  else if (typeOf(port) === 'ExternalName') portNumber(port);
  else between(30000, 32767, 'provided port is not in the valid range. The range of valid ports is 30000-32767')(port);
};

const distinctPorts: Check = ({ items }) => {
  const withProtocol = (port: Field, key: string) =>
    port.get(key).isFilled ? `${port.get(key).number} ${port.get('protocol').text || 'TCP'}` : '';
  refuseRepeats(items, (port) => withProtocol(port, 'port'));
  refuseRepeats(
    items.map((port) => port.get('nodePort')),
    ({ parent }) => withProtocol(parent, 'nodePort'),
  );
};

const clusterAddress: Check = (address) => {
  const type = address.root.get('spec.type');
  if (!address.isFilled) return;
  if (type.text === 'ExternalName')
    address.shownAs(() => 'spec.clusterIPs').forbidden('may not be set for ExternalName services', type);
  else if (address.text !== 'None') ipAddress(address);
  else if (type.text === 'LoadBalancer' || type.text === 'NodePort')
    address.invalid('conflict', `may not be set to 'None' for ${type.text} services`, { related: [type] });
};

const onlyForLoadBalancers = when(
  typeIs('LoadBalancer'),
  [],
  mustBeUnset("may only be used when `type` is 'LoadBalancer'", 'type'),
);

const isExternal: Condition = (field) =>
  typeIs('LoadBalancer', 'NodePort')(field) || (typeIs('ClusterIP')(field) && field.sibling('externalIPs').isFilled);

const notForExternalNames = when(typeIs('ExternalName'), forbidden('may not be set for ExternalName services', 'type'));

export const SERVICE: Table = {
  spec: {
    type: inEnum,
    ports: [
      when((field) => !isHeadless(field) && !typeIs('ExternalName')(field), required),
      unique('name'),
      distinctPorts,
    ],
    'ports[]': {
      name: [when(hasSiblings, required), dnsLabel],
      port: [required, unlessZero(portNumber)],
      protocol: inEnum,
      targetPort: unlessZero(portNumberOrName),
      nodePort: unlessZero(nodePort),
      appProtocol: [notEmpty, qualifiedName],
    },
    selector: labels,
    clusterIP: when(
      (field) => !field.sibling('clusterIPs').isFilled,
      shownAs(() => 'spec.clusterIPs[0]', clusterAddress),
    ),
    clusterIPs: [
      maxItems(2),
      invalidIf(
        (list) => list.child(0).text !== list.sibling('clusterIP').text,
        'first value must match `clusterIP`',
        'clusterIP',
      ),
    ],
    'clusterIPs[]': clusterAddress,
    ipFamilies: [notForExternalNames, unique()],
    'ipFamilies[]': inEnum,
    ipFamilyPolicy: [notForExternalNames, optionalEnum],
    externalName: when(typeIs('ExternalName'), [
      required,
      syntax('dns-subdomain', (text) => dnsSubdomain.problems(text.replace(/\.$/, ''))),
    ]),
    'externalIPs[]': endpointAddress,
    sessionAffinity: inEnum,
    sessionAffinityConfig: when(siblingIs('sessionAffinity', 'ClientIP'), {
      clientIP: { timeoutSeconds: between(1, 86400) },
    }),
    loadBalancerSourceRanges: shownAs(
      () => 'spec.LoadBalancerSourceRanges',
      (ranges) => {
        if (ranges.isFilled) apply(onlyForLoadBalancers, ranges);
        for (const range of ranges.items) apply(cidr, ranges.holding(range.key, range.text.trim()));
      },
    ),
    loadBalancerClass: [onlyForLoadBalancers, notEmpty, qualifiedName],
    allocateLoadBalancerNodePorts: onlyForLoadBalancers,
    externalTrafficPolicy: when(
      isExternal,
      inEnum,
      invalidBecause('may only be set for externally-accessible services', 'type'),
    ),
    healthCheckNodePort: invalidIf(
      (field) => !typeIs('LoadBalancer')(field) || field.sibling('externalTrafficPolicy').text !== 'Local',
      "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'",
      'type',
      'externalTrafficPolicy',
    ),
    internalTrafficPolicy: inEnum,
    trafficDistribution: [notEmpty, oneOf('PreferClose', 'PreferSameZone', 'PreferSameNode')],
  },
};

const ADDRESS: Table = { ip: [required, endpointAddress], hostname: dnsLabel, nodeName: [notEmpty, dnsSubdomain] };

export const ENDPOINTS: Table = {
  'subsets[]': {
    '.': (subset) => {
      if (!subset.get('addresses').isFilled && !subset.get('notReadyAddresses').isFilled)
        subset.missing('must specify `addresses` or `notReadyAddresses`');
    },
    'addresses[]': ADDRESS,
    'notReadyAddresses[]': ADDRESS,
    'ports[]': {
      name: [when(hasSiblings, required), dnsLabel],
      port: [required, unlessZero(portNumber)],
      protocol: inEnum,
      appProtocol: [notEmpty, qualifiedName],
    },
  },
};

const addressOfItsType: Check = (address) => {
  const type = address.root.get('addressType');
  if (type.text === 'FQDN') return dnsSubdomain(address.parent.holding(address.key, address.text.replace(/\.$/, '')));
  if (type.text !== 'IPv4' && type.text !== 'IPv6') return;
  endpointAddress(address);
  if (parseAddress(address.text)?.bits === (type.text === 'IPv4' ? 128 : 32) && !address.text.includes('ffff:'))
    address.invalid('conflict', `must be an ${type.text} address`, { related: [type] });
};

export const ENDPOINT_SLICE: Table = {
  addressType: requiredEnum,
  endpoints: maxItems(1000),
  'endpoints[]': {
    addresses: [required, maxItems(100)],
    'addresses[]': addressOfItsType,
    hostname: [notEmpty, dnsLabel],
    nodeName: [notEmpty, dnsSubdomain],
  },
  ports: ({ items }) =>
    refuseRepeats(
      items.map((port) => port.get('name')),
      ({ text }) => `name ${text}`,
    ),
  'ports[]': { name: dnsLabel, protocol: optionalEnum, appProtocol: [notEmpty, qualifiedName] },
};
