// "Patch this field": finds or writes text in the folder being built, such that typing over it changes one field.
import {
  applyEdits,
  CLOSING_STEPS,
  formatPath,
  kindAndName,
  kustomizationSource,
  outputLineAt,
  PATCH_STEPS,
  sourceIn,
  statesOf,
} from '../../analysis/index.ts';
import { folderName, quoted, type Range } from '../../base/index.ts';
import { traceOf, type Builder, type BuildResult, type Trace } from '../../engine/index.ts';
import type { FieldPath, Resource, Step, StepKind, Workspace, Write } from '../../model/index.ts';
import {
  nodeAt,
  pathOfField,
  rangeOf,
  renderYaml,
  textAt,
  textOf,
  visibleSpan,
  type Node,
  type Span,
} from '../../yaml/index.ts';
import { rewritesBetween, type CodeAction } from './code-action.ts';
import { fieldChanges, type FieldChange } from './field-changes.ts';
import { patchForms, scalarValue, transformerForms, type PatchForm, type ScalarValue } from './patch-forms.ts';

const BEFORE_A_NEW_PATCH: StepKind[] = [
  'file',
  'base',
  'component',
  'configMapGenerator',
  'secretGenerator',
  'iamPolicyGenerator',
  'helmCharts',
  'patchesStrategicMerge',
  'patches',
];
const MOST_NAMED = 3;

/** The field to change, and the build that it is in. */
interface Target {
  trace: Trace;
  dir: string;
  builder: Builder;
  yaml: string;
  resource: Resource;
  path: FieldPath;
  printed: ScalarValue;
}

/** A workspace with the same output, and the text in it to type over. */
interface Editable {
  workspace: Workspace;
  value: Span;
}

/**
 * Two builds prove each answer: the patch as written keeps the output the same, and a different value reaches the
 * field.
 */
export function patchField(result: BuildResult, line: number, builder: Builder): FieldPatch {
  const trace = traceOf(result);
  const { workspace, layer } = trace;
  const outputLine = outputLineAt(trace, line);
  if (!result.ok || !layer || outputLine?.field.node.kind !== 'scalar') {
    return { text: 'This line has no value of its own. Pick a line that has a value.', rewrites: [] };
  }
  const { resource } = outputLine.owner;
  const path = pathOfField(outputLine.field);
  const node = nodeAt(resource.node, path) ?? outputLine.field.node;
  const target = { trace, dir: layer.dir, builder, yaml: result.yaml, resource, path, printed: scalarValue(node) };
  const subject = `${quoted(formatPath(path))} of ${kindAndName(resource.id)}`;
  const answer = (text: string, editable: Editable): FieldPatch => ({
    text,
    rewrites: rewritesBetween(workspace, editable.workspace),
    value: rangeOf(editable.value),
  });

  const isLate = ({ layer: dir, kind }: Step) => dir === layer.dir && !BEFORE_A_NEW_PATCH.includes(kind);
  const writes = writesTo(node).filter(({ step }) => step.layer === layer.dir && !CLOSING_STEPS.includes(step.kind));
  const [newest] = writes;
  const isPatched = newest !== undefined && PATCH_STEPS.includes(newest.step.kind);
  const existing = newest && (isPatched || isLate(newest.step)) ? editInPlace(newest, target) : undefined;
  if (isPatched && existing?.others.length === 0)
    return answer(`A patch of this folder already sets ${subject}: change it here.`, existing);

  const stateBefore = (isAfter: (step: Step) => boolean) => statesOf(resource).find(({ step }) => !isAfter(step));
  const early = stateBefore(isLate) ?? resource;
  // `images` would rewrite part of some values that the user may type, and none of others.
  const forms = writes.some(({ step }) => step.kind === 'images') ? [] : patchForms(trace, layer, early, path);
  const patch = firstProved(forms, early, target);
  if (patch) return answer(`Added a patch for ${subject}. Type its new value.`, patch);
  const failure = {
    text: `No patch in ${folderName(layer.dir)} was found that changes only ${subject}.`,
    rewrites: [],
  };
  if (!newest) return failure;

  const cause = `${quoted(newest.step.kind)} sets ${subject}${isLate(newest.step) ? ' after the patches have run' : ''}`;
  if (existing) return answer(`${cause}, so change it here.${whoElse(existing.others, resource)}`, existing);

  const last = stateBefore(({ kind }) => CLOSING_STEPS.includes(kind)) ?? resource;
  const late = firstProved(transformerForms(trace, layer, last, path), last, target);
  if (!late) return failure;
  return answer(`${cause}. Added a patch under \`transformers\`, which run later. Type its new value.`, late);
}

/** The text behind a write, if typing over it gives the field just what is typed. A bare string gets quotes. */
function editInPlace({ span: whole }: Write, target: Target): (Editable & { others: FieldChange[] }) | undefined {
  const span = inside(whole);
  const { file } = span.source;
  const probe = probeFor(target.printed);
  const isQuotable = typeof probe === 'string' && span.start === whole.start;
  for (const quote of isQuotable ? ['', '"', "'"] : ['']) {
    const holding = (text: string) =>
      applyEdits(target.trace.workspace, [{ kind: 'text', span, text: quote + text + quote }]);
    const changes = changesWith(holding(String(probe)), probe, target)?.changes;
    if (!changes) continue;
    const others = changes.filter(
      (change) => !isTarget(change, target) && textOf(change.after).includes(String(probe)),
    );
    if (quote === '') return { workspace: target.trace.workspace, value: span, others };
    const workspace = holding(textAt(span));
    const value = workspace && spanOfMark(workspace, holding(MARK), file);
    if (value && hasSameOutput(workspace, target)) return { workspace, value, others };
  }
  return undefined;
}

/** `state` is the resource as the patches find it. */
function firstProved(forms: PatchForm[], state: Resource, target: Target): Editable | undefined {
  const { trace, dir, path, printed } = target;
  const found = nodeAt(state.node, path);
  const value = found ? scalarValue(found) : printed;
  const probe = probeFor(value);
  const file = kustomizationSource(trace.workspace, dir)?.file ?? '';
  for (const form of forms) {
    const holding = (each: ScalarValue) => writePatch(form, each, trace.workspace, file);
    const workspace = holding(value);
    if (!workspace || !hasSameOutput(workspace, target)) continue;
    const probed = changesWith(holding(probe), probe, target);
    const step = probed?.trace.layer?.steps.filter(({ kind }) => kind === 'patches').at(form.position);
    // Other fields may follow, as a reference follows a name, but the patch itself must write only this one.
    const writesMore = probed?.changes.some((change) => !isTarget(change, target) && change.after.write?.step === step);
    if (step?.changes.length !== 1 || writesMore) continue;
    const marked = applyEdits(trace.workspace, form.edits(MARK));
    const span = spanOfMark(workspace, marked, file);
    if (span) return { workspace, value: inside(span) };
  }
  return undefined;
}

const MARK = 'VALUE_OF_THE_NEW_PATCH';
/** The spaces make `renderYaml` put it in quotes. */
const QUOTED_MARK = 'VALUE OF THE NEW PATCH';

/** A string is always written in quotes, so that `8080` or `true` typed over it is a string too. */
function writePatch(form: PatchForm, value: ScalarValue, workspace: Workspace, file: string): Workspace | undefined {
  if (typeof value !== 'string' || renderYaml(value) !== value) return applyEdits(workspace, form.edits(value));
  const marked = applyEdits(workspace, form.edits(QUOTED_MARK));
  const text = marked?.files[file];
  if (!marked || typeof text !== 'string') return undefined;
  return { ...marked, files: { ...marked.files, [file]: text.replace(QUOTED_MARK, () => value) } };
}

/** Where a value stands in `workspace`. `marked` is the same text with `MARK` in its place. */
function spanOfMark(workspace: Workspace, marked: Workspace | undefined, file: string): Span | undefined {
  const source = sourceIn(workspace, file);
  const markedText = (marked && sourceIn(marked, file)?.text) ?? '';
  const start = markedText.indexOf(MARK);
  if (!source || start < 0) return undefined;
  return { source, start, end: start + MARK.length + source.text.length - markedText.length };
}

/**
 * Another value of the same type. A string of digits shows whether the type is kept, and four digits are valid base64.
 */
function probeFor(value: ScalarValue): ScalarValue {
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'boolean') return !value;
  return value === '8086' ? '8087' : '8086';
}

function hasSameOutput(workspace: Workspace, { builder, yaml }: Target): boolean {
  const result = builder.build(workspace);
  return result.ok && result.yaml === yaml;
}

/** What a build with `probe` changes, if the field then holds it with its type, and nothing is added or removed. */
function changesWith(workspace: Workspace | undefined, probe: ScalarValue, target: Target) {
  const result = workspace && target.builder.build(workspace);
  if (!result?.ok) return undefined;
  const trace = traceOf(result);
  const changes = fieldChanges(target.trace, trace) ?? [];
  const after = changes.find((change) => isTarget(change, target))?.after;
  const value = after && scalarValue(after);
  // A name still gets its prefix, suffix and hash.
  const isName = target.path.join('/') === 'metadata/name' && typeof value === 'string';
  return (isName ? value.includes(String(probe)) : value === probe) ? { trace, changes } : undefined;
}

function isTarget({ resource, path }: FieldChange, target: Target): boolean {
  return resource === target.resource && JSON.stringify(path) === JSON.stringify(target.path);
}

function whoElse(others: FieldChange[], own: Resource): string {
  const names = [
    ...new Set(
      others.map(({ resource, path }) => (resource === own ? quoted(formatPath(path)) : kindAndName(resource.id))),
    ),
  ];
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  const list = new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_NAMED), ...more]);
  return list && ` That also changes ${list}.`;
}

/** Without quotes or a block's header, so that typing over it keeps a string a string. */
function inside(whole: Span): Span {
  const span = visibleSpan(whole);
  const text = textAt(span);
  const quote = /^(\\?["']).*\1$/s.exec(text)?.[1]?.length ?? 0;
  const header = /^[|>]\S*\s+/.exec(text)?.[0].length ?? 0;
  return { ...span, start: span.start + quote + header, end: span.end - quote };
}

/** Newest first, without side effects. */
function writesTo(node: Node): Write[] {
  const writes = [];
  for (let { write } = node; write; write = write.replaced?.write) if (!write.incidental) writes.push(write);
  return writes;
}

/** With no rewrites, `text` says why none is needed or would work. */
export interface FieldPatch extends CodeAction {
  /** The value to edit, once the rewrites are made. */
  value?: Range | undefined;
}
