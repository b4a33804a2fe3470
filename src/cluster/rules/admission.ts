// Webhooks and policies that judge other resources.
import {
  between,
  exactlyOne,
  inEnum,
  invalidIf,
  maxItems,
  notEmpty,
  oneOf,
  optionalEnum,
  required,
  requiredAs,
  requiredFields,
  unique,
} from '../checks/general.ts';
import { renamed, type Rule, type Table } from '../checks/rule.ts';
import {
  dns1035Label,
  dnsSubdomain,
  domainOfAtLeast,
  matches,
  portNumber,
  qualifiedName,
  syntax,
  unless,
} from '../checks/syntax.ts';
import { LABEL_SELECTOR } from './metadata.ts';

const webhookUrl = syntax('url', (text) => [
  ...unless(/^https:\/\/[^/?#]/i.test(text), "'https' is the only allowed URL scheme, and the host must be specified"),
  ...unless(!/^\w+:\/\/[^/?#]*@/.test(text), 'user information is not permitted in the URL'),
  ...unless(!/#./.test(text), 'fragments are not permitted in the URL'),
  ...unless(!/^[^#]*\?[^#]/.test(text), 'query parameters are not permitted in the URL'),
]);

const servicePath = syntax('url-path', (text) => {
  if (text === '/') return [];
  const segments = text.replace(/^\/|\/$/g, '').split('/');
  return [
    ...unless(text.startsWith('/'), "must start with a '/'"),
    ...unless(
      segments.every((segment) => matches(dnsSubdomain, segment)),
      'each segment must be a lowercase RFC 1123 subdomain',
    ),
  ];
});

export const CLIENT_CONFIG: Table = {
  '.': exactlyOne('url', 'service'),
  url: webhookUrl,
  // The server mixes up the paths of these two.
  service: {
    name: renamed('namespace', required),
    namespace: renamed('name', required),
    port: portNumber,
    path: servicePath,
  },
};

export const aloneIfWildcard = invalidIf(
  ({ items }) => items.length > 1 && items.some(({ text }) => text === '*'),
  "if '*' is present, must not specify other values",
);

const OPERATION_RULE: Table = {
  operations: [required, aloneIfWildcard],
  'operations[]': inEnum,
  apiGroups: [required, aloneIfWildcard],
  apiVersions: [required, aloneIfWildcard],
  'apiVersions[]': required,
  resources: [
    required,
    invalidIf(
      ({ items }) => items.length > 1 && items.some(({ text }) => text === '*/*'),
      "if '*/*' is present, must not specify other resources",
    ),
    invalidIf(
      ({ items }) =>
        items.some(({ text }) => text === '*') && items.findLast(({ text }) => !text.includes('/'))?.text !== '*',
      "if '*' is present, must not specify other resources without subresources",
    ),
  ],
  'resources[]': required,
  scope: [notEmpty, oneOf('*', 'Cluster', 'Namespaced')],
};

const MATCH_CONDITIONS: Table = {
  matchConditions: [maxItems(64), unique('name')],
  'matchConditions[]': { name: [required, qualifiedName], expression: required },
};

export const reviewVersions: Rule = [
  requiredAs('must specify one of v1, v1beta1'),
  unique(),
  invalidIf(
    ({ items }) => !items.some(({ text }) => text === 'v1' || text === 'v1beta1'),
    'must include at least one of v1, v1beta1',
  ),
];

const MATCHING: Table = {
  matchPolicy: optionalEnum,
  namespaceSelector: LABEL_SELECTOR,
  objectSelector: LABEL_SELECTOR,
};

const WEBHOOK: Table = {
  ...MATCHING,
  ...MATCH_CONDITIONS,
  name: [required, domainOfAtLeast(3)],
  clientConfig: CLIENT_CONFIG,
  'rules[]': OPERATION_RULE,
  failurePolicy: optionalEnum,
  sideEffects: [requiredAs('must specify one of None, NoneOnDryRun'), oneOf('None', 'NoneOnDryRun')],
  timeoutSeconds: between(1, 30, 'the timeout value must be between 1 and 30 seconds'),
  admissionReviewVersions: reviewVersions,
  'admissionReviewVersions[]': dns1035Label,
};

export const VALIDATING_WEBHOOKS: Table = { webhooks: unique('name'), 'webhooks[]': WEBHOOK };

export const MUTATING_WEBHOOKS: Table = {
  webhooks: unique('name'),
  'webhooks[]': { ...WEBHOOK, reinvocationPolicy: [notEmpty, oneOf('IfNeeded', 'Never')] },
};

const MATCH_RESOURCES: Table = {
  ...MATCHING,
  'resourceRules[]': OPERATION_RULE,
  'excludeResourceRules[]': OPERATION_RULE,
};

export const ADMISSION_POLICY: Table = {
  spec: {
    ...MATCH_CONDITIONS,
    failurePolicy: optionalEnum,
    paramKind: requiredFields('apiVersion', 'kind'),
    matchConstraints: [required, MATCH_RESOURCES, { resourceRules: required }],
    validations: (field) => {
      if (!field.isFilled && !field.sibling('auditAnnotations').isFilled)
        field.missing('validations or auditAnnotations must contain at least one item');
    },
    'validations[]': {
      expression: required,
      reason: oneOf('Forbidden', 'Invalid', 'RequestEntityTooLarge', 'Unauthorized'),
    },
    'variables[]': {
      name: [
        required,
        syntax('cel-name', (text) => unless(/^[a-z_]\w*$/i.test(text), 'must be a valid CEL identifier')),
      ],
      expression: required,
    },
    auditAnnotations: unique('key'),
    'auditAnnotations[]': { key: [required, qualifiedName], valueExpression: required },
  },
};

export const ADMISSION_POLICY_BINDING: Table = {
  spec: {
    policyName: [required, dnsSubdomain],
    paramRef: {
      '.': exactlyOne('name', 'selector'),
      selector: LABEL_SELECTOR,
      parameterNotFoundAction: [required, oneOf('Allow', 'Deny')],
    },
    matchResources: MATCH_RESOURCES,
    validationActions: [
      requiredAs('at least one validation action is required'),
      unique(),
      invalidIf(
        ({ items }) => ['Deny', 'Warn'].every((action) => items.some(({ text }) => text === action)),
        'must not contain both Deny and Warn',
      ),
    ],
    'validationActions[]': inEnum,
  },
};
