// Ingresses, network policies and address ranges.
import { cidr, contains, parseAddress, parseRange } from '../checks/addresses.ts';
import {
  inEnum,
  invalidIf,
  maxBytes,
  maxItems,
  mustBeUnset,
  notAbove,
  notEmpty,
  oneOf,
  optionalEnum,
  required,
  requiredAs,
  union,
  unlessZero,
} from '../checks/general.ts';
import { inTurn, siblingIs, when, type Check, type Table } from '../checks/rule.ts';
import {
  absolutePath,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  domainPrefixedPath,
  pathSegment,
  portName,
  portNumber,
  portNumberOrName,
  syntax,
  unless,
  wildcardHost,
} from '../checks/syntax.ts';
import { LABEL_SELECTOR } from './metadata.ts';

const TYPED_REFERENCE: Table = {
  apiGroup: [notEmpty, dnsSubdomain],
  kind: [required, pathSegment],
  name: [required, pathSegment],
};

const onePort: Check = (service) => {
  const backend = service.parent;
  const related = [service.get('port.name'), service.get('port.number')];
  const given = related.filter(({ isFilled }) => isFilled).length;
  const port = service.get('port').shownAs(() => backend.name);
  if (given === 0) port.missing('port name or number is required');
  if (given === 2) port.invalid('conflict', 'cannot set both port name & port number', { related });
};

const BACKEND = inTurn(
  union(['resource', 'service'], {
    none: 'resource or service backend is required',
    several: 'cannot set both resource and service backends',
  }),
  {
    resource: TYPED_REFERENCE,
    service: {
      '.': onePort,
      name: [required, dns1035Label],
      port: { name: portName, number: unlessZero(portNumber) },
    },
  },
);

const plainPath = syntax('url-path', (text) => [
  ...['//', '/./', '/../', '%2f', '%2F'].flatMap((part) => unless(!text.includes(part), `must not contain '${part}'`)),
  ...['/..', '/.'].flatMap((end) => unless(!text.endsWith(end), `cannot end with '${end}'`)),
]);

const sameAsAnnotation: Check = (name) => {
  const annotation = name.root.get('metadata.annotations').child('kubernetes.io/ingress.class');
  if (!name.isSet || !annotation.isSet || name.value === annotation.value) return;
  annotation
    .shownAs(() => `annotations.${annotation.key}`)
    .invalid('conflict', 'must match `ingressClassName` when both are specified', { related: [name] });
};

export const INGRESS: Table = {
  spec: {
    '.': (spec) => {
      if (!spec.get('rules').isFilled && !spec.get('defaultBackend').isSet)
        spec.invalid('required', 'either `defaultBackend` or `rules` must be specified');
    },
    ingressClassName: [notEmpty, dnsSubdomain, sameAsAnnotation],
    defaultBackend: BACKEND,
    'tls[]': { 'hosts[]': wildcardHost, secretName: dnsSubdomain },
    'rules[]': {
      host: [
        invalidIf(({ text }) => parseAddress(text) !== undefined, 'must be a DNS name, not an IP address'),
        wildcardHost,
      ],
      http: {
        paths: required,
        'paths[]': {
          pathType: [requiredAs('pathType must be specified'), inEnum],
          path: [
            when(siblingIs('pathType', 'Exact', 'Prefix'), [requiredAs('must be an absolute path'), plainPath]),
            absolutePath,
          ],
          backend: BACKEND,
        },
      },
    },
  },
};

export const INGRESS_CLASS: Table = {
  spec: {
    controller: [required, maxBytes(250), domainPrefixedPath],
    parameters: {
      ...TYPED_REFERENCE,
      scope: [notEmpty, oneOf('Cluster', 'Namespace')],
      namespace: when(
        siblingIs('scope', 'Namespace'),
        [required, dnsLabel],
        mustBeUnset("`parameters.scope` is set to 'Cluster'", 'scope'),
      ),
    },
  },
};

const endOfRange: Check = (end) => {
  const port = end.sibling('port');
  if (!end.isSet) return;
  if (port.number === undefined)
    end.invalid('conflict', 'may only be specified when `port` is a number', { related: [port] });
  else notAbove(port, end, 'must be greater than or equal to `port`', end);
};

const POLICY_PORT: Table = {
  protocol: optionalEnum,
  port: [notEmpty, portNumberOrName],
  endPort: [portNumber, endOfRange],
};

const insideBlock: Check = (exception) => {
  const block = exception.parent.sibling('cidr');
  const [outer, inner] = [parseRange(block.text), parseRange(exception.text)];
  if (outer && inner && (!contains(outer, inner) || outer.prefix >= inner.prefix))
    exception.invalid('conflict', 'must be a strict subset of `cidr`', { related: [block] });
};

const oneKindOfPeer: Check = (peer) => {
  const given = peer.items.filter(({ isSet }) => isSet);
  if (given.length === 0) peer.missing('must specify a peer');
  if (given.length > 1 && peer.get('ipBlock').isSet)
    peer.forbidden('may not specify both ipBlock and another peer', ...given);
};

const PEER: Table = {
  '.': oneKindOfPeer,
  podSelector: LABEL_SELECTOR,
  namespaceSelector: LABEL_SELECTOR,
  ipBlock: { cidr: [required, cidr], 'except[]': [cidr, insideBlock] },
};

export const NETWORK_POLICY: Table = {
  spec: {
    podSelector: LABEL_SELECTOR,
    'ingress[]': { 'ports[]': POLICY_PORT, 'from[]': PEER },
    'egress[]': { 'ports[]': POLICY_PORT, 'to[]': PEER },
    policyTypes: maxItems(2),
    'policyTypes[]': inEnum,
  },
};

export const onePerFamily = invalidIf(
  ({ items }) => new Set(items.map(({ text }) => text.includes(':'))).size < items.length,
  'may specify no more than one CIDR for each IP family',
);

export const SERVICE_CIDR: Table = { spec: { cidrs: [required, onePerFamily], 'cidrs[]': cidr } };

export const IP_ADDRESS: Table = {
  spec: {
    parentRef: [required, { group: dnsSubdomain, resource: [required, pathSegment], name: [required, pathSegment] }],
  },
};
