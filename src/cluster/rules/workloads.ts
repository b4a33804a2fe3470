// The kinds that keep Pods running, and those that scale or protect them.
import type { Field } from '../checks/field.ts';
import {
  forbidden,
  inEnum,
  invalidIf,
  mustBeUnset,
  nonNegative,
  oneOf,
  optionalEnum,
  required,
} from '../checks/general.ts';
import { atParent, inTurn, passes, siblingIs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dnsLabel, percentage } from '../checks/syntax.ts';
import { isEmptySelector, LABEL_SELECTOR, unmetParts } from './metadata.ts';
import { POD_TEMPLATE } from './pods.ts';
import { CLAIM_SPEC } from './volumes.ts';

export function refuseUnselected(given: Field, unmet: Field[]): void {
  if (unmet.length > 0)
    given.invalid('selector-mismatch', '`selector` does not match template `labels`', { related: unmet });
}

const selectsTemplate: Check = (selector) => {
  const given = selector.sibling('template.metadata.labels');
  if (!selector.isSet) {
    selector.missing();
    given.invalid('selector-mismatch', '`selector` does not match template `labels`', {
      related: [selector],
      isConsequence: true,
    });
  } else if (!passes(LABEL_SELECTOR, selector)) {
    selector.invalid('invalid', 'invalid label selector', { isConsequence: true });
  } else if (isEmptySelector(selector)) {
    selector.invalid('required', `empty selector is invalid for ${selector.root.get('kind').text.toLowerCase()}`);
  } else refuseUnselected(given, unmetParts(selector, given));
};

const LONG_RUNNING: Table = {
  minReadySeconds: nonNegative,
  template: [
    POD_TEMPLATE,
    { spec: { restartPolicy: oneOf('Always'), activeDeadlineSeconds: mustBeUnset('is not supported in this kind') } },
  ],
};

const CONTROLLER: Table = { ...LONG_RUNNING, selector: selectsTemplate };

const countOrPercentage: Rule = [nonNegative, when(({ value }) => value === '', required), percentage];

const atMostAll = invalidIf(({ text }) => /^\d+%$/.test(text) && parseInt(text) > 100, 'must not be greater than 100%');

const share = [countOrPercentage, atMostAll];

const isZero = ({ value }: Field) => value === 0 || /^0+%$/.test(value as string);

const someProgress: Check = (unavailable) => {
  const surge = unavailable.sibling('maxSurge');
  if (isZero(unavailable) && isZero(surge))
    unavailable.invalid('conflict', 'may not be 0 when `maxSurge` is 0', { related: [surge] });
};

const afterMinReady: Check = (deadline) => {
  const ready = deadline.sibling('minReadySeconds');
  if ((deadline.number ?? 600) <= (ready.number ?? 0))
    deadline.invalid('out-of-range', 'must be greater than minReadySeconds', { related: [ready] });
};

export const DEPLOYMENT: Table = {
  spec: {
    ...CONTROLLER,
    replicas: nonNegative,
    revisionHistoryLimit: nonNegative,
    progressDeadlineSeconds: inTurn(nonNegative, afterMinReady),
    strategy: {
      type: atParent(inEnum),
      rollingUpdate: when(
        siblingIs('type', 'Recreate'),
        forbidden("may not be specified when strategy `type` is 'Recreate'", 'type'),
        { maxUnavailable: [share, someProgress], maxSurge: countOrPercentage },
      ),
    },
  },
};

export const REPLICA_SET: Table = { spec: { ...CONTROLLER, replicas: nonNegative } };

/** By default one Pod is unavailable, and none is added. */
const surgeOrUnavailable: Check = (update) => {
  const [unavailable, surge] = [update.get('maxUnavailable'), update.get('maxSurge')];
  const surges = surge.isSet && !isZero(surge);
  if (surges && !isZero(unavailable))
    surge.invalid('conflict', 'may not be set when maxUnavailable is non-zero', { related: [unavailable] });
  if (!surges && isZero(unavailable)) unavailable.missing('cannot be 0 when maxSurge is 0', surge);
};

export const DAEMON_SET: Table = {
  spec: {
    ...CONTROLLER,
    revisionHistoryLimit: nonNegative,
    updateStrategy: {
      type: atParent(inEnum),
      rollingUpdate: when(siblingIs('type', '', 'RollingUpdate'), {
        '.': surgeOrUnavailable,
        maxUnavailable: share,
        maxSurge: share,
      }),
    },
  },
};

const retention = oneOf('Retain', 'Delete');

export const STATEFUL_SET: Table = {
  spec: {
    ...CONTROLLER,
    replicas: nonNegative,
    serviceName: dnsLabel,
    podManagementPolicy: inEnum,
    ordinals: { start: nonNegative },
    updateStrategy: {
      type: atParent(inEnum),
      rollingUpdate: when(
        siblingIs('type', 'OnDelete'),
        forbidden("only allowed for updateStrategy 'RollingUpdate'", 'type'),
        { partition: nonNegative },
      ),
    },
    persistentVolumeClaimRetentionPolicy: { whenDeleted: retention, whenScaled: retention },
    'volumeClaimTemplates[]': { spec: CLAIM_SPEC },
  },
};

/** Without a selector, the labels of the template are the selector. */
const selectsOwnLabels: Check = (selector) => {
  const given = selector.sibling('template.metadata.labels');
  if (selector.items.length + given.items.length === 0) selector.missing();
  const unmet = selector.items.filter(({ key, value }) => given.child(key).value !== value);
  refuseUnselected(
    given,
    unmet.flatMap((wanted) => [wanted, given.child(wanted.key)]),
  );
};

export const REPLICATION_CONTROLLER: Table = {
  spec: {
    ...LONG_RUNNING,
    template: [required, LONG_RUNNING.template!],
    replicas: nonNegative,
    selector: selectsOwnLabels,
  },
};

const notBothLimits: Check = (spec) => {
  const related = [spec.get('minAvailable'), spec.get('maxUnavailable')];
  if (related.every(({ isSet }) => isSet))
    spec.invalid('conflict', 'minAvailable and maxUnavailable cannot be both set', { related });
};

export const DISRUPTION_BUDGET: Table = {
  spec: {
    '.': notBothLimits,
    minAvailable: share,
    maxUnavailable: share,
    selector: LABEL_SELECTOR,
    unhealthyPodEvictionPolicy: optionalEnum,
  },
};
