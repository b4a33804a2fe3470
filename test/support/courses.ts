import { readFileSync } from 'node:fs';
import { readCourse } from '../../src/course/format/read-course.ts';

const PAGE = readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8');

/** The example of docs/lessons.md: each code block there that follows the path of its file. */
export const SMALL_COURSE: Record<string, string> = Object.fromEntries(
  [...PAGE.matchAll(/^`([\w./-]+)`\n\n```\w+\n([^]*?)^```/gm)].map(([, path, text]) => [path, text]),
);

export const GOAL = '01-scale/goal.yaml';

export const lessonWith = (files: Record<string, string>) => readCourse({ ...SMALL_COURSE, ...files }).lessons[0]!;

export const withFiles = (workspace, files) => ({ ...workspace, files: { ...workspace.files, ...files } });
