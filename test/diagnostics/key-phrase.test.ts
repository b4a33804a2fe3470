import { expect, test } from 'vitest';
import { build } from '../../src/index.ts';
import { keyPhraseOf } from '../../src/diagnostics/key-phrase.ts';
import { CASES } from '../support/cases.ts';

test('the key phrase leaves out the layers and the Go values', () => {
  const generator = 'configMapGenerator: [{name: a}]\n';
  const files = {
    'kustomization.yaml': 'resources: [prod]',
    'prod/kustomization.yaml': `resources: [../base]\n${generator}`,
    'base/kustomization.yaml': generator,
  };
  expect(keyPhraseOf(build({ dir: '.', files }))).toBe(
    "id … exists; can not use behavior: 'unspecified', behavior must be merge or replace",
  );
});

test('for every recorded failure, it is short and made of words that kustomize prints', () => {
  const results = CASES.map(({ builds }) => build(builds[0].workspace)).filter(({ ok }) => !ok);
  expect(results.length).toBeGreaterThan(50);
  // Under a component, kustomize escapes the quotes and line ends of the cause.
  const letters = (text: string) => text.replace(/\\+[nt]?|\s/g, '');
  for (const result of results) {
    const phrase = keyPhraseOf(result);
    expect(phrase.length).toBeLessThan(250);
    for (const part of phrase.split('…')) expect(letters(result.error.message)).toContain(letters(part));
  }
});

test('a refusal of our own is not quoted as the words of kustomize', () => {
  const result = build({ dir: '.', files: { 'kustomization.yaml': 'resources: [https://example.com/a.yaml]' } });
  expect(result.error.message).toContain('is not fetched');
  expect(keyPhraseOf(result)).toBeUndefined();
});
