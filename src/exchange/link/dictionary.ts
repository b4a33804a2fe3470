/**
 * The preset dictionary of link format 1: text that workspaces often hold, as it looks inside a payload's JSON.
 * FROZEN. One changed character garbles every link ever made; a better dictionary needs a new format version.
 */
export const DICTIONARY =
  JSON.stringify(`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
roleRef:
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
apiVersion: networking.k8s.io/v1
kind: Ingress
apiVersion: batch/v1
kind: CronJob
kind: StatefulSet
kind: Namespace
kind: Secret
type: Opaque
stringData:
apiVersion: builtin
transformers:
configurations:
generatorOptions:
  disableNameSuffixHash: true
replacements:
  - source:
      fieldPath: metadata.name
    targets:
      - select:
        fieldPaths:
        options:
          create: true
patchesStrategicMerge:
patchesJson6902:
commonAnnotations:
commonLabels:
labels:
  - pairs:
      app.kubernetes.io/name: example
    includeSelectors: true
replicas:
    count: 3
images:
    newName: registry.example.com/
    newTag: latest
secretGenerator:
    envs:
    files:
nameSuffix: -staging
namePrefix: dev-
namespace: production
apiVersion: v1
kind: Service
spec:
  selector:
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: config
  namespace: default
  annotations:
data:
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx
          ports:
            - containerPort: 8080
          env:
            - name: LOG_LEVEL
              valueFrom:
                secretKeyRef:
                configMapKeyRef:
          envFrom:
            - configMapRef:
                name: app-config
          resources:
            requests:
              cpu: 100m
            limits:
              memory: 128Mi
          volumeMounts:
              mountPath: /etc/
      volumes:
        - name: config
          configMap:
patches:
  - path: patch.yaml
    target:
      group: apps
      version: v1
      kind: Deployment
    patch: |-
      - op: replace
      - op: add
        path: /spec/template/spec/containers/0/
        value:
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
components:
  - ../../components/
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - deployment.yaml
  - service.yaml
  - configmap.yaml
`) +
  '{"dir":"overlays/prod","release":"5.8.1","loadRestrictor":"rootOnly","folders":[],' +
  '"openFile":"overlays/prod/kustomization.yaml","files":{"base/deployment.yaml":"apiVersion: apps/v1\\n",' +
  '"base/kustomization.yaml":"apiVersion: kustomize.config.k8s.io/v1beta1\\nkind: Kustomization\\n\\nresources:\\n';
