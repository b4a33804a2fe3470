// The fields of the commonest Kubernetes types, enough to tell that a key is misspelt or in the wrong place. It is no
// schema: what is not listed here may hold anything.
import { getOrCreate } from '../../base/index.ts';
import { anything, listOf, mapOf, struct, text, type Shape } from '../../model/index.ts';

const WORKLOAD = 'selector:Selector template:PodTemplate minReadySeconds revisionHistoryLimit';

/** A field is `name` for a single value, `name:Type`, `name:[Type]` for a list, or `name:*` for anything. */
const TYPES: Record<string, string> = {
  Metadata:
    'name namespace generateName labels:Pairs annotations:Pairs finalizers:[] ownerReferences:[*] creationTimestamp ' +
    'deletionTimestamp deletionGracePeriodSeconds generation managedFields:[*] resourceVersion selfLink uid',
  Selector: 'matchLabels:Pairs matchExpressions:[*]',
  PodTemplate: 'metadata:Metadata spec:Pod',
  Pod:
    'containers:[Container] initContainers:[Container] ephemeralContainers:[*] volumes:[*] activeDeadlineSeconds ' +
    'affinity:* automountServiceAccountToken dnsConfig:* dnsPolicy enableServiceLinks hostAliases:[*] hostIPC ' +
    'hostNetwork hostPID hostUsers hostname hostnameOverride imagePullSecrets:[*] nodeName nodeSelector:Pairs os:* ' +
    'overhead:* preemptionPolicy priority priorityClassName readinessGates:[*] resourceClaims:[*] resources:* ' +
    'restartPolicy runtimeClassName schedulerName schedulingGates:[*] securityContext:* serviceAccount ' +
    'serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain terminationGracePeriodSeconds ' +
    'tolerations:[*] topologySpreadConstraints:[*]',
  Container:
    'name image args:[] command:[] env:[Variable] envFrom:[*] imagePullPolicy lifecycle:* livenessProbe:Probe ' +
    'readinessProbe:Probe startupProbe:Probe ports:[ContainerPort] resizePolicy:[*] resources:Resources ' +
    'restartPolicy restartPolicyRules:[*] securityContext:* stdin stdinOnce terminationMessagePath ' +
    'terminationMessagePolicy tty volumeDevices:[*] volumeMounts:[Mount] workingDir',
  Variable: 'name value valueFrom:*',
  ContainerPort: 'name containerPort hostIP hostPort protocol',
  Mount: 'name mountPath mountPropagation readOnly recursiveReadOnly subPath subPathExpr',
  Resources: 'limits:Pairs requests:Pairs claims:[*]',
  Probe:
    'exec:* grpc:* httpGet:* tcpSocket:* failureThreshold initialDelaySeconds periodSeconds successThreshold ' +
    'terminationGracePeriodSeconds timeoutSeconds',
  Deployment: `${WORKLOAD} replicas paused progressDeadlineSeconds strategy:*`,
  DaemonSet: `${WORKLOAD} updateStrategy:*`,
  StatefulSet:
    `${WORKLOAD} replicas ordinals:* persistentVolumeClaimRetentionPolicy:* podManagementPolicy serviceName ` +
    'updateStrategy:* volumeClaimTemplates:[*]',
  Job:
    'selector:Selector template:PodTemplate activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode ' +
    'completions managedBy manualSelector maxFailedIndexes parallelism podFailurePolicy:* podReplacementPolicy ' +
    'successPolicy:* suspend ttlSecondsAfterFinished',
  JobTemplate: 'metadata:Metadata spec:Job',
  CronJob:
    'schedule jobTemplate:JobTemplate concurrencyPolicy failedJobsHistoryLimit startingDeadlineSeconds ' +
    'successfulJobsHistoryLimit suspend timeZone',
  Service:
    'type selector:Pairs ports:[ServicePort] allocateLoadBalancerNodePorts clusterIP clusterIPs:[] externalIPs:[] ' +
    'externalName externalTrafficPolicy healthCheckNodePort internalTrafficPolicy ipFamilies:[] ipFamilyPolicy ' +
    'loadBalancerClass loadBalancerIP loadBalancerSourceRanges:[] publishNotReadyAddresses sessionAffinity ' +
    'sessionAffinityConfig:* trafficDistribution',
  ServicePort: 'name port appProtocol nodePort protocol targetPort',
  Subject: 'kind name namespace apiGroup',
  Rule: 'apiGroups:[] resources:[] resourceNames:[] nonResourceURLs:[] verbs:[]',
};

const HEADER = 'apiVersion kind metadata:Metadata';
const WITH_SPEC = ['Pod', 'Deployment', 'DaemonSet', 'StatefulSet', 'Job', 'CronJob', 'Service'];

const KINDS = new Map(
  Object.entries({
    ...Object.fromEntries(WITH_SPEC.map((kind) => [kind, `spec:${kind} status:*`])),
    ConfigMap: 'data:Pairs binaryData:Pairs immutable',
    Secret: 'data:Pairs stringData:Pairs type immutable',
    ServiceAccount: 'secrets:[*] imagePullSecrets:[*] automountServiceAccountToken',
    Role: 'rules:[Rule]',
    ClusterRole: 'rules:[Rule] aggregationRule:*',
    RoleBinding: 'roleRef:Subject subjects:[Subject]',
    ClusterRoleBinding: 'roleRef:Subject subjects:[Subject]',
  }),
);

const BUILT_IN_GROUPS = ['', 'apps', 'batch', 'extensions', 'rbac.authorization.k8s.io'];

/** Of another kind, we know only the header. */
export function shapeOfResource({ group, kind }: { group: string; kind: string }): Shape {
  const own = BUILT_IN_GROUPS.includes(group) ? KINDS.get(kind) : undefined;
  if (own === undefined) return { ...mapOf(anything), knownKeys: fieldsIn(`${HEADER} spec:*`) };
  return struct('Resource', fieldsIn(`${HEADER} ${own}`));
}

const shapes = new Map<string, Shape>();

function shapeOf(type: string): Shape {
  if (type.startsWith('[')) return listOf(shapeOf(type.slice(1, -1)));
  if (type === 'Pairs') return mapOf(text);
  const fields = TYPES[type];
  if (fields === undefined) return type === '*' ? anything : text;
  return getOrCreate(shapes, type, () => struct(type, fieldsIn(fields)));
}

function fieldsIn(fields: string): Record<string, Shape> {
  const pairs = fields.split(' ').map((each) => each.split(':'));
  return Object.fromEntries(pairs.map(([name = '', type = '']) => [name, shapeOf(type)]));
}
