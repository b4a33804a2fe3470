import { keysOf } from './fields.ts';
import type { OutputField } from './trace-index.ts';

/** The type that Kubernetes needs, for the fields that replacements and vars usually fill. Undefined for any other. */
export function typeNeededIn(field: OutputField): 'string' | 'number' | undefined {
  const isCustom = field.resource.id.group.replace(/\.k8s\.io$/, '').includes('.');
  const keys = keysOf(field).join('/');
  // kustomize turns a resource's own annotations into strings itself.
  if (isCustom || keys.startsWith('metadata/annotations')) return undefined;
  if (/(^data\/[^/]+|labels\/.+|\/annotations\/.+|\/env\/value|\/args|\/command)$/i.test(keys)) return 'string';
  const isNumber = /^spec\/(.*\/)?(replicas|minReplicas|maxReplicas|port|containerPort|nodePort|targetPort|number)$/;
  return isNumber.test(keys) ? 'number' : undefined;
}
