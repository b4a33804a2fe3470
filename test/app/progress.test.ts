import { expect, test } from 'vitest';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { Progress } from '../../src/app/storage/progress.ts';

const lesson = OWN_COURSE.lessons.find(({ id }) => id === 'generated-config')!;
const KEY = 'kustomize-playground/lesson/generated-config';

// Every later release must open this whole. Add to it, and change nothing.
const FORMAT_1 =
  '{"format":1,"done":true,"files":{"base/configmap.yaml":null,"base/kustomization.yaml":"# é\\r\\n","logo.bin":[0,255]},' +
  '"workspace":{"dir":"other","openFile":"logo.bin","release":"5.0.4","later":1,"folders":["empty"]}}';

const { 'base/configmap.yaml': _, ...kept } = lesson.start.files;
const WORK = {
  files: { ...kept, 'base/kustomization.yaml': '# é\r\n', 'logo.bin': new Uint8Array([0, 255]) },
  dir: 'other',
  openFile: 'logo.bin',
  release: '5.0.4',
  later: 1,
  folders: ['empty'],
};

function stored(record?: string) {
  const items = new Map(record ? [[KEY, record]] : []);
  const storage = { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => void items.set(key, value) };
  return { items, storage, progress: new Progress(() => storage) };
}

test('format 1 opens whole', () => {
  const { progress } = stored(FORMAT_1);
  expect(progress.isDone(lesson)).toBe(true);
  expect(progress.workspace(lesson)).toEqual(WORK);
});

test('edits are written in format 1, and the mark of a finished lesson outlasts them', () => {
  const { items, progress } = stored();
  progress.markDone(lesson);
  progress.saveEdits(lesson, WORK);
  expect(JSON.parse(items.get(KEY)!)).toEqual({
    ...JSON.parse(FORMAT_1),
    originals: {
      'base/configmap.yaml': lesson.start.files['base/configmap.yaml'],
      'base/kustomization.yaml': lesson.start.files['base/kustomization.yaml'],
      'logo.bin': null,
    },
  });
  expect(progress.isStored(lesson)).toBe(true);
});

test('where storage is blocked, progress lasts as long as the page', () => {
  const progress = new Progress(() => {
    throw new DOMException('', 'SecurityError');
  });
  progress.saveEdits(lesson, WORK);
  progress.markDone(lesson);
  expect([progress.workspace(lesson), progress.isDone(lesson), progress.isStored(lesson)]).toEqual([WORK, true, false]);
});

test('the record of a later release is not overwritten', () => {
  const { items, progress } = stored('{"format":2}');
  progress.saveEdits(lesson, WORK);
  expect([items.get(KEY), progress.isStored(lesson)]).toEqual(['{"format":2}', false]);
});

test.each(['{"form', '7', '{"format":1}'])('a damaged record, %s, opens the start', (record) => {
  expect(stored(record).progress.workspace(lesson)).toEqual(lesson.start);
});

test('a resumed lesson saves each edit, and another tab can tell that its files are out of date', () => {
  const { progress } = stored();
  const [here, elsewhere] = [progress.resume(lesson), progress.resume(lesson)];
  here.write('base/kustomization.yaml', '# mine');
  expect(progress.resume(lesson).state.workspace.files['base/kustomization.yaml']).toBe('# mine');
  expect([progress.hasOtherFiles(lesson, here), progress.hasOtherFiles(lesson, elsewhere)]).toEqual([false, true]);
});

test('each course has its own progress', () => {
  const { items, storage, progress } = stored();
  new Progress(() => storage, 'acme').markDone(lesson);
  expect([...items.keys()]).toEqual(['kustomize-playground/course/acme/lesson/generated-config']);
  expect([progress.isDone(lesson), new Progress(() => storage, 'other').isDone(lesson)]).toEqual([false, false]);
});

test('edits survive a correction of the lesson, and take it in where they can', () => {
  const withStart = (files) => ({ ...lesson, start: { dir: '.', files } });
  const first = withStart({ both: 'a\nb\nc\nd\n', clash: 'a\n', untouched: 'a\n', dropped: 'a\n' });
  const { progress } = stored();
  progress.markDone(first);
  const edits = { both: 'a\nb\nc\nd\nmine\n', clash: 'mine\n', own: 'mine\n' };
  progress.saveEdits(first, { dir: '.', files: { ...first.start.files, ...edits } });

  const corrected = withStart({ both: 'A\nb\nc\nd\n', clash: 'A\n', untouched: 'A\n', added: 'A\n' });
  const { workspace, conflicts } = progress.read(corrected);
  expect(workspace.files).toEqual({ ...edits, both: 'A\nb\nc\nd\nmine\n', untouched: 'A\n', added: 'A\n' });
  expect([conflicts, progress.isDone(corrected)]).toEqual([['clash'], true]);
});
