import { expect, test } from 'vitest';
import { matchVersion } from '../../src/model/versions.ts';

test.each([
  ['5.6.0', '5.6.0', 'exact'],
  ['v5.4', '5.4.2', 'exact'],
  ['5.4.3', '5.4.3', 'exact'],
  ['5.2', '5.2.1', 'exact'],
  ['5.8.0', '5.8.0', 'exact'],
  ['5.3.1', '5.3.0', 'between'],
  ['3.8', '4.5.7', 'older'],
  ['5.9', '5.8.1', 'newer'],
  ['5.10.0', '5.8.1', 'newer'],
  ['kubectl 1.29', '5.0.4', 'exact'],
  ['v1.27.3', '5.0.1', 'exact'],
  ['1.19', '4.5.7', 'older'],
  ['kubectl 1.37.2', '5.8.1', 'exact'],
  ['1.40', '5.8.1', 'newer'],
  [
    '{Version:kustomize/v4.5.7 GitCommit:56d82a8 BuildDate:2022-08-02T16:35:54Z GoOs:linux GoArch:amd64}',
    '4.5.7',
    'exact',
  ],
  [
    'Client Version: v1.30.3\r\nKustomize Version: v5.0.4-0.20230601165947-6ce0bf390ce3\r\nServer Version: v1.33.1',
    '5.0.4',
    'exact',
  ],
  ['Client Version: v1.31.4Kustomize Version: v5.4.2', '5.4.2', 'exact'],
  [
    '{"clientVersion": {"goVersion": "go1.24.5", "gitVersion": "v1.33.4"}, "kustomizeVersion": "v5.6.0"}',
    '5.6.0',
    'exact',
  ],
  ['Client Version: version.Info{Major:"1", Minor:"23", GitVersion:"v1.23.5", GoVersion:"go1.17.8"}', '4.5.7', 'older'],
])('%s', (text, release, fit) => {
  expect(matchVersion(text)).toMatchObject({ release, fit });
});

test('no flag lies between a version that we lack and the release that replaces it', () => {
  expect(matchVersion('5.8.2')?.switches).toEqual([]);
  expect(matchVersion('5.3.1')?.switches).toEqual([]);
  expect(matchVersion('4.5.9')).toMatchObject({ release: '4.5.7', switches: [] });
});

test('text with no version in it matches nothing', () => {
  expect(matchVersion('latest')).toBeUndefined();
});

test.each([
  ['1.21.0', '4.0.5'],
  ['1.21.1', '4.1.2'],
  ['1.21.14', '4.1.2'],
  ['1.21', '4.1.2'],
])('kubectl %s carries kustomize %s', (kubectl, kustomize) => {
  expect(matchVersion(kubectl)?.asked).toBe(`kubectl 1.21 (kustomize ${kustomize})`);
});
