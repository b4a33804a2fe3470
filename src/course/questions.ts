// Short ways for a goal to write its questions. JSON is YAML too.
import type { Question } from '../model/index.ts';

type Fields = Record<string, unknown> & { metadata?: object };

export function expects(kind: string, name: string, { metadata, ...fields }: Fields = {}): Question {
  return { expected: JSON.stringify({ kind, metadata: { name, ...metadata }, ...fields }) };
}

/** Fields of the container `web`, in the Deployment `web`. */
export function expectsInWeb(fields: Fields): Question {
  return expects('Deployment', 'web', { spec: { template: { spec: { containers: [{ name: 'web', ...fields }] } } } });
}

export function lacks(kind: string, name: string, path?: string): Question {
  return { absent: { kind, name, ...(path && { path }) } };
}
