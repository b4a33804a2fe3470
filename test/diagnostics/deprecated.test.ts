import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { kustomizationFolders } from '../../src/analysis/index.ts';
import { UpdateSession } from '../../src/diagnostics/index.ts';
import { build, createBuilder, updateDeprecated } from '../../src/index.ts';
import { deployment, fixed, found, object, over, overlay, workspaceOf } from './support.ts';

const K = 'kustomization.yaml';
const service = object('v1', 'Service', 'db', { spec: { ports: [{ port: 5432 }] } });
const variable = (name, kind, source, fieldPath?) => ({
  name,
  objref: { apiVersion: kind === 'Deployment' ? 'apps/v1' : 'v1', kind, name: source },
  fieldref: fieldPath && { fieldPath },
});
const DB = variable('DB', 'Service', 'db');
const PORT = variable('PORT', 'Service', 'db', 'spec.ports[0].port');
const using = (...args) => [service, deployment('web', { args })];
const settings = (workspace, dir = '.') => parse(workspace.files[dir === '.' ? K : `${dir}/${K}`]);

/** The update, after a check of its own that every folder which builds gives the same output. */
function updated(workspace, options?) {
  const update = updateDeprecated(workspace, options);
  const passing = kustomizationFolders(workspace).filter((dir) => build({ ...workspace, dir }).ok);
  expect(passing).toContain(workspace.dir);
  for (const dir of passing)
    expect(build({ ...update.workspace, dir }).yaml, dir).toBe(build({ ...workspace, dir }).yaml);
  return update;
}

function fullyUpdated(workspace) {
  const update = updated(workspace);
  expect(update.leftOut).toEqual([]);
  expect(build(workspace).warnings).not.toEqual([]);
  expect(build(update.workspace).warnings).toEqual([]);
  return update.workspace;
}

describe('vars become replacements', () => {
  test.each([
    ['$(DB)', [undefined]],
    ['--host=$(DB)', [{ delimiter: '=', index: 1 }]],
    ['$(DB).shop.svc', [{ delimiter: '.', index: 0 }]],
    ['http://$(DB)/health', [{ delimiter: '/', index: 2 }]],
    ['$(DB)-admin', [{ delimiter: '-admin', index: 0 }]],
    ['first\n$(DB)\n$(HOME)\n', [{ delimiter: '\n', index: 1 }]],
    [
      '$(DB),$(DB)',
      [
        { delimiter: ',', index: 1 },
        { delimiter: ',', index: 0 },
      ],
    ],
  ])('in %j', (text, options) => {
    const workspace = over(using(text), { namePrefix: 'my-', vars: [DB] });
    const [{ source, targets }] = settings(fullyUpdated(workspace)).replacements;
    expect(source).toEqual({ kind: 'Service', name: 'db', fieldPath: 'metadata.name' });
    expect(targets.map((target) => target.options)).toEqual(options);
    expect(fixed(workspace, 'deprecated-field')).toBe(build(workspace).yaml);
  });

  test('an overlay gets its own only if it changes the value', () => {
    const workspace = overlay(using('$(DB):$(PORT)'), { vars: [DB, PORT] }, { namePrefix: 'live-' });
    workspace.files[`plain/${K}`] = 'resources: [../base]\n';
    const after = fullyUpdated(workspace);
    expect(['base', 'live', 'plain'].map((dir) => settings(after, dir).replacements?.length)).toEqual([
      2,
      1,
      undefined,
    ]);
  });

  test('those of a component go to the builds that use it', () => {
    const files = { [`part/${K}`]: { kind: 'Component', vars: [DB] } };
    const after = fullyUpdated(over(using('$(DB)'), { components: ['part'], nameSuffix: '-a' }, files));
    expect(settings(after).replacements).toHaveLength(1);
  });

  test('a number stays a number, and a base that has no var keeps its text', () => {
    const other = object('v1', 'Service', 'proxy', { spec: { ports: [{ port: '$(PORT)' }] } });
    expect(fullyUpdated(over([service, other], { vars: [PORT] })).files['all.yaml']).not.toContain('$(PORT)');
    const after = fullyUpdated(overlay([service, other], {}, { vars: [PORT] }));
    expect(after.files['base/all.yaml']).toContain('$(PORT)');
  });

  test('a generated name keeps its hash', () => {
    const fields = { configMapGenerator: [{ name: 'app', literals: ['a=b'] }] };
    const direct = over(using('$(APP)'), { ...fields, vars: [variable('APP', 'ConfigMap', 'app')] });
    expect(fullyUpdated(direct).files['name-references.yaml']).toContain('spec/template/spec/containers/args');
    const web = deployment('web', { args: ['$(APP)'] }, { volumes: [{ name: 'app', configMap: { name: 'app' } }] });
    const reference = variable('APP', 'Deployment', 'web', 'spec.template.spec.volumes[0].configMap.name');
    expect(settings(fullyUpdated(over(web, { ...fields, vars: [reference] }))).replacements[0].source.kind).toBe(
      'ConfigMap',
    );
  });

  test('they run after a transformer that changes the source', () => {
    const prefixer = object('builtin', 'PrefixTransformer', 'p', {
      prefix: 'a-',
      fieldSpecs: [{ path: 'metadata/name' }],
    });
    const after = fullyUpdated(over(using('$(DB)'), { transformers: ['p.yaml'], vars: [DB] }, { 'p.yaml': prefixer }));
    expect(settings(after).transformers).toEqual(['p.yaml', 'replacements.yaml']);
  });

  test('`$$` loses a `$` with the last var', () => {
    expect(fullyUpdated(over(using('$(DB)', 'echo $$(date)'), { vars: [DB] })).files['all.yaml']).toContain(
      'echo $(date)',
    );
  });

  test('a target is told from those with a like name', () => {
    const env = [
      { name: 'HOST', value: '$(DB)' },
      { name: 'HOST_NAME', value: 'x' },
    ];
    const after = fullyUpdated(over([service, deployment('a/web', { env }), deployment('b/web')], { vars: [DB] }));
    expect(settings(after).replacements[0].targets).toEqual([
      {
        select: { kind: 'Deployment', name: 'web', namespace: 'a' },
        fieldPaths: ['spec.template.spec.containers.[name=main].env.0.value'],
      },
    ]);
  });

  test('`varReference` goes with the last var that it serves', () => {
    const config = { 'c.yaml': { varReference: [{ kind: 'App', path: 'spec/host' }] } };
    const app = (host) => [service, object('x/v1', 'App', 'a', { spec: { host } })];
    const fields = { configurations: ['c.yaml'], vars: [DB] };
    expect(fullyUpdated(over(app('$(DB)'), fields, config)).files).not.toHaveProperty(['c.yaml']);
    expect(updated(over(app('a$(DB)b'), fields, config)).workspace.files).toHaveProperty(['c.yaml']);
  });
});

describe('a var that must stay has a reason at its line', () => {
  const generated = (literal) => ({ configMapGenerator: [{ name: 'app', literals: [literal] }] });
  test.each([
    ['No delimiter cuts', '$(DB):80', over(using('http://$(DB):80', '$(PORT)/tcp'), { vars: [DB, PORT] })],
    [
      'gets its hash after',
      '--map=',
      over(using('--map=$(APP)'), { ...generated('a=b'), vars: [variable('APP', 'ConfigMap', 'app')] }),
    ],
    [
      'So the name would change',
      'a=$(DB)',
      over(
        service,
        { ...generated('a=$(DB)'), configurations: ['c.yaml'], vars: [DB] },
        { 'c.yaml': { varReference: [{ kind: 'ConfigMap', path: 'data' }] } },
      ),
    ],
    [
      'A base puts its own value',
      'x-$(DB)-y',
      overlay(using('x-$(DB)-y'), { namePrefix: 'a-', vars: [DB] }, { namePrefix: 'b-' }),
    ],
  ])('%s', (reason, line, workspace) => {
    const lineAt = (place) => workspace.files[place.file].split('\n')[place.line - 1];
    const { leftOut } = updated(workspace);
    expect(leftOut).toMatchObject([{ field: 'vars', text: expect.stringContaining(reason) }]);
    expect(lineAt(leftOut[0].place)).toContain(line);
    const [{ fixes, details, places }] = found(workspace, 'deprecated-field');
    expect(fixes).toEqual([]);
    expect(details.join()).toContain(reason);
    expect(lineAt(places[1])).toContain(line);
  });

  test('and the others go', () => {
    const { vars, replacements } = settings(
      updated(over(using('a$(DB)b', '$(PORT)/tcp'), { vars: [DB, PORT] })).workspace,
    );
    expect([vars, replacements.length]).toEqual([[DB], 1]);
  });
});

describe('Update all', () => {
  const everything = `# top
bases: # the base
  # why
  - base # here

resources:
  - all.yaml
commonLabels:
  team: shop # ours
imageTags:
  - name: web # image
    newTag: v2
patchesStrategicMerge:
  - p.yaml # patch
patchesJson6902:
  - target: {kind: Service, name: db} # json
    patch: |-
      - {op: add, path: /spec/type, value: NodePort}
configMapGenerator:
  - name: app
    env: a.env # env
vars: # all vars
  # the database
  - name: DB # its name
    objref: {apiVersion: v1, kind: Service, name: db}
  # not used
  - name: UNUSED
    objref: {apiVersion: v1, kind: Service, name: db}
# end
`;
  const withText = (text) =>
    workspaceOf({
      [K]: text,
      'all.yaml': using('$(DB)'),
      'p.yaml': deployment('web', { image: 'web' }),
      'a.env': 'A=b\n',
      [`base/${K}`]: { configMapGenerator: [{ name: 'base' }] },
    });

  test('keeps comments and layout', () => {
    expect(fullyUpdated(withText(everything)).files[K]).toMatchInlineSnapshot(`
      "# top

      resources:
        - all.yaml
        # the base
        # why
        - base # here
      labels:
      - pairs:
          team: shop # ours
        includeSelectors: true
      images:
        - name: web # image
          newTag: v2
      patches:
        - path: p.yaml # patch
        - target: {kind: Service, name: db} # json
          patch: |-
            - {op: add, path: /spec/type, value: NodePort}
      configMapGenerator:
        - name: app
          envs:
          - a.env # env
      replacements: # all vars
        # the database
        # its name
        - source: # $(DB)
            kind: Service
            name: db
            fieldPath: metadata.name
          targets:
          - select:
              kind: Deployment
              name: web
            fieldPaths:
            - spec.template.spec.containers.[name=main].args.0
        # not used
      # end
      "
    `);
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['no last line end', (text) => text.trimEnd()],
    ['a document marker', (text) => `---\n${text}`],
  ])('keeps %s', (_, vary) => {
    expect(fullyUpdated(withText(vary(everything))).files[K]).toBe(vary(fullyUpdated(withText(everything)).files[K]));
  });

  test.each([
    ['JSON', (value) => JSON.stringify(value, null, 2), JSON.parse],
    ['flow style', (value) => stringify(value, { collectionStyle: 'flow' }), parse],
  ])('works in %s', (_, write, read) => {
    const after = fullyUpdated(withText(write(parse(everything))));
    expect(read(after.files[K])).toEqual(settings(fullyUpdated(withText(everything))));
  });

  test('a JSON patch that must run late becomes a transformer', () => {
    const patch = {
      target: { kind: 'Service', name: 'db' },
      patch: '- {op: add, path: /metadata/namespace, value: b}',
    };
    const after = fullyUpdated(over(service, { namespace: 'a', patchesJson6902: [patch] }));
    expect(settings(after).transformers).toEqual(['json-patches.yaml']);
  });

  test('checks every overlay, however many there are', () => {
    const workspace = overlay(using('$(DB)'), { vars: [DB] }, {});
    for (let site = 0; site < 60; site++)
      workspace.files[`s${site}/${K}`] = `resources: [../base]\nnamePrefix: s${site}-\n`;
    expect(updated(workspace)).toMatchObject({ provedBuilds: 62, leftOut: [] });
  });

  test('leaves out what a failing build reads, unless it is told to skip that', () => {
    const workspace = overlay(using('$(DB)'), { vars: [DB] }, {});
    workspace.files[`broken/${K}`] = 'resources: [../base, missing.yaml]\n';
    const text = expect.stringContaining('the build of `broken` fails');
    expect(updated(workspace)).toMatchObject({ changes: [], leftOut: [{ text }], failingFolders: ['broken'] });
    expect(updated(workspace, { skipFailing: true })).toMatchObject({ leftOut: [], failingFolders: ['broken'] });
  });

  test('leaves out a component that no build uses, and a copy of a remote', () => {
    const url = 'https://github.com/example/shop';
    const labels = { commonLabels: { a: 'b' } };
    const files = { [K]: { resources: [url] }, [`copy/${K}`]: labels, [`part/${K}`]: { kind: 'Component', ...labels } };
    const { changes, leftOut } = updated(workspaceOf(files, { remotes: [{ url, path: 'copy' }] }), {
      skipFailing: true,
    });
    expect(changes).toEqual([]);
    expect(leftOut.map(({ text }) => text).join()).toMatch(/copy of a remote.*no build uses the component `part`/);
  });

  test('can stop after each build', () => {
    const session = new UpdateSession(withText(everything), createBuilder(), {});
    expect(session.advance(() => false)).toEqual({ builds: 1 });
    expect(session.advance(() => true).update.changes).toHaveLength(7);
  });
});
