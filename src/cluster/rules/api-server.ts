// The kinds that extend the API server, or share out its capacity.
import {
  between,
  forbidden,
  invalidIf,
  nonNegative,
  oneOf,
  required,
  requiredAs,
  requiredFields,
  unlessZero,
} from '../checks/general.ts';
import { siblingIs, when, type Check, type Table } from '../checks/rule.ts';
import { absolutePath, dns1035Label, dnsLabel, dnsSubdomain, portNumber } from '../checks/syntax.ts';
import { aloneIfWildcard } from './admission.ts';

/** For a name that is made of two other fields. */
export function joinedFrom(first: string, second: string): Check {
  return (name) => {
    const related = [name.root.get(first), name.root.get(second)];
    const wanted = related.map(({ text }) => text).join('.');
    if (name.text !== wanted)
      name.invalid('conflict', `must be ${first}+"."+${second}`, { related, allowed: [wanted] });
  };
}

const withoutService = when(
  (field) => !field.sibling('service').isSet,
  forbidden('a local APIService may not have this field', 'service'),
);

export const API_SERVICE: Table = {
  metadata: { name: joinedFrom('spec.version', 'spec.group') },
  spec: {
    group: [when(siblingIs('version', 'v1'), [], requiredAs('only v1 may have an empty group')), dnsSubdomain],
    version: [required, dns1035Label],
    groupPriorityMinimum: [required, between(1, 20000)],
    versionPriority: [required, between(1, 1000)],
    service: { ...requiredFields('namespace', 'name'), port: portNumber },
    caBundle: withoutService,
    insecureSkipTLSVerify: [
      withoutService,
      invalidIf((field) => field.sibling('caBundle').isFilled, 'may not be true if caBundle is present', 'caBundle'),
    ],
  },
};

/** For the field of a union that `type` names as `value`. */
function member(type: string, value: string, table: Table): Check {
  return when(siblingIs(type, value), [required, table], forbidden(`is only for the ${type} ${value}`, type));
}

const values = [required, aloneIfWildcard];
const VERBS = ['*', 'create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'proxy', 'update', 'watch'];
const verbs = [
  values,
  when(
    ({ items }) => items.some(({ text }) => !VERBS.includes(text)),
    (field) => field.unsupported(VERBS),
  ),
];

export const FLOW_SCHEMA: Table = {
  spec: {
    matchingPrecedence: unlessZero(between(1, 10000)),
    priorityLevelConfiguration: { name: [requiredAs('must reference a priority level'), dnsSubdomain] },
    distinguisherMethod: { type: [required, oneOf('ByNamespace', 'ByUser')] },
    'rules[]': {
      '.': (rule) => {
        if (!rule.get('resourceRules').isFilled && !rule.get('nonResourceRules').isFilled)
          rule.missing('at least one of resourceRules and nonResourceRules has to be non-empty');
      },
      subjects: requiredAs('subjects must contain at least one value'),
      'subjects[]': {
        kind: [required, oneOf('Group', 'ServiceAccount', 'User')],
        user: member('kind', 'User', { name: required }),
        group: member('kind', 'Group', { name: required }),
        serviceAccount: member('kind', 'ServiceAccount', {
          name: [required, when(({ text }) => text !== '*', dnsSubdomain)],
          namespace: [required, dnsLabel],
        }),
      },
      'resourceRules[]': {
        verbs,
        apiGroups: values,
        resources: values,
        namespaces: [when(siblingIs('clusterScope', true), [], required), aloneIfWildcard],
        'namespaces[]': when(({ text }) => text !== '*', dnsLabel),
      },
      'nonResourceRules[]': {
        verbs,
        nonResourceURLs: values,
        'nonResourceURLs[]': when(({ text }) => text !== '*', absolutePath),
      },
    },
  },
};

const withinQueues: Check = (handSize) => {
  const queues = handSize.sibling('queues');
  if ((handSize.number || 8) > (queues.number || 64))
    handSize.invalid('out-of-range', `should not be greater than queues (${queues.number || 64})`, {
      related: [queues],
    });
};

export const PRIORITY_LEVEL: Table = {
  spec: {
    type: [required, oneOf('Exempt', 'Limited')],
    limited: member('type', 'Limited', {
      nominalConcurrencyShares: nonNegative,
      lendablePercent: between(0, 100),
      borrowingLimitPercent: nonNegative,
      limitResponse: {
        type: [required, oneOf('Queue', 'Reject')],
        queuing: member('type', 'Queue', {
          queues: nonNegative,
          handSize: [nonNegative, withinQueues],
          queueLengthLimit: nonNegative,
        }),
      },
    }),
  },
};
