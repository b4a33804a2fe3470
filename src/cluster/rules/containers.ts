// One container. What it shares with the rest of its Pod is in pods.ts.
import type { Field } from '../checks/field.ts';
import {
  between,
  excludes,
  forbidden,
  inEnum,
  invalidIf,
  mustBeUnset,
  nonNegative,
  notEmpty,
  oneOf,
  optionalEnum,
  positive,
  refuseRepeats,
  required,
  requiredFields,
  union,
  unique,
  unlessZero,
} from '../checks/general.ts';
import { atParent, shownAs, siblingIs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dnsLabel, headerName, portName, portNumber, portNumberOrName, relativePath } from '../checks/syntax.ts';
import { VARIABLE, VARIABLE_SOURCE } from './environment.ts';
import { RESOURCE_REQUIREMENTS } from './resources.ts';
import { CONTAINER_SECURITY } from './security.ts';

const handlerPort = [required, unlessZero(portNumberOrName)];

/** The server checks only the first handler that it finds. */
function handlers(table: Table): Rule {
  const keys = Object.keys(table);
  const isFirst = (field: Field) => keys.find((key) => field.sibling(key).isSet) === field.key;
  return [
    union(keys, {
      none: 'must specify a handler type',
      several: 'may not specify more than 1 handler type',
      reportsEach: true,
    }),
    Object.fromEntries(keys.map((key) => [key, when((field) => field.isSet && isFirst(field), table[key]!)])),
  ];
}

const ACTIONS: Table = {
  exec: { command: required },
  httpGet: { port: handlerPort, scheme: inEnum, 'httpHeaders[]': atParent({ name: atParent([required, headerName]) }) },
  tcpSocket: { port: handlerPort },
};

const PROBE: Rule = [
  handlers({ ...ACTIONS, grpc: { port: handlerPort } }),
  {
    initialDelaySeconds: nonNegative,
    timeoutSeconds: nonNegative,
    periodSeconds: nonNegative,
    successThreshold: nonNegative,
    failureThreshold: nonNegative,
    terminationGracePeriodSeconds: positive,
  },
];

const ONE_SUCCESS: Table = { successThreshold: unlessZero(between(1, 1, 'must be 1')) };

function podOf(field: Field): Field {
  return field.key === 'containers' || field.key === 'initContainers' ? field.parent : podOf(field.parent);
}

const withinGracePeriod: Check = (seconds) => {
  const period = podOf(seconds).get('terminationGracePeriodSeconds');
  const maximum = (period.number ?? 30) < 0 ? 1 : (period.number ?? 30);
  if ((seconds.number ?? 0) >= 0 && (seconds.number ?? 0) <= maximum) return;
  const detail = `must be non-negative and less than terminationGracePeriodSeconds (${maximum})`;
  seconds.invalid('out-of-range', detail, { minimum: 0, maximum, related: [period] });
};

const HOOK = handlers({ ...ACTIONS, sleep: { seconds: atParent(withinGracePeriod) } });

const WHILE_RUNNING: Table = {
  lifecycle: { postStart: HOOK, preStop: HOOK },
  livenessProbe: [PROBE, ONE_SUCCESS],
  startupProbe: [PROBE, ONE_SUCCESS],
  readinessProbe: [PROBE, { terminationGracePeriodSeconds: mustBeUnset('must not be set for readinessProbes') }],
};

const inList = (rule: Rule): Check => shownAs(({ parent, key }) => `${parent.parent.name}.${key}`, rule);

const MOUNT: Table = {
  ...requiredFields('name', 'mountPath'),
  subPath: inList(relativePath),
  subPathExpr: [excludes('subPath', 'subPathExpr and subPath are mutually exclusive'), inList(relativePath)],
  mountPropagation: inList([
    optionalEnum,
    (field) => {
      const privileged = field.parent.parent.sibling('securityContext.privileged');
      if (field.text === 'Bidirectional' && !privileged.isFilled)
        field.forbidden('Bidirectional mount propagation is available only to privileged containers', privileged);
    },
  ]),
  recursiveReadOnly: inList([
    notEmpty,
    oneOf('Disabled', 'IfPossible', 'Enabled'),
    when(
      (field) => field.text !== 'Disabled' && !field.sibling('readOnly').isFilled,
      forbidden('may only be specified when readOnly is true', 'readOnly'),
    ),
  ]),
};

function uniqueAs(key: string): Check {
  return ({ items }) =>
    refuseRepeats(
      items.map((item) => item.get(key)),
      ({ text }) => text,
      (field, first) => field.invalid('duplicate', 'must be unique', { related: [first] }),
    );
}

const COMMON: Table = {
  name: [required, dnsLabel],
  image: required,
  imagePullPolicy: inEnum,
  terminationMessagePolicy: inEnum,
  ports: unique('name'),
  'ports[]': {
    name: portName,
    containerPort: [required, unlessZero(portNumber)],
    hostPort: unlessZero(portNumber),
    protocol: inEnum,
  },
  'env[]': VARIABLE,
  'envFrom[]': VARIABLE_SOURCE,
  volumeMounts: uniqueAs('mountPath'),
  'volumeMounts[]': MOUNT,
  volumeDevices: [uniqueAs('name'), uniqueAs('devicePath')],
  'volumeDevices[]': requiredFields('name', 'devicePath'),
  resources: [RESOURCE_REQUIREMENTS, { claims: unique() }],
  resizePolicy: ({ items }) => refuseRepeats(items, (policy) => policy.get('resourceName').text),
  'resizePolicy[]': atParent({
    resourceName: atParent([required, oneOf('cpu', 'memory')]),
    restartPolicy: atParent([required, oneOf('NotRequired', 'RestartContainer')]),
  }),
  securityContext: CONTAINER_SECURITY,
};

export const CONTAINER: Table = { ...COMMON, ...WHILE_RUNNING };

const onlyForSidecars = forbidden('may not be set for init containers without restartPolicy=Always', 'restartPolicy');

export const INIT_CONTAINER: Table = {
  ...COMMON,
  restartPolicy: oneOf('Always'),
  ...Object.fromEntries(
    Object.entries(WHILE_RUNNING).map(([key, rule]) => [
      key,
      when(siblingIs('restartPolicy', 'Always'), rule, onlyForSidecars),
    ]),
  ),
};

/** A template may have such an image. Its Pods are then refused. */
export const TRIMMED_IMAGE: Table = {
  image: invalidIf(({ text }) => text !== text.trim(), 'must not have leading or trailing whitespace'),
};
