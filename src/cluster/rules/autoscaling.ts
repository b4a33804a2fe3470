import {
  atLeast,
  between,
  notAbove,
  notEmpty,
  oneOf,
  positive,
  positiveQuantity,
  required,
  requiredAs,
} from '../checks/general.ts';
import { apply, isSet, shownAs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dnsLabel, pathSegment, qualifiedName } from '../checks/syntax.ts';

const OBJECT_REFERENCE: Table = { kind: [required, pathSegment], name: [required, pathSegment] };

const withGroup: Check = (apiVersion) => {
  const parts = apiVersion.text.split('/');
  if (parts.length > 2) apiVersion.invalid('bad-syntax', 'unexpected GroupVersion string');
  else if (parts.length === 1 && apiVersion.sibling('kind').text !== 'ReplicationController')
    apiVersion.invalid('required', 'apiVersion must specify API group');
};

const REPLICAS: Table = {
  scaleTargetRef: { ...OBJECT_REFERENCE, apiVersion: withGroup },
  minReplicas: atLeast(1),
  maxReplicas: [
    required,
    positive,
    (max) => notAbove(max.sibling('minReplicas'), max, 'must be greater than or equal to `minReplicas`', max),
  ],
};

export const AUTOSCALER_V1: Table = {
  spec: {
    ...REPLICAS,
    targetCPUUtilizationPercentage: shownAs(() => 'spec.metrics[0].resource.target.averageUtilization', positive),
  },
};

const TARGET: Table = {
  type: [requiredAs('must specify a metric target type'), oneOf('Utilization', 'Value', 'AverageValue')],
  value: positiveQuantity,
  averageValue: positiveQuantity,
  averageUtilization: positive,
};

/** `first` is the field that the server asks for. With `isExclusive`, it refuses `second` beside it. */
function target(first: string, second = first, isExclusive = false): Rule {
  const check: Check = (field) => {
    const [one, other] = [field.get(first), field.get(second)];
    if (!one.isSet && !other.isSet) one.missing(`must set ${[...new Set([first, second])].join(' or ')}`);
    if (isExclusive && one.isSet && other.isSet) other.forbidden(`may not set both ${first} and ${second}`, one);
  };
  return [TARGET, check];
}

const METRIC: Table = { name: [requiredAs('must specify a metric name'), pathSegment] };
const RESOURCE: Table = {
  name: requiredAs('must specify a resource name'),
  target: target('averageUtilization', 'averageValue', true),
};

/** In the order in which the server tries them. */
const SOURCES: Table = {
  object: { describedObject: OBJECT_REFERENCE, metric: METRIC, target: target('averageValue', 'value') },
  external: { metric: METRIC, target: target('averageValue', 'value', true) },
  pods: { metric: METRIC, target: target('averageValue') },
  resource: RESOURCE,
  containerResource: {
    ...RESOURCE,
    name: [RESOURCE.name!, qualifiedName],
    container: [requiredAs('must specify a container'), dnsLabel],
  },
};

const sourceOfItsType: Check = (metric) => {
  const type = metric.get('type');
  const wanted = metric.child(type.text.replace(/^[A-Z]/, (letter) => letter.toLowerCase()));
  const given = Object.keys(SOURCES)
    .map((key) => metric.get(key))
    .filter(({ isSet }) => isSet);
  if (given[0]) apply(SOURCES[given[0].key]!, given[0]);
  if (/^[A-Z]/.test(type.text) && Object.hasOwn(SOURCES, wanted.key) && !wanted.isSet)
    wanted.missing('must populate information for the given metric source', type);
  if (given.length < 2) return;
  for (const other of given)
    if (other.key !== wanted.key) other.forbidden('must populate the given metric source only', type, wanted);
};

const canScaleToZero: Check = (metrics) => {
  const minimum = metrics.sibling('minReplicas');
  if (minimum.value !== 0 || metrics.items.some((metric) => ['Object', 'External'].includes(metric.get('type').text)))
    return;
  const message = 'Forbidden: must specify at least one Object or External metric to support scaling to zero replicas';
  metrics.refuse('conflict', message, { related: [minimum], isConsequence: true });
};

const SCALING: Table = {
  stabilizationWindowSeconds: between(0, 3600),
  selectPolicy: [notEmpty, oneOf('Max', 'Min', 'Disabled')],
  policies: when(isSet, requiredAs('must specify at least one Policy')),
  'policies[]': {
    type: [required, oneOf('Percent', 'Pods')],
    value: [required, positive],
    periodSeconds: [required, between(1, 1800)],
  },
};

export const AUTOSCALER: Table = {
  spec: {
    ...REPLICAS,
    metrics: canScaleToZero,
    'metrics[]': {
      '.': Object.assign(sourceOfItsType, { inner: SOURCES }),
      type: [
        requiredAs('must specify a metric source type'),
        oneOf('ContainerResource', 'External', 'Object', 'Pods', 'Resource'),
      ],
    },
    behavior: { scaleUp: SCALING, scaleDown: SCALING },
  },
};
