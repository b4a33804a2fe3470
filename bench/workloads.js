// Benchmark trees. Each takes a size and gives files whose build folder is `overlay`.
import { COMPONENT, RBAC, dice, range, resource, toYaml } from './parts.js';

const IMAGES = 5;
const CRD_BYTES = 100_000;
const WORDS =
  'the a of to is when field value object controller must may not be set name default list resource cluster optional selects each status'.split(
    ' ',
  );

const imageOf = (index) => `registry.example.com/team/server-${index % IMAGES}`;
const containerPatch = (name, container) =>
  resource('Deployment', { name }, { spec: { template: { spec: { containers: [{ name: 'main', ...container }] } } } });

/** Seven resources that refer to each other. Its ConfigMap and Secret stand for generators. */
function application(index) {
  const name = `app-${index}`;
  const labels = { app: name };
  const container = {
    name: 'main',
    image: `${imageOf(index)}:1.0.0`,
    args: ['--port=8080', `--name=${name}`],
    ports: [{ name: 'http', containerPort: 8080 }],
    envFrom: [{ configMapRef: { name } }],
    env: [{ name: 'TOKEN', valueFrom: { secretKeyRef: { name, key: 'token' } } }],
    resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } },
    readinessProbe: { httpGet: { path: '/ready', port: 'http' }, periodSeconds: 10 },
    volumeMounts: [{ name: 'config', mountPath: '/config' }],
  };
  const pod = { serviceAccountName: name, containers: [container], volumes: [{ name: 'config', configMap: { name } }] };
  return [
    resource(
      'Deployment',
      { name, labels },
      { spec: { replicas: 1, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } } },
    ),
    resource(
      'Service',
      { name, labels },
      { spec: { selector: labels, ports: [{ name: 'http', port: 80, targetPort: 'http' }] } },
    ),
    resource('ConfigMap', { name }, { literals: ['LOG_LEVEL=info', `NAME=${name}`, 'WORKERS=4'] }),
    resource('Secret', { name }, { literals: [`token=placeholder-${index}`] }),
    resource('ServiceAccount', { name, labels }),
    resource(
      'Role',
      { name, labels },
      { rules: [{ apiGroups: [''], resources: ['configmaps'], resourceNames: [name], verbs: ['get', 'watch'] }] },
    ),
    resource(
      'RoleBinding',
      { name, labels },
      { roleRef: { apiGroup: RBAC, kind: 'Role', name }, subjects: [{ kind: 'ServiceAccount', name }] },
    ),
  ];
}

const fileOf = ({ kind, metadata }) => `${metadata.name}-${kind.toLowerCase()}.yaml`;

function base(resources) {
  const written = resources.filter(({ literals }) => !literals);
  const generators = (wanted) =>
    resources.filter(({ kind }) => kind === wanted).map(({ metadata, literals }) => ({ ...metadata, literals }));
  return {
    'base/kustomization.yaml': toYaml({
      resources: written.map(fileOf),
      configMapGenerator: generators('ConfigMap'),
      secretGenerator: generators('Secret'),
    }),
    ...Object.fromEntries(written.map((one) => [`base/${fileOf(one)}`, toYaml(one)])),
  };
}

function apps(size) {
  const resources = range(Math.ceil(size / 7))
    .flatMap(application)
    .slice(0, size);
  const files = base(resources);
  const patches = resources
    .filter((_, index) => index % 10 === 0)
    .map((patched, index) => {
      const {
        kind,
        metadata: { name },
      } = patched;
      const path = `patches/${fileOf(patched)}`;
      if (index % 2) {
        files[`overlay/${path}`] = toYaml([{ op: 'add', path: '/metadata/labels/tuned', value: 'json' }]);
        return { path, target: { kind, name } };
      }
      const tuned =
        kind === 'Deployment'
          ? containerPatch(name, { resources: { limits: { memory: '1Gi' } } })
          : resource(kind, { name, labels: { tuned: 'merge' } });
      files[`overlay/${path}`] = toYaml(tuned);
      return { path };
    });
  return {
    ...files,
    'team/kustomization.yaml': toYaml({
      resources: ['../base'],
      namePrefix: 'team-',
      labels: [{ pairs: { team: 'shop' }, includeSelectors: true }],
    }),
    'metrics/kustomization.yaml': toYaml({
      ...COMPONENT,
      patches: [{ path: 'port.yaml', target: { kind: 'Deployment' } }],
    }),
    'metrics/port.yaml': toYaml(containerPatch('any', { ports: [{ name: 'metrics', containerPort: 9090 }] })),
    'overlay/kustomization.yaml': toYaml({
      resources: ['../team'],
      components: ['../metrics'],
      namespace: 'production',
      namePrefix: 'prod-',
      labels: [{ pairs: { env: 'production' } }],
      images: range(IMAGES).map((index) => ({ name: imageOf(index), newTag: '2.0.0' })),
      patches,
    }),
  };
}

function deep(size) {
  const folderOf = (level) => (level === 0 ? 'base' : level === size ? 'overlay' : `layer-${level}`);
  const files = base(application(0));
  for (let level = 1; level <= size; level++) {
    files[`${folderOf(level)}/env.yaml`] = toYaml(
      containerPatch('app-0', { env: [{ name: `LAYER_${level}`, value: 'set' }] }),
    );
    files[`${folderOf(level)}/kustomization.yaml`] = toYaml({
      resources: [`../${folderOf(level - 1)}`],
      namePrefix: String.fromCharCode(97 + (level % 26)),
      labels: [{ pairs: { layer: `layer-${level}` } }],
      configMapGenerator: [{ name: 'app-0', behavior: 'merge', literals: [`LAYER_${level}=set`] }],
      patches: [{ path: 'env.yaml' }],
    });
  }
  return files;
}

function schema(roll, depth) {
  const sentence = () =>
    `${range(roll.int(6, 30))
      .map(() => roll.pick(WORDS))
      .join(' ')}.`;
  const description = roll.chance(0.3)
    ? range(3)
        .map(() => `${sentence()}\n`)
        .join('')
    : sentence();
  if (depth === 0 || roll.chance(0.4)) {
    const types = [
      { type: 'string' },
      { type: 'boolean', default: false },
      { type: 'integer', format: 'int32', minimum: 0 },
      { type: 'string', enum: ['Always', 'Never'] },
    ];
    return { description, ...roll.pick(types) };
  }
  const names = roll.some(WORDS, 2, 4).map((word) => `${word}Ref`);
  const object = {
    type: 'object',
    required: names.slice(0, 1),
    properties: Object.fromEntries(names.map((name) => [name, schema(roll, depth - 1)])),
  };
  return { description, ...(roll.chance(0.3) ? { type: 'array', items: object } : object) };
}

function definition(index, bytes) {
  const roll = dice(`crd-${index}`);
  const wrap = (properties) =>
    resource(
      'CustomResourceDefinition',
      { name: `thing${index}s.example.com` },
      {
        spec: {
          group: 'example.com',
          scope: 'Namespaced',
          names: { kind: `Thing${index}`, plural: `thing${index}s` },
          versions: [
            { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object', properties } } },
          ],
        },
      },
    );
  const properties = {};
  for (let count = 0; toYaml(wrap(properties)).length < bytes; count++) properties[`section${count}`] = schema(roll, 3);
  return wrap(properties);
}

function crds(size) {
  const count = Math.ceil((size * 1000) / CRD_BYTES);
  const definitions = range(count).map((index) => definition(index, (size * 1000) / count));
  const target = { kind: 'CustomResourceDefinition', name: definitions[0].metadata.name };
  return {
    'base/crds.yaml': toYaml(...definitions),
    'base/kustomization.yaml': toYaml({ resources: ['crds.yaml'] }),
    'overlay/kustomization.yaml': toYaml({
      resources: ['../base'],
      labels: [{ pairs: { team: 'platform' } }],
      commonAnnotations: { release: 'stable' },
      patches: [{ target, patch: toYaml([{ op: 'add', path: '/spec/conversion', value: { strategy: 'None' } }]) }],
    }),
  };
}

function smallDeployment(name, container = {}) {
  const containers = [{ name: 'main', image: `${name}:1`, ...container }];
  return resource('Deployment', { name, labels: { app: name } }, { spec: { template: { spec: { containers } } } });
}

const manyDeployments = (size) => range(size).map((index) => smallDeployment(`app-${index}`));
const variable = (index, value) => ({ name: `VAR_${index}`, value });

function overOneFile(resources, fields) {
  return {
    'base/all.yaml': toYaml(...resources),
    'base/kustomization.yaml': toYaml({ resources: ['all.yaml'] }),
    'overlay/kustomization.yaml': toYaml({ resources: ['../base'], ...fields }),
  };
}

/** One merge patch on a long list. */
function list(size) {
  const withValue = (value) => smallDeployment('app', { env: range(size).map((index) => variable(index, value)) });
  return {
    ...overOneFile([withValue('old')], { patches: [{ path: 'env.yaml' }] }),
    'overlay/env.yaml': toYaml(withValue('new')),
  };
}

/** Many merge patches on one Deployment. Each adds an item to the same list. */
function patches(size) {
  const adding = (index) => ({ patch: toYaml(smallDeployment('app', { env: [variable(index, 'old')] })) });
  return overOneFile([smallDeployment('app')], { patches: range(size).map(adding) });
}

/** Each Deployment has a patch that selects it by its label. */
function selectors(size) {
  const patch = '- op: add\n  path: /spec/replicas\n  value: 2\n';
  const selecting = (index) => ({ target: { labelSelector: `app=app-${index}` }, patch });
  return overOneFile(manyDeployments(size), { patches: range(size).map(selecting) });
}

/** Every entry under `images` is misspelt, so each gets a warning. */
function warnings(size) {
  return overOneFile(manyDeployments(size), {
    images: range(size).map((index) => ({ name: `apq-${index}`, newTag: 'v2' })),
  });
}

/** Overlays of 21 resources, twenty to a base. Its builds are the folders of `envs`. */
function repo(size) {
  const bases = range(Math.ceil(size / 20)).flatMap((team) =>
    Object.entries(base(range(3).flatMap((offset) => application(team * 3 + offset)))).map(([path, text]) => [
      path.replace('base/', `bases/team-${team}/`),
      text,
    ]),
  );
  const overlays = range(size).flatMap((index) => {
    const team = Math.floor(index / 20);
    const [name, env] = [`app-${team * 3}`, `env-${index}`];
    const kustomization = {
      resources: [`../../bases/team-${team}`],
      namespace: env,
      labels: [{ pairs: { env } }],
      images: [{ name: imageOf(team * 3), newTag: `2.0.${index}` }],
      configMapGenerator: [{ name, behavior: 'merge', literals: [`WORKERS=${8 + index}`] }],
      patches: [{ path: 'memory.yaml' }],
    };
    return [
      [
        `envs/${env}/memory.yaml`,
        toYaml(containerPatch(name, { resources: { limits: { memory: `${512 + index}Mi` } } })),
      ],
      [`envs/${env}/kustomization.yaml`, toYaml(kustomization)],
    ];
  });
  return Object.fromEntries([...bases, ...overlays]);
}

export const WORKLOADS = { repo, apps, deep, crds, list, patches, selectors, warnings };
