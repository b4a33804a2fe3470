// Whether a learner's files meet a condition, and if not, why not.
import {
  formatQuestionPath,
  kindAndName,
  printedTree,
  questionStatuses,
  unmetFacts,
  type AskedQuestion,
} from '../../analysis/index.ts';
import { counted, folderName, getOrCreate, quoted } from '../../base/index.ts';
import { answerWithoutFix } from '../../diagnostics/index.ts';
import type { Engine } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { childrenOf, isNull, itemsOf, textOf } from '../../yaml/index.ts';
import { versionOf, type Condition, type FieldSelector, type Lesson, type Test } from '../course.ts';
import { folderBuilds, type FolderBuild, type SelectedField } from './folder-build.ts';

type TestOf<Kind> = Extract<Test, { kind: Kind }>;

export class Conditions {
  readonly build: (dir: string) => FolderBuild;
  readonly #lesson: Lesson;
  readonly #engine: Engine;
  readonly #versions = new Map<string, (dir: string) => FolderBuild>();

  constructor(lesson: Lesson, workspace: Workspace, engine: Engine) {
    this.#lesson = lesson;
    this.#engine = engine;
    this.build = folderBuilds(workspace, engine);
  }

  /** The build of a folder in the start, the solution or a wrong turn. */
  buildOf(version: string, dir: string): FolderBuild {
    return getOrCreate(this.#versions, version, () => folderBuilds(versionOf(this.#lesson, version), this.#engine))(
      dir,
    );
  }

  /** Undefined if it needs the output of a build that fails. So `not` does not make a failure count as a success. */
  holds(condition: Condition): boolean | undefined {
    if ('test' in condition) return this.#passes(condition.test, condition.dir);
    if ('not' in condition) {
      const inner = this.holds(condition.not);
      return inner === undefined ? undefined : !inner;
    }
    const [parts, decisive] = 'all' in condition ? [condition.all, false] : [condition.any, true];
    let result: boolean | undefined = !decisive;
    for (const part of parts) {
      const own = this.holds(part);
      if (own === decisive) return decisive;
      if (own === undefined) result = undefined;
    }
    return result;
  }

  /** The answer to the first unmet question in a condition. */
  whyNot(condition: Condition): string | undefined {
    if ('not' in condition || this.holds(condition) !== false) return undefined;
    if ('test' in condition) {
      const answer = this.#answer(condition.test, condition.dir);
      const isElsewhere = answer && condition.dir !== this.#lesson.start.dir;
      return isElsewhere ? `In the output of ${folderName(condition.dir)}: ${answer}` : answer;
    }
    for (const part of 'all' in condition ? condition.all : condition.any) {
      const answer = this.whyNot(part);
      if (answer) return answer;
    }
    return undefined;
  }

  #passes(test: Test, dir: string): boolean | undefined {
    const build = this.build(dir);
    const { result, trace } = build;
    if (test.kind === 'builds') return result.ok === test.passes;
    if (test.kind === 'problem') return hasProblem(build, test);
    if (test.kind === 'setting') return hasSetting(build, test);
    if (test.kind === 'sameAs' && !this.buildOf(test.version, dir).result.ok)
      return !result.ok && build.problems[0]?.title === this.buildOf(test.version, dir).problems[0]?.title;
    if (!result.ok) return undefined;
    switch (test.kind) {
      case 'expected':
        return unmetFacts(trace, this.#question(test, dir)!).length === 0;
      case 'sameAs':
        // An empty expected output asks for nothing.
        if (this.buildOf(test.version, dir).trace.output.length === 0) return trace.output.length === 0;
        return unmetFacts(trace, this.#question(test, dir)!).length === 0;
      case 'effect':
        return questionStatuses({ ...trace.workspace, questions: [test.question] }, result).at(-1)?.isMet === true;
      case 'present':
      case 'absent':
        return build.select(test.fields).length > 0 === (test.kind === 'present');
      case 'count':
        return countOf(build, test.fields) === test.count;
      case 'origin':
        return build.select(test.fields).length > 0 && !otherOrigin(build, test);
    }
  }

  #question(test: Test, dir: string): AskedQuestion | undefined {
    const { anyOrder } = this.#lesson.goal;
    switch (test.kind) {
      case 'expected':
        return outputQuestion(test.yaml, test.isWhole, anyOrder);
      case 'sameAs': {
        const { result } = this.buildOf(test.version, dir);
        return result.ok ? outputQuestion(result.yaml, true, anyOrder) : undefined;
      }
      case 'effect':
        return test.question;
      case 'absent': {
        const { owner, path } = this.build(dir).select(test.fields)[0]!;
        const { kind, name, namespace } = owner.resource.id;
        return { absent: { kind, name, namespace, path: formatQuestionPath(printedTree(owner.resource), path) } };
      }
      default:
        return undefined;
    }
  }

  #answer(test: Test, dir: string): string | undefined {
    const build = this.build(dir);
    if (!build.result.ok) return undefined;
    const question = this.#question(test, dir);
    if (question) return answerWithoutFix(build.result, question, this.#engine);
    if (!('fields' in test)) return undefined;
    const subject = describeSelector(test.fields);
    if (test.kind === 'count') {
      const found = counted(countOf(build, test.fields), test.fields.path ? 'item' : 'resource');
      return `The output has ${found} for ${subject}, and the goal is ${test.count}.`;
    }
    const writer = test.kind === 'origin' ? otherOrigin(build, test) : undefined;
    if (!writer) return `The output does not have ${subject}.`;
    const how = writer.kind === 'file' ? '' : `, through ${quoted(writer.kind)} of ${folderName(writer.layer)}`;
    return `The value of ${subject} comes from ${quoted(writer.file ?? writer.layer)}${how}. The goal asks for another origin.`;
  }
}

/**
 * The order of resources never counts in a goal. That of `env` counts only where one variable can use another, which
 * must then come before it.
 */
export function outputQuestion(expected: string, isWhole: boolean, lists: readonly string[] = []): AskedQuestion {
  const anyOrder = ['', ...lists, ...(/\bvalue"?:.*\$\(/.test(expected) ? [] : ['env'])];
  return isWhole ? { expected, anyOrder, isWhole } : { expected, anyOrder };
}

function hasProblem({ problems }: FolderBuild, { codes, lineHas }: TestOf<'problem'>): boolean {
  const isAtLine = (excerpt: string) =>
    lineHas.length === 0 || lineHas.some((text) => excerpt.toLowerCase().includes(text.toLowerCase()));
  return problems.some(({ code, excerpt }) => codes.includes(code) && isAtLine(excerpt));
}

function hasSetting(build: FolderBuild, { path, value }: TestOf<'setting'>): boolean {
  const node = build.setting(path);
  if (!node || isNull(node)) return false;
  return value === undefined || [node, ...itemsOf(node)].some((each) => textOf(each) === value);
}

function countOf(build: FolderBuild, fields: FieldSelector): number {
  const sizeOf = ({ node }: SelectedField) => (!fields.path || node.kind === 'scalar' ? 1 : childrenOf(node).length);
  return build.select(fields).reduce((sum, each) => sum + sizeOf(each), 0);
}

function otherOrigin(build: FolderBuild, { fields, from, by }: TestOf<'origin'>) {
  return build
    .select(fields)
    .flatMap((each) => build.writersOf(each))
    .find(({ layer, kind, file }) => (from !== undefined && from !== layer && from !== file) || (by ?? kind) !== kind);
}

function describeSelector({ kind, name, path }: FieldSelector): string {
  const anyName = kind === '*' ? 'any resource' : `any ${kind}`;
  const resource = name === '*' ? anyName : kindAndName({ kind: kind === '*' ? 'resource' : kind, name });
  return path ? `${quoted(path)} in ${resource}` : resource;
}
