import { expect, test } from 'vitest';
import { carryEdits } from '../../src/course/carry-edits.ts';

const file = (letters: string) => ({ file: letters.replace(/./g, '$&\n') });

// Each row: the learner's lines, the teacher's, and both. The start is `abcde`.
test.each([
  ['abcdeX', 'Ybcde', 'YbcdeX'],
  ['aXcde', 'abce', 'aXce'],
  ['aXcdeZ', 'aXcde', 'aXcdeZ'],
  ['aXcde', 'aYcde', undefined],
  ['aXcde', 'abYde', undefined],
  ['abcdeX', 'abcdeY', undefined],
])('%s with the correction %s gives %s', (own, corrected, both) => {
  expect(carryEdits(file('abcde'), file(own), file(corrected))).toEqual({
    files: file(both ?? own),
    conflicts: both ? [] : ['file'],
  });
});
