// A container's variables, and the fields of a Pod that they and its volumes can read.
import { excludes, oneOf, required, union } from '../checks/general.ts';
import { amountOf } from '../checks/quantity.ts';
import { when, withoutIndex, type Check, type Table } from '../checks/rule.ts';
import { configKey, dnsSubdomain, envName, matches, qualifiedName, syntax } from '../checks/syntax.ts';

const OF_METADATA = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const FOR_VARIABLES = [
  ...OF_METADATA,
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];

function fieldReference(allowed: string[]): Table {
  const fieldPath: Check = (field) => {
    const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(field.text) ?? [];
    if (key === undefined) oneOf(...allowed)(field);
    else if (!matches(qualifiedName, map === 'labels' ? key : key.toLowerCase()))
      field.shownAs(() => field.parent.name).invalid('bad-syntax', 'the key must be a qualified name');
  };
  return { apiVersion: oneOf('v1'), fieldPath: [required, fieldPath] };
}

export const FIELD_REFERENCE_OF_VOLUME = fieldReference([...OF_METADATA, 'metadata.annotations', 'metadata.labels']);

const READABLE_RESOURCES = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${side}.${name}`),
);

const CPU_DIVISORS = ['1m', '1'];
const SIZE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

const usableDivisor: Check = (divisor) => {
  const amount = amountOf(divisor.value);
  const allowed = divisor.sibling('resource').text.endsWith('.cpu') ? CPU_DIVISORS : SIZE_DIVISORS;
  if (amount && !allowed.some((each) => amountOf(each) === amount)) divisor.unsupported(allowed);
};

export const RESOURCE_REFERENCE: Table = {
  resource: [
    required,
    when(({ text }) => !/^(?:limits|requests)\.hugepages-/.test(text), oneOf(...READABLE_RESOURCES)),
  ],
  divisor: usableDivisor,
};

const KEY_REFERENCE: Table = { name: [required, dnsSubdomain], key: [required, configKey] };

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'];
const SEVERAL = 'may not have more than one field specified at a time';

export const VARIABLE: Table = {
  name: [required, envName],
  valueFrom: {
    '.': [
      union(SOURCES, {
        none: 'must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`',
        several: SEVERAL,
      }),
      excludes('value', 'may not be specified when `value` is not empty'),
    ],
    // `spec.host` is an old name of `spec.nodeName`.
    fieldRef: when((field) => field.get('fieldPath').text !== 'spec.host', fieldReference(FOR_VARIABLES)),
    resourceFieldRef: RESOURCE_REFERENCE,
    configMapKeyRef: KEY_REFERENCE,
    secretKeyRef: KEY_REFERENCE,
  },
};

/** The server checks this name as if it were a prefix, so it may end with a dash. */
const sourceName = syntax('dns-subdomain', (text) => dnsSubdomain.problems(text.replace(/.-$/, 'a')));

export const VARIABLE_SOURCE: Table = {
  '.': withoutIndex(
    union(['configMapRef', 'secretRef'], {
      none: 'must specify one of: `configMapRef` or `secretRef`',
      several: SEVERAL,
    }),
  ),
  prefix: envName,
  configMapRef: { name: [required, sourceName] },
  secretRef: { name: [required, sourceName] },
};
