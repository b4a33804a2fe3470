import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { build, explain } from '../../src/index.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
  namespace: {{ .Release.Namespace }}
  labels:
    app: web
    {{- with .Values.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  replicas: {{ .Values.replicaCount }}
  template:
    spec:
      containers:
      - name: web
        image: {{ include "web.image" . }}
        {{- if .Values.probe.enabled }}
        livenessProbe:
          periodSeconds: {{ .Values.probe.period }}
        {{- end }}
        resources:
          limits:
            {{- toYaml .Values.limits | nindent 12 }}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
`;
const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\nappVersion: "1.4"\n',
  'values.yaml': stringify({
    replicaCount: 1,
    image: { repository: 'example/web', tag: '' },
    probe: { enabled: true, period: 10 },
    ingress: { enabled: false, host: 'example.com' },
    limits: { cpu: '500m', memory: '1Gi' },
    nodeSelector: {},
  }),
  'templates/_helpers.tpl': `{{- define "web.image" -}}
{{ required "give a repository" .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}
`,
  'templates/web.yaml': WEB,
  'templates/ingress.yaml': `{{- if .Values.ingress.enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
  - host: {{ .Values.ingress.host }}
{{- end }}
`,
};

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

function withChart(entry = {}, { chart = {}, files = {}, fields = {} } = {}) {
  const kustomization = stringify({ ...fields, helmCharts: [{ name: 'web', releaseName: 'shop', ...entry }] });
  return {
    files: { 'kustomization.yaml': kustomization, ...inFolder('charts/web', { ...CHART, ...chart }), ...files },
    dir: '.',
    helm: '4.2.0',
  };
}

const lineAt = ({ files }, { file, line }) => files[file].split('\n')[line - 1].trim();

/** The first explanation. Its first fix must make it go away, and must leave the chart alone. */
function first(workspace) {
  const [found] = explain(workspace);
  const fixed = found.fixes[0]?.workspace;
  if (fixed) {
    expect(build(fixed).ok).toBe(true);
    expect(explain(fixed).filter(({ code, answers }) => code === found.code || answers)).toEqual([]);
    for (const [path, text] of Object.entries(workspace.files))
      if (path.includes('charts/')) expect(fixed.files[path]).toBe(text);
  }
  const lines = found.places.map((place) => lineAt(workspace, place));
  return {
    ...found,
    blamed: lines[0],
    lines,
    fix: found.fixes[0]?.title,
    told: found.story?.map(({ text }) => text).join(' '),
  };
}

describe('a value without effect', () => {
  test.each([
    [{ replicas: 3 }, { code: 'value-not-read', blamed: 'replicas: 3', fix: 'Change `replicas` to `replicaCount`' }],
    [{ image: { tga: 'v2' } }, { severity: 'warning', blamed: 'tga: v2', fix: 'Change `image.tga` to `image.tag`' }],
    [{ tag: 'v2' }, { code: 'value-not-read', fix: 'Move `tag` to `image.tag`' }],
    [{ colour: 'red' }, { code: 'value-not-read', severity: 'note', fix: undefined }],
    [
      { ingress: { host: 'shop.test' } },
      { severity: 'note', fix: "Set the chart's value `ingress.enabled` to `true`" },
    ],
    [
      { limits: { cpu: null } },
      { code: 'value-dropped', blamed: 'cpu: null', fix: expect.stringContaining('valuesMerge') },
    ],
  ])('%j', (valuesInline, expected) => {
    expect(first(withChart({ valuesInline }))).toMatchObject(expected);
  });

  test('an inline value loses to an additional file', () => {
    const entry = { valuesInline: { replicaCount: 3 }, additionalValuesFiles: ['more.yaml'] };
    const found = first(withChart(entry, { files: { 'more.yaml': 'replicaCount: 4\n' } }));
    expect(found).toMatchObject({ code: 'value-dropped', lines: ['replicaCount: 3', 'replicaCount: 4'] });
  });

  test('values that are read, a copy of the defaults, and a holder of anchors get no finding', () => {
    const files = { 'own.yaml': `${CHART['values.yaml']}shared: &shared\n  team: a\nlabels: *shared\n` };
    expect(explain(withChart({ valuesFile: 'own.yaml' }, { files }))).toEqual([]);
    expect(
      explain(withChart({ valuesInline: { labels: { team: 'a' }, global: { zone: 'b' }, replicaCount: 1 } })),
    ).toEqual([]);
  });
});

test('a resource that a chart gives no namespace gets a warning, on the releases that leave it so', () => {
  const workspace = withChart({ valuesInline: { ingress: { enabled: true } } }, { fields: { namespace: 'shop' } });
  const found = first(workspace);
  expect(found).toMatchObject({ code: 'chart-namespace-not-set', blamed: 'namespace: shop' });
  expect(build(found.fixes[0].workspace).yaml.match(/^  namespace: shop$/gm)).toHaveLength(2);
  expect(explain({ ...workspace, release: '5.7.1', helm: '3.19.0' })).toEqual([]);
});

describe('a question through a chart', () => {
  const pod = (spec) => ({ kind: 'Deployment', metadata: { name: 'shop-web' }, spec: { template: { spec } } });
  const container = (fields) => pod({ containers: [{ name: 'web', ...fields }] });
  const setting = (path) => `Set the chart's value \`${path}\``;

  test.each([
    [
      { kind: 'Deployment', metadata: { name: 'shop-web' }, spec: { replicas: 4 } },
      { blamed: 'replicaCount: 1', fix: setting('replicaCount') },
    ],
    [container({ image: 'example/web:2.0' }), { fix: setting('image.tag') }],
    [container({ image: 'mirror/web:1.4' }), { blamed: 'repository: example/web', fix: setting('image.repository') }],
    [container({ resources: { limits: { cpu: '2' } } }), { fix: setting('limits.cpu') }],
    [container({ resources: { limits: { gpu: '1' } } }), { fix: setting('limits.gpu') }],
    [pod({ nodeSelector: { disk: 'ssd' } }), { code: 'block-left-out', fix: setting('nodeSelector') }],
    [{ kind: 'Deployment', metadata: { name: 'blog-web', labels: { app: 'web' } } }, { blamed: 'releaseName: shop' }],
    [
      { kind: 'Ingress', metadata: { name: 'web' } },
      {
        code: 'block-left-out',
        blamed: 'enabled: false',
        lines: expect.arrayContaining(['{{- if .Values.ingress.enabled }}']),
      },
    ],
  ])('%j', (wanted, expected) => {
    const found = first({ ...withChart(), expectedOutput: stringify(wanted), expectedPartial: true });
    expect(found).toMatchObject({ fix: expect.not.stringMatching(/^Workaround/), ...expected });
  });

  test.each([
    ['livenessProbe', `${setting('probe.enabled')} to \`false\``],
    ['resources.limits.cpu', expect.stringContaining('`limits.cpu` to `null`. Set `valuesMerge: replace`')],
  ])('%s is unwanted', (path, fix) => {
    const expectedAbsent = [{ kind: 'Deployment', name: 'shop-web', path: `spec.template.spec.containers.0.${path}` }];
    expect(first({ ...withChart(), expectedAbsent })).toMatchObject({ code: 'unwanted-write', fix });
  });

  test('another folder that renders the same chart is not taken for a missing part', () => {
    const other = { name: 'web', valuesInline: { extra: { hostname: 'alpha' } } };
    const files = {
      'other/kustomization.yaml': stringify({ helmGlobals: { chartHome: '../charts' }, helmCharts: [other] }),
    };
    const expectedOutput = stringify(pod({ hostname: 'alpha' }));
    expect(first({ ...withChart({}, { files }), expectedOutput, expectedPartial: true }).code).toBe('nothing-asks');
  });

  test.each([
    [{ type: 'NodePort' }, 'type: ClusterIP'],
    [{ clusterIP: 'None' }, '- name: web'],
  ])('%j, for which the chart has no value, is set by a patch', (spec, blamed) => {
    const service = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  type: ClusterIP\n';
    const workspace = withChart({}, { chart: { 'templates/service.yaml': service }, fields: { namePrefix: 'a-' } });
    const expectedOutput = stringify({ kind: 'Service', metadata: { name: 'a-web' }, spec });
    expect(first({ ...workspace, expectedOutput, expectedPartial: true })).toMatchObject({
      blamed,
      fix: expect.stringMatching(/with a patch in the root folder$/),
    });
  });

  test('a fix edits the values file that has the value', () => {
    const workspace = withChart({ valuesFile: 'own.yaml' }, { files: { 'own.yaml': 'replicaCount: 2 # Enough\n' } });
    const expectedOutput = stringify({ kind: 'Deployment', metadata: { name: 'shop-web' }, spec: { replicas: 4 } });
    const { fixes } = first({ ...workspace, expectedOutput, expectedPartial: true });
    expect(fixes[0].workspace.files).toEqual({ ...workspace.files, 'own.yaml': 'replicaCount: 4 # Enough\n' });
  });

  test('a random line meets any expected value', () => {
    const chart = {
      'templates/key.yaml':
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: key}\ndata:\n  key: k{{ randAlpha 9 }}\n',
    };
    const workspace = withChart({}, { chart });
    expect(explain({ ...workspace, expectedOutput: build(workspace).yaml })).toEqual([]);
  });
});

describe('an error', () => {
  const template = (text) => ({ chart: { 'templates/more.yaml': text } });

  test('of a template has the value, the calls and the line', () => {
    const found = first(withChart({ valuesInline: { image: { repository: '' } } }));
    expect(found.title).toBe('The chart `web` refuses to render: `give a repository`');
    expect(found.lines.slice(0, 3)).toEqual([
      'repository: ""',
      expect.stringContaining('required'),
      expect.stringContaining('include'),
    ]);
  });

  test('about a missing value finds the key that is misspelt', () => {
    const found = first(
      withChart({ valuesInline: { databse: { host: 'db' } } }, template('# {{ .Values.database.host }}\n')),
    );
    expect(found).toMatchObject({
      title: expect.stringContaining('`database`, which is not set'),
      details: [expect.stringMatching(/^Helm says: .*nil pointer evaluating interface \{\}\.host`$/)],
      fix: 'Change `databse` to `database`',
    });
  });

  test('about an API of the cluster leads to `apiVersions`', () => {
    const guard = '{{- if not (.Capabilities.APIVersions.Has "a.test/v1") }}{{ fail "install it" }}{{ end }}\n';
    expect(first(withChart({}, template(guard))).fix).toBe('Add `a.test/v1` to `apiVersions`');
  });

  test('about a repeated key leads to the value that gives it', () => {
    const found = first(withChart({ valuesInline: { labels: { app: 'shop' } } }));
    expect(found).toMatchObject({ title: 'The chart `web` prints the key `app` twice', blamed: 'app: shop' });
  });

  test('about a list in place of a map says that the merge is kustomize’s', () => {
    const found = first(withChart({ valuesInline: { nodeSelector: ['a'] } }));
    expect(found).toMatchObject({
      lines: ['nodeSelector:', 'nodeSelector: {}'],
      fix: expect.stringContaining('valuesMerge'),
    });
  });

  test('about the chart’s values.yaml says why kustomize reads it', () => {
    const { files, ...options } = withChart(
      { valuesInline: { replicaCount: 2 } },
      { fields: { helmGlobals: { chartHome: '../charts' } } },
    );
    const { 'kustomization.yaml': kustomization, ...chart } = files;
    const found = first({ ...options, dir: 'app', files: { ...chart, 'app/kustomization.yaml': kustomization } });
    expect(found).toMatchObject({
      code: 'file-outside-root',
      title: expect.stringContaining('itself'),
      fix: expect.stringContaining('valuesMerge'),
    });
  });

  test('of a generator says that charts run later', () => {
    const fields = { configMapGenerator: [{ name: 'info', behavior: 'merge', literals: ['stage=prod'] }] };
    const found = first(
      withChart({}, { ...template('apiVersion: v1\nkind: ConfigMap\nmetadata: {name: info}\n'), fields }),
    );
    expect(found).toMatchObject({ code: 'merge-target-missing', fix: 'Use a patch, which runs after the chart' });
  });

  test('of an overlay that repeats the entry says that entries are not merged', () => {
    const [base, overlay] = [
      withChart(),
      withChart({ valuesInline: { replicaCount: 6 } }, { fields: { resources: ['../base'] } }),
    ];
    const found = first({
      ...base,
      dir: 'prod',
      files: { ...inFolder('base', base.files), ...inFolder('prod', overlay.files) },
    });
    expect(found).toMatchObject({
      title: expect.stringContaining('is rendered twice'),
      fix: 'Render it only in `prod`',
    });
  });
});

describe('a value in the wrong place', () => {
  const INGRESS = 'kind: Ingress\nmetadata: {name: web}\n';
  const firstFix = (workspace) => {
    const [{ places, fixes }] = explain(workspace);
    return [lineAt(workspace, places[0]), fixes[0]?.title];
  };

  test.each([
    [{ enabled: true }, 'enabled: true', 'Move `enabled` to `ingress.enabled`'],
    [{ probe: { ingress: { enabled: true } } }, 'ingress:', 'Move `probe.ingress` to `ingress`'],
    [{ web: { ingress: { enabled: true } } }, 'ingress:', 'Move `web.ingress` to `ingress`'],
    [{ ingres: { enabled: true } }, 'ingres:', 'Change `ingres` to `ingress`'],
  ])('%j is blamed for a missing resource, and moved', (valuesInline, line, title) => {
    const workspace = { ...withChart({ valuesInline }), expectedOutput: INGRESS, expectedPartial: true };
    expect(firstFix(workspace)).toEqual([line, title]);
  });

  test('it is found also if it only picks among the texts of a template', () => {
    const chart = {
      'values.yaml': `${CHART['values.yaml']}size: small\n`,
      'templates/size.yaml': `kind: Size\napiVersion: a/v1\nmetadata: {name: a}\ncpu: {{ if eq .Values.size "big" }}many{{ else }}few{{ end }}\n`,
    };
    const workspace = withChart({ valuesInline: { image: { size: 'big' } } }, { chart });
    const expectedOutput = 'kind: Size\nmetadata: {name: a}\ncpu: many\n';
    expect(firstFix({ ...workspace, expectedOutput, expectedPartial: true })).toEqual([
      'size: big',
      'Move `image.size` to `size`',
    ]);
  });

  const properties = { image: { additionalProperties: false, properties: { repository: {}, tag: {} } } };
  const schema = { properties: { ...properties, mode: { enum: ['daemonset', 'deployment'] } } };
  test.each([
    [{ image: { Tag: 'v2' } }, 'Tag: v2', 'Change `image.Tag` to `image.tag`'],
    [{ image: { replicaCount: 2 } }, 'replicaCount: 2', 'Move `image.replicaCount` to `replicaCount`'],
    [{ mode: 'deploymnt' }, 'mode: deploymnt', 'Write `deployment`'],
  ])('%j is refused by the schema, and mended', (valuesInline, line, title) => {
    const workspace = withChart({ valuesInline }, { chart: { 'values.schema.json': JSON.stringify(schema) } });
    expect(firstFix(workspace)).toEqual([line, title]);
  });

  test('a value that the chart knows is not moved to fill another', () => {
    const chart = { 'templates/more.yaml': '# {{ required "give one" .Values.image.replicaCount }}\n' };
    expect(explain(withChart({ valuesInline: { replicaCount: 2 } }, { chart }))[0].fixes).toEqual([]);
  });
});
