import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fromLink } from '../../src/exchange/link.ts';
import { Builds } from '../../src/project/builds/builds.ts';
import { createBuilder, explain } from '../../src/index.ts';
import { IMPORT_QUERIES } from '../../src/project/builds/import-queries.ts';
import { SHARING_QUERIES } from '../../src/project/builds/sharing-queries.ts';
import { EXPORT_FORMATS } from '../../src/project/files/export-formats.ts';
import { proposedWorkspace, proposeReading } from '../../src/project/files/import/proposal.ts';
import { Project } from '../../src/project/files/project.ts';
import { built, outputOf } from '../support/project.ts';
import { configMap } from '../support/workspaces.ts';

const SECRET = 'secretGenerator:\n- name: db\n  literals:\n  - password=hunter2\n';

const sharedCopyOf = (project: Project) =>
  SHARING_QUERIES.sharedCopy(built(project), { replacesSecrets: true, opened: project.state.opened });

/** The text of an export, and the workspace of the link in it. */
function exported(project: Project, id: string, fixIndex = 0) {
  const { make } = EXPORT_FORMATS.find((format) => format.id === id)!;
  const { workspace, opened } = sharedCopyOf(project);
  const options = { pageUrl: 'https://example.com/', opened, fixIndex };
  const { content } =
    typeof make === 'function' ? make(workspace) : SHARING_QUERIES[make](new Builds().build(workspace), options);
  const text = typeof content === 'string' ? content : strFromU8(unzipSync(content)['kustomization.yaml']);
  const [, link] = /\(<(https:\/\/example\.com\/#.*)>\)/.exec(text) ?? [];
  return { text, linked: link ? fromLink(link) : undefined };
}

test.each(EXPORT_FORMATS)('$label has stand-ins for secrets, and the project keeps its own', ({ id }) => {
  const project = new Project({ dir: '.', files: { 'kustomization.yaml': SECRET } });
  const all = JSON.stringify(exported(project, id));
  expect(all).toContain('password=replaced-1');
  expect(all).not.toMatch(new RegExp(`hunter2|${btoa('hunter2')}`));
  expect(project.state.workspace.files).toEqual({ 'kustomization.yaml': SECRET });
});

test('the check says so if the copy does not build as the files do', () => {
  const secret = '{"kind": "Secret", "metadata": {"name": "s"}, "stringData": {"a": "bad\\escape\\q"}}';
  const project = new Project({ dir: '.', files: { 'kustomization.yaml': 'resources: [s.json]\n', 's.json': secret } });
  expect(outputOf(project)).toMatch(/^Error/);
  expect(sharedCopyOf(project).differences.join()).toContain('The copy builds, but your files do not.');
});

test('the reply to a pasted and fixed report gives the edits, and its link opens the fix', () => {
  const report =
    `\`\`\`\n$ cat kustomization.yaml\nresources:\n- mpa.yaml\n${SECRET}$ cat map.yaml\n${configMap('one')}\`\`\`\n\n` +
    '```\n$ kustomize build\nError: lstat /home/me/mpa.yaml: no such file or directory\n```\n';
  const project = new Project(
    proposedWorkspace(proposeReading(IMPORT_QUERIES.read({ builder: createBuilder() }, report).readings[0])).workspace,
  );
  const failed = built(project);
  project.applyFix(explain(failed.workspace)[0].fixes[0].workspace, failed.workspace);

  const { text, linked } = exported(project, 'reply');
  expect(text).toMatch(/^\*\*Reproduced on 5\.8\.1/);
  expect(text).toMatch(/\*\*Cause:\*\* .*`mpa\.yaml`/);
  expect(text).toContain('**Releases affected:** Every release.');
  expect(text).toContain('-- mpa.yaml\n+- map.yaml');
  expect(outputOf(new Project(linked))).toContain('name: one');
  expect(JSON.stringify([text, linked])).not.toContain('hunter2');
  expect(exported(project, 'reply', 1).text).not.toContain('+- map.yaml');
});

test('a reply cites the refusal that the report quotes, and another one only by choice', () => {
  const files = { 'kustomization.yaml': 'resources: [map.yaml]\nnameSuffix: _qa\n', 'map.yaml': configMap('one') };
  const error = 'The ConfigMap "one_qa" is invalid: metadata.name: Invalid value: "one_qa"';
  const { text } = exported(new Project({ dir: '.', files, report: { error } }), 'reply');
  expect(text).toMatch(/^\*\*Reproduced[^]*A cluster would refuse this[^]*Kubernetes 1\.34[^]*\+nameSuffix: "-qa"/);

  const other = new Project({ dir: '.', files, report: {} });
  expect(exported(other, 'reply').text).not.toContain('A cluster would refuse this');
  expect(exported(other, 'reply', 1).text).toContain('A cluster would refuse this');
});
