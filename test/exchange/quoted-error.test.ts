import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explain } from '../../src/index.ts';
import { readPasted, verdictOf } from '../support/with-engine.ts';

const cases = ['reports', 'releases'].flatMap((set) => {
  const folder = new URL(`../cases/${set}/`, import.meta.url);
  return readdirSync(folder).map((name) => ({ name, ...JSON.parse(readFileSync(new URL(name, folder), 'utf8')) }));
});

const failures = cases.flatMap(({ name, files, builds }) =>
  builds.flatMap(({ dir, loadRestrictor, helm, results }) =>
    results
      .filter(({ error }) => error !== undefined)
      .map(({ error, crash, releases: [release] }) => ({
        name: `${name} on ${release}`,
        pasted: crash ? error : `Error: ${error}`,
        workspace: { files, dir, loadRestrictor, helm, release },
      })),
  ),
);

test('each recorded error, pasted alone, leads to the page that its files lead to', () => {
  expect(failures.length).toBeGreaterThan(150);
  const missed = failures.filter(({ pasted, workspace }) => {
    const { code } = explain(workspace, { fixes: false }).find(({ severity }) => severity === 'error');
    return !readPasted(pasted).error?.codes.includes(code);
  });
  expect(missed.map(({ name }) => name)).toEqual([]);
});

test('each recorded error is reproduced by its own files', () => {
  const missed = failures.filter(
    ({ pasted, workspace }) => verdictOf({ ...workspace, report: { error: pasted } }).kind !== 'reproduced',
  );
  expect(missed.map(({ name }) => name)).toEqual([]);
});

test('the files to send are those that the error names', () => {
  const { error } = readPasted(
    "Error: accumulating resources: accumulation err='accumulating resources from '../base': '/home/me/shop/base' must resolve to a file': recursed accumulation of path '/home/me/shop/base': accumulating resources: merging resources from 'web.yaml': may not add resource with an already registered id: Service.v1.[noGrp]/web.[noNs]",
  );
  expect(error).toEqual({
    codes: ['duplicate-resource'],
    wantedFiles: [
      'the `kustomization.yaml` of the folder that you build',
      '`base/kustomization.yaml`',
      '`web.yaml`',
      'each file that defines or patches the Service `web`',
    ],
  });
});

test('an error is found among sentences, and other text is refused', () => {
  const pasted = 'Hello, why this?\n\n```\nError: invalid Kustomization: json: unknown field "resource"\n```\nThanks';
  expect(readPasted(pasted).error.codes).toEqual(['unknown-field']);
  expect(readPasted('It does not work.').refusal).toContain('No files were found');
});
