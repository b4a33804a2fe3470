/** A workspace that builds, and uses most of kustomize. Tests make one mistake in it. */
export const SHOP = {
  dir: 'prod',
  files: {
    'base/kustomization.yaml': `resources:
- web.yaml
- cleanup.yaml
configMapGenerator:
- name: settings
  literals:
  - MODE=dev
  - HOST=db:5432
  envs:
  - app.env
`,
    'base/app.env': 'COLOR=blue\n',
    'base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app.kubernetes.io/name: web
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: app
        image: shop:1
        args:
        - --port=80
        env:
        - name: DB
          value: unset
        - name: ZONE
          value: unset
        envFrom:
        - configMapRef:
            name: settings
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
  - name: http
    port: 80
`,
    'base/cleanup.yaml': `apiVersion: batch/v1
kind: CronJob
metadata:
  name: cleanup
spec:
  schedule: "*/5 * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - name: job
            image: tools:1
            args: [$(SERVICE)]
`,
    'cache/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- cache.yaml
`,
    'cache/cache.yaml': 'apiVersion: v1\nkind: Service\nmetadata:\n  name: cache\n',
    'prod/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shop
resources:
- ../base
- quota.yaml
components:
- ../cache
commonAnnotations:
  team: retail
labels:
- pairs:
    env: prod
  includeTemplates: true
images:
- name: shop
  newTag: "2.0"
replicas:
- name: web
  count: 3
configMapGenerator:
- name: settings
  behavior: merge
  literals:
  - MODE=prod
secretGenerator:
- name: login
  files:
  - key=login.txt
patches:
- path: memory.yaml
- path: verbose.yaml
  target:
    kind: Deployment
    name: web
- target:
    kind: CronJob
  patch: |-
    - op: replace
      path: /spec/jobTemplate/spec/template/spec/containers/0/image
      value: tools:2
replacements:
- source:
    kind: ConfigMap
    name: settings
    fieldPath: data.HOST
    options:
      delimiter: ":"
      index: 1
  targets:
  - select:
      kind: Deployment
    fieldPaths:
    - spec.template.spec.containers.[name=app].env.[name=DB].value
vars:
- name: SERVICE
  objref:
    apiVersion: v1
    kind: Service
    name: web
  fieldref:
    fieldPath: metadata.name
`,
    'prod/login.txt': 'open sesame\n',
    'prod/quota.yaml': 'apiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: quota\n',
    'prod/memory.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
      - name: app
        resources:
          limits:
            memory: 1Gi
`,
    'prod/verbose.yaml': `- op: add
  path: /spec/template/spec/containers/0/args/-
  value: --verbose
- op: replace
  path: /metadata/labels/app.kubernetes.io~1name
  value: shop
- op: add
  path: /spec/minReadySeconds
  value: 5
`,
  },
};
