# Odd but valid resources. kube-apiserver 1.34.3 accepts each of them.
apiVersion: v1
kind: Pod
metadata:
  name: a.b
  finalizers: [example.com/keep]
  annotations: { Example.COM/Key: 'x' }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: r, uid: abc, controller: true }]
spec:
  os: { name: linux }
  hostUsers: false
  activeDeadlineSeconds: 5
  terminationGracePeriodSeconds: 40
  serviceAccountName: sa
  priorityClassName: high
  runtimeClassName: gv
  preemptionPolicy: Never
  schedulerName: my
  hostname: h
  subdomain: s
  shareProcessNamespace: true
  restartPolicy: OnFailure
  dnsPolicy: None
  dnsConfig:
    {
      nameservers: ['2001:db8::1', 010.1.1.1],
      searches: [_a.example.com., '.'],
      options: [{ name: ndots, value: '2' }],
    }
  hostAliases: [{ ip: 127.0.0.1, hostnames: [a.local] }]
  readinessGates: [{ conditionType: example.com/Ready }]
  schedulingGates: [{ name: example.com/gate }]
  resourceClaims: [{ name: gpu, resourceClaimName: c }]
  resources: { limits: { cpu: '8', memory: 8Gi }, requests: { cpu: '4' } }
  securityContext:
    {
      runAsUser: 0,
      fsGroup: 1,
      supplementalGroups: [4],
      supplementalGroupsPolicy: Strict,
      seLinuxChangePolicy: Recursive,
      sysctls: [{ name: net/ipv4/ip_forward, value: '1' }],
      appArmorProfile: { type: Localhost, localhostProfile: p },
      seccompProfile: { type: Localhost, localhostProfile: a/b.json },
    }
  tolerations: [{ operator: Exists }, { key: a, value: b, effect: NoExecute, tolerationSeconds: -1 }]
  topologySpreadConstraints:
    [
      {
        maxSkew: 1,
        topologyKey: 'any thing',
        whenUnsatisfiable: DoNotSchedule,
        minDomains: 2,
        nodeAffinityPolicy: Honor,
        nodeTaintsPolicy: Ignore,
        labelSelector: { matchLabels: { a: b } },
        matchLabelKeys: [hash],
      },
    ]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        {
          nodeSelectorTerms:
            [
              {},
              {
                matchExpressions: [{ key: n1, operator: Gt, values: ['3'] }],
                matchFields: [{ key: metadata.name, operator: In, values: [n1] }],
              },
            ],
        }
      preferredDuringSchedulingIgnoredDuringExecution:
        [{ weight: 1, preference: { matchExpressions: [{ key: a, operator: In, values: ['a b'] }] } }]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        [
          {
            topologyKey: zone,
            namespaces: [a],
            namespaceSelector: {},
            labelSelector: { matchExpressions: [{ key: a, operator: NotIn, values: [b] }] },
            matchLabelKeys: [x],
            mismatchLabelKeys: [z],
          },
        ]
      preferredDuringSchedulingIgnoredDuringExecution:
        [{ weight: 100, podAffinityTerm: { topologyKey: zone, labelSelector: { matchLabels: { a: b } } } }]
  initContainers:
    - {
        name: side,
        image: i,
        restartPolicy: Always,
        readinessProbe: { tcpSocket: { port: http } },
        lifecycle: { preStop: { sleep: { seconds: 0 } } },
        ports: [{ containerPort: 1, hostPort: 80 }],
      }
    - { name: init, image: i }
  containers:
    - name: c
      image: 'UPPER case'
      terminationMessagePolicy: File
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }]
      ports:
        [
          { containerPort: 80, hostPort: 80, name: 8-a },
          { containerPort: 80, hostPort: 80, protocol: UDP, hostIP: 1.1.1.1 },
        ]
      env:
        - { name: '1 odd.name', value: '' }
        - { name: A, value: '', valueFrom: { fieldRef: { apiVersion: v1, fieldPath: "metadata.labels['a.b/c']" } } }
        - { name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
        - { name: B, valueFrom: { configMapKeyRef: { name: c, key: .k } } }
      envFrom: [{ prefix: '1_', configMapRef: { name: c- } }]
      resources:
        {
          claims: [{ name: gpu }],
          limits: { cpu: 0.1, memory: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi },
          requests: { cpu: 100m, memory: '1073741824', example.com/gpu: 1000m },
        }
      securityContext:
        { procMount: Unmasked, allowPrivilegeEscalation: false, capabilities: { add: [SYS_ADMIN] }, runAsGroup: 5 }
      livenessProbe:
        {
          httpGet: { port: 80, path: no-slash, httpHeaders: [{ name: X-A, value: b }] },
          successThreshold: 0,
          terminationGracePeriodSeconds: 1,
        }
      lifecycle: { postStart: { httpGet: { port: a, scheme: HTTPS } }, preStop: { sleep: { seconds: 40 } } }
      volumeMounts:
        [
          {
            name: none,
            mountPath: relative,
            subPath: a..b,
            mountPropagation: None,
            readOnly: true,
            recursiveReadOnly: Enabled,
          },
        ]
  volumes: [{ name: none }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: t }
template:
  metadata: { name: Ignored_Name, annotations: { a: b } }
  spec:
    hostNetwork: true
    nodeName: n1
    serviceAccount: old
    overhead: { cpu: 1 }
    containers:
      [
        {
          name: c,
          image: ' i ',
          ports: [{ containerPort: 80, hostPort: 80 }],
          volumeDevices: [{ name: pvc, devicePath: /dev/x }],
          securityContext: { privileged: true, windowsOptions: { runAsUserName: u } },
          volumeMounts: [{ name: h, mountPath: /h, mountPropagation: Bidirectional }],
        },
      ]
    volumes:
      - { name: pvc, persistentVolumeClaim: { claimName: Any_Name } }
      - { name: h, hostPath: { path: rel, type: Directory } }
      - { name: e, emptyDir: { medium: Odd, sizeLimit: 1Gi } }
      - { name: s, secret: { secretName: Any_Name, defaultMode: 511, items: [{ key: 'a b', path: a/b, mode: 0 }] } }
      - {
          name: d,
          downwardAPI:
            {
              items:
                [
                  { path: l, fieldRef: { fieldPath: metadata.labels } },
                  { path: c, resourceFieldRef: { containerName: c, resource: limits.cpu, divisor: 1m } },
                ],
            },
        }
      - {
          name: p,
          projected:
            {
              sources:
                [
                  {},
                  { secret: { name: s, items: [{ key: a, path: a }] } },
                  { serviceAccountToken: { path: t, expirationSeconds: 600 } },
                  { downwardAPI: { items: [{ path: n1, fieldRef: { fieldPath: metadata.name } }] } },
                ],
            },
        }
      - { name: csi, csi: { driver: Secrets.CSI.io, nodePublishSecretRef: { name: s } } }
      - {
          name: eph,
          ephemeral:
            {
              volumeClaimTemplate:
                {
                  metadata: { labels: { a: b } },
                  spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
                },
            },
        }
      - { name: nfs, nfs: { server: s, path: / } }
      - { name: gce, gcePersistentDisk: { pdName: d, partition: 1 } }
      - { name: aws, awsElasticBlockStore: { volumeID: d } }
      - { name: git, gitRepo: { repository: r, directory: . } }
      - { name: isc, iscsi: { targetPortal: p, iqn: 'iqn.2001-04.com.example:storage', lun: 0 } }
      - { name: az, azureDisk: { diskName: d, diskURI: 'https://a/b', cachingMode: None, kind: Shared } }
      - { name: af, azureFile: { secretName: s, shareName: s } }
      - { name: rbd, rbd: { monitors: [m], image: i } }
      - { name: ceph, cephfs: { monitors: [m] } }
      - { name: flex, flexVolume: { driver: d } }
      - { name: glu, glusterfs: { endpoints: e, path: p } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: d }
spec:
  {
    minReadySeconds: 1,
    revisionHistoryLimit: 0,
    selector: { matchExpressions: [{ key: a, operator: DoesNotExist }] },
    updateStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 10%, maxUnavailable: 0 } },
    template: { spec: { restartPolicy: Always, containers: [{ name: c, image: i }] } },
  }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: d }
spec:
  {
    minReadySeconds: 1,
    selector: { matchLabels: { a: '' } },
    strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 200%, maxUnavailable: 0 } },
    template:
      {
        metadata: { labels: { a: '' } },
        spec: { hostNetwork: true, containers: [{ name: c, image: i, ports: [{ containerPort: 80, hostPort: 80 }] }] },
      },
  }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: s }
spec:
  {
    ordinals: { start: 1 },
    podManagementPolicy: Parallel,
    revisionHistoryLimit: 1,
    selector: { matchLabels: { a: b } },
    updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1, maxUnavailable: 1 } },
    persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete },
    template:
      {
        metadata: { labels: { a: b } },
        spec:
          {
            volumes: [{ name: data, emptyDir: {} }, { name: o, secret: { secretName: s } }],
            containers: [{ name: c, image: i, volumeMounts: [{ name: data, mountPath: /d }] }],
          },
      },
    volumeClaimTemplates:
      [
        {
          metadata: { name: data, labels: { a: b } },
          spec: { accessModes: [ReadWriteOnce], storageClassName: '', resources: { requests: { storage: 1Gi } } },
        },
      ],
  }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: s }
spec:
  {
    replicas: 0,
    selector: { matchLabels: { a: b } },
    template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: i }] } },
  }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: s }
spec:
  {
    replicas: 1,
    selector: { a: b },
    template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: i }] } },
  }
---
apiVersion: batch/v1
kind: Job
metadata: { name: j }
spec:
  {
    completionMode: Indexed,
    completions: 3,
    parallelism: 2,
    activeDeadlineSeconds: 0,
    backoffLimitPerIndex: 1,
    maxFailedIndexes: 2,
    managedBy: example.com/q,
    podReplacementPolicy: Failed,
    successPolicy: { rules: [{ succeededIndexes: '0-1', succeededCount: 1 }] },
    podFailurePolicy:
      {
        rules:
          [
            { action: FailIndex, onExitCodes: { containerName: c, operator: In, values: [1, 2] } },
            { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] },
          ],
      },
    template: { spec: { restartPolicy: Never, containers: [{ name: c, image: i }] } },
  }
---
apiVersion: batch/v1
kind: Job
metadata: { name: j2 }
spec:
  {
    manualSelector: true,
    selector: { matchLabels: { a: b } },
    template: { metadata: { labels: { a: b } }, spec: { restartPolicy: Never, containers: [{ name: c, image: i }] } },
  }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: j }
spec:
  {
    schedule: '*/5  1-3,7 ? JAN-mar sun',
    timeZone: America/Port-au-Prince,
    concurrencyPolicy: Forbid,
    jobTemplate:
      {
        metadata: { labels: { a: b } },
        spec:
          {
            manualSelector: false,
            completionMode: Indexed,
            completions: 1,
            template: { spec: { restartPolicy: Never, containers: [{ name: c, image: i }] } },
          },
      },
  }
---
apiVersion: v1
kind: Service
metadata: { name: lb }
spec:
  {
    type: LoadBalancer,
    loadBalancerClass: example.com/lb,
    allocateLoadBalancerNodePorts: false,
    loadBalancerSourceRanges: [' 10.0.0.1/8'],
    externalTrafficPolicy: Local,
    healthCheckNodePort: 30100,
    internalTrafficPolicy: Local,
    trafficDistribution: PreferClose,
    ipFamilyPolicy: PreferDualStack,
    ipFamilies: [IPv4],
    externalIPs: [192.0.2.1],
    loadBalancerIP: junk,
    ports:
      [
        { name: a, port: 53, nodePort: 30053, appProtocol: kubernetes.io/h2c },
        { name: b, port: 53, protocol: UDP, nodePort: 30053, targetPort: '' },
      ],
  }
---
apiVersion: v1
kind: Service
metadata: { name: hl }
spec:
  {
    clusterIP: None,
    clusterIPs: [None],
    externalName: ignored,
    sessionAffinity: None,
    sessionAffinityConfig: { clientIP: { timeoutSeconds: 1 } },
  }
---
apiVersion: v1
kind: Service
metadata: { name: en }
spec: { type: ExternalName, externalName: a.example.com., internalTrafficPolicy: Cluster, ports: [{ port: 80 }] }
---
apiVersion: v1
kind: Endpoints
metadata: { name: e }
subsets:
  [
    {
      addresses: [{ ip: 10.0.0.1, hostname: h, nodeName: n1 }],
      ports: [{ name: a, port: 1, protocol: TCP }, { name: b, port: 2 }],
    },
  ]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: e }
addressType: IPv4
endpoints: [{ addresses: [10.0.0.1], hostname: h, nodeName: n1 }]
ports: [{ name: a, port: 1, protocol: TCP, appProtocol: http }, { port: 2 }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: i, annotations: { kubernetes.io/ingress.class: a } }
spec:
  {
    ingressClassName: a,
    tls: [{ hosts: ['*.a.com'] }, {}],
    rules:
      [
        {},
        {
          host: '*.a.com',
          http:
            {
              paths:
                [
                  {
                    pathType: ImplementationSpecific,
                    path: '/a//(.*)',
                    backend: { resource: { apiGroup: a.b, kind: K, name: N1 } },
                  },
                ],
            },
        },
      ],
  }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: i }
spec: { controller: example.com/c, parameters: { apiGroup: a.b, kind: K, name: n1, scope: Namespace, namespace: ns } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: i }
spec:
  {
    policyTypes: [Egress, Egress],
    egress:
      [
        {},
        {
          ports: [{}, { port: 1, endPort: 1 }],
          to:
            [
              { ipBlock: { cidr: '2001:db8::/32', except: ['2001:db8:1::/48'] } },
              { ipBlock: { cidr: 10.1.2.3/8, except: [10.0.0.0/9] } },
            ],
        },
      ],
  }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: i }
spec: { cidrs: [10.200.0.0/16] }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 10.200.0.1 }
spec: { parentRef: { group: a.b, resource: services, name: s, namespace: ns } }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: h }
spec:
  {
    scaleTargetRef: { apiVersion: v1, kind: ReplicationController, name: d },
    minReplicas: 1,
    maxReplicas: 1,
    targetCPUUtilizationPercentage: 500,
  }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: h2 }
spec:
  {
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: d },
    maxReplicas: 3,
    behavior: { scaleUp: { selectPolicy: Max, stabilizationWindowSeconds: 0 } },
    metrics:
      [
        {
          type: Object,
          object:
            {
              describedObject: { apiVersion: v1, kind: Service, name: s },
              metric: { name: m, selector: { matchLabels: { a: 'b c' } } },
              target: { type: Value, value: 1 },
            },
        },
        { type: External, external: { metric: { name: m }, target: { type: AverageValue, averageValue: 1 } } },
        { type: Pods, pods: { metric: { name: m }, target: { type: AverageValue, averageValue: 1 } } },
        {
          type: ContainerResource,
          containerResource: { name: cpu, container: c, target: { type: Value, averageUtilization: 1 } },
        },
      ],
  }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: 'Odd:name' }
spec: { maxUnavailable: 0%, selector: { matchExpressions: [{ key: a, operator: In, values: [b] }] } }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: c, creationTimestamp: '2020-01-01T00:00:00Z', generation: 1 }
data: { .a: '', __proto__: x, constructor: z }
binaryData: { b: 'YQ==' }
immutable: true
---
apiVersion: v1
kind: Secret
metadata: { name: c }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{}' }
---
apiVersion: v1
kind: Secret
metadata: { name: c2 }
type: kubernetes.io/tls
data: { tls.crt: '', tls.key: "YQ\n==" }
---
apiVersion: v1
kind: Secret
metadata: { name: c3, annotations: { kubernetes.io/service-account.name: a } }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: c }
secrets: [{ name: a }]
imagePullSecrets: [{ name: a }]
---
apiVersion: v1
kind: Namespace
metadata: { name: c, namespace: Ignored_ }
spec: { finalizers: [kubernetes] }
---
apiVersion: v1
kind: Node
metadata: { name: c }
spec: { podCIDRs: [10.0.0.0/24], taints: [{ key: a, value: b, effect: NoSchedule }] }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: c }
spec:
  {
    accessModes: [ReadWriteOnce, ReadWriteOnce],
    volumeMode: Block,
    volumeName: Any_,
    volumeAttributesClassName: a,
    selector: { matchLabels: { a: b } },
    dataSourceRef: { apiGroup: a.b, kind: K, name: n1 },
    resources: { requests: { storage: 1m }, limits: { storage: 0 } },
  }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: c }
spec:
  {
    accessModes: [ReadWriteOncePod],
    capacity: { storage: 1 },
    storageClassName: a,
    volumeMode: Block,
    persistentVolumeReclaimPolicy: Delete,
    local: { path: /a },
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: a, operator: In, values: [b] }] }] } },
  }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: c2 }
spec:
  {
    accessModes: [ReadOnlyMany],
    capacity: { storage: 1 },
    csi:
      {
        driver: a.b,
        volumeHandle: h,
        nodeStageSecretRef: { name: a, namespace: b },
        nodePublishSecretRef: { name: a, namespace: b },
      },
  }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: c }
spec:
  {
    hard: { pods: 1, count/jobs.batch: 1, requests.nvidia.com/gpu: 1, limits.cpu: 1 },
    scopes: [NotBestEffort, Terminating],
    scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [a] }] },
  }
---
apiVersion: v1
kind: LimitRange
metadata: { name: c }
spec:
  {
    limits:
      [
        {
          type: Container,
          min: { cpu: 1 },
          max: { cpu: 4 },
          default: { cpu: 3 },
          defaultRequest: { cpu: 2 },
          maxLimitRequestRatio: { cpu: 2 },
        },
        { type: Pod, max: { memory: 1Gi } },
        { type: PersistentVolumeClaim, min: { storage: 1Gi } },
      ],
  }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: 'system:Odd name' }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { a: b } }] }
rules: [{ verbs: [junk], nonResourceURLs: [x] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: 'a:b' }
roleRef: { apiGroup: '', kind: Role, name: 'A:b' }
subjects: [{ kind: User, name: 'a/b', namespace: X }, { kind: ServiceAccount, name: a, apiGroup: '' }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: p }
value: -5
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: p }
handler: runsc
overhead: { podFixed: { cpu: 1 } }
scheduling: { nodeSelector: { a: b }, tolerations: [{ key: a, operator: Exists }] }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: p }
spec: { leaseDurationSeconds: 1, leaseTransitions: 0, renewTime: '2020-01-01T00:00:00.000000Z' }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: p }
provisioner: Example.com/Disk
parameters: { a: b }
reclaimPolicy: Retain
volumeBindingMode: Immediate
allowedTopologies: [{ matchLabelExpressions: [{ key: a, values: [b] }] }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: a.b }
spec:
  { fsGroupPolicy: File, volumeLifecycleModes: [Ephemeral], tokenRequests: [{ audience: a, expirationSeconds: 600 }] }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: a.b }
spec: { drivers: [{ name: a.b, nodeID: i, allocatable: { count: 1 }, topologyKeys: [a.b/c] }] }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: a.b }
storageClassName: a
capacity: 1Gi
nodeTopology: { matchLabels: { a: b } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: a.b }
spec: { attacher: a.b, nodeName: n1, source: { persistentVolumeName: p } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: a.b }
driverName: a.b
parameters: { a: b }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: a.b }
spec: { selectors: [{ cel: { expression: 'true' } }], config: [{ opaque: { driver: a.b, parameters: { a: 1 } } }] }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: a.b }
spec:
  {
    metadata: { labels: { a: b } },
    spec:
      {
        devices:
          {
            requests:
              [
                { name: a, exactly: { deviceClassName: c, allocationMode: ExactCount, count: 1 } },
                { name: b, firstAvailable: [{ name: a, deviceClassName: c }] },
              ],
          },
      },
  }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: a.b }
spec: { driver: a.b, nodeName: n1, pool: { name: p, generation: 0, resourceSliceCount: 1 }, devices: [{ name: d }] }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: a.b }
revision: 1
data: { a: 1 }
---
apiVersion: v1
kind: Event
metadata: { name: 'A:b', namespace: default }
involvedObject: { kind: Pod, name: p, namespace: default }
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: a.b2, namespace: default }
eventTime: '2020-01-01T00:00:00.000000Z'
reportingController: a.b/c
reportingInstance: i
action: A
reason: R
type: Normal
regarding: { kind: Pod, name: p, namespace: default }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: w }
webhooks:
  [
    {
      name: a.b.c,
      sideEffects: NoneOnDryRun,
      reinvocationPolicy: IfNeeded,
      timeoutSeconds: 30,
      admissionReviewVersions: [v2, v1],
      clientConfig: { service: { name: A_, namespace: b, path: /a.b/c/, port: 1 } },
      rules: [{ operations: ['*'], apiGroups: [''], apiVersions: [v1], resources: ['*', pods/log], scope: '*' }],
      matchConditions: [{ name: a, expression: 'true' }],
    },
  ]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: w }
spec:
  {
    failurePolicy: Ignore,
    paramKind: { apiVersion: v1, kind: ConfigMap },
    matchConstraints:
      { resourceRules: [{ operations: [CREATE], apiGroups: [a.b], apiVersions: [v1], resources: [things] }] },
    variables: [{ name: a, expression: '1' }],
    validations: [{ expression: 'true', reason: Invalid }],
    auditAnnotations: [{ key: a, valueExpression: "'a'" }],
  }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: w }
spec:
  {
    policyName: w,
    validationActions: [Warn, Audit],
    paramRef: { name: a, parameterNotFoundAction: Deny },
    matchResources: { matchPolicy: Exact },
  }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: w }
spec:
  {
    matchingPrecedence: 5,
    priorityLevelConfiguration: { name: a },
    rules:
      [
        {
          subjects:
            [
              { kind: User, user: { name: '*' } },
              { kind: ServiceAccount, serviceAccount: { name: '*', namespace: a } },
            ],
          resourceRules: [{ verbs: [get], apiGroups: [''], resources: ['*'], clusterScope: true, namespaces: [a] }],
          nonResourceRules: [{ verbs: ['*'], nonResourceURLs: [/a] }],
        },
      ],
  }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: w }
spec:
  {
    type: Limited,
    limited:
      {
        nominalConcurrencyShares: 0,
        lendablePercent: 1,
        limitResponse: { type: Queue, queuing: { queues: 8, handSize: 2, queueLengthLimit: 1 } },
      },
  }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.a.example.com }
spec:
  {
    group: a.example.com,
    version: v1,
    groupPriorityMinimum: 1,
    versionPriority: 1,
    insecureSkipTLSVerify: true,
    service: { name: a, namespace: b, port: 1 },
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: things.a.example.com }
spec:
  group: a.example.com
  scope: Cluster
  names: { plural: things, singular: thing, kind: Thing, listKind: ThingList, shortNames: [th], categories: [all] }
  conversion: { strategy: None }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns: [{ name: A, type: date, jsonPath: .a }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: { type: object }
            status: { type: object, required: [a], properties: { a: { type: string } } }
            spec:
              type: object
              required: [mode]
              oneOf: [{ required: [size] }, { required: [other] }]
              properties:
                mode: { type: string, default: A, enum: [A, B] }
                other: { type: string, format: uuid }
                size:
                  { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }], pattern: "^\\d+$" }
                ratio: { type: number, minimum: 0, exclusiveMinimum: true, maximum: 100 }
                even: { type: integer, format: int32, multipleOf: 2 }
                when: { type: string, format: date-time }
                word: { type: string, minLength: 2, maxLength: 2 }
                free:
                  {
                    type: object,
                    x-kubernetes-preserve-unknown-fields: true,
                    properties: { k: { type: object, properties: { a: { type: string } } } },
                  }
                inner:
                  { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
                map:
                  {
                    type: object,
                    maxProperties: 2,
                    additionalProperties: { type: array, items: { type: string }, x-kubernetes-list-type: set },
                  }
                ports:
                  {
                    type: array,
                    minItems: 1,
                    x-kubernetes-list-type: map,
                    x-kubernetes-list-map-keys: [port, protocol],
                    items:
                      {
                        type: object,
                        required: [port],
                        properties: { port: { type: integer }, protocol: { type: string, default: TCP } },
                      },
                  }
---
apiVersion: a.example.com/v1
kind: Thing
metadata: { name: t, namespace: X_ }
status: {}
spec:
  {
    size: '10',
    ratio: 1,
    even: 4,
    when: '2020-01-01T00:00:00Z',
    word: '😀😀',
    free: { x: { z: 1 }, k: { a: b } },
    inner: { apiVersion: v1, kind: Pod, metadata: { name: a }, spec: { a: 1 } },
    map: { a.b: [a, b] },
    ports: [{ port: 1 }, { port: 1, protocol: UDP }],
  }
