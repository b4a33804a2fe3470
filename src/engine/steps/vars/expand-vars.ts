import { compareBytes } from '../../../go/index.ts';
import { selectsGvk, type FieldSpec, type ReleaseFlags, type Step, type StepFields } from '../../../model/index.ts';
import { isNull, isString, mapItems, mapValues, resolveTag, revised, textOf, type Node } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import type { Accumulator } from '../../resource/accumulator.ts';
import { withBuildAnnotationsShown } from '../../resource/build-annotations.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { chargeCopy } from '../../resource/field-paths/copy-budget.ts';
import { editFields } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf, specsReach } from '../../resource/field-paths/field-test.ts';
import type { ResourceChange } from '../../resource/next-state.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { readVars, type VarValue } from './vars.ts';

/** Puts each var's value in place of `$(NAME)`, in the fields listed for that. There `$$` becomes `$`. */
export function expandVars(build: BuildContext, accumulator: Accumulator, step: Step): void {
  const { flags, warnings } = build;
  const { resources, config } = accumulator;
  const values = readVars(flags, accumulator);
  const unused = new Map(values);

  function expand(recorder: WriteRecorder, node: Node): Node {
    if (node.kind !== 'scalar' || !isString(node)) return node;
    const used: VarValue[] = [];
    const value = node.value.replace(/\$\$|\$\(([^)]*)\)/g, (written, name?: string) => {
      if (name) recorder.read(name);
      const found = name === undefined ? undefined : values.get(name);
      if (!found) return name === undefined ? '$' : written;
      if (found.text === undefined) warnings.push(badTypeWarning(found.node));
      else used.push(found);
      return found.text ?? written;
    });
    // A var that is the whole text keeps its type. Any other text becomes a string, even if it has no var.
    const [first] = used;
    const tag = first && node.value === `$(${first.variable.name.value})` ? first.tag : '!!str';
    const wasString = node.tag !== '' || node.style !== 'plain' || resolveTag(node.value) === '!!str';
    if (!first && value === node.value && wasString) return node;
    const expanded = revised(node, { value, tag, style: 'plain', tagged: false });
    chargeCopy(build.budget, expanded, 0, node.span);
    const because = used.map((each) => each.node);
    return recorder.write(
      expanded,
      node,
      first ? { span: first.variable.name.span ?? step.span, because } : recorder.sideEffect,
    );
  }

  const expandAll: ResourceChange = (resource, recorder) => {
    const change = (node: Node): Node => expandField(node, (text) => expand(recorder, text));
    return withBuildAnnotationsShown(resource, (node) =>
      editFields(node, resource.id, config.varReference, { recorder, flags, change }),
    );
  };
  const valueNamed = (name: string): unknown[] => [values.get(name)?.node, values.get(name)?.variable.name.span];
  for (const slot of resources.slots()) {
    for (const name of resources.edit(slot, step, expandAll, valueNamed))
      if (values.get(name)?.text !== undefined) unused.delete(name);
  }
  for (const [name, { variable }] of unused) step.events.push({ kind: 'var-unused', name, node: variable.node });
  if (unused.size > 0) warnings.push(`well-defined vars that were never replaced: ${[...unused.keys()].join()}`);
}

export function varFields(flags: ReleaseFlags, specs: readonly FieldSpec[]): StepFields {
  return { specs, test: fieldTestOf(specsReach(flags, ({ id }) => specs.filter((spec) => selectsGvk(spec, id)))) };
}

function expandField(node: Node, expand: (text: Node) => Node): Node {
  const expectString = (part: Node, isKey: boolean): Node =>
    isString(part) ? part : fail({ code: 'var-in-non-string', span: part.span, node: part, isKey });
  if (node.kind === 'scalar') return expand(node);
  if (node.kind === 'sequence') return mapItems(node, (item) => expand(expectString(item, false)));
  for (const { key } of node.entries) expectString(key, true);
  return mapValues(node, expand);
}

function badTypeWarning(node: Node): string {
  const type = node.kind === 'sequence' ? '[]interface {}' : 'map[string]interface {}';
  return `MakePrimitiveReplacer: bad replacement type=${type} val=${plainValue(node)}`;
}

/** Go's `%v`. */
function plainValue(node: Node): string {
  if (node.kind === 'scalar') return isNull(node) ? '<nil>' : node.value;
  if (node.kind === 'sequence') return `[${node.items.map(plainValue).join(' ')}]`;
  const entries = node.entries.toSorted((left, right) => compareBytes(textOf(left.key), textOf(right.key)));
  return `map[${entries.map(({ key, value }) => `${textOf(key)}:${plainValue(value)}`).join(' ')}]`;
}
