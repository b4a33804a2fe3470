// The built command, run as a program. `npm run build` must come first.
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { test as base, expect } from 'vitest';
import { build, fromLink } from '../../src/index.ts';
import { GOAL, SMALL_COURSE } from '../support/courses.ts';
import { Shell } from '../support/shell.ts';
import { configMap, SMALL } from '../support/workspaces.ts';

const test = base.extend<{ shell: Shell }>({
  shell: async ({ task: _ }, run) => {
    const shell = new Shell();
    await run(shell);
    shell.close();
  },
});

const OUTPUT = configMap('dev-settings');
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

test('build prints the output, from any working folder and with any release', ({ shell }) => {
  shell.write(SMALL.files);
  expect(shell.run(['build', 'overlay'])).toEqual({ status: 0, stdout: OUTPUT, stderr: '' });
  expect(shell.run(['build'], 'overlay').stdout).toBe(OUTPUT);
  shell.write({ 'overlay/kustomization.yaml': 'bases:\n- ../base\n' });
  expect(shell.run(['build', 'overlay']).stderr).toMatch(/^# Warning: 'bases' is deprecated/);
  expect(shell.run(['build', 'overlay', '--release', 'v4.5.7']).stderr).toBe('');
});

test('build fails with the words and the status of kustomize', ({ shell }) => {
  expect(shell.run(['build', 'absent'])).toEqual({
    status: 1,
    stdout: '',
    stderr: `Error: must build at directory: not a valid directory: evalsymlink failure on 'absent' : lstat ${shell.root}/absent: no such file or directory\n`,
  });
});

test('build -o writes one file, or a file for each resource', ({ shell }) => {
  const inNamespace = (name) => `${configMap('Map')}  namespace: ${name}\n`;
  const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n';
  const all = [namespace, inNamespace('a'), inNamespace('b')].join('---\n');
  shell.write({ 'kustomization.yaml': 'resources: [all.yaml]', 'all.yaml': all, 'out/kept': '' });
  expect(shell.run(['build', '-o', 'one.yaml']).stdout).toBe('');
  expect(readFileSync(`${shell.root}/one.yaml`, 'utf8')).toBe(all);
  shell.run(['build', '-o', 'out']);
  const names = ['a_v1_configmap_map.yaml', 'b_v1_configmap_map.yaml', 'kept', 'v1_namespace_a.yaml'];
  expect(readdirSync(`${shell.root}/out`)).toEqual(names);
  expect(readFileSync(`${shell.root}/out/${names[1]}`, 'utf8')).toBe(inNamespace('b'));
});

test('a link to a folder is followed, and paths in it count from where it really is', ({ shell }) => {
  shell.write({ ...within('shared', SMALL.files), 'app/kustomization.yaml': 'resources: [linked]' });
  shell.link('app/linked', '../shared/overlay');
  expect(shell.run(['build', 'app']).stdout).toBe(OUTPUT);
  expect(build(fromLink(shell.run(['link', 'app']).stdout))).toMatchObject({ yaml: OUTPUT });
});

test('a link to a file is followed only as far as the load restrictor allows', ({ shell }) => {
  shell.write({ 'app/kustomization.yaml': 'resources: [map.yaml]', 'private.yaml': configMap('private') });
  shell.link('app/map.yaml', '../private.yaml');
  const refused = shell.run(['build', 'app']);
  expect(refused.stderr).toContain(
    `security; file '${shell.root}/app/map.yaml' is not in or below '${shell.root}/app'`,
  );
  const linked = shell.run(['link', 'app']);
  expect(Object.keys(fromLink(linked.stdout).files)).toEqual(['kustomization.yaml']);
  expect(linked.stderr).toBe('app/map.yaml is left out: it is a symbolic link that leaves app.\n');

  const lifted = ['app', '--load-restrictor', 'LoadRestrictionsNone'];
  expect(shell.run(['build', ...lifted]).stdout).toBe(configMap('private'));
  expect(build(fromLink(shell.run(['link', ...lifted]).stdout))).toMatchObject({ yaml: configMap('private') });
});

test('a kustomization that is a link out of its folder counts as missing', ({ shell }) => {
  shell.write(SMALL.files);
  shell.link('app/kustomization.yaml', '../base/kustomization.yaml');
  expect(shell.run(['build', 'app']).stderr).toContain('unable to find one of');
});

test('a loop of links ends', ({ shell }) => {
  shell.write({ 'app/kustomization.yaml': 'resources: [again]' });
  shell.link('app/again', '.');
  expect(shell.run(['build', 'app']).stderr).toContain('cycle detected');
  expect(shell.run(['explain', 'app']).status).toBe(1);
});

test('link holds what the build refers to, under the nearest folder that holds it all', ({ shell }) => {
  shell.write({ ...within('repo/deploy', SMALL.files), 'repo/deploy/overlay/.env': 'TOKEN=private' });
  const { stdout } = shell.run(['link', 'repo/deploy/overlay', '--url', 'https://example.com/play/#old']);
  expect(stdout).toMatch(/^https:\/\/example\.com\/play\/#[^#]+\n$/);
  expect(fromLink(stdout)).toMatchObject({ dir: 'overlay', release: '5.8.1' });
  expect(fromLink(stdout).files).toEqual(SMALL.files);
});

test('explain shows the place in the user’s paths, an excerpt and a fix', ({ shell }) => {
  shell.write(within('deploy', { ...SMALL.files, 'overlay/kustomization.yaml': 'resources:\n- ../bsae\n' }));
  const { status, stdout } = shell.run(['explain', 'deploy/overlay']);
  expect(status).toBe(1);
  expect(stdout).toContain('  deploy/overlay/kustomization.yaml:2:3\n    2 | - ../bsae\n      |   ^^^^^^^');
  expect(stdout).toContain('    -- ../bsae\n    +- ../base\n');
  expect(stdout).not.toContain('\x1b');
  const [{ severity, places }] = JSON.parse(shell.run(['explain', '--json'], 'deploy/overlay').stdout);
  expect({ severity, ...places[0] }).toMatchObject({ severity: 'error', file: 'kustomization.yaml', line: 2 });
  expect(shell.run(['explain', '--json', 'deploy/base'])).toEqual({ status: 0, stdout: '[]\n', stderr: '' });
});

test('help, version and slips on the command line', ({ shell }) => {
  expect(shell.run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('explain [DIR]') });
  expect(shell.run(['--version']).stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  for (const [args, words] of [
    [['biuld', 'overlay'], '"biuld" is not a command'],
    [['absent'], 'absent is not a folder'],
    [['build', '--release', '3'], '--release takes one of 5.8.1'],
    [['build', '--json'], '--json is not an option'],
    [['link', '--url', 'example.com'], '--url takes an address'],
  ]) {
    expect(shell.run(args)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(words) });
  }
});

test('a closed pipe ends it quietly', async ({ shell }) => {
  shell.write({ 'kustomization.yaml': 'configMapGenerator: [{name: big, files: [big]}]', big: 'line\n'.repeat(1e5) });
  const child = shell.start(['build']);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test('a full disk gives one line and status 1', ({ shell, skip }) => {
  skip(!existsSync('/dev/full'), 'This system has no device that is always full.');
  shell.write(SMALL.files);
  expect(shell.run(['build', 'overlay'], '.', { stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] })).toMatchObject(
    {
      status: 1,
      stderr: 'Error: write /dev/stdout: no space left on device\n',
    },
  );
});

test('with no load restrictor, a resource can come from standard input', ({ shell }) => {
  shell.write({ 'kustomization.yaml': 'resources: [/dev/stdin]\nnamePrefix: dev-\n' });
  const piped = (command) => shell.run([command, '--load-restrictor', 'none'], '.', { input: configMap('settings') });
  expect(piped('build')).toEqual({ status: 0, stdout: OUTPUT, stderr: '' });
  expect(piped('explain').status).toBe(0);
  expect(build(fromLink(piped('link').stdout))).toMatchObject({ yaml: OUTPUT });
});

test('the server answers only to its own name and token, and with nothing else from disk', async ({ shell }) => {
  shell.write(SMALL.files);
  const { hostname, port, search } = new URL(await shell.serve(['overlay']));
  const statusOf = async (path, options = {}) => {
    const [response] = await once(request({ hostname, port, path, agent: false, ...options }).end(), 'response');
    return response.resume().statusCode;
  };
  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf(`/served-folder.json${search}`, { headers: { host: `localhost:${port}` } })).toBe(200);
  expect(await statusOf(`/served-folder.json${search}`, { headers: { host: `example.com:${port}` } })).toBe(403);
  for (const query of ['', '?token=', `?token=${'0'.repeat(32)}`])
    expect(await statusOf(`/served-folder.json${query}`)).toBe(403);
  expect(await statusOf('/icon.svg', { method: 'PUT' })).toBe(405);
  for (const path of ['/kustomization.yaml', '/../lib/cli.js', '/%2e%2e/lib/cli.js', '/%']) {
    expect(await statusOf(path), path).toBe(404);
  }
});

test('course check names a mistake by path and line, and course link sends only a proven course', ({ shell }) => {
  shell.write(within('intro', { ...SMALL_COURSE, '.env': 'A=b', [GOAL]: SMALL_COURSE[GOAL].replace('3 }', '4 }') }));
  expect(shell.run(['course', 'check', 'intro'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`intro/${GOAL}:4: The solution does not meet`),
  });
  expect(shell.run(['course', 'link', 'intro'])).toMatchObject({ status: 1, stdout: '' });
  shell.write(within('intro', SMALL_COURSE));
  expect(shell.run(['course', 'check'], 'intro').status).toBe(0);
  const { isCourse, files } = fromLink(shell.run(['course', 'link', 'intro']).stdout);
  expect([isCourse, files]).toEqual([true, SMALL_COURSE]);
  shell.link('intro/common/env', '../.env');
  expect(shell.run(['course', 'link', 'intro']).stderr).toContain('intro/common/env:1: A course holds only plain');
});

// Not a unit test: vitest reads each import through a getter that swallows a stack overflow.
test('a template that calls itself is refused at its line', ({ shell }) => {
  shell.write({
    'kustomization.yaml': 'helmCharts: [{name: web, releaseName: shop}]\n',
    'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'charts/web/values.yaml': '{}\n',
    'charts/web/templates/t.yaml': 'a: 1\n{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}\n',
  });
  const { status, stderr } = shell.run(['build', '--enable-helm']);
  expect(status).toBe(1);
  expect(stderr).toMatch(/web\/templates\/t\.yaml:2:.*too deeply/s);
});
