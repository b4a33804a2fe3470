import { expect, test } from 'vitest';
import { ShrinkSession } from '../../src/diagnostics/shrink/session.ts';
import { build } from '../../src/index.ts';
import { chartRemote } from '../../src/model/index.ts';
import { packed, queueChart, REPO } from '../support/chart-repository.ts';
import { engineWithHelm } from '../support/charts.ts';

const CHART = {
  ...queueChart('1.0.0'),
  'README.md': 'A queue.\n',
  'charts/other-1.0.0.tgz': await packed({ 'Chart.yaml': 'apiVersion: v2\nname: other\nversion: 1.0.0\n' }, 'other'),
  'templates/_helpers.tpl': `{{/* Not used. */}}
{{- define "name" -}}
{{ .Chart.Name }}
{{- end }}
{{- define "host" -}}
{{- if .Values.workers }}
{{ required "give a host" .Values.host }}
{{- else }}
none
{{- end }}
{{- end }}
`,
  'templates/service.yaml': `{{- if not .Values.log.verbose }}
kind: Service
metadata:
  name: {{ include "name" . }}
spec:
  {{- range until 2 }}
  externalName: {{ include "host" $ }}
  {{- end }}
{{- end }}
`,
};

function shrunk(entry: string, remotes?) {
  const files = Object.fromEntries(Object.entries(CHART).map(([path, text]) => [`charts/queue/${path}`, text]));
  const kustomization = `helmCharts:\n- name: queue\n${entry}  releaseName: jobs\n`;
  const workspace = { files: { ...files, 'kustomization.yaml': kustomization }, dir: '.', helm: '4.2.0', remotes };
  const { result } = new ShrinkSession(workspace, { kind: 'error' }, engineWithHelm()).advance(() => true);
  expect(build(result).error.message).toContain('give a host');
  return [result.files, files];
}

test('the user’s own chart loses the files, blocks and conditions that the error does not need', () => {
  const [files] = shrunk('');
  expect(files).toEqual({
    'kustomization.yaml': 'helmCharts:\n- name: queue\n',
    'charts/queue/Chart.yaml': 'name: queue\nversion: 1.0.0\n',
    'charts/queue/values.yaml': '',
    'charts/queue/templates/_helpers.tpl':
      '{{- define "host" -}}\n{{ required "give a host" .Values.host }}\n{{- end }}\n',
    'charts/queue/templates/service.yaml': '  externalName: {{ include "host" $ }}\n',
  });
});

test('a fetched chart stays whole, and keeps its `repo`', () => {
  const remote = chartRemote({ name: 'queue', repo: REPO, version: '' }, 'charts/queue');
  const [files, chart] = shrunk(`  repo: ${REPO}\n`, [remote]);
  expect(files).toEqual({ ...chart, 'kustomization.yaml': `helmCharts:\n- name: queue\n  repo: ${REPO}\n` });
});
