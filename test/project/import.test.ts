import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createBuilder } from '../../src/index.ts';
import { IMPORT_QUERIES } from '../../src/project/builds/import-queries.ts';
import { proposedWorkspace, withMissingFiles } from '../../src/project/files/import/proposal.ts';
import { readImport } from '../../src/project/files/import/read-import.ts';
import { Project } from '../../src/project/files/project.ts';
import { movedInto } from '../../src/course/format/layout.ts';
import { SMALL_COURSE } from '../support/courses.ts';
import { MockGitHub, shopOnGitHub } from '../support/mock-github.ts';
import { built, outputOf } from '../support/project.ts';
import { configMap, SMALL } from '../support/workspaces.ts';

const SITE = 'https://github.com/acme/shop';
const ZIP = zipSync(Object.fromEntries(Object.entries(SMALL.files).map(([path, text]) => [path, strToU8(text)])));

const fence = (text: string) => `\`\`\`\n${text}\`\`\`\n\n`;
const zip = (bytes: Uint8Array) => ({ files: [{ path: 'case.zip', blob: new Blob([bytes]) }] });
const open = (proposal) => new Project(proposedWorkspace(proposal).workspace);

async function proposalsFor(source, signal?: AbortSignal) {
  const readText = async (text: string) => IMPORT_QUERIES.read({ builder: createBuilder() }, text);
  return (await readImport(source, { readText, network: { fetch: shopOnGitHub().fetch, signal } })).proposals;
}

test.each([
  ['a folder on a branch with slashes', { github: `${SITE}/tree/fix/the/name/overlays/prod` }, 'name: prod-fixed'],
  ['a comment', { github: `${SITE}/issues/7#issuecomment-123` }, 'name: commented'],
  ['a zip', zip(ZIP), 'name: dev-settings'],
])('%s is imported, and builds', async (_, source, line) => {
  expect(outputOf(open((await proposalsFor(source))[0]))).toContain(line);
});

test.each([
  [{ text: 'It does not work.' }, 'No files were found'],
  [zip(ZIP.slice(0, 100)), '`case.zip` is damaged'],
  [zip(zipSync({ '../a': strToU8('x') })), 'leaves the root'],
])('a failed import names its cause: %#', async (source, cause) => {
  await expect(proposalsFor(source)).rejects.toThrow(cause);
});

test('a cancelled import gives no proposal', async () => {
  await expect(proposalsFor(zip(ZIP), AbortSignal.abort())).rejects.toThrow('aborted');
});

test('files can be renamed, left out, added and created before the import is opened', async () => {
  const resources = fence('resources:\n- map.yaml\n- extra.yaml\n- gone.yaml\n');
  const text = `On v5.4.3:\n\nkustomization.yaml\n${resources}${fence(configMap('one'))}notes.txt\n${fence('hello\n')}The output is\n${fence(configMap('two'))}`;
  const [proposal] = await proposalsFor({ text });
  const withBlockAt = (path: string) => {
    const rows = proposal.rows.map((row) =>
      row.isLeftOut
        ? { ...row, path, isIncluded: true, isRenamed: true }
        : { ...row, isIncluded: row.path !== 'notes.txt' },
    );
    return proposedWorkspace({ ...proposal, rows });
  };
  expect([...withBlockAt('map.yaml').pathErrors.values()]).toEqual(['Another file or folder has this path.']);

  const project = new Project(withMissingFiles(withBlockAt('extra.yaml').workspace));
  expect(project.state.listing.files.toSorted()).toEqual(['extra.yaml', 'gone.yaml', 'kustomization.yaml', 'map.yaml']);
  expect(project.state.workspace).toMatchObject({ release: '5.4.3', openFile: 'gone.yaml' });
  expect(outputOf(project)).toContain('name: two');
});

test("a thread gives one proposal for the reporter's files, and one for a commenter's", async () => {
  const post = (author: string, text: string) =>
    `${author} commented on Mar 3, 2024\n\nkustomization.yaml\n${fence(text)}`;
  const text = post('ana', 'resources:\n- gone.yaml\n') + post('bo', 'configMapGenerator:\n- name: bo\n');
  const [reporter, commenter] = await proposalsFor({ text });
  expect(IMPORT_QUERIES.verdict(built(open(reporter)))).toMatchObject({ kind: 'incomplete' });
  expect(commenter.origin).toBe('The comment by bo');
  expect(outputOf(open(commenter))).toContain('name: bo-');
});

test('of a course on GitHub, the files of the format are fetched, and no others', async () => {
  const files = movedInto('intro', { ...SMALL_COURSE, 'slides.pdf': 'x' });
  const github = new MockGitHub({ 'acme/shop': { refs: { 'heads/main': files } } });
  for (const path of ['tree/main/intro', 'blob/main/intro/course.yaml']) {
    const { course } = await readImport({ github: `${SITE}/${path}` }, { network: { fetch: github.fetch } });
    expect(course).toEqual(SMALL_COURSE);
  }
  expect(github.requests.join()).not.toContain('slides');
});
