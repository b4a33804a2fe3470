// The pages of the codes for what a cluster would refuse.
import type { RefusalCode } from '../../cluster/index.ts';
import { configMap, lines, list, manifest, type DiagnosticPage } from '../rules/page.ts';

function service(name: string, ...spec: string[]): string {
  return manifest('v1', 'Service', name, 'spec:', ...spec.map((line) => `  ${line}`));
}

const PORT = ['ports:', '- port: 80'];

function pod(...container: string[]): string {
  const fields = container.map((line) => `    ${line}`);
  return manifest('v1', 'Pod', 'web', 'spec:', '  containers:', '  - name: web', ...fields);
}

const IMAGE = 'image: web:1.0';

function workload(podLabel: string): string {
  return manifest(
    'apps/v1',
    'Deployment',
    'web',
    'spec:\n  selector:\n    matchLabels:\n      app: web',
    `  template:\n    metadata:\n      labels:\n        app: ${podLabel}`,
    `    spec:\n      containers:\n      - name: web\n        ${IMAGE}`,
  );
}

const kustomization = (...fields: string[]): string => lines(list('resources', 'web.yaml'), ...fields);

function example(resource: string, ...fields: string[]): DiagnosticPage['files'] {
  return { 'kustomization.yaml': kustomization(...fields), 'web.yaml': resource };
}

const MOUNT = [IMAGE, 'volumeMounts:', '- name: cache', '  mountPath: /cache'];
const lease = (time: string) => manifest('coordination.k8s.io/v1', 'Lease', 'web', 'spec:', `  renewTime: ${time}`);
const pullSecret = (config: string) =>
  manifest(
    'v1',
    'Secret',
    'web',
    'type: kubernetes.io/dockerconfigjson',
    'stringData:',
    `  .dockerconfigjson: ${config}`,
  );
const requesting = (request: string) =>
  pod(IMAGE, 'resources:', '  requests:', `    memory: ${request}`, '  limits:', '    memory: 1Gi');

export const CLUSTER_PAGES: Record<`cluster-${RefusalCode | 'placeholder'}`, DiagnosticPage> = {
  'cluster-not-served': {
    summary:
      'The cluster does not serve this kind in this API version. Most often, Kubernetes has removed the version.',
    files: example(manifest('policy/v1beta1', 'PodDisruptionBudget', 'web', 'spec:', '  minAvailable: 1')),
  },
  'cluster-unknown-field': {
    summary: 'A field is misspelt or in the wrong place. kustomize passes it on, and `kubectl apply` refuses it.',
    files: example(pod(IMAGE, 'imagePullPolcy: Always')),
  },
  'cluster-wrong-type': {
    summary: 'A value has the wrong type, such as a number where the cluster needs a string.',
    files: example(pod(IMAGE, 'env:', '- name: PORT', '  value: 8080')),
  },
  'cluster-bad-quantity': {
    summary: 'An amount of CPU, memory or storage has a unit that Kubernetes does not know.',
    files: example(requesting('512MB')),
  },
  'cluster-bad-base64': {
    summary: 'A value under `data` of a Secret, or another field of bytes, is not base64.',
    files: example(manifest('v1', 'Secret', 'web', 'data:', '  user: shop-admin')),
  },
  'cluster-bad-time': {
    summary: 'A time is not written as RFC 3339 requires.',
    files: example(lease('noon')),
    repair: { 'web.yaml': lease('"2030-01-01T12:00:00.000000Z"') },
  },
  'cluster-required': {
    summary: 'A field that the cluster requires is missing. A patch may have removed it, or added an item without it.',
    files: example(pod()),
    repair: { 'web.yaml': pod(IMAGE) },
  },
  'cluster-unsupported-value': {
    summary: 'A field takes one of a few values, and this is none of them. The letter case counts.',
    files: example(pod(IMAGE, 'imagePullPolicy: always')),
  },
  'cluster-bad-syntax': {
    summary: 'A name, a label, a key or an address has a form that the cluster does not allow.',
    files: example(service('web', ...PORT), 'nameSuffix: _qa'),
  },
  'cluster-too-long': {
    summary: 'A name or a value is too long. A prefix, a suffix or a hash can push a name over its limit.',
    files: example(
      service('customer-notification-gateway', ...PORT),
      'namePrefix: preview-of-the-new-checkout-page-eu-',
    ),
    repair: { 'kustomization.yaml': kustomization('namePrefix: preview-eu-') },
  },
  'cluster-out-of-range': {
    summary: 'A number is outside the range that its field allows.',
    files: example(service('web', 'ports:', '- port: 80800')),
    repair: { 'web.yaml': service('web', 'ports:', '- port: 8080') },
  },
  'cluster-duplicate': {
    summary: 'Two items of a list have the same name or key. A JSON patch that adds an item does not merge it.',
    files: example(service('web', 'ports:', '- {name: http, port: 80}', '- {name: http, port: 443}')),
    repair: { 'web.yaml': service('web', 'ports:', '- {name: http, port: 80}', '- {name: https, port: 443}') },
  },
  'cluster-not-found': {
    summary: 'A field names another part of the same resource, such as a volume, that is not there.',
    files: example(pod(...MOUNT)),
    repair: { 'web.yaml': lines(pod(...MOUNT), '  volumes:', '  - name: cache', '    emptyDir: {}') },
  },
  'cluster-selector-mismatch': {
    summary: 'The selector of a workload does not select its own Pods.',
    files: example(workload('shop')),
    repair: { 'web.yaml': workload('web') },
  },
  'cluster-conflict': {
    summary:
      'Two fields exclude each other. A merge patch that sets one keeps the other, unless it sets that to `null`.',
    files: {
      ...example(pod(IMAGE, 'env:', '- name: MODE', '  value: test'), list('patches', 'path: mode.yaml')),
      'mode.yaml': pod('env:', '- name: MODE', '  valueFrom:', '    configMapKeyRef: {name: settings, key: mode}'),
    },
  },
  'cluster-invalid': {
    summary: 'A field breaks another rule of the API server. The message of the server names the rule.',
    files: example(pullSecret('registry.example.com')),
    repair: { 'web.yaml': pullSecret(`'{"auths": {}}'`) },
  },
  'cluster-immutable': {
    summary:
      'An edit changes a field that cannot change in the cluster. The page compares with the files as they were opened, so edit the label in the example to see this.',
    files: example(workload('web'), 'labels:', '- pairs: {version: v2}', '  includeSelectors: true'),
    before: { 'kustomization.yaml': kustomization() },
  },
  'cluster-placeholder': {
    summary:
      'A value such as `${HOST}` is not valid as it is. That is fine if another tool fills it in after the build.',
    files: example(configMap('web', 'mode: live'), 'namespace: ${TEAM}'),
    repair: { 'kustomization.yaml': kustomization('namespace: shop') },
  },
};
