// The lessons and examples, and judging a goal.
export { EXAMPLES, START_EXAMPLE, type Example } from './examples/examples.ts';
export { judge, questionsByFolder, type LessonVerdict } from './judge.ts';
export type { Lesson } from './lesson.ts';
export { LESSONS } from './lessons.ts';
