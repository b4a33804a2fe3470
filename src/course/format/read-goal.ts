// `goal.yaml`: the settings of a lesson, its checks and its hints.
import { isSameContent, quoted } from '../../base/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import { fileAt, HELM_VERSIONS, isRelease, type Workspace } from '../../model/index.ts';
import type { Node } from '../../yaml/index.ts';
import type { Condition, GoalRule, Hint, Lesson } from '../course.ts';
import { filesWhere } from './layout.ts';
import { CONDITION_KEYS, ConditionReader, type LessonFiles } from './read-condition.ts';
import { fieldsOf, lineOf, listOf, oneOf, readText, refuse, required } from './yaml-file.ts';

const KEYS = [
  'build',
  'editable',
  'locked',
  'open',
  'deletes',
  'release',
  'loadRestrictor',
  'helm',
  'shows',
  'anyOrder',
  'checks',
  'hints',
] as const;

export function readGoal(root: Node, files: LessonFiles): Pick<Lesson, 'goal' | 'start' | 'solution'> {
  const fields = fieldsOf(root, KEYS);
  const reader = new ConditionReader(files);
  const paths = (node: Node | undefined) => listOf(node).map((each) => reader.path(each));
  const dir = reader.folder(required(fields.build, root, 'build'));
  const checks = listOf(required(fields.checks, root, 'checks')).map((node) => readCheck(node, reader, dir));
  if (checks.length === 0) refuse(fields.checks!, 'A goal needs at least one check.');
  const hints = listOf(fields.hints).map((node) => readHint(node, reader, dir, [...files.wrongTurns.keys()]));

  const [editable, lockedPaths, deletes] = [paths(fields.editable), paths(fields.locked), paths(fields.deletes)];
  const isAmong = (path: string, named: string[]) => named.some((each) => isInOrBelow(path, each));
  const startPaths = Object.keys(files.start);
  const locked = startPaths.filter(
    (path) => isAmong(path, lockedPaths) || (fields.editable && !isAmong(path, editable)),
  );
  const solved = { files: filesWhere(files.solution, (path) => !isAmong(path, deletes)) };
  const changed = locked.find((path) => !isSameContent(files.start[path], fileAt(solved, path)));
  if (changed !== undefined) {
    const cause = isAmong(changed, lockedPaths) ? fields.locked : fields.editable;
    refuse(cause!, `This locks ${quoted(changed)}, which the solution changes.`);
  }

  const openFile = [...paths(fields.open), ...editable].find((path) => startPaths.includes(path));
  const start: Workspace = {
    files: files.start,
    dir,
    ...(openFile && { openFile }),
    ...(fields.release && { release: readRelease(fields.release) }),
    ...(fields.loadRestrictor && {
      loadRestrictor: oneOf(fields.loadRestrictor, ['rootOnly', 'none'], 'a load restrictor'),
    }),
    ...(fields.helm && { helm: oneOf(fields.helm, HELM_VERSIONS, 'a version of Helm') }),
  };
  const [shows, anyOrder] = [fields.shows && readText(fields.shows), listOf(fields.anyOrder).map(readText)];
  const dotted = listOf(fields.anyOrder).find((node) => /[./]/.test(readText(node)));
  if (dotted) refuse(dotted, 'Name a list by its own key alone, such as `args`.');
  return {
    start,
    solution: { ...start, ...solved },
    goal: { builds: [...reader.folders], locked, shows, anyOrder, checks, hints },
  };
}

function readCheck(node: Node, reader: ConditionReader, dir: string): GoalRule {
  const { text, ...fields } = fieldsOf(node, ['text', ...CONDITION_KEYS]);
  return {
    text: readText(required(text, node, 'text')),
    condition: reader.condition(node, fields, dir),
    line: lineOf(node),
  };
}

function readHint(node: Node, reader: ConditionReader, dir: string, known: string[]): Hint {
  const { text, wrong, ...fields } = fieldsOf(node, ['text', 'wrong', ...CONDITION_KEYS]);
  const wrongTurns = listOf(wrong).map((each) => oneOf(each, known, 'a folder in `wrong/`'));
  // With no condition, a hint is for a learner whose folders all give what one of its wrong turns gives.
  const isLike = (name: string): Condition => ({
    all: [...reader.folders].map((own) => ({ dir: own, test: { kind: 'sameAs', version: `wrong/${name}` } })),
  });
  const isByExample = wrongTurns.length > 0 && Object.keys(fields).length === 0;
  return {
    text: readText(required(text, node, 'text')),
    condition: isByExample ? { any: wrongTurns.map(isLike) } : reader.condition(node, fields, dir),
    line: lineOf(node),
    wrongTurns,
  };
}

function readRelease(node: Node): string {
  const release = readText(node).replace(/^v/, '');
  return isRelease(release) ? release : refuse(node, `The playground has no release ${quoted(readText(node))}.`);
}
