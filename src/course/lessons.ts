// Our own lessons. The page downloads this module when it is first needed.
import { filesIn } from '../model/index.ts';
import type { Course } from './course.ts';
import { readCourse } from './format/read-course.ts';

const FILES = import.meta.glob<string>('./lessons/**', { query: '?raw', import: 'default', eager: true });

export const OWN_COURSE: Course = readCourse(filesIn(FILES, './lessons'));
