import type { Workspace } from '../../src/index.ts';

export function workspaceOf(...documents: string[]): Workspace {
  const kustomization = 'resources: [all.yaml]\nsortOptions: {order: fifo}\n';
  return { dir: '.', files: { 'kustomization.yaml': kustomization, 'all.yaml': documents.join('\n---\n') } };
}

export function resource(apiVersion: string, kind: string, body: string, name = 'a'): string {
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${body}`;
}

export const pod = (container: string, spec = '') =>
  resource('v1', 'Pod', `spec: {containers: [{name: c, image: i, ${container}}], ${spec}}`);

export const service = (spec: string) => resource('v1', 'Service', `spec: {${spec}}`);

export const job = (container: string) =>
  resource(
    'batch/v1',
    'Job',
    `spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, ${container}}]}}}`,
  );

export const definition = (spec: string) =>
  resource(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    `spec:
  group: example.com
  scope: Namespaced
  names: {plural: caches, kind: Cache}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, ${spec}}}}}}`,
    'caches.example.com',
  );

export const cache = (spec: string, version = 'v1') => resource(`example.com/${version}`, 'Cache', `spec: {${spec}}`);
