// Amounts of CPU, memory and other resources: in containers, quotas and limit ranges.
import type { Field } from '../checks/field.ts';
import {
  forbidden,
  inEnum,
  invalidIf,
  nonNegativeQuantity,
  notAbove,
  oneOf,
  refuseRepeats,
  required,
  requiredEnum,
} from '../checks/general.ts';
import { amountOf } from '../checks/quantity.ts';
import {
  alsoAs,
  inTurn,
  shownAs,
  siblingIs,
  when,
  withoutIndex,
  type Check,
  type Rule,
  type Table,
} from '../checks/rule.ts';
import { matches, qualifiedName, syntax, unless } from '../checks/syntax.ts';
import { SELECTOR_VALUES } from './metadata.ts';

const OF_CONTAINERS = ['cpu', 'memory', 'ephemeral-storage'];
const COUNTED = [
  'pods',
  'resourcequotas',
  'services',
  'services.nodeports',
  'services.loadbalancers',
  'replicationcontrollers',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
];
const OF_COMPUTE = ['cpu', 'memory'].flatMap((name) => [name, `requests.${name}`, `limits.${name}`]);
const OF_QUOTAS = [
  ...COUNTED,
  ...OF_CONTAINERS.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  'requests.storage',
];

const isHugePages = (name: string) => name.startsWith('hugepages-');
const isNative = (name: string) => !name.includes('/') || name.includes('kubernetes.io/');
const isExtended = (name: string) => !isNative(name) && !name.startsWith('requests.');
const isQuotaName = (name: string) => OF_QUOTAS.includes(name) || /^(?:requests\.)?hugepages-/.test(name);
const canOvercommit = (name: string) => isNative(name) && !isHugePages(name);

function resourceName(isStandard: (name: string) => boolean, detail: string): Check {
  const standard = syntax('resource-name', (name) => unless(name.includes('/') || isStandard(name), detail));
  return inTurn(qualifiedName.ofKey, standard.ofKey);
}

const containerResourceName = resourceName(
  (name) => OF_CONTAINERS.includes(name) || isHugePages(name),
  'must be a standard resource for containers',
);
const anyResourceName = resourceName(
  (name) => isQuotaName(name) || name === 'storage',
  'must be a standard resource type or fully qualified',
);

const resourceAmount: Rule = [
  nonNegativeQuantity,
  invalidIf(({ key, value }) => {
    const isCounted = COUNTED.includes(String(key)) || isExtended(String(key));
    return isCounted && !Number.isInteger(amountOf(value));
  }, 'must be an integer'),
];

const wholePages = invalidIf(({ key, value }) => {
  const size = isHugePages(String(key)) ? amountOf(String(key).slice('hugepages-'.length)) : undefined;
  return size !== undefined && Math.ceil(amountOf(value)!) % size !== 0;
}, 'is not positive integer multiple of the page size');

const containerResource: Rule = [containerResourceName, resourceAmount, wholePages];

export const overhead = shownAs(
  ({ key, parent }) => `${parent.name.replace(/\.podFixed$/, '')}.limits[${key}]`,
  containerResource,
);

const withinLimit: Check = (request) => {
  const name = String(request.key);
  const limit = request.parent.sibling('limits').child(name);
  const reported = request.shownAs(() => request.parent.name);
  if (canOvercommit(name)) {
    notAbove(request, limit, `must be less than or equal to ${name} limit of ${limit.value as string}`, reported);
  } else if (!limit.isSet) {
    limit.shownAs(() => limit.parent.name).missing('Limit must be set for non overcommitable resources', request);
  } else if (amountOf(limit.value) !== amountOf(request.value)) {
    reported.invalid('conflict', `must be equal to ${name} limit of ${limit.value as string}`, { related: [limit] });
  }
};

const hugePagesNeedMore: Check = (resources) => {
  const amounts = [...resources.get('limits').items, ...resources.get('requests').items];
  const pages = amounts.filter(({ key }) => isHugePages(String(key)));
  if (pages.length > 0 && !amounts.some(({ key }) => key === 'cpu' || key === 'memory'))
    resources.forbidden('HugePages require cpu or memory', ...pages);
};

export const RESOURCE_REQUIREMENTS: Table = {
  '.': hugePagesNeedMore,
  'limits[]': containerResource,
  'requests[]': [containerResource, withinLimit],
};

/** A scope other than these two counts only Pods and what they compute with. */
const fitsScope: Check = (scope) => {
  if (!/^(?:(?:Not)?(?:Terminating|BestEffort)|PriorityClass|CrossNamespacePodAffinity)$/.test(scope.text)) return;
  const allowed = scope.text === 'BestEffort' ? ['pods'] : ['pods', ...OF_COMPUTE];
  const { items } = scope.root.get('spec.hard');
  const related = items.filter(({ key }) => isQuotaName(String(key)) && !allowed.includes(String(key)));
  if (related.length > 0) scope.invalid('conflict', 'unsupported scope applied to resource', { related });
};

const noOppositeScopes: Check = (scopes) =>
  refuseRepeats(
    scopes.items.filter((scope, at, all) => all.findIndex(({ text }) => text === scope.text) === at),
    ({ text }) => text.replace(/^Not/, ''),
    (scope, first) => scopes.invalid('conflict', 'conflicting scopes', { related: [first, scope] }),
  );

export const RESOURCE_QUOTA: Table = {
  spec: {
    'hard[]': [resourceName(isQuotaName, 'must be a standard resource for quota'), resourceAmount],
    scopes: noOppositeScopes,
    'scopes[]': withoutIndex([inEnum, fitsScope]),
    scopeSelector: {
      'matchExpressions[]': withoutIndex({
        scopeName: requiredEnum,
        operator: [
          required,
          when(siblingIs('scopeName', 'PriorityClass', 'VolumeAttributesClass'), inEnum, oneOf('Exists')),
        ],
        values: SELECTOR_VALUES,
      }),
    },
  },
};

const LIMIT_TYPES = ['Pod', 'Container', 'PersistentVolumeClaim'];

/** Each row: the lower amount, the higher one, and which of them the server reports. */
const LIMIT_ORDER = [
  ['min', 'max', 'min'],
  ['min', 'defaultRequest', 'defaultRequest'],
  ['defaultRequest', 'max', 'defaultRequest'],
  ['defaultRequest', 'default', 'defaultRequest'],
  ['min', 'default', 'default'],
  ['default', 'max', 'default'],
] as const;

const limitsInOrder: Check = (limit) => {
  const isForPods = limit.get('type').text === 'Pod';
  for (const [lower, higher, reported] of LIMIT_ORDER) {
    if (isForPods && reported !== 'min') continue;
    for (const low of limit.get(lower).items) {
      const at = (key: string): Field => limit.get(key).child(low.key);
      const detail = `${lower} value ${low.value as string} is greater than ${higher} value ${at(higher).value as string}`;
      notAbove(low, at(higher), detail, at(reported));
    }
  }
};

const possibleRatio: Check = (ratio) => {
  const related = ['min', 'max'].map((key) => ratio.parent.sibling(key).child(ratio.key));
  const [amount = 1, min = 0, max = Infinity] = [ratio, ...related].map(({ value }) => amountOf(value));
  if (amount < 1) ratio.invalid('out-of-range', 'is less than 1', { minimum: 1 });
  else if (min >= 0.001 && amount > max / min + 0.001)
    ratio.invalid('out-of-range', 'is greater than max/min', { related });
};

const storageBound: Check = (limit) => {
  if (limit.get('min.storage').isSet || limit.get('max.storage').isSet) return;
  limit.get('limits').missing('either minimum or maximum storage value is required, but neither was provided');
};

const limitName = when(
  (amount) => ['Pod', 'Container'].includes(amount.parent.sibling('type').text),
  containerResourceName,
  anyResourceName,
);
/** A container's default request comes from its default limit, and that from its maximum. */
const alsoAsDefault = when(
  ({ parent, key }) =>
    parent.sibling('type').text === 'Container' && !parent.sibling('defaultRequest').child(key).isSet,
  alsoAs(({ parent, key }) => parent.sibling('defaultRequest').child(key).name, limitName),
  limitName,
);
const notForPods = when(siblingIs('type', 'Pod'), (map) => {
  if (map.items.length > 0) forbidden("may not be specified when `type` is 'Pod'", 'type')(map);
});

export const LIMIT_RANGE: Table = {
  spec: {
    limits: ({ items }) => refuseRepeats(items.map((limit) => limit.get('type'))),
    'limits[]': {
      '.': [limitsInOrder, when((limit) => limit.get('type').text === 'PersistentVolumeClaim', storageBound)],
      type: [
        required,
        when(({ text }) => text.includes('/') && matches(qualifiedName, text), [], oneOf(...LIMIT_TYPES)),
      ],
      default: notForPods,
      defaultRequest: notForPods,
      'min[]': limitName,
      'max[]': alsoAsDefault,
      'default[]': alsoAsDefault,
      'defaultRequest[]': limitName,
      'maxLimitRequestRatio[]': [limitName, possibleRatio],
    },
  },
};
