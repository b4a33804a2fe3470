// Roles, their bindings, and the kinds that ask who may do what.
import {
  atLeast,
  exactlyOne,
  inEnum,
  invalidBecause,
  invalidIf,
  oneOf,
  required,
  requiredAs,
  unique,
} from '../checks/general.ts';
import { atParent, siblingIs, when, type Rule, type Table } from '../checks/rule.ts';
import { dnsSubdomain, domainPrefixedPath, pathSegment } from '../checks/syntax.ts';
import { LABEL_SELECTOR } from './metadata.ts';

const RBAC = 'rbac.authorization.k8s.io';

function policyRule(nonResourceURLs: Rule): Rule {
  return [
    { verbs: requiredAs('verbs must contain at least one value') },
    when(
      (rule) => rule.get('nonResourceURLs').isFilled,
      { nonResourceURLs },
      {
        apiGroups: requiredAs('resource rules must supply at least one api group'),
        resources: requiredAs('resource rules must supply at least one resource'),
      },
    ),
  ];
}

const RESOURCE_FIELDS = ['apiGroups', 'resources', 'resourceNames'];

export const ROLE: Table = {
  'rules[]': policyRule(invalidBecause('namespaced rules cannot apply to non-resource URLs')),
};

export const CLUSTER_ROLE: Table = {
  'rules[]': policyRule(
    invalidIf(
      (urls) => RESOURCE_FIELDS.some((key) => urls.sibling(key).isFilled),
      'rules cannot apply to both regular resources and non-resource URLs',
      ...RESOURCE_FIELDS,
    ),
  ),
  aggregationRule: {
    clusterRoleSelectors: requiredAs('at least one clusterRoleSelector required if aggregationRule is non-nil'),
    'clusterRoleSelectors[]': LABEL_SELECTOR,
  },
};

function binding(roleKinds: string[], namespace: Rule): Table {
  const isAccount = siblingIs('kind', 'ServiceAccount');
  return {
    roleRef: { apiGroup: oneOf(RBAC), kind: [required, oneOf(...roleKinds)], name: [required, pathSegment] },
    'subjects[]': {
      kind: [required, oneOf('ServiceAccount', 'User', 'Group')],
      name: [required, when(isAccount, dnsSubdomain)],
      apiGroup: [when(isAccount, oneOf('')), when(siblingIs('kind', 'User', 'Group'), oneOf(RBAC))],
      namespace: when(isAccount, namespace),
    },
  };
}

export const ROLE_BINDING = binding(['Role', 'ClusterRole'], []);
export const CLUSTER_ROLE_BINDING = binding(['ClusterRole'], required);

export const ACCESS_REVIEW: Table = {
  metadata: { name: atParent(invalidBecause('must be empty')) },
  spec: exactlyOne('resourceAttributes', 'nonResourceAttributes'),
};

export const SIGNING_REQUEST: Table = {
  spec: {
    request: required,
    signerName: [required, domainPrefixedPath],
    usages: [required, unique()],
    'usages[]': inEnum,
    expirationSeconds: atLeast(600),
  },
};
