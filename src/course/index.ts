// Courses and examples: their format, judging a goal, and sharing.
export { carryEdits } from './carry-edits.ts';
export { formatProblem, type Course, type CourseProblem, type Files, type Lesson } from './course.ts';
export { EXAMPLES, START_EXAMPLE, type Example } from './examples/examples.ts';
export { COURSE_FOLDER, courseFilesIn, excessOf, isPartOfCourse, lessonFiles } from './format/layout.ts';
export { CourseError, readCourse } from './format/read-course.ts';
export { checkCourse } from './judging/check-course.ts';
export { judgeExercise, type ExerciseVerdict } from './judging/exercise.ts';
export { judge, type LessonVerdict } from './judging/judge.ts';
export { OWN_COURSE } from './lessons.ts';
export {
  atStep,
  startMaking,
  versionsOf,
  type LessonDraft,
  type MakingStep,
  type MakingWorkspace,
} from './making/lesson-draft.ts';
export { writeLesson, type GoalChoice } from './making/write-lesson.ts';
export { sharedCourse } from './sharing/shared-course.ts';
