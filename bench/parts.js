// What the workloads are made of: seeded dice, a YAML writer and resource skeletons.
import { createHash } from 'node:crypto';

/** Random choices that depend only on `seed`. */
export function dice(seed) {
  let rolls = 0;
  const next = () => createHash('sha256').update(`${seed}:${rolls++}`).digest().readUInt32BE() / 2 ** 32;
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const chance = (odds) => next() < odds;
  return {
    int,
    chance,
    pick: (items) => items[int(0, items.length - 1)],
    /** Between `least` and `most` different items, in random order. */
    some(items, least, most) {
      const left = [...items];
      return Array.from(
        { length: Math.min(left.length, int(least, most)) },
        () => left.splice(int(0, left.length - 1), 1)[0],
      );
    },
  };
}

export const range = (length) => Array.from({ length }, (_, index) => index);

const PLAIN = /^[a-z/$]([\w ./=,()$@-]*[\w./)])?$/i;
const RESERVED = /^(y|n|yes|no|on|off|true|false|null)$/i;
const LITERAL_BLOCK = /^\S[ -~]*\n([ -~]*\S\n)*$/;

const entriesOf = (map) => Object.entries(map).filter(([, value]) => value !== undefined);
const isFilled = (value) => value !== null && typeof value === 'object' && entriesOf(value).length > 0;
const indent = (lines) => lines.map((line) => `  ${line}`);
const scalar = (value) =>
  typeof value === 'string' && PLAIN.test(value) && !RESERVED.test(value) ? value : JSON.stringify(value);

function linesOf(value) {
  if (typeof value === 'string' && LITERAL_BLOCK.test(value)) return ['|', ...value.slice(0, -1).split('\n')];
  if (!isFilled(value)) return [scalar(value)];
  const after = (lead, [first, ...rest]) => [`${lead} ${first}`, ...indent(rest)];
  if (Array.isArray(value)) return value.flatMap((item) => after('-', linesOf(item)));
  return entriesOf(value).flatMap(([key, item]) => {
    const [lead, lines] = [`${scalar(key)}:`, linesOf(item)];
    if (!isFilled(item)) return after(lead, lines);
    return [lead, ...(Array.isArray(item) ? lines : indent(lines))];
  });
}

/** Block YAML, one document for each argument. Undefined fields are left out. */
export const toYaml = (...documents) => documents.map((document) => `${linesOf(document).join('\n')}\n`).join('---\n');

export const COMPONENT = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' };
export const RBAC = 'rbac.authorization.k8s.io';

const KINDS_BY_API = {
  v1: ['ConfigMap', 'Secret', 'Service', 'ServiceAccount'],
  'apiextensions.k8s.io/v1': ['CustomResourceDefinition'],
  'apps/v1': ['Deployment'],
  [`${RBAC}/v1`]: ['Role', 'RoleBinding'],
};

const apiVersionOf = (kind) => Object.keys(KINDS_BY_API).find((api) => KINDS_BY_API[api].includes(kind));

export const resource = (kind, metadata, body = {}) => ({ apiVersion: apiVersionOf(kind), kind, metadata, ...body });
