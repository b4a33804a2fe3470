// The parts from which the story of a piece of input is told.
import { quoted } from '../../base/index.ts';
import { idOfNode, type Step, type StepKind } from '../../model/index.ts';
import { textOf, type Mapping, type Node, type Span } from '../../yaml/index.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { shortValue } from '../short-text.ts';

/** Backticks mark the user's own names in all its text. */
export interface Story {
  /** A headline that makes sense alone. */
  readonly title: string;
  /** The text to change, then the other places involved, each with a short label. */
  readonly marks: readonly LabelledSpan[];
  /** Whole sentences in the order that things happened. Each names its own file and line. */
  readonly sentences: readonly LabelledSpan[];
}

export interface LabelledSpan {
  readonly span: Span | undefined;
  readonly label: string;
}

export function labelled(span: Span | undefined, label: string): LabelledSpan {
  return { span, label };
}

const STEP_NAMES: Partial<Record<StepKind, string>> = {
  patches: 'the patch',
  patchesStrategicMerge: 'the patch',
  patchesJson6902: 'the patch',
  replacements: 'the replacement',
  configMapGenerator: 'the generator',
  secretGenerator: 'the generator',
  iamPolicyGenerator: 'the generator',
  helmCharts: 'the chart',
  valueAdd: 'the ValueAddTransformer',
  hash: 'the name hash',
  nameReferences: 'the update of name references',
  fluxLabels: 'Flux',
  fluxSecrets: 'Flux',
  fluxObjects: 'Flux',
  file: 'the entry',
  base: 'the entry',
  component: 'the component',
};

/** Such as "the patch" or "`replicas`". */
export function stepName({ kind }: Step): string {
  return STEP_NAMES[kind] ?? quoted(kind);
}

/** Such as "`replicas` at `kustomization.yaml:12`". */
export function stepAt(step: Step, span: Span | undefined = step.span): string {
  return `${stepName(step)} at ${fileAndLine(span)}`;
}

export function causeOf(node: Node | undefined): Span | undefined {
  return node?.write?.span ?? node?.span;
}

export function nameOfDocument(document: Mapping): string {
  return `the ${kindAndName(idOfNode(document))}`;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  '!!str': 'a string',
  '!!int': 'a number',
  '!!float': 'a number',
  '!!bool': 'a boolean',
  '!!null': 'null',
  '!!map': 'a mapping',
  '!!seq': 'a list',
};

export function typeName(tag: string): string {
  return TYPE_NAMES[tag] ?? 'a date';
}

const LONGEST_VALUE = 60;

/**
 * A story goes into bug reports and replies, so it does not quote what a Secret holds. Other values are quoted whole or
 * not at all, so that a secret in them can be found and masked.
 */
export function valueIn(kind: string, node: Node): string {
  if (kind === 'Secret') return 'a secret value';
  const text = textOf(node);
  return text.length > LONGEST_VALUE || text.includes('\n') ? 'a long text' : quoted(shortValue(node));
}
