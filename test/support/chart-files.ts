// A small chart with a helper, a condition, a map that is printed whole, and a Secret.
import type { Workspace } from '../../src/index.ts';

export const CHART = 'base/charts/web';

const FILES = {
  'base/kustomization.yaml': `helmCharts:
- name: web
  releaseName: shop
  valuesInline:
    replicas: 3
    limits:
      memory: 1Gi
    unused: 1
`,
  [`${CHART}/Chart.yaml`]: 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  [`${CHART}/values.yaml`]: `replicas: 1
team: core
limits:
  cpu: 500m
  memory: 128Mi
paused: false
license: ""
`,
  [`${CHART}/templates/_helpers.tpl`]: `{{- define "web.labels" -}}
app: web
team: {{ .Values.team }}
{{- end }}
`,
  [`${CHART}/templates/web.yaml`]: `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "web.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if .Values.paused }}
  paused: true
  {{- end }}
  template:
    spec:
      containers:
      - name: web
        image: nginx:1
        resources:
          limits:
            {{- toYaml .Values.limits | nindent 12 }}
`,
  'prod/kustomization.yaml': 'resources:\n- ../base\npatches:\n- path: patch.yaml\n  target: {kind: Deployment}\n',
  'prod/patch.yaml': 'kind: Deployment\nmetadata:\n  name: any\nspec:\n  minReadySeconds: 5\n',
};

export const SECRET = {
  [`${CHART}/templates/secret.yaml`]: `apiVersion: v1
kind: Secret
metadata:
  name: web
  namespace: {{ .Release.Namespace }}
stringData:
  password: {{ randAlphaNum 24 | quote }}
  {{- if .Values.license }}
  license: {{ .Values.license | quote }}
  {{- end }}
`,
};

/** Adds the other things that a render reads: values files, a subchart with a condition, and a file of that. */
export const SUBCHART = {
  'base/kustomization.yaml': `${FILES['base/kustomization.yaml']}  valuesFile: values.yaml
  additionalValuesFiles:
  - more.yaml
`,
  'base/values.yaml': 'team: shop\ndb:\n  size: 2\n',
  'base/more.yaml': 'global:\n  zone: east\n',
  [`${CHART}/Chart.yaml`]: `${FILES[`${CHART}/Chart.yaml`]}dependencies:\n- {name: db, version: 1.x, condition: db.used}\n`,
  [`${CHART}/charts/db/Chart.yaml`]: 'apiVersion: v2\nname: db\nversion: 1.0.0\n',
  [`${CHART}/charts/db/values.yaml`]: 'used: true\nsize: 1\n',
  [`${CHART}/charts/db/db.conf`]: 'port=5432\n',
  [`${CHART}/charts/db/templates/db.yaml`]: `apiVersion: v1
kind: ConfigMap
metadata:
  name: db-{{ .Values.global.zone }}-{{ .Values.size }}
data:
  {{- (.Files.Glob "*.conf").AsConfig | nindent 2 }}
`,
};

export function withChart(files: Workspace['files'] = {}, options: Partial<Workspace> = {}): Workspace {
  return { files: { ...FILES, ...files }, dir: 'prod', helm: '4.2.0', ...options };
}
