// "Patch this field": a patch in the folder being built that sets one field of the output to the value it has.
import type { Builder, BuildResult } from '../../engine/build.ts';
import type { Resource } from '../../engine/resource/resource.ts';
import type { FieldPath, Layer, Step, StepKind } from '../../engine/trace/step.ts';
import { traceOf, type Trace } from '../../engine/trace/trace.ts';
import type { Range, Workspace } from '../../engine/workspace.ts';
import { textOf, type Node } from '../../engine/yaml/node.ts';
import { pathOfField } from '../../engine/yaml/print.ts';
import { rangeOf, type Span } from '../../engine/yaml/source.ts';
import { applyEdits } from '../fixes/apply.ts';
import { visibleSpan } from '../fixes/written.ts';
import { folderName, named, quoted } from '../words.ts';
import { kustomizationSource, statesOf } from '../layout.ts';
import { outputLineAt } from '../origins/output-lines.ts';
import { formatPath } from '../short-text.ts';
import { nodeAt, patchForms, plainValue, type PatchForm, type Plain } from './patch-forms.ts';
import { rewritesBetween } from './rewrites.ts';
import type { FieldPatch } from './views.ts';

const PATCHES: StepKind[] = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];
const BEFORE_A_NEW_PATCH: StepKind[] = [
  'file',
  'base',
  'component',
  'configMapGenerator',
  'secretGenerator',
  'iamPolicyGenerator',
  'patchesStrategicMerge',
  'patches',
];

/** Two builds prove a patch: as written it leaves the output the same, and with another value it changes the field. */
export function patchField(result: BuildResult, line: number, builder: Builder): FieldPatch {
  const trace = traceOf(result);
  const { workspace, layer } = trace;
  const outputLine = outputLineAt(trace, line);
  if (!result.ok || !layer || outputLine?.field.node.kind !== 'scalar') {
    return { text: 'This line has no value of its own. Pick one that has.', rewrites: [] };
  }
  const { resource } = outputLine.owner;
  const path = pathOfField(outputLine.field);
  const subject = `${quoted(formatPath(path))} of ${named(resource.id)}`;
  const isLate = (step: Step) => step.layer === layer.dir && !BEFORE_A_NEW_PATCH.includes(step.kind);
  const state = statesOf(resource).find(({ step }) => !isLate(step)) ?? resource;
  const printed = nodeAt(resource.node, path) ?? outputLine.field.node;
  const writes = writesTo(printed).filter(({ step }) => step.layer === layer.dir);

  const [newest] = writes;
  if (newest && PATCHES.includes(newest.step.kind)) {
    return {
      text: `A patch of this folder already sets ${subject}: change it here.`,
      rewrites: [],
      value: inside(newest.span),
    };
  }
  const value = plainValue(nodeAt(state.node, path) ?? printed);
  const proof = { trace, layer, builder, yaml: result.yaml, resource, path, value };
  for (const form of patchForms(trace, layer, state, path)) {
    const patched = proved(form, proof);
    if (!patched) continue;
    return {
      text: `Added a patch for ${subject}. Type its new value.`,
      rewrites: rewritesBetween(workspace, patched),
      value: valueRange(form, workspace, patched, layer.dir),
    };
  }
  const later = writes.find(({ step }) => isLate(step) && step.kind !== 'hash' && step.kind !== 'nameReferences');
  if (!later)
    return { text: `No patch in ${folderName(layer.dir)} was found that changes only ${subject}.`, rewrites: [] };
  return {
    text: `${quoted(later.step.kind)} sets ${subject} after the patches have run, so change it here.`,
    rewrites: [],
    value: inside(later.span),
  };
}

interface Proof {
  trace: Trace;
  layer: Layer;
  builder: Builder;
  yaml: string;
  resource: Resource;
  path: FieldPath;
  value: Plain;
}

function proved(form: PatchForm, { trace, builder, yaml, resource, path, value }: Proof): Workspace | undefined {
  const [same, other] = [value, another(value)].map((each) => applyEdits(trace.workspace, form.edits(each)));
  const unchanged = same && builder.build(same);
  if (!other || !unchanged?.ok || unchanged.yaml !== yaml) return undefined;
  const after = traceOf(builder.build(other));
  const step = after.layer?.steps.filter(({ kind }) => kind === 'patches')[form.position];
  const [change, ...more] = step?.changes ?? [];
  const patched = change?.after;
  if (!patched || more.length > 0) return undefined;
  const final = after.output.find((each) => statesOf(each.resource).includes(patched))?.resource;
  const reached = final && nodeAt(final.node, path);
  return reached && textOf(reached) !== textOf(nodeAt(resource.node, path)) ? same : undefined;
}

function another(value: Plain): Plain {
  if (typeof value === 'number') return value + 1;
  // Four more characters keep base64 valid.
  return typeof value === 'boolean' ? !value : `${value ?? ''}xxxx`;
}

/** Found by writing the patch once more, with a mark for its value. */
function valueRange(form: PatchForm, workspace: Workspace, patched: Workspace, dir: string): Range | undefined {
  const mark = 'VALUE_OF_THE_NEW_PATCH';
  const source = kustomizationSource(patched, dir);
  const marked = kustomizationSource(applyEdits(workspace, form.edits(mark)) ?? workspace, dir)?.text ?? '';
  const start = marked.indexOf(mark);
  if (!source || start < 0) return undefined;
  return inside({ source, start, end: start + mark.length + source.text.length - marked.length });
}

/** Without quotes or a block's header, so that typing over it keeps a string a string. */
function inside(whole: Span): Range {
  const span = visibleSpan(whole);
  const text = span.source.text.slice(span.start, span.end);
  const quote = /^(\\?["']).*\1$/s.exec(text)?.[1]?.length ?? 0;
  const header = /^[|>]\S*\s+/.exec(text)?.[0].length ?? 0;
  return rangeOf({ ...span, start: span.start + quote + header, end: span.end - quote });
}

/** Newest first, without side effects. */
function writesTo(node: Node) {
  const writes = [];
  for (let { write } = node; write; write = write.replaced?.write) if (!write.incidental) writes.push(write);
  return writes;
}
