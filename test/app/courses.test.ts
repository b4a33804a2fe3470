import 'fake-indexeddb/auto';
import { createStore, get, set } from 'idb-keyval';
import { expect, test } from 'vitest';
import { StoredCourses } from '../../src/app/storage/courses.ts';
import { readCourse } from '../../src/course/format/read-course.ts';
import { checkCourse } from '../../src/course/judging/check-course.ts';
import { Engine } from '../../src/engine/build.ts';
import { resolveAddress } from '../../src/project/files/addresses.ts';

// Every later release must open this whole. Change nothing.
const FORMAT_1 =
  '#v1.479.pVc9T8MwEP0rJzF0IQHUja1iYGKCsUMt16qtpKmELWiF8t95d87lgwZUlTG28s737u75WSkqETXEJ6wzL-wc5mjq88neRUp0aVqXX2Tz9xXCj6POsvOzkc4aByD3D0W0psYsQiXSr8U7B-tbcgICFeOfrsGZODOdz_6-HIzaON4nnPzuLjSFkPAPJq4JvjuYWgOw4Uc9OW1414OtHL7m-gEi4p2tNFByRwAvNvzjhryJtOzrvOgc5BENkID3tzKPLAh9DQlQq9vSR9ga2miZN_UUb97JkQmtcIqEs4REoZPGIO-oLEHAAvwKCNI068aHQRIVyyQSmiI5KMOJOn0o6cVUjhJiWW_w_gEy5fTLjC01fcSyFHVKOYOX-y0Iv6FXXpk443XzHD5chzYi8hYGc0uYXmxyYElS00NUmSUeda0mP9gMssCcBVBt7N4VSPEdr9UUUg1mVUWAk2iFfaC07Tcc8bf778f';

const store = createStore('kustomize-playground-courses', 'courses');

test('a course of format 1 opens from its link and from its record', async () => {
  const { kind, files } = await resolveAddress(FORMAT_1);
  expect(kind).toBe('course');
  await set('acme-intro', { format: 1, title: 'Kustomize at Acme', files }, store);
  const course = readCourse((await new StoredCourses().get('acme-intro'))!.files);
  expect(course).toMatchObject({
    id: 'acme-intro',
    lessons: [{ id: 'scale', goal: { locked: ['base/deployment.yaml'] } }],
  });
  expect(checkCourse(course, new Engine())).toEqual([]);
});

test('the record of a later release is not overwritten, and the course lasts as long as the page', async () => {
  await set('later', { format: 2 }, store);
  const courses = new StoredCourses();
  await courses.put('later', { title: 'Now', files: {} });
  expect([await get('later', store), courses.isStored('later')]).toEqual([{ format: 2 }, false]);
  expect(await courses.get('later')).toMatchObject({ title: 'Now' });
});
