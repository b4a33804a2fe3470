// What to write in place of an API version that the server does not serve.
import { builtInKinds } from './schema.ts';

export interface Successor {
  /** Undefined if the kind is gone from Kubernetes, or is not yet served by default. */
  readonly apiVersion: string | undefined;
  /** The first release without the old version, if an earlier one served it by default. */
  readonly removedIn: string | undefined;
}

/** An API version alone stands for all its kinds that have no row of their own. */
const REMOVED_IN: Record<string, string[]> = {
  '1.16': [
    'apps/v1beta1',
    'apps/v1beta2',
    ...['DaemonSet', 'Deployment', 'NetworkPolicy', 'PodSecurityPolicy', 'ReplicaSet'].map(
      (kind) => `extensions/v1beta1 ${kind}`,
    ),
  ],
  '1.22': [
    'admissionregistration.k8s.io/v1beta1 MutatingWebhookConfiguration',
    'admissionregistration.k8s.io/v1beta1 ValidatingWebhookConfiguration',
    'apiextensions.k8s.io/v1beta1',
    'apiregistration.k8s.io/v1beta1',
    'authentication.k8s.io/v1beta1 TokenReview',
    'authorization.k8s.io/v1beta1',
    'certificates.k8s.io/v1beta1 CertificateSigningRequest',
    'coordination.k8s.io/v1beta1 Lease',
    'extensions/v1beta1 Ingress',
    'networking.k8s.io/v1beta1 Ingress',
    'networking.k8s.io/v1beta1 IngressClass',
    'rbac.authorization.k8s.io/v1beta1',
    'scheduling.k8s.io/v1beta1',
    ...['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment'].map((kind) => `storage.k8s.io/v1beta1 ${kind}`),
  ],
  '1.25': [
    'autoscaling/v2beta1',
    'batch/v1beta1',
    'discovery.k8s.io/v1beta1',
    'events.k8s.io/v1beta1',
    'node.k8s.io/v1beta1',
    'policy/v1beta1',
  ],
  '1.26': ['autoscaling/v2beta2', 'flowcontrol.apiserver.k8s.io/v1beta1'],
  '1.27': ['storage.k8s.io/v1beta1 CSIStorageCapacity'],
  '1.29': ['flowcontrol.apiserver.k8s.io/v1beta2'],
  '1.32': ['flowcontrol.apiserver.k8s.io/v1beta3'],
};

/** Groups of Kubernetes itself in which a server with default settings serves nothing. */
const UNSERVED_GROUPS = [
  'auditregistration.k8s.io',
  'internal.apiserver.k8s.io',
  'settings.k8s.io',
  'storagemigration.k8s.io',
];

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.lastIndexOf('/')));
}

let servedGroups: Set<string> | undefined;

/** No CRD adds a kind to such a group. The group of a CRD has a dot. */
export function isBuiltInGroup(group: string): boolean {
  servedGroups ??= new Set(builtInKinds().map(({ apiVersion }) => groupOf(apiVersion)));
  return !group.includes('.') || servedGroups.has(group) || UNSERVED_GROUPS.includes(group);
}

export function successorOf(apiVersion: string, kind: string): Successor {
  const served = builtInKinds().flatMap((each) => (each.kind === kind ? each.apiVersion : []));
  const isRemoved = (row: string) => row === `${apiVersion} ${kind}` || (row === apiVersion && wasServed(kind, served));
  return {
    apiVersion: served.findLast((each) => groupOf(each) === groupOf(apiVersion)) ?? served.at(-1),
    removedIn: Object.keys(REMOVED_IN).find((release) => REMOVED_IN[release]!.some(isRemoved)),
  };
}

function wasServed(kind: string, versionsNow: string[]): boolean {
  return versionsNow.length > 0 || kind === 'PodSecurityPolicy';
}
