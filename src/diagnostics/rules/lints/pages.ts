// The source of docs/errors. The page loads them when someone opens a code.
import {
  account,
  component,
  configMap,
  deployment,
  FLUX_OPTIONS,
  generator,
  lines,
  list,
  manifest,
  withChart,
  withFlux,
  type DiagnosticPage,
} from '../page.ts';

const K = 'kustomization.yaml';

function withFields(resources: string[], ...fields: string[]): DiagnosticPage['files'] {
  return { [K]: lines(list('resources', 'all.yaml'), ...fields), 'all.yaml': resources.join('---\n') };
}

function patched(resource: string, patch: string, ...settings: string[]): DiagnosticPage['files'] {
  return { ...withFields([resource], list('patches', 'path: patch.yaml'), ...settings), 'patch.yaml': patch };
}

/** A Pod of one container, with these lines in that container. */
function pod(...container: string[]): string {
  return manifest(
    'v1',
    'Pod',
    'shop',
    'spec:',
    '  containers:',
    '  - name: shop',
    ...container.map((line) => `    ${line}`),
  );
}

function aliasedPod(image: string): string {
  return manifest('v1', 'Pod', '&name shop', 'spec:', '  containers:', '  - name: *name', `    image: ${image}`);
}

function service(...ports: string[]): string {
  return manifest('v1', 'Service', 'shop', 'spec:', '  ports:', ...ports.map((port) => `  - ${port}`));
}

const POD = pod('image: shop:1.0');
const SHOP = deployment(
  'shop',
  'spec:',
  '  selector:',
  '    matchLabels: {app: shop}',
  '  template:',
  '    metadata:',
  '      labels: {app: shop}',
);
const MAIL = generator('mail', 'HOST=relay');
const SHARED_LABEL = lines('labels:', '- pairs: {stage: test}', '  includeSelectors: true');

const IMAGE = 'spec.containers.0.image';

/** Copies a version into the Pod. */
function replacing(select: string, path: string, ...settings: string[]): DiagnosticPage['files'] {
  const replacement = [
    '- source: {name: release, fieldPath: data.VERSION}',
    '  targets:',
    `  - select: ${select}`,
    `    fieldPaths: [${path}]`,
  ];
  return withFields([POD], generator('release', 'VERSION=2'), 'replacements:', ...replacement, ...settings);
}

function overShared(key: string): DiagnosticPage['files'] {
  return {
    [K]: lines(list('resources', 'base'), 'labels:', `- pairs: {${key}: live}`),
    [`base/${K}`]: lines(list('resources', 'shop.yaml'), SHARED_LABEL),
    'base/shop.yaml': SHOP,
  };
}

const portInEnv = pod('ports:', '- containerPort: 8080', 'env:', '- name: PORT', '  value: $(PORT)');

export const LINT_PAGES = {
  'merge-adds-no-hash': {
    summary:
      'A generator merges into a ConfigMap or Secret from a file, and the name gets no hash. The first definition decides.',
    files: {
      [K]: lines(list('resources', 'base'), generator('mail', 'PORT=587', 'behavior: merge')),
      [`base/${K}`]: list('resources', 'mail.yaml'),
      'base/mail.yaml': configMap('mail', 'HOST: relay'),
    },
  },
  'hash-lost': {
    summary:
      'A patch deletes all annotations of a generated resource, including the internal one which says that its name needs a hash.',
    files: {
      [K]: lines(MAIL, list('patches', 'path: patch.yaml')),
      'patch.yaml': manifest('v1', 'ConfigMap', 'mail', '  annotations:', 'data:', '  HOST: smtp'),
    },
  },
  'key-repeated': {
    summary: 'A kustomization or a JSON patch has one key twice. kustomize ignores the first, and says nothing.',
    files: { [K]: lines(MAIL, generator('shop', 'CURRENCY=EUR')) },
  },
  'document-ignored': {
    summary: 'A kustomization goes on after a `---`. kustomize reads only the first document, and says nothing.',
    files: { [K]: lines(MAIL, '---', 'namespace: shop') },
  },
  'plugin-as-resource': {
    summary:
      'The configuration of a built-in transformer or generator is listed under `resources`, so it is printed and does not run.',
    files: {
      [K]: list('resources', 'pod.yaml', 'prefix.yaml'),
      'pod.yaml': POD,
      'prefix.yaml': manifest(
        'builtin',
        'PrefixTransformer',
        'live',
        'prefix: live-',
        'fieldSpecs:',
        '- path: metadata/name',
      ),
    },
  },
  'behavior-unknown': {
    summary: "A generator's `behavior` is misspelt. kustomize treats it as `create`.",
    files: { [K]: generator('mail', 'HOST=relay', 'behavior: craete') },
  },
  'env-quotes-kept': {
    summary:
      'A value in an env file is in quotes. An env file is not a shell script, so the quotes become part of the value.',
    files: {
      [K]: lines('configMapGenerator:', '- name: mail', '  envs: [mail.env]'),
      'mail.env': lines('HOST="relay"'),
    },
  },
  'env-bare-key': {
    summary:
      'A key in an env file has no `=`. In 4.5.7 that reads an environment variable, and the playground has no environment.',
    files: {
      [K]: lines('configMapGenerator:', '- name: mail', '  envs: [mail.env]'),
      'mail.env': lines('HOST'),
    },
    options: { release: '4.5.7' },
    repair: { 'mail.env': lines('HOST=relay') },
  },
  'reference-not-renamed': {
    summary: 'A reference keeps the old name of a renamed resource, because the two are in different namespaces.',
    files: withFields(
      [pod('envFrom:', '- configMapRef: {name: mail}').replace('spec:', '  namespace: retail\nspec:')],
      MAIL,
    ),
  },
  'custom-reference-not-renamed': {
    summary:
      'A custom resource holds the old name of a renamed resource. kustomize follows only the reference fields it knows.',
    files: withFields([manifest('example.com/v1', 'Mailer', 'orders', 'spec:', '  configMapName: mail')], MAIL),
  },
  'patch-matches-nothing': {
    summary: 'The `target` of a patch selects no resource, which kustomize does not count as an error.',
    files: patched(POD, pod('image: shop:2.0'), '  target: {kind: Pod, name: shops}'),
  },
  'replacement-matches-nothing': {
    summary: 'A target of a replacement selects no resource, which kustomize does not count as an error.',
    files: replacing('{name: shops}', IMAGE),
  },
  'replacement-field-not-found': {
    summary:
      'A path in `fieldPaths` leads to no field. In 4.5.7 the replacement then writes nothing, and reports no error.',
    files: replacing('{name: shop}', 'spec.containers.0.imag'),
    options: { release: '4.5.7' },
    repair: replacing('{name: shop}', IMAGE),
  },
  'replacement-index-outside': {
    summary:
      "A replacement's `index` names no part of the field, so kustomize adds the value and replaces nothing. The first part has the index 0.",
    files: replacing('{name: shop}', IMAGE, '    options: {delimiter: ":", index: 2}'),
  },
  'replacement-changes-type': {
    summary:
      'A replacement copies only the text of a value. The field keeps its own type, which Kubernetes may refuse.',
    files: {
      ...replacing('{name: shop}', 'spec.containers.0.env.0.value'),
      'all.yaml': pod('image: shop:1.0', 'env:', '- name: VERSION', '  value: 0'),
    },
  },
  'nothing-to-delete': {
    summary:
      'A merge patch deletes an item or a field that the resource does not have, which kustomize does not count as an error.',
    files: patched(
      pod('env:', '- {name: DEBUG, value: all}', '- {name: MODE, value: live}'),
      pod('env:', '- {name: DEBUGG, $patch: delete}'),
    ),
  },
  'patch-adds-container': {
    summary: 'A merge patch names a container that the resource does not have. So it adds one, which has no image.',
    files: patched(POD, pod('args: [--verbose]').replace('- name: shop', '- name: web')),
  },
  'patch-header-ignored': {
    summary: 'The name, namespace, kind and apiVersion of a merge patch do not change those of its target.',
    files: patched(account('shop'), account('store'), '  target: {kind: ServiceAccount}'),
  },
  'option-ignored': {
    summary: 'An option has no effect, because another one overrides it or because kustomize does not read it there.',
    files: {
      [K]: lines(
        'generatorOptions:',
        '  disableNameSuffixHash: true',
        generator('mail', 'HOST=relay', 'options:', '  disableNameSuffixHash: false'),
      ),
    },
  },
  'value-overwritten': {
    summary:
      'A kustomization sets a value and then overwrites it itself. Its fields run in a fixed order, wherever they stand in the file.',
    files: {
      [K]: lines(
        list('resources', 'shop.yaml'),
        'replicas:',
        '- {name: shop, count: 3}',
        list('patches', 'path: patch.yaml'),
      ),
      'shop.yaml': deployment('shop'),
      'patch.yaml': deployment('shop', 'spec:', '  replicas: 5'),
    },
  },
  'reference-to-nothing': {
    summary:
      'A reference gets no hash, because it misspells the name of a generator or asks for the other kind. Nothing else uses what that generator makes.',
    files: withFields([pod('envFrom:', '- configMapRef: {name: mial}')], MAIL),
  },
  'merge-keeps-both': {
    summary:
      'A merge patch leaves the old item or field beside the new one: ports merge by number, and `valueFrom` does not remove `value`.',
    files: patched(service('{name: http, port: 80}'), service('{name: http, port: 8080}')),
  },
  'list-replaced': {
    summary:
      'A patch replaces a whole list, because the list has no merge key. This is true for `args`, `envFrom` and every list of a custom resource.',
    files: patched(pod('args: [--listen]'), pod('args: [--verbose]')),
  },
  'list-items-lost': {
    summary:
      'A merge patch loses items of a list that lack or share its merge key, even if the patch does not mention the list.',
    files: patched(pod('env:', '- {name: MODE, value: test}', '- {name: MODE, value: live}'), pod('image: shop:2.0')),
    repair: { 'all.yaml': pod('env:', '- {name: MODE, value: live}') },
  },
  'replace-ignored': {
    summary: '`$patch: replace` on a whole resource or on one list item does nothing.',
    files: patched(configMap('mail', 'HOST: relay'), lines(configMap('mail', 'FROM: shop'), '$patch: replace')),
  },
  'null-becomes-text': {
    summary: 'In a patch with a `target`, a label or annotation set to `null` becomes that text and is not deleted.',
    files: patched(
      account('shop', '  labels:', '    tier: web'),
      account('shop', '  labels:', '    tier: null'),
      '  target: {kind: ServiceAccount}',
    ),
  },
  'label-in-selector': {
    summary: "`commonLabels` also writes selectors, and a workload's selector cannot change once it is applied.",
    files: withFields([SHOP], 'commonLabels:', '  version: v2'),
  },
  'shared-label-changed': {
    summary:
      'A label that was added to several fields at once is one value to kustomize, so a later change to one of them changes them all.',
    files: overShared('stage'),
    repair: overShared('audience'),
  },
  'image-not-matched': {
    summary:
      'An `images` entry changes nothing. Its `name` must be the whole name of the image as it is when the entry runs.',
    files: withFields([pod('image: example.com/shop:1.0')], 'images:', '- name: shop', '  newTag: v2'),
  },
  'tag-suffix-twice': {
    summary: 'kustomize adds a `tagSuffix` twice, because it finds the image in two ways.',
    files: withFields([POD], 'images:', '- name: shop', '  tagSuffix: -slim'),
  },
  'image-has-two-tags': {
    summary:
      '`newName` holds a tag, or `newTag` holds a name or a digest. kustomize joins them as they are, and no registry has the resulting image.',
    files: withFields([POD], 'images:', '- name: shop', '  newName: example.com/shop:2.0'),
  },
  'cluster-scoped-gets-namespace': {
    summary:
      'A cluster-scoped custom resource gets a namespace. kustomize assumes that every kind it does not know has a namespace, even if its CRD is in the build.',
    files: withFields(
      [
        manifest(
          'apiextensions.k8s.io/v1',
          'CustomResourceDefinition',
          'regions.example.com',
          'spec:',
          '  group: example.com',
          '  names: {kind: Region, plural: regions}',
          '  scope: Cluster',
        ),
        manifest('example.com/v1', 'Region', 'north'),
      ],
      'namespace: retail',
    ),
  },
  'subject-keeps-namespace': {
    summary:
      "A binding's subject stays in its old namespace. It follows only a ServiceAccount of the build with that name and namespace.",
    files: withFields(
      [
        account('shop'),
        manifest(
          'rbac.authorization.k8s.io/v1',
          'RoleBinding',
          'shop',
          'subjects:',
          '- kind: ServiceAccount',
          '  name: shop',
          '  namespace: trial',
        ),
      ],
      'namespace: retail',
    ),
  },
  'replacement-too-early': {
    summary:
      'The source of a replacement changes after it is copied. A replacement runs once, in its own kustomization.',
    files: {
      [K]: lines(list('resources', 'base'), generator('mail', 'HOST=smtp', 'behavior: merge')),
      [`base/${K}`]: lines(
        list('resources', 'shop.yaml'),
        MAIL,
        'replacements:',
        '- source: {name: mail, fieldPath: data.HOST}',
        '  targets:',
        '  - select: {kind: ServiceAccount}',
        '    fieldPaths: [metadata.labels.relay]',
      ),
      'base/shop.yaml': account('shop', '  labels:', '    relay: none'),
    },
  },
  'var-changes-type': {
    summary: 'A field that holds only `$(NAME)` takes the type of the var, which Kubernetes may refuse.',
    files: withFields(
      [portInEnv],
      'vars:',
      '- name: PORT',
      '  objref: {apiVersion: v1, kind: Pod, name: shop}',
      '  fieldref: {fieldpath: spec.containers.0.ports.0.containerPort}',
    ),
    repair: withFields(
      [portInEnv],
      'replacements:',
      '- source: {kind: Pod, fieldPath: spec.containers.0.ports.0.containerPort}',
      '  targets:',
      '  - select: {kind: Pod}',
      '    fieldPaths: [spec.containers.0.env.0.value]',
    ),
  },
  'var-not-replaced': {
    summary:
      '`$(NAME)` stays in the output, because it misspells the var, or is outside the fields in which vars are expanded.',
    files: withFields(
      [account('shop'), manifest('example.com/v1', 'Mailer', 'orders', 'spec:', '  sender: $(SENDER)')],
      'vars:',
      '- name: SENDER',
      '  objref: {apiVersion: v1, kind: ServiceAccount, name: shop}',
    ),
  },
  'component-reach': {
    summary:
      'A component changes resources that it does not list. It acts on every resource that its parent has loaded.',
    files: {
      ...withFields([account('shop')], list('components', 'trial')),
      [`trial/${K}`]: component(list('resources', 'guest.yaml'), 'namePrefix: trial-'),
      'trial/guest.yaml': account('guest'),
    },
  },
  'quotes-dropped': {
    summary:
      'A quoted placeholder is printed without its quotes, so a later substitution can change its type. The output keeps only the quotes that YAML needs.',
    files: withFields([configMap('mail', 'PORT: "${PORT}"')]),
  },
  'aliases-shared': {
    summary: 'In 4.5.7 all the aliases of an anchor are one value, so a change to one of them changes the others too.',
    files: withFields([aliasedPod('*name')], 'images:', '- {name: shop, newTag: "2.0"}'),
    options: { release: '4.5.7' },
    repair: { 'all.yaml': aliasedPod('shop') },
  },
  'deprecated-field': {
    summary: 'A kustomization uses a deprecated field. A fix is offered if it leaves the output the same.',
    files: { [K]: list('bases', 'base'), [`base/${K}`]: MAIL },
  },
  'unused-file': {
    summary: 'No kustomization names a file, so the build does not read it.',
    files: { ...withFields([account('shop')]), 'guest.yaml': account('guest') },
  },
  'value-not-read': {
    summary: 'You give a chart a value that none of its templates reads. Helm reports no error for that.',
    files: withChart(
      'workers: 1',
      configMap('queue', 'workers: {{ .Values.workers | quote }}'),
      'valuesInline: {wokers: 4}',
    ),
    options: { helm: '4.2.0' },
  },
  'value-dropped': {
    summary: 'A value in `valuesInline` does not reach the chart, because a merge drops it or another file wins.',
    files: withChart(
      'limits: {cpu: 500m, memory: 1Gi}',
      configMap('queue', '{{- toYaml .Values.limits | nindent 2 }}'),
      'valuesInline: {limits: {cpu: null}}',
    ),
    options: { helm: '4.2.0' },
  },
  'chart-crds-left-out': {
    summary: 'The output has a custom resource whose definition is in the chart, and the entry has no `includeCRDs`.',
    files: {
      ...withChart('{}', manifest('example.com/v1', 'Queue', 'jobs')),
      'charts/queue/crds/queue.yaml': manifest(
        'apiextensions.k8s.io/v1',
        'CustomResourceDefinition',
        'queues.example.com',
        'spec:',
        '  group: example.com',
        '  names: {kind: Queue, plural: queues}',
      ),
    },
    options: { helm: '4.2.0' },
  },
  'chart-namespace-not-set': {
    summary: 'Since 5.8.0, `namespace` leaves the output of a chart alone, and a template gives its resource none.',
    files: { ...withChart('{}', account('queue')), [K]: lines('namespace: jobs', list('helmCharts', 'name: queue')) },
    options: { helm: '4.2.0' },
  },
  'flux-field-ignored': {
    summary: 'A Flux Kustomization has a field that only a `kustomization.yaml` can have.',
    files: withFlux(account('shop'), 'namespace: store'),
    options: FLUX_OPTIONS,
    repair: { 'flux.yaml': withFlux('', 'targetNamespace: store')['flux.yaml']! },
  },
  'flux-variable-unset': {
    summary: 'An object names a Flux variable that is not set, and Flux makes it empty without a word.',
    files: withFlux(configMap('shop', 'colour: ${color}'), 'postBuild:', '  substitute: {colour: green}'),
    options: FLUX_OPTIONS,
  },
  'flux-variable-unknown': {
    summary: 'A Flux variable can come only from `substituteFrom`, which reads a ConfigMap or a Secret in the cluster.',
    files: withFlux(
      configMap('shop', 'host: ${domain}'),
      'postBuild:',
      '  substituteFrom: [{kind: ConfigMap, name: site}]',
    ),
    options: FLUX_OPTIONS,
    repair: { 'flux.yaml': withFlux('', 'postBuild:', '  substitute: {domain: example.com}')['flux.yaml']! },
  },
  'argo-options-not-applied': {
    summary: 'An Argo CD Application sets `kustomize` options for the folder. The playground does not apply them.',
    files: {
      'argo.yaml': application('    kustomize: {namePrefix: eu-}'),
      'app/kustomization.yaml': list('resources', 'shop.yaml'),
      'app/shop.yaml': account('shop'),
    },
    options: { dir: 'app' },
    repair: {
      'argo.yaml': application(),
      'app/kustomization.yaml': lines('namePrefix: eu-', list('resources', 'shop.yaml')),
    },
  },
} satisfies Record<string, DiagnosticPage>;

function application(...settings: string[]): string {
  return manifest('argoproj.io/v1alpha1', 'Application', 'shop', 'spec:', '  source:', '    path: app', ...settings);
}
