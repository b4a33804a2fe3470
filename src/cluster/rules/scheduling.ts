// Where a Pod may run.
import {
  between,
  inEnum,
  invalidBecause,
  invalidIf,
  mustBeUnset,
  notEmpty,
  optionalEnum,
  positive,
  refuseRepeats,
  required,
  requiredAs,
  requiredEnum,
  unique,
} from '../checks/general.ts';
import { atParent, renamed, shownAs, siblingIs, when, type Check, type Table } from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../checks/syntax.ts';
import { LABEL_SELECTOR, labels, NODE_SELECTOR, nodeSelectorTerm } from './metadata.ts';

const weight = [required, between(1, 100, 'must be in the range 1-100')];

const needsSelector = when(
  (keys) => keys.isFilled && !keys.sibling('labelSelector').isSet,
  mustBeUnset('must not be specified when labelSelector is not set', 'labelSelector'),
);

const POD_TERM: Table = {
  labelSelector: LABEL_SELECTOR,
  namespaceSelector: LABEL_SELECTOR,
  'namespaces[]': shownAs(({ parent }) => `${parent.parent.name}.namespace`, dnsLabel),
  topologyKey: [requiredAs('can not be empty'), qualifiedName],
  matchLabelKeys: needsSelector,
  'matchLabelKeys[]': qualifiedName,
  mismatchLabelKeys: needsSelector,
  'mismatchLabelKeys[]': qualifiedName,
};

const POD_AFFINITY: Table = {
  'requiredDuringSchedulingIgnoredDuringExecution[]': POD_TERM,
  'preferredDuringSchedulingIgnoredDuringExecution[]': { weight, podAffinityTerm: POD_TERM },
};

export const TOLERATION: Table = {
  key: qualifiedName,
  operator: [
    inEnum,
    (operator) => {
      const key = operator.sibling('key');
      if (key.isFilled || operator.text === 'Exists') return;
      const detail = 'operator must be Exists when `key` is empty, which means "match all values and all keys"';
      operator.invalid('conflict', detail, { related: [key], allowed: ['Exists'] });
    },
  ],
  value: renamed(
    'operator',
    when(
      siblingIs('operator', 'Exists'),
      invalidBecause("value must be empty when `operator` is 'Exists'", 'operator'),
      labelValue,
    ),
  ),
  effect: [
    inEnum,
    (effect) => {
      const seconds = effect.sibling('tolerationSeconds');
      if (!seconds.isSet || effect.text === 'NoExecute') return;
      const detail = "effect must be 'NoExecute' when `tolerationSeconds` is set";
      effect.invalid('conflict', detail, { related: [seconds], allowed: ['NoExecute'] });
    },
  ],
};

const distinctConstraints: Check = ({ items }) =>
  refuseRepeats(
    items.toReversed(),
    (item) => `${item.get('topologyKey').text} ${item.get('whenUnsatisfiable').text}`,
    (item, later) => item.shownAs(() => `${item.name}.{topologyKey, whenUnsatisfiable}`).duplicate(later),
  );

export const SCHEDULING: Table = {
  nodeName: dnsSubdomain,
  nodeSelector: labels,
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: NODE_SELECTOR,
      'preferredDuringSchedulingIgnoredDuringExecution[]': { weight, preference: nodeSelectorTerm([]) },
    },
    podAffinity: POD_AFFINITY,
    podAntiAffinity: POD_AFFINITY,
  },
  'tolerations[]': TOLERATION,
  topologySpreadConstraints: distinctConstraints,
  'topologySpreadConstraints[]': {
    maxSkew: [required, positive],
    topologyKey: requiredAs('can not be empty'),
    whenUnsatisfiable: requiredEnum,
    minDomains: [
      positive,
      invalidIf(
        (field) => field.sibling('whenUnsatisfiable').text !== 'DoNotSchedule',
        'can only use minDomains if whenUnsatisfiable=DoNotSchedule',
        'whenUnsatisfiable',
      ),
    ],
    nodeAffinityPolicy: optionalEnum,
    nodeTaintsPolicy: optionalEnum,
    labelSelector: LABEL_SELECTOR,
    matchLabelKeys: needsSelector,
    'matchLabelKeys[]': qualifiedName,
  },
  schedulingGates: unique(),
  'schedulingGates[]': { name: atParent([required, qualifiedName]) },
  priorityClassName: dnsSubdomain,
  runtimeClassName: [notEmpty, dnsSubdomain],
  preemptionPolicy: optionalEnum,
};
