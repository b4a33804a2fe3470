import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import {
  archiveInRepository,
  chartInWorkspace,
  copiesInWorkspace,
  downloadArchive,
  fetchableUrl,
  missingChart,
  NotAChart,
  pullCommand,
  readArchive,
  readChart,
} from '../../src/exchange/charts/index.ts';
import { toBugReport } from '../../src/exchange/export/bug-report.ts';
import { remotesCaveat } from '../../src/exchange/export/exported.ts';
import { build, compareReleases, fromLink, toLink } from '../../src/index.ts';
import { addChart, Project, readImport } from '../../src/project/files/index.ts';
import { chartRepository, packed, queueChart, REPO } from '../support/chart-repository.ts';

const FOLDER = 'prod/charts/queue-1.2.0/queue';

function projectNaming(entry = {}, settings = {}, globals = {}) {
  const helmCharts = [{ name: 'queue', repo: REPO, version: '1.2.0', ...entry }];
  const files = { 'prod/kustomization.yaml': JSON.stringify({ helmCharts, ...globals }) };
  return new Project({ files, dir: 'prod', helm: '3.19.0', ...settings });
}

const wantedBy = (project) => missingChart(project.state.workspace);
const outputOf = ({ state }) => {
  const result = build(state.workspace);
  return result.ok ? result.yaml : result.error.message;
};
const folderOf = (files, name) =>
  Object.entries(files).map(([path, text]) => ({ path: `${name}/${path}`, blob: new Blob([text]) }));

async function fetched(project, repository?) {
  const [wanted, network] = [wantedBy(project), repository ?? (await chartRepository())];
  const bytes = await downloadArchive(await archiveInRepository(wanted, network), network);
  addChart(project, wanted, await readArchive(bytes, wanted));
  return project;
}

describe('fetching', () => {
  test.each([
    [{}, {}, {}, FOLDER, '1.2.0'],
    [{}, { release: '5.0.4' }, {}, 'prod/charts/queue', '1.2.0'],
    [{ version: '' }, {}, {}, 'prod/charts/queue', '1.10.0'],
    [{ version: '', devel: true }, {}, {}, 'prod/charts/queue', '2.0.0-rc.1'],
    [{ version: '~1.2', repo: `${REPO}/` }, {}, {}, 'prod/charts/queue-~1.2/queue', '1.2.3'],
    [{ version: '1.2' }, {}, {}, 'prod/charts/queue-1.2/queue', '1.2.3'],
    [{ version: 'v1.2.0' }, {}, {}, 'prod/charts/queue-v1.2.0/queue', '1.2.0'],
    [{}, {}, { helmGlobals: { chartHome: 'helm' } }, 'prod/helm/queue-1.2.0/queue', '1.2.0'],
  ])('%j on %j with %j goes into %s', async (entry, settings, globals, folder, version) => {
    const project = await fetched(projectNaming(entry, settings, globals));
    expect(project.kindOf(`${folder}/Chart.yaml`)).toBe('file');
    expect(outputOf(project)).toContain(`chart: v${version}\n`);
    expect(wantedBy(project)).toBeUndefined();
  });

  test.each([
    [{ version: '9.0.0' }, 'no version `9.0.0` of `queue`. Its newest: `2.0.0-rc.1`, `1.10.0` and `1.2.3`'],
    [{ name: 'queu' }, 'no chart `queu`. It has `queue`'],
    [{ repo: `${REPO}/old` }, '(404). Check `repo`'],
  ])('%j is refused with its cause', async (entry, message) => {
    await expect(fetched(projectNaming(entry))).rejects.toThrow(message);
  });

  test.each([
    ['index.yaml', '<html>', 'not the index'],
    ['index.yaml', new Uint8Array(21 << 20), 'limit of 20 MB'],
    ['index.yaml', 'entries: {queue: [{version: 1.2.0, urls: ["javascript:1"]}]}', 'no web address'],
    ['queue-1.2.0.tgz', 'other bytes', 'digest'],
  ])('a bad %s adds nothing (%#)', async (name, content, message) => {
    const [project, repository] = [projectNaming(), await chartRepository()];
    repository.served.set(`${REPO}/${name}`, content);
    await expect(fetched(project, repository)).rejects.toThrow(message);
    expect(project.state.edits).toBe(0);
  });

  test('an archive on a host that a page cannot read is not asked for', async () => {
    const repository = await chartRepository(['1.2.0'], 'https://example.com/');
    await expect(fetched(projectNaming(), repository)).rejects.toThrow('not on GitHub Pages');
    expect(repository.requests).toEqual([`${REPO}/index.yaml`]);
  });

  test('only public addresses on the allowed hosts can be fetched', () => {
    expect(fetchableUrl('http://Acme.github.io/x').href).toBe('https://acme.github.io/x');
    const others = ['oci://acme.github.io', 'https://acme.github.io.example.com', 'https://me:pw@acme.github.io', 'x'];
    expect([...others, 'https://acme.github.io:8443'].filter(fetchableUrl)).toEqual([]);
  });
});

describe('a fetched chart', () => {
  test('is read-only, and one undo takes it away', async () => {
    const project = await fetched(projectNaming());
    expect(() => project.write(`${FOLDER}/values.yaml`, '')).toThrow('fetched chart');
    project.undo();
    expect(project.state.workspace.remotes).toBeUndefined();
    expect(wantedBy(project).folder).toBe(FOLDER);
  });

  test('travels in a link, and a report names it in place of its files', async () => {
    const { workspace } = (await fetched(projectNaming())).state;
    const opened = new Project(fromLink(toLink(workspace)));
    expect(outputOf(opened)).toContain('chart: v1.2.0');
    expect(opened.lockOn(`${FOLDER}/values.yaml`)).toBeDefined();
    expect(toBugReport(workspace, build(workspace)).content).not.toContain('.Values');
    expect(remotesCaveat(workspace)).toEqual([]);
  });

  test('serves every release, since each would pull the same files', async () => {
    const { workspace } = (await fetched(projectNaming())).state;
    expect(compareReleases(workspace).map(({ result }) => result.ok)).toEqual([true]);
    expect(build({ ...workspace, release: '5.0.4', remotes: [] }).ok).toBe(false);
  });

  test('goes along when its overlay is moved or duplicated', async () => {
    const project = await fetched(projectNaming());
    project.move('prod', 'live');
    const copy = project.duplicate('live');
    for (const dir of ['live', copy]) expect(project.lockOn(FOLDER.replace('prod', dir))).toBeDefined();
    project.undo();
    project.undo();
    expect(project.state.workspace.remotes.map(({ path }) => path)).toEqual([FOLDER]);
  });

  test('has a duplicate that can be edited, and can be deleted to fetch it again', async () => {
    const project = await fetched(projectNaming());
    expect(project.lockOn(`${project.duplicate(FOLDER)}/values.yaml`)).toBeUndefined();
    project.remove(FOLDER);
    expect(outputOf(await fetched(project))).toContain('chart: v1.2.0');
  });

  test('is offered to another overlay that names it', async () => {
    const project = await fetched(projectNaming());
    project.write('dev/kustomization.yaml', project.state.workspace.files['prod/kustomization.yaml']);
    project.changeSettings({ dir: 'dev' });
    const [{ workspace }, wanted] = [project.state, wantedBy(project)];
    expect(copiesInWorkspace(workspace, wanted)).toEqual([FOLDER]);
    addChart(project, wanted, await chartInWorkspace(workspace, FOLDER, wanted));
    expect(outputOf(project)).toContain('chart: v1.2.0');
  });
});

describe('supplying', () => {
  test('a folder becomes the user’s own chart if the entry has no `repo`', async () => {
    const project = projectNaming({ name: 'jobs', repo: '' });
    addChart(project, wantedBy(project), await readChart(folderOf(queueChart('3.0.0'), 'x'), wantedBy(project)));
    project.write('prod/charts/jobs/values.yaml', 'workers: 4\nlog: {}\n');
    expect(outputOf(project)).toContain('workers: "4"');
  });

  test('an archive in the workspace is unpacked', async () => {
    const project = projectNaming({ repo: '' });
    project.write('prod/charts/queue-1.2.0.tgz', await packed(queueChart('1.2.0')));
    const [{ workspace }, wanted] = [project.state, wantedBy(project)];
    addChart(project, wanted, await chartInWorkspace(workspace, copiesInWorkspace(workspace, wanted)[0], wanted));
    expect(outputOf(project)).toContain('chart: v1.2.0');
  });

  test.each([
    [queueChart('1.1.0'), 'version `1.1.0` of the chart, and the kustomization asks for `1.2.0`'],
    [{ 'Chart.yaml': 'name: web', 'charts/queue/Chart.yaml': 'name: queue' }, 'hold `web`'],
    [{ 'values.yaml': '' }, 'no `Chart.yaml`'],
    [{ 'kustomization.yaml': '' }, NotAChart],
  ])('the wrong files are refused (%#)', async (files, refusal) => {
    await expect(readChart(folderOf(files, 'x'), wantedBy(projectNaming()))).rejects.toThrow(refusal);
  });

  test('files that were made meanwhile are not overwritten', () => {
    const project = projectNaming();
    const wanted = wantedBy(project);
    project.write(`${FOLDER}/values.yaml`, 'mine: 1\n');
    expect(() => addChart(project, wanted, { files: queueChart('1.2.0'), version: '1.2.0' })).toThrow('in the way');
  });

  test('a chart that is imported alone gets a kustomization', async () => {
    const files = [{ path: 'queue-1.2.0.tgz', blob: new Blob([await packed(queueChart('1.2.0'))]) }];
    const [{ rows, settings }] = (await readImport({ files }, { network: {} })).proposals;
    const workspace = { ...settings, files: Object.fromEntries(rows.map(({ path, content }) => [path, content])) };
    expect(build(workspace).yaml).toContain('chart: v1.2.0');
  });
});

describe('the command to pull a chart', () => {
  const commandFor = (entry) => pullCommand(wantedBy(projectNaming(entry)));

  test.each([
    [{}, `helm pull queue --repo ${REPO} --version 1.2.0`],
    [
      { repo: 'oci://example.com/charts/', version: '', devel: true },
      'helm pull oci://example.com/charts/queue --devel',
    ],
    [{ name: '--untar', version: '' }, `helm pull --repo ${REPO} -- --untar`],
    [{ version: '1\u001b[2J' }, undefined],
  ])('%j', (entry, command) => expect(commandFor(entry)).toBe(command));

  test('a shell hands each field to Helm as it is', () => {
    const entry = { name: "it's", repo: 'https://example.com/$(echo a);b', version: '>=1.0 <2 || `echo c`' };
    const script = `helm() { printf '%s\\n' "$@"; }; ${commandFor(entry)}`;
    const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trimEnd().split('\n');
    expect(words).toEqual(['pull', entry.name, '--repo', entry.repo, '--version', entry.version]);
  });
});
