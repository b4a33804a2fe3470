// The conditions of checks and hints.
import { askAboutInput, problemWithQuestion } from '../../analysis/index.ts';
import { quoted } from '../../base/index.ts';
import { isInOrBelow, joinPath } from '../../go/index.ts';
import type { StepKind } from '../../model/index.ts';
import { isEmpty, jsonText, toJsonValue, type Node } from '../../yaml/index.ts';
import type { Condition, FieldSelector, Files, Test } from '../course.ts';
import { COURSE_LIMITS } from './layout.ts';
import { entriesOf, fieldsOf, listOf, oneOf, readText, refuse } from './yaml-file.ts';

export const CONDITION_KEYS = [
  'expected',
  'exactly',
  'present',
  'absent',
  'count',
  'origin',
  'effect',
  'sameAs',
  'builds',
  'problem',
  'line',
  'setting',
  'in',
  'all',
  'any',
  'not',
] as const;

type ConditionFields = Partial<Record<(typeof CONDITION_KEYS)[number], Node>>;

/** The fields of a kustomization that `by` can name. */
const WRITERS = [
  'configMapGenerator',
  'secretGenerator',
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
  'namespace',
  'namePrefix',
  'nameSuffix',
  'labels',
  'commonLabels',
  'commonAnnotations',
  'replicas',
  'images',
  'replacements',
  'vars',
] as const satisfies StepKind[];

export interface LessonFiles {
  start: Files;
  solution: Files;
  wrongTurns: Map<string, Files>;
}

/** Reads the conditions of one goal. */
export class ConditionReader {
  /** Each folder that was named, in that order. */
  readonly folders = new Set<string>();
  readonly #lesson: LessonFiles;
  readonly #paths: string[];
  #count = 0;

  constructor(lesson: LessonFiles) {
    this.#lesson = lesson;
    this.#paths = Object.keys({ ...lesson.start, ...lesson.solution });
  }

  /** A file or a folder of the start or the solution. */
  path(node: Node): string {
    const path = joinPath(readText(node)) || '.';
    if (this.#paths.some((each) => isInOrBelow(each, path))) return path;
    return refuse(node, `Neither the start nor the solution has ${quoted(path)}.`);
  }

  folder(node: Node): string {
    const folder = this.path(node);
    if (this.#paths.includes(folder)) refuse(node, `${quoted(folder)} is a file. Name the folder to build.`);
    if (this.folders.add(folder).size <= COURSE_LIMITS.folders) return folder;
    return refuse(node, `A goal may build at most ${COURSE_LIMITS.folders} folders.`);
  }

  /** All of the fields must hold, in each folder of `in`, or else in `dir`. */
  condition(node: Node, fields: ConditionFields, dir: string): Condition {
    const dirs = fields.in ? listOf(fields.in).map((each) => this.folder(each)) : [dir];
    const all = dirs.flatMap((own): Condition[] => {
      const inner = (each: Node) => this.condition(each, fieldsOf(each, CONDITION_KEYS), own);
      const tests = this.#tests(fields);
      if ((this.#count += Math.max(1, tests.length)) > COURSE_LIMITS.conditions)
        refuse(node, `A goal may have at most ${COURSE_LIMITS.conditions} conditions.`);
      return [
        ...tests.map((test) => ({ dir: own, test })),
        ...listOf(fields.all).map(inner),
        ...(fields.any ? [{ any: listOf(fields.any).map(inner) }] : []),
        ...listOf(fields.not).map((each) => ({ not: inner(each) })),
      ];
    });
    return all.length > 0 ? { all } : refuse(node, 'This has no condition. Add one, such as `expected` or `absent`.');
  }

  #tests(fields: ConditionFields): Test[] {
    const { expected, exactly, present, absent, count, origin, effect, sameAs, builds, problem, line, setting } =
      fields;
    if (line && !problem) refuse(line, '`line` is the line of a `problem`, so it needs one beside it.');
    const versions = ['start', 'solution', ...[...this.#lesson.wrongTurns.keys()].map((name) => `wrong/${name}`)];
    const each = (node: Node | undefined, read: (item: Node) => Test) => listOf(node).map(read);
    const pairs = (node: Node | undefined, example: string, read: (fields: FieldSelector, value: Node) => Test) =>
      listOf(node).flatMap((item) => entriesOf(item, example).map(({ key, value }) => read(readSelector(key), value)));
    return [
      ...each(builds, (node) => ({ kind: 'builds', passes: oneOf(node, ['true', 'false'], 'allowed') === 'true' })),
      ...each(expected, (node) => readExpected([node], false)),
      ...(exactly ? [readExpected(listOf(exactly), true)] : []),
      ...each(present, (node) => ({ kind: 'present', fields: readSelector(node) })),
      ...each(absent, (node) => ({ kind: 'absent', fields: readSelector(node) })),
      ...pairs(count, 'Deployment/*: 2', (own, value) => ({ kind: 'count', fields: own, count: readCount(value) })),
      ...pairs(origin, 'Deployment/web/spec.replicas: base', (own, value) => this.#origin(own, value)),
      ...each(effect, (node) => this.#effect(node)),
      ...each(sameAs, (node) => ({ kind: 'sameAs', version: oneOf(node, versions, 'a version of this lesson') })),
      ...(problem
        ? [{ kind: 'problem', codes: listOf(problem).map(readText), lineHas: listOf(line).map(readText) } as const]
        : []),
      ...listOf(setting).flatMap(readSettings),
    ];
  }

  #origin(fields: FieldSelector, node: Node): Test {
    const { from, by } = node.kind === 'scalar' ? { from: node, by: undefined } : fieldsOf(node, ['from', 'by']);
    if (!from && !by) refuse(node, 'An origin needs `from`, `by` or both.');
    return {
      kind: 'origin',
      fields,
      from: from && this.path(from),
      by: by && oneOf(by, WRITERS, 'a field that writes'),
    };
  }

  #effect(node: Node): Test {
    const [, file = '', line = ''] = /^(.*):(\d+)$/.exec(readText(node)) ?? [];
    const question = askAboutInput({ files: this.#lesson.start }, file, Number(line));
    if (question.input.text) return { kind: 'effect', question };
    return refuse(node, 'This must name a line of the start that is not empty, such as `prod/kustomization.yaml:4`.');
  }
}

/** Each node is a document: its fields, or text in the form of the output. */
function readExpected(nodes: readonly Node[], isWhole: boolean): Test {
  const texts = nodes.map((node) => {
    const expected = node.kind === 'scalar' ? node.value : jsonText(toJsonValue(node));
    if (node.kind === 'scalar' ? !/^[^#\n]*:/m.test(expected) : isEmpty(node))
      refuse(node, 'This must have fields of the output, such as `kind: Deployment`.');
    const problem = problemWithQuestion({ expected });
    return problem ? refuse(node, `This YAML cannot be read. ${problem}`) : expected;
  });
  return { kind: 'expected', yaml: texts.join('\n---\n'), isWhole };
}

function readSelector(node: Node): FieldSelector {
  const [, kind, name, namespace, path] = /^(\w+|\*)\/([^/@]+)(?:@([^/]+))?(?:\/(.+))?$/s.exec(readText(node)) ?? [];
  if (kind && name) return { kind, name, ...(namespace && { namespace }), ...(path && { path }) };
  return refuse(node, 'This must be `KIND/NAME` or `KIND/NAME/PATH`, such as `Deployment/web/spec.replicas`.');
}

export function formatSelector({ kind, name, namespace, path }: FieldSelector): string {
  return `${kind}/${name}${namespace ? `@${namespace}` : ''}${path ? `/${path}` : ''}`;
}

function readCount(node: Node): number {
  return /^\d+$/.test(readText(node)) ? Number(readText(node)) : refuse(node, 'This must be a whole number.');
}

function readSettings(node: Node): Test[] {
  if (node.kind !== 'mapping') return [{ kind: 'setting', path: readText(node), value: undefined }];
  return node.entries.map(({ key, value }) => ({ kind: 'setting', path: readText(key), value: readText(value) }));
}
