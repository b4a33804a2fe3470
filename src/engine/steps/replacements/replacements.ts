import { memoize } from '../../../base/index.ts';
import {
  listOf,
  replacement as shape,
  type FieldOptions,
  type Replacement,
  type ReplacementField,
  type Step,
  type StepEvent,
} from '../../../model/index.ts';
import { scalar, type Node, type Scalar } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import { decodeConfig } from '../../files/decode.ts';
import { loadFile } from '../../files/folder.ts';
import { readAsConfig } from '../../files/parse.ts';
import { withBuildAnnotationsShown } from '../../resource/build-annotations.ts';
import type { BuildContext, LayerContext } from '../../resource/build-context.ts';
import type { ResourceChange } from '../../resource/next-state.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import type { Action } from '../action.ts';
import { copyInto } from './copy.ts';
import { readSource } from './source.ts';
import { fieldPathsOf, selectTargets, targetFields } from './targets.ts';

export function replacementsActions(
  context: LayerContext,
  entries: readonly (Replacement | ReplacementField)[],
): Action[] {
  return entries
    .flatMap((entry) => ('path' in entry && entry.path.value !== '' ? loadReplacements(context, entry) : [entry]))
    .map((replacement) => ({
      kind: 'replacements',
      reads: 'replacement-source',
      node: replacement.node,
      subject: replacement.source?.fieldPath.value ?? '',
      fields: targetFields(context.build.flags, replacement.targets),
      events: [replacement.source, ...replacement.targets].flatMap((each) => unreadOptions(each?.options)),
      run: (resources, step) => runReplacement(context.build, resources, step, replacement),
    }));
}

/** A file holds one replacement or a list of them. */
function loadReplacements(
  context: LayerContext,
  { node, path, source, targets }: ReplacementField,
): readonly Replacement[] {
  if (source || targets.length > 0) fail({ code: 'replacement-path-and-inline', span: path.span, node });
  const { build } = context;
  const tree = readAsConfig(build, loadFile(context, path).source);
  if (tree.kind === 'scalar') fail({ code: 'replacement-file-shape', span: tree.span, node: tree });
  return tree.kind === 'sequence' ? decodeConfig(tree, listOf(shape), build) : [decodeConfig(tree, shape, build)];
}

function unreadOptions(options: FieldOptions | undefined): StepEvent[] {
  const [index, encoding] = [options?.given.get('index'), options?.given.get('encoding')];
  const events: StepEvent[] = [];
  if (index && options?.delimiter.value === '')
    events.push({ kind: 'option-ignored', option: index, why: 'needs-delimiter' });
  if (encoding) events.push({ kind: 'option-ignored', option: encoding, why: 'never-read' });
  return events;
}

function runReplacement(build: BuildContext, resources: ResourceSet, step: Step, replacement: Replacement): void {
  const { node, given, source, sourceValue, targets } = replacement;
  const hasValue = given.has('sourceValue');
  // In a kustomization an empty list is dropped on the way to the built-in, but not in a file of replacements.
  const hasTargets = targets.length > 0 || (given.has('targets') && !('path' in replacement));
  if (!(source || hasValue) || !hasTargets) fail({ code: 'replacement-incomplete', span: node.span, node });
  if (source && hasValue) fail({ code: 'replacement-two-sources', span: sourceValue.span, node });
  const constant = constantOf(sourceValue);
  const value = source ? readSource(build, resources, source, step) : (): Node => constant;

  for (const target of targets) {
    const { select, options } = target;
    const paths = fieldPathsOf(target);
    for (const slot of selectTargets(build, resources, target, step)) {
      for (const path of paths) {
        if (!select) continue;
        const copy = { value: value(), path, options, select };
        const change: ResourceChange = (resource, recorder) =>
          withBuildAnnotationsShown(resource, (document) => copyInto(build, recorder, document, copy));
        resources.edit(slot, step, change, () => [copy.value]);
      }
    }
  }
}

const constantOf = memoize(({ value, span }: Scalar): Node => scalar(value, '', 'plain', span));
