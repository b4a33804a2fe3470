import { expect, test } from 'vitest';
import { followLine } from '../../src/app/panels/output/follow.ts';
import { Builds } from '../../src/project/builds/builds.ts';
import { nextOutputDelta } from '../../src/project/builds/output-delta.ts';
import { OutputText } from '../../src/worker/output-text.ts';

/** One ConfigMap for each entry, with that text as its data. */
function outputOf(maps: Record<string, string>, fields = '') {
  const documents = Object.entries(maps).map(
    ([name, data]) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {${data}}\n`,
  );
  const files = { 'kustomization.yaml': `resources: [all.yaml]\n${fields}`, 'all.yaml': documents.join('---\n') };
  return new OutputText(nextOutputDelta(new Builds().build({ dir: '.', files })));
}

const MAPS = { b: 'k: same', d: 'k: same, m: old, z: last', f: 'k: same' };
const before = outputOf(MAPS);

function followed(text: string, after: OutputText) {
  const line = before.resources[1].firstLine + before.linesOf(1).indexOf(text);
  const { at, isGone } = followLine(before, after, line);
  return [after.resources[after.resourceAt(at)].name, isGone ? 'gone' : after.lineAt(at)];
}

test.each([
  ['a resource comes above', outputOf({ a: 'k: same', ...MAPS }), 'd', '  m: old'],
  ['a resource above goes', outputOf({ d: MAPS.d, f: MAPS.f }), 'd', '  m: old'],
  ['lines come above and below', outputOf({ ...MAPS, d: `a: x, zz: x, ${MAPS.d}` }), 'd', '  m: old'],
  ['its value changes below a new line', outputOf({ ...MAPS, d: 'k: same, l: x, m: new, z: last' }), 'd', '  m: new'],
  ['its key changes', outputOf({ ...MAPS, d: 'k: same, mm: old, z: last' }), 'd', '  mm: old'],
  ['it is removed', outputOf({ ...MAPS, d: 'k: same, z: last' }), 'd', '  z: last'],
  ['all are renamed, and one is new', outputOf({ a: '', ...MAPS }, 'namePrefix: p-'), 'p-d', '  m: old'],
  ['its resource is renamed', outputOf({ b: MAPS.b, e: MAPS.d, f: MAPS.f }), 'e', '  m: old'],
  ['a new name moves its resource', outputOf({ b: MAPS.b, x: MAPS.d, f: MAPS.f }), 'x', '  m: old'],
  ['its resource goes', outputOf({ b: MAPS.b, f: MAPS.f }), 'f', 'gone'],
])('a line is followed when %s', (_, after, name, text) => {
  expect(followed('  m: old', after)).toEqual([name, text]);
});
