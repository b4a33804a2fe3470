// The rules for a CRD itself.
import { compilePattern } from '../../go/index.ts';
import type { Field } from '../checks/field.ts';
import { forbidden, invalidBecause, invalidIf, oneOf, refuseRepeats, required, requiredAs } from '../checks/general.ts';
import { canonical, isObject } from '../checks/json.ts';
import { alsoAs, apply, shownAs, siblingIs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dns1035Label, dnsSubdomain, inAnyCase } from '../checks/syntax.ts';
import { CLIENT_CONFIG, reviewVersions } from '../rules/admission.ts';
import { joinedFrom } from '../rules/api-server.ts';
import type { JsonSchema } from './json-schema.ts';
import { validateValue } from './validate-value.ts';

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];

const needsType: Check = (type) => {
  const isOpen = ['x-kubernetes-int-or-string', 'x-kubernetes-preserve-unknown-fields'].some(
    (key) => type.sibling(key).isFilled,
  );
  if (!type.isFilled && !isOpen) type.missing('must not be empty for specified fields and items');
};

const fitsOwnSchema: Check = (field) => {
  if (!field.isSet) return;
  const schema = field.parent.value as JsonSchema;
  validateValue(field, schema, () => undefined);
};

const listMapKeys: Check = (keys) => {
  const properties = keys.sibling('items.properties');
  if (!keys.isFilled) keys.missing('must not be empty if x-kubernetes-list-type is map');
  else if (keys.items.some(({ text }) => !properties.child(text).isSet))
    keys.invalid('not-found', 'entries must all be names of item properties', { related: [properties] });
  const requiredKeys = keys.sibling('items.required').items.map(({ text }) => text);
  for (const property of keys.items.map(({ text }) => properties.child(text))) {
    if (!property.isSet || property.get('default').isSet || requiredKeys.includes(String(property.key))) continue;
    property
      .get('default')
      .shownAs(() => `${keys.parent.name}.items.properties[${property.key}].default`)
      .missing('this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property');
  }
};

const ONE_SCHEMA: Table = {
  type: [needsType, oneOf(...TYPES)],
  items: when(siblingIs('type', 'array'), requiredAs('must be specified')),
  $ref: forbidden('$ref is not supported'),
  uniqueItems: forbidden('uniqueItems cannot be set to true since the runtime complexity becomes quadratic'),
  additionalProperties: (field) => {
    if (field.isSet && field.value !== true && field.sibling('properties').items.length > 0)
      field.forbidden('additionalProperties and properties are mutual exclusive', field.sibling('properties'));
  },
  pattern: invalidIf(({ text }) => !compilePattern(text).ok, 'must be a valid regular expression'),
  default: fitsOwnSchema,
  'x-kubernetes-list-type': oneOf('atomic', 'set', 'map'),
  'x-kubernetes-map-type': oneOf('atomic', 'granular'),
  'x-kubernetes-list-map-keys': when(siblingIs('x-kubernetes-list-type', 'map'), listMapKeys, (keys) => {
    if (keys.isFilled)
      keys.sibling('x-kubernetes-list-type').missing('must be map if x-kubernetes-list-map-keys is non-empty', keys);
  }),
  'x-kubernetes-preserve-unknown-fields': (field) => {
    if (field.value === false) field.invalid('invalid', 'must be true or undefined');
  },
};

function structural(schema: Field): void {
  if (!isObject(schema.value)) return;
  apply(ONE_SCHEMA, schema);
  for (const property of schema.get('properties').items)
    structural(property.shownAs(() => `${schema.name}.properties[${property.key}]`));
  structural(schema.get('items'));
  structural(schema.get('additionalProperties'));
}

const onlyNameInMetadata: Check = (root) => {
  const metadata = root.get('properties.metadata');
  if (metadata.get('properties').items.every(({ key }) => key === 'name' || key === 'generateName')) return;
  metadata
    .shownAs(() => `${root.name}.properties[metadata]`)
    .forbidden('must not specify anything other than name and generateName');
};

/** The server moves what all versions share to the top of `spec`, and reports it there. */
function ofVersion(key: string, shared: string, rule: Rule): Check {
  return shownAs((field) => {
    const all = field.parent.parent.items.map((version) => canonical(version.get(key).value));
    return new Set(all).size === 1 ? `spec.${shared}` : `${field.parent.name}.${key}`;
  }, rule);
}

const VERSION: Table = {
  name: [
    required,
    when(
      ({ parent }) => parent.key === 0,
      alsoAs(() => 'spec.version', dns1035Label),
      dns1035Label,
    ),
  ],
  schema: [
    (schema) => requiredAs('schemas are required')(schema.get('openAPIV3Schema')),
    ofVersion('schema', 'validation', { openAPIV3Schema: [structural, { type: oneOf('object') }, onlyNameInMetadata] }),
  ],
  additionalPrinterColumns: ofVersion('additionalPrinterColumns', 'additionalPrinterColumns', ({ items }) => {
    for (const column of items) apply(COLUMN, column);
  }),
};

const COLUMN: Table = {
  name: required,
  type: [required, oneOf('boolean', 'date', 'integer', 'number', 'string')],
  jsonPath: shownAs(
    ({ parent }) => `${parent.name}.JSONPath`,
    [required, invalidIf(({ text }) => !text.startsWith('.'), 'must be a simple json path starting with .')],
  ),
};

const oneStored: Check = (list) => {
  const stored = list.items.map((version) => version.get('storage')).filter(({ isFilled }) => isFilled);
  if (stored.length !== 1)
    list.invalid('conflict', 'must have exactly one version marked as storage version', { related: stored });
};

const distinctVersions: Check = (list) => {
  refuseRepeats(
    list.items.map((version) => version.get('name')),
    ({ text }) => text,
    (name, first) => list.invalid('duplicate', 'must contain unique version names', { related: [name, first] }),
  );
};

const isApproved: Check = (annotations) => {
  const group = annotations.root.get('spec.group');
  const approval = annotations.child('api-approved.kubernetes.io');
  if (/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group.text) && !approval.isFilled)
    approval.missing('protected groups must have approval annotation "api-approved.kubernetes.io"', group);
};

const kindName = inAnyCase('dns-1035-label', dns1035Label);

export const DEFINITION: Table = {
  metadata: { name: joinedFrom('spec.names.plural', 'spec.group'), annotations: isApproved },
  spec: {
    group: [
      required,
      dnsSubdomain,
      invalidIf(({ text }) => !text.includes('.'), 'should be a domain with at least one dot'),
    ],
    scope: [required, oneOf('Cluster', 'Namespaced')],
    names: {
      plural: [required, dns1035Label],
      singular: dns1035Label,
      kind: [required, kindName],
      listKind: [
        kindName,
        invalidIf(
          (field) => field.value === field.sibling('kind').value,
          'kind and listKind may not be the same',
          'kind',
        ),
      ],
      'shortNames[]': dns1035Label,
      'categories[]': dns1035Label,
    },
    versions: [alsoAs(() => 'status.storedVersions', oneStored), distinctVersions],
    'versions[]': VERSION,
    preserveUnknownFields: invalidBecause('cannot set to true, set x-kubernetes-preserve-unknown-fields instead'),
    conversion: {
      strategy: [required, oneOf('None', 'Webhook')],
      webhook: when(siblingIs('strategy', 'Webhook'), (webhook) => {
        const at = (key: string, name: string) => webhook.get(key).shownAs(() => `spec.conversion.${name}`);
        apply(
          [requiredAs('required when strategy is set to Webhook'), CLIENT_CONFIG],
          at('clientConfig', 'webhookClientConfig'),
        );
        apply(reviewVersions, at('conversionReviewVersions', 'conversionReviewVersions'));
      }),
    },
  },
};
