// What a workspace wants of its output, and the parts of that which a build does not give.
import { groupBy, memoize } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import {
  idOfNode,
  type AbsentField,
  type FieldPath,
  type Question,
  type Resource,
  type Workspace,
} from '../../model/index.ts';
import { entriesByKey, field, nodeAt, sequence, textOf, toJsonTree, type Node } from '../../yaml/index.ts';
import { statesOf } from '../definitions.ts';
import { variationOf } from '../origins/charts.ts';
import { differences, isRising, type Difference } from './differences.ts';
import { readExpected } from './expected-text.ts';
import { isSameButForHash, withAnyHash, withoutHash } from './hashes.ts';
import { holds, holdsInOrder, isAlike, leavesOf, likeness, pairBest } from './likeness.ts';
import { fieldsAtQuestionPath } from './paths.ts';

/** A question of the page, or the whole expected output. */
export type AskedQuestion = (Question | { expected: string; isWhole: true }) & {
  /** For the goal of a lesson: the keys of the lists whose order does not count. The empty key is that of resources. */
  anyOrder?: readonly string[];
};

export interface KeyedQuestion {
  /** `expectedOutput`, `expectedAbsent.0` or `questions.0`: where the workspace keeps it. */
  readonly key: string;
  readonly question: AskedQuestion;
}

/** One way in which the output is not as wanted. With an empty path, it is about a whole resource. */
export interface Fact extends Difference {
  /** As it is in the output. Undefined for a resource that is missing, and for the order of resources. */
  readonly resource: Resource | undefined;
}

export function questionsOf(workspace: Workspace): KeyedQuestion[] {
  const { expectedOutput: expected, expectedPartial, expectedAbsent = [], questions = [] } = workspace;
  const output = expected?.trim() ? [expectedPartial ? { expected } : { expected, isWhole: true as const }] : [];
  return [
    ...output.map((question) => ({ key: 'expectedOutput', question })),
    ...expectedAbsent.map((absent, at) => ({ key: `expectedAbsent.${at}`, question: { absent } })),
    ...questions.map((question, at) => ({ key: `questions.${at}`, question })),
  ];
}

/** Why a question's YAML cannot be read, if it cannot. */
export function problemWithQuestion(question: AskedQuestion): string | undefined {
  const documents = 'expected' in question ? documentsOfQuestion(question) : [];
  return typeof documents === 'string' ? documents : undefined;
}

/** Empty if the question is met. Also empty if it is about an input line, or cannot be read. */
export function unmetFacts(trace: BuiltOutput, question: AskedQuestion): Fact[] {
  if ('absent' in question) return presentThoughUnwanted(trace, question.absent);
  const documents = 'expected' in question ? documentsOfQuestion(question) : [];
  if (typeof documents === 'string' || documents.length === 0) return [];
  const facts = 'isWhole' in question ? unmetOfWhole(trace, documents) : unmetOfPartial(trace, documents);
  const anyOrder = Array.isArray(question.anyOrder) ? question.anyOrder : [];
  // What a chart makes at random is different on each run, so no value of it is wrong.
  const isRandom = ({ actual }: Fact): boolean => !actual?.write && variationOf(trace, actual?.span) !== undefined;
  return facts.filter((fact) =>
    fact.kind === 'order' ? !anyOrder.includes(fact.path.at(-1) ?? '') : fact.kind !== 'value' || !isRandom(fact),
  );
}

/** What the workspace's questions want: whole resources, or parts of them. */
export function expectedDocuments(workspace: Workspace): Node[] {
  return questionsOf(workspace).flatMap(({ question }) => {
    const documents = 'expected' in question ? documentsOfQuestion(question) : [];
    return typeof documents === 'string' ? [] : documents;
  });
}

/** How far a build is from what is wanted: the number of values in these facts. */
export function distanceOf(facts: readonly Fact[]): number {
  const sizeOf = ({ kind, wanted, actual }: Fact): number =>
    kind === 'order' ? 1 : Math.max(1, leavesOf((wanted ?? actual)!).size);
  return facts.reduce((sum, fact) => sum + sizeOf(fact), 0);
}

/** A question is read once, however many builds are judged by it. */
const documentsOfQuestion = memoize((question: { expected: string }) =>
  readExpected(question.expected, !('isWhole' in question)),
);

/** A resource as it is printed, with the writes of its nodes. */
export const printedTree = memoize(({ node }: Resource): Node => toJsonTree(node));

function presentThoughUnwanted({ output }: BuiltOutput, { kind, name, namespace, path = '' }: AbsentField): Fact[] {
  return output.flatMap(({ resource }) => {
    const { id } = resource;
    if (id.kind !== kind || !isSameButForHash(id.name, name) || (namespace ?? id.namespace) !== id.namespace) return [];
    const tree = printedTree(resource);
    return fieldsAtQuestionPath(tree, path).map((at): Fact => ({
      kind: 'unwanted',
      resource,
      path: at,
      wanted: undefined,
      actual: nodeAt(tree, at),
    }));
  });
}

/** The order of resources does not count here. */
function unmetOfWhole({ output }: BuiltOutput, documents: readonly Node[]): Fact[] {
  const resources = output.map(({ resource }) => resource);
  const partners = pairDocuments(documents, resources, true);
  const paired = new Set(partners.values());
  return [
    ...documents.flatMap((document) => factsOf(partners.get(document), document, true)),
    ...resources.flatMap((resource) => (paired.has(resource) ? [] : factsOf(resource, undefined, true))),
  ];
}

function unmetOfPartial({ output }: BuiltOutput, documents: readonly Node[]): Fact[] {
  const resources = output.map(({ resource }) => resource);
  const trees = resources.map(printedTree);
  if (holdsInOrder(trees, documents)) return [];
  const named = documents.filter((document) => field(document, 'kind') && field(document, 'metadata', 'name'));
  const partners = pairDocuments(named, resources, false);
  const facts = documents.flatMap((document) =>
    named.includes(document) ? factsOf(partners.get(document), document, false) : unmetOfFragment(resources, document),
  );
  const paired = named.flatMap((document) => partners.get(document) ?? []);
  if (isRising(paired.map((resource) => resources.indexOf(resource)))) return facts;
  const [wanted, actual] = [paired, resources.filter((each) => paired.includes(each))].map((list) =>
    sequence(list.map(printedTree)),
  );
  return [...facts, { kind: 'order', resource: undefined, path: [], wanted, actual }];
}

function factsOf(resource: Resource | undefined, wanted: Node | undefined, isWhole: boolean, at: FieldPath = []) {
  const actual = resource && nodeAt(printedTree(resource), at);
  return differences(actual, wanted, isWhole, at).map((difference): Fact => ({ ...difference, resource }));
}

function pairDocuments(documents: readonly Node[], resources: readonly Resource[], isWhole: boolean) {
  const partners = new Map<Node, Resource>();
  const shared = (document: Node, resource: Resource): number => likeness(printedTree(resource), document);
  const pairWithin = (keyOf: (tree: Node) => string, score: (document: Node, resource: Resource) => number): void => {
    const taken = new Set(partners.values());
    const free = resources.filter((resource) => !taken.has(resource));
    const byKey = new Map(groupBy(free, ({ node }) => keyOf(node)).map((group) => [keyOf(group[0].node), group]));
    for (const group of groupBy(documents, keyOf)) {
      const own = new Map<Node, Resource>();
      pairBest(
        own,
        group.filter((document) => !partners.has(document)),
        byKey.get(keyOf(group[0])) ?? [],
        score,
      );
      for (const [document, resource] of own) partners.set(document, resource);
    }
  };
  const kindOf = (tree: Node): string => idOfNode(tree).kind;
  const nameOf = (tree: Node): string => idOfNode(tree).name;
  pairWithin(
    (tree) => `${kindOf(tree)} ${withAnyHash(nameOf(tree))}`,
    (document, resource) =>
      1 + Number(idOfNode(document).namespace === resource.id.namespace) + shared(document, resource),
  );
  pairWithin(kindOf, (document, resource) => {
    const name = nameOf(document);
    const names = statesOf(resource).map(({ id }) => id.name);
    const share = shared(document, resource);
    if (names.some((each) => withoutHash(each) === withoutHash(name))) return 3 + share;
    if (names.some((each) => isAlike(each, name))) return 1 + share + Number(withoutHash(name).includes(names.at(-1)!));
    return share > (isWhole ? 0.4 : 0.6) ? share : 0;
  });
  if (isWhole) pairWithin(nameOf, (document, resource) => Math.max(0, shared(document, resource) - 0.4));
  return partners;
}

/** A fragment that does not name its resource, and may start anywhere inside one, is held to the part most like it. */
function unmetOfFragment(resources: readonly Resource[], fragment: Node): Fact[] {
  let best = { score: 0, resource: undefined as Resource | undefined, path: [] as FieldPath };
  const kind = textOf(field(fragment, 'kind'));
  const visit = (resource: Resource, node: Node, path: FieldPath): void => {
    if (node.kind === fragment.kind && (path.length > 0 || kind === '' || kind === resource.id.kind)) {
      const score = holds(node, fragment) ? Infinity : likeness(node, fragment) + sharedKeys(node, fragment) / 10;
      if (score > best.score) best = { score, resource, path };
    }
    if (node.kind === 'sequence') node.items.forEach((item, at) => visit(resource, item, [...path, at]));
    for (const [key, { value }] of entriesByKey(node)) visit(resource, value, [...path, key]);
  };
  for (const resource of resources) visit(resource, printedTree(resource), []);
  return factsOf(best.resource, fragment, false, best.path);
}

function sharedKeys(actual: Node | undefined, wanted: Node): number {
  if (wanted.kind === 'sequence') {
    const [first, own] = [wanted.items[0], actual?.kind === 'sequence' ? actual.items[0] : undefined];
    return first ? sharedKeys(own, first) : 0;
  }
  return [...entriesByKey(wanted)].reduce((sum, [key, { value }]) => {
    const own = field(actual, key);
    return own ? sum + 1 + sharedKeys(own, value) : sum;
  }, 0);
}

type BuiltOutput = Pick<Trace, 'output' | 'layer'>;
