// From a lesson that is being made to the files of a course.
import { parse, stringify } from 'yaml';
import { describeQuestion, kindAndName } from '../../analysis/index.ts';
import { counted, folderName, isSameContent, quoted, sentence } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import { fileAt, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import { jsonText, nodesIn, textOf } from '../../yaml/index.ts';
import type { Files } from '../course.ts';
import { COURSE_FILE, COURSE_FORMAT, COURSE_LIMITS, filesWhere, movedInto } from '../format/layout.ts';
import { formatSelector } from '../format/read-condition.ts';
import { CourseError, readCourse } from '../format/read-course.ts';
import { unusedFolders } from '../judging/broken-folder.ts';
import { checkCourse } from '../judging/check-course.ts';
import { folderBuilds, type FolderBuild } from '../judging/folder-build.ts';
import { changedFields, type ChangedField } from './changed-fields.ts';
import { versionsOf, type LessonDraft, type MakingWorkspace } from './lesson-draft.ts';

/** One thing that the teacher can tick. */
export interface GoalChoice {
  key: string;
  dir: string;
  text: string;
  isTicked: boolean;
  /** The further choice to require where the value comes from. */
  origin?: Pick<GoalChoice, 'key' | 'text' | 'isTicked'>;
}

export interface WrittenLesson {
  choices: GoalChoice[];
  /** How many changes past the limit are not offered. */
  more: number;
  /** Why the lesson is not ready. */
  problem?: string;
  /** The course, if it is ready. */
  files?: Files;
}

interface Candidate extends GoalChoice {
  /** In the form of `goal.yaml`. */
  condition: object;
}

const MOST_CHOICES = 200;
/** Any other value would be cut or escaped in a sentence, and a secret in it would then not be found. */
const PLAIN = /^[^\n"'`\\]{0,60}$/;
const PUBLIC_IN_SECRET = /^(?:type$|metadata\.(?:name|namespace|labels)\b)/;
const FOLDER = '01-lesson';

export function writeLesson(workspace: MakingWorkspace, engine: Engine): WrittenLesson {
  const { lessonDraft: draft, dir, release, loadRestrictor, helm } = workspace;
  const { start, solution } = versionsOf(workspace);
  const before = folderBuilds({ files: start, dir, release, loadRestrictor, helm }, engine);
  const after = folderBuilds({ files: solution, dir, release, loadRestrictor, helm }, engine);
  if (!after(dir).result.ok) {
    const cause = workspace.remotes?.length ? ' A lesson cannot use remotes: name their copies by path.' : '';
    return { choices: [], more: 0, problem: `Your solution does not build ${folderName(dir)}.${cause}` };
  }
  const others = unusedFolders({ files: solution }).filter((each) => each !== dir);
  const dirs = [dir, ...others.slice(0, COURSE_LIMITS.folders - 1)].filter(
    (each) => after(each).result.ok && (each === dir || after(each).trace.output.length > 0),
  );
  const all = dirs.flatMap((each) => candidatesIn(each, before(each), after(each), draft.ticks));
  const offered = all.slice(0, MOST_CHOICES);
  const listing = { choices: offered.map(({ condition: _, ...choice }) => choice), more: all.length - offered.length };
  const changes = offered.filter(({ condition }) => !('sameAs' in condition));
  if (changes.length === 0)
    return { ...listing, problem: 'The solution gives the same output as the start. Solve the task in step 2.' };
  if (!changes.some(({ isTicked }) => isTicked)) return { ...listing, problem: 'Tick at least one change.' };
  if (!draft.title.trim()) return { ...listing, problem: 'Give the lesson a title.' };

  const checks = offered.flatMap((each) => (each.isTicked ? checkOf(each, dir) : []));
  const files = courseFiles(draft, { ...workspace, files: start }, solution, checks);
  const problem = firstProblem(files, engine);
  return problem ? { ...listing, problem } : { ...listing, files };
}

function candidatesIn(dir: string, before: FolderBuild, after: FolderBuild, ticks: LessonDraft['ticks']): Candidate[] {
  const changes = changedFields(before, after);
  if (changes.length === 0) {
    const key = `${dir} same`;
    return [
      { key, dir, text: 'The output stays as it is', isTicked: ticks[key] ?? true, condition: { sameAs: 'start' } },
    ];
  }
  const keyOf = ({ fields, isOrder }: ChangedField) => `${dir} ${formatSelector(fields)}${isOrder ? ' order' : ''}`;
  const unique = new Map(changes.map((change) => [keyOf(change), change]));
  return [...unique].map(([key, change]) => {
    // If the new name of a resource does not matter, its other fields must not ask for that name.
    const nameKey = keyOf({ fields: { ...change.fields, path: 'metadata.name' } });
    const hasAnyName = key !== nameKey && unique.has(nameKey) && ticks[nameKey] === false;
    const { text, condition, selector } = conditionOf(change, hasAnyName);
    const isTicked = ticks[key] ?? !change.isOrder;
    if (change.layer === undefined) return { key, dir, text, isTicked, condition };
    const originKey = `${key} origin`;
    const origin = { key: originKey, text: `set by ${folderName(change.layer)}`, isTicked: ticks[originKey] ?? false };
    const required = origin.isTicked && { origin: { [selector]: change.layer } };
    return { key, dir, text, isTicked, origin, condition: { ...condition, ...required } };
  });
}

function conditionOf({ fields, expected, count, isOrder }: ChangedField, hasAnyName: boolean) {
  const selector = formatSelector(hasAnyName ? { ...fields, name: '*' } : fields);
  const subject = `${quoted(fields.path ?? '')} in ${kindAndName(fields)}`;
  if (count !== undefined)
    return {
      selector,
      text: `${subject} should have ${counted(count, 'item')}`,
      condition: { count: { [selector]: count } },
    };
  if (!expected) return { selector, text: describeQuestion({ absent: fields }), condition: { absent: selector } };
  const json = jsonText(expected);
  const wanted = parse(json, { intAsBigInt: true }) as { metadata: { name?: string } };
  if (hasAnyName) delete wanted.metadata.name;
  const mayBeSecret = fields.kind === 'Secret' && !PUBLIC_IN_SECRET.test(fields.path ?? '');
  const isQuotable = !fields.path || (!mayBeSecret && [...nodesIn(expected)].every((node) => PLAIN.test(textOf(node))));
  const text =
    isQuotable && !isOrder
      ? describeQuestion({ expected: json })
      : `${subject} should ${isOrder ? 'be in the order' : 'have the value'} of the solution`;
  const anyName = (words: string) => words.replace(kindAndName(fields), `A ${fields.kind}`);
  return { selector, text: hasAnyName ? anyName(text) : text, condition: { expected: wanted } };
}

function checkOf({ dir, text, origin, condition }: Candidate, shownDir: string): object {
  const whole = origin?.isTicked ? `${text}, ${origin.text}` : text;
  return dir === shownDir
    ? { text: whole, ...condition }
    : { text: `${sentence(folderName(dir))}: ${whole}`, in: dir, ...condition };
}

function courseFiles(draft: LessonDraft, start: Workspace, solution: Files, checks: object[]): Files {
  const { dir, release = NEWEST_RELEASE, loadRestrictor, helm } = start;
  const isChanged = (path: string) => !isSameContent(fileAt(start, path), fileAt({ files: solution }, path));
  const editable = Object.keys(start.files).filter(isChanged);
  const deletes = editable.filter((path) => !Object.hasOwn(solution, path));
  const goal = {
    build: dir,
    ...(draft.locks ? { editable } : { open: editable[0] }),
    ...(deletes.length > 0 && { deletes }),
    ...(release !== NEWEST_RELEASE && { release }),
    ...(loadRestrictor === 'none' && { loadRestrictor }),
    ...(helm && { helm }),
    checks,
  };
  const title = draft.title.trim();
  // kustomize reads YAML 1.1 too, in which more words need quotes.
  const yaml = (value: object) => stringify(value, { compat: 'yaml-1.1', lineWidth: 0, aliasDuplicateObjects: false });
  return {
    [COURSE_FILE]: yaml({ format: COURSE_FORMAT, id: draft.id, title }),
    [`${FOLDER}/text.md`]: `# ${title}\n\n${draft.text.trim()}\n`,
    [`${FOLDER}/goal.yaml`]: yaml(goal),
    ...movedInto(`${FOLDER}/start`, start.files),
    ...movedInto(`${FOLDER}/solution`, filesWhere(solution, isChanged)),
  };
}

function firstProblem(files: Files, engine: Engine): string | undefined {
  try {
    return checkCourse(readCourse(files), engine)[0]?.message;
  } catch (thrown) {
    if (thrown instanceof CourseError) return thrown.problems[0]!.message;
    throw thrown;
  }
}
