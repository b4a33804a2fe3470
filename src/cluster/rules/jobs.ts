import {
  forbidden,
  inEnum,
  invalidIf,
  maxItems,
  mustBeUnset,
  nonNegative,
  notAbove,
  notEmpty,
  oneOf,
  optionalEnum,
  present,
  required,
  requiredEnum,
  union,
  unique,
} from '../checks/general.ts';
import { passes, siblingIs, when, type Check, type Table } from '../checks/rule.ts';
import { schedule, timeZone } from '../checks/schedule.ts';
import {
  dnsLabel,
  dnsSubdomain,
  domainPrefixedPath,
  labelValue,
  matches,
  qualifiedName,
  syntax,
  tooLong,
  unless,
} from '../checks/syntax.ts';
import { LABEL_SELECTOR, unmetParts } from './metadata.ts';
import { POD_TEMPLATE } from './pods.ts';
import { refuseUnselected } from './workloads.ts';

const endsSomeTime: Check = (policy) => {
  const failurePolicy = policy.parent.parent.sibling('podFailurePolicy');
  if (policy.text === '' || policy.text === 'Always')
    policy.refuse('required', 'Required value: valid values: "OnFailure", "Never"', {
      allowed: ['OnFailure', 'Never'],
    });
  else if (policy.text === 'OnFailure' && failurePolicy.isSet)
    policy.invalid('conflict', 'only "Never" is supported when podFailurePolicy is specified', {
      related: [failurePolicy],
      allowed: ['Never'],
    });
};

const isIndexed = siblingIs('completionMode', 'Indexed');
const onlyIndexed = when(isIndexed, [], mustBeUnset('requires indexed completion mode', 'completionMode'));

const containerOfJob: Check = (name) => {
  const pod = name.parent.parent.parent.parent.sibling('template.spec');
  const names = ['containers', 'initContainers'].flatMap((key) =>
    pod.get(key).items.map((each) => each.get('name').text),
  );
  if (name.isSet && !names.includes(name.text))
    name.invalid('not-found', 'must be one of the container or initContainer names in the pod template', {
      allowed: names,
    });
};

const FAILURE_RULE: Table = {
  '.': union(['onExitCodes', 'onPodConditions'], {
    none: 'specifying one of OnExitCodes and OnPodConditions is required',
    several: 'specifying both OnExitCodes and OnPodConditions is not supported',
  }),
  action: requiredEnum,
  onExitCodes: {
    operator: requiredEnum,
    containerName: containerOfJob,
    values: [
      required,
      unique(),
      invalidIf(
        ({ items }) => items.some((code, at) => at > 0 && code.number! < items[at - 1]!.number!),
        'must be ordered',
      ),
    ],
    'values[]': (code) => {
      if (code.value === 0 && code.parent.sibling('operator').text === 'In')
        code.invalid('invalid', 'must not be 0 for the In operator');
    },
  },
  'onPodConditions[]': { type: [required, qualifiedName], status: oneOf('True', 'False', 'Unknown') },
};

const SUCCESS_RULE: Table = {
  '.': (rule) => {
    if (rule.items.length === 0) rule.missing('at least one of succeededCount or succeededIndexes must be specified');
  },
  succeededCount: [
    nonNegative,
    (count) =>
      notAbove(
        count,
        count.parent.parent.parent.sibling('completions'),
        'must be less than or equal to the number of completions',
      ),
  ],
  succeededIndexes: syntax('indexes', (text) => unless(/^[-+,\d]+$/.test(text), 'error parsing succeededIndexes')),
};

const JOB_SPEC: Table = {
  parallelism: nonNegative,
  completions: [
    nonNegative,
    // In a Job with neither number, both default to 1.
    when(
      (field) => isIndexed(field) && (field.sibling('parallelism').isSet || field.parent.parent.key === 'jobTemplate'),
      present,
    ),
  ],
  activeDeadlineSeconds: nonNegative,
  backoffLimit: nonNegative,
  ttlSecondsAfterFinished: nonNegative,
  completionMode: optionalEnum,
  backoffLimitPerIndex: [nonNegative, onlyIndexed],
  maxFailedIndexes: [
    nonNegative,
    onlyIndexed,
    (field) => {
      const limit = field.sibling('backoffLimitPerIndex');
      if (field.isSet && !limit.isSet) limit.missing('when maxFailedIndexes is specified', field);
    },
  ],
  successPolicy: [onlyIndexed, { rules: [required, maxItems(20)], 'rules[]': SUCCESS_RULE }],
  podFailurePolicy: { rules: maxItems(20), 'rules[]': FAILURE_RULE },
  podReplacementPolicy: when((field) => field.sibling('podFailurePolicy').isSet, oneOf('Failed'), optionalEnum),
  managedBy: [notEmpty, domainPrefixedPath],
  template: [POD_TEMPLATE, { spec: { restartPolicy: endsSomeTime } }],
};

/** The labels that the server adds to the Pods of a Job. */
const GENERATED_LABEL = /^(?:batch\.kubernetes\.io\/)?(?:job-name|controller-uid)$/;

const jobSelector: Check = (selector) => {
  const given = selector.sibling('template.metadata.labels');
  if (selector.sibling('manualSelector').isFilled) {
    if (!selector.isSet) selector.missing();
    else if (passes(LABEL_SELECTOR, selector)) refuseUnselected(given, unmetParts(selector, given));
    return;
  }
  const related = selector.get('matchLabels').items.filter(({ key }) => !GENERATED_LABEL.test(String(key)));
  if (related.length > 0) selector.invalid('conflict', '`selector` not auto-generated', { related });
};

/** The server copies the name into a label of the template, and into the host name of each indexed Pod. */
const nameFitsPods: Check = (name) => {
  const spec = name.root.get('spec');
  const isGenerated = !spec.get('manualSelector').isFilled;
  if (isGenerated && name.text.length > 63) labelValue(name.shownAs(() => 'spec.template.labels'));
  for (const label of isGenerated ? spec.get('template.metadata.labels').items : []) {
    if (/^(?:batch\.kubernetes\.io\/)?job-name$/.test(String(label.key)) && label.text !== name.text)
      label.invalid('conflict', `must be '${name.text}'`, { related: [name], allowed: [name.text] });
  }
  const count = isIndexed(spec.get('completions')) ? (spec.get('completions').number ?? 0) : 0;
  const host = `${name.text}-${count - 1}`;
  if (count > 0 && !matches(dnsLabel, host))
    name.invalid('bad-syntax', `will not able to create pod with invalid DNS label: ${host}`, {
      related: [spec.get('completions')],
    });
};

export const JOB: Table = { metadata: { name: nameFitsPods }, spec: { ...JOB_SPEC, selector: jobSelector } };

/** The controller adds 11 characters to name each Job. */
export const cronJobName = syntax('dns-subdomain', (text) => [...dnsSubdomain.problems(text), ...tooLong(text, 52)]);

export const CRON_JOB: Table = {
  spec: {
    schedule: [required, schedule],
    timeZone: [notEmpty, timeZone],
    startingDeadlineSeconds: nonNegative,
    concurrencyPolicy: inEnum,
    successfulJobsHistoryLimit: nonNegative,
    failedJobsHistoryLimit: nonNegative,
    jobTemplate: {
      spec: {
        ...JOB_SPEC,
        selector: forbidden('`selector` will be auto-generated'),
        manualSelector: forbidden('`manualSelector` is not supported in a CronJob'),
      },
    },
  },
};
