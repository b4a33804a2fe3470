// The rules of each built-in kind. Every kind also gets the checks of its types, its fields and its metadata.
import { ipAddress } from './checks/addresses.ts';
import { required } from './checks/general.ts';
import type { Rule } from './checks/rule.ts';
import { dns1035Label, dnsLabel, pathSegment, type Syntax } from './checks/syntax.ts';
import { DEFINITION } from './custom/definition-rules.ts';
import * as access from './rules/access.ts';
import * as admission from './rules/admission.ts';
import { API_SERVICE, FLOW_SCHEMA, PRIORITY_LEVEL } from './rules/api-server.ts';
import { AUTOSCALER, AUTOSCALER_V1 } from './rules/autoscaling.ts';
import { CONFIG_MAP, SECRET } from './rules/config.ts';
import * as infrastructure from './rules/infrastructure.ts';
import { CRON_JOB, cronJobName, JOB } from './rules/jobs.ts';
import { INGRESS, INGRESS_CLASS, IP_ADDRESS, NETWORK_POLICY, SERVICE_CIDR } from './rules/networking.ts';
import { POD, POD_TEMPLATE } from './rules/pods.ts';
import { LIMIT_RANGE, RESOURCE_QUOTA } from './rules/resources.ts';
import { ENDPOINT_SLICE, ENDPOINTS, SERVICE } from './rules/services.ts';
import * as updates from './rules/updates.ts';
import { fixed, forbiddenToUpdate, type UpdateTable } from './rules/updates.ts';
import { CLAIM_SPEC, PERSISTENT_VOLUME } from './rules/volumes.ts';
import * as workloads from './rules/workloads.ts';

export interface KindRules {
  /** The form of `metadata.name`. Default: a DNS subdomain. */
  readonly name?: Syntax;
  readonly create?: Rule;
  readonly update?: UpdateTable;
  /** Whether it holds CEL, which the server compiles. */
  readonly hasCel?: boolean;
}

const REVIEW: KindRules = { name: pathSegment, create: access.ACCESS_REVIEW };

/** By kind, or by API version and kind where two versions differ. */
export const KINDS: Readonly<Record<string, KindRules>> = {
  APIService: { name: pathSegment, create: API_SERVICE },
  Binding: { name: pathSegment, create: infrastructure.BINDING },
  CertificateSigningRequest: { name: pathSegment, create: access.SIGNING_REQUEST },
  ClusterRole: { name: pathSegment, create: access.CLUSTER_ROLE },
  ClusterRoleBinding: { name: pathSegment, create: access.CLUSTER_ROLE_BINDING, update: updates.BINDING_UPDATE },
  ComponentStatus: { name: pathSegment },
  ConfigMap: { create: CONFIG_MAP, update: updates.CONFIG_MAP_UPDATE },
  ControllerRevision: { create: infrastructure.CONTROLLER_REVISION, update: fixed('data') },
  CronJob: { name: cronJobName, create: CRON_JOB },
  CSIDriver: { create: infrastructure.CSI_DRIVER, update: updates.CSI_DRIVER_UPDATE },
  CSINode: { create: infrastructure.CSI_NODE },
  CSIStorageCapacity: { create: infrastructure.STORAGE_CAPACITY, update: fixed('nodeTopology', 'storageClassName') },
  CustomResourceDefinition: { create: DEFINITION, update: fixed('spec.scope', 'spec.names.kind') },
  DaemonSet: { create: workloads.DAEMON_SET, update: fixed('spec.selector') },
  Deployment: { create: workloads.DEPLOYMENT, update: fixed('spec.selector') },
  DeviceClass: { create: infrastructure.DEVICE_CLASS, hasCel: true },
  Endpoints: { create: ENDPOINTS },
  EndpointSlice: { create: ENDPOINT_SLICE, update: fixed('addressType') },
  'v1 Event': { name: pathSegment },
  'events.k8s.io/v1 Event': { create: infrastructure.EVENT },
  FlowSchema: { create: FLOW_SCHEMA },
  'autoscaling/v1 HorizontalPodAutoscaler': { create: AUTOSCALER_V1 },
  'autoscaling/v2 HorizontalPodAutoscaler': { create: AUTOSCALER },
  Ingress: { create: INGRESS },
  IngressClass: { create: INGRESS_CLASS, update: fixed('spec.controller') },
  IPAddress: { name: ipAddress, create: IP_ADDRESS, update: fixed('spec.parentRef') },
  Job: { create: JOB, update: updates.JOB_UPDATE },
  Lease: { create: infrastructure.LEASE },
  LimitRange: { create: LIMIT_RANGE },
  LocalSubjectAccessReview: REVIEW,
  MutatingWebhookConfiguration: { create: admission.MUTATING_WEBHOOKS },
  Namespace: { name: dnsLabel, create: infrastructure.NAMESPACE },
  NetworkPolicy: { create: NETWORK_POLICY },
  Node: { create: infrastructure.NODE },
  PersistentVolume: { create: PERSISTENT_VOLUME, update: updates.PERSISTENT_VOLUME_UPDATE },
  PersistentVolumeClaim: { create: { spec: CLAIM_SPEC }, update: updates.CLAIM_UPDATE },
  Pod: { create: POD, update: updates.POD_UPDATE },
  PodDisruptionBudget: { name: pathSegment, create: workloads.DISRUPTION_BUDGET },
  PodTemplate: { create: { template: POD_TEMPLATE } },
  PriorityClass: { create: infrastructure.PRIORITY_CLASS, update: forbiddenToUpdate('value', 'preemptionPolicy') },
  PriorityLevelConfiguration: { create: PRIORITY_LEVEL },
  ReplicaSet: { create: workloads.REPLICA_SET, update: fixed('spec.selector') },
  ReplicationController: { create: workloads.REPLICATION_CONTROLLER },
  ResourceClaim: { create: infrastructure.RESOURCE_CLAIM, update: fixed('spec'), hasCel: true },
  ResourceClaimTemplate: { create: infrastructure.RESOURCE_CLAIM_TEMPLATE, update: fixed('spec'), hasCel: true },
  ResourceQuota: { create: RESOURCE_QUOTA, update: updates.QUOTA_UPDATE },
  ResourceSlice: {
    create: infrastructure.RESOURCE_SLICE,
    update: fixed('spec.driver', 'spec.nodeName', 'spec.pool.name'),
  },
  Role: { name: pathSegment, create: access.ROLE },
  RoleBinding: { name: pathSegment, create: access.ROLE_BINDING, update: updates.BINDING_UPDATE },
  RuntimeClass: { create: infrastructure.RUNTIME_CLASS, update: fixed('handler') },
  Secret: { create: SECRET, update: updates.SECRET_UPDATE },
  SelfSubjectAccessReview: REVIEW,
  SelfSubjectReview: { name: pathSegment },
  SelfSubjectRulesReview: { name: pathSegment, create: { spec: { namespace: required } } },
  Service: { name: dns1035Label, create: SERVICE, update: updates.SERVICE_UPDATE },
  ServiceAccount: {},
  ServiceCIDR: { create: SERVICE_CIDR },
  StatefulSet: { name: dnsLabel, create: workloads.STATEFUL_SET, update: updates.STATEFUL_SET_UPDATE },
  StorageClass: {
    create: infrastructure.STORAGE_CLASS,
    update: { ...forbiddenToUpdate('parameters', 'provisioner', 'reclaimPolicy'), ...fixed('volumeBindingMode') },
  },
  SubjectAccessReview: REVIEW,
  TokenReview: { name: pathSegment, create: { spec: { token: required } } },
  ValidatingAdmissionPolicy: { create: admission.ADMISSION_POLICY, hasCel: true },
  ValidatingAdmissionPolicyBinding: { create: admission.ADMISSION_POLICY_BINDING },
  ValidatingWebhookConfiguration: { create: admission.VALIDATING_WEBHOOKS },
  VolumeAttachment: { create: infrastructure.VOLUME_ATTACHMENT, update: fixed('spec') },
  VolumeAttributesClass: {
    create: infrastructure.VOLUME_ATTRIBUTES_CLASS,
    update: forbiddenToUpdate('driverName', 'parameters'),
  },
};

export function rulesOfKind(apiVersion: string, kind: string): KindRules | undefined {
  return KINDS[kind] ?? KINDS[`${apiVersion} ${kind}`];
}

/** In these groups, as in a custom resource, the name of a finalizer needs no domain. */
const FREE_FINALIZERS =
  /^(?:admissionregistration|apiextensions|apiregistration|auth\w+|coordination|events|node|policy)\b/;

export function hasFreeFinalizers(apiVersion: string, kind: string): boolean {
  return FREE_FINALIZERS.test(apiVersion) || kind === 'Event' || kind === 'Binding';
}
