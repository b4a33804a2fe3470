// What became of the settings that no step has as its own entry: options for other steps, and field specs.
import { counted, folderName, listed, quoted } from '../../base/index.ts';
import { fieldsReached, specsReach, type Trace } from '../../engine/index.ts';
import { selectsGvk, type FieldSpec, type Layer, type Step } from '../../model/index.ts';
import { field, itemsOf, nodesIn, settingOf, textOf, visibleSpan, type Entry, type Node } from '../../yaml/index.ts';
import { decisionsIn } from '../decisions/decisions.ts';
import { layersOf } from '../decisions/loaded-later.ts';
import { labelled, stepName } from '../decisions/story.ts';
import { fileAndLine } from '../names-in-words.ts';
import { spanKey } from '../node-keys.ts';
import { allSteps } from '../steps/steps.ts';
import { documentsIn } from '../workspace-files.ts';
import { effectOfDecision, produced, search, type Effect } from './effect.ts';
import type { InputLine } from './input-line.ts';
import { referencesOf } from './steps-of-line.ts';

const ADDS_FIELD_SPECS: Effect = {
  kind: 'configures',
  text: 'It tells the steps of this and later kustomizations about more fields.',
};
const GIVES_SCHEMA: Effect = { kind: 'configures', text: 'It is part of the schema by which patches merge lists.' };

export function effectOfSetting(trace: Trace, input: InputLine): Effect | undefined {
  const layer = [trace.layer, ...allSteps(trace.layer).map(({ inner }) => inner)].find((each) =>
    input.overlaps(each?.node.span),
  );
  const entry = layer?.node.kind === 'mapping' ? layer.node.entries.find((each) => input.isIn(each)) : undefined;
  if (!layer || !entry) return effectOfFieldSpec(trace, input) ?? effectOfSettingsFile(trace, input);
  switch (textOf(entry.key).toLowerCase()) {
    case 'generatoroptions':
      return effectOfGeneratorOptions(layer, entry);
    case 'vars':
      return effectOfVars(
        trace,
        itemsOf(entry.value).filter((each) => input.overlaps(entry.key.span) || input.overlaps(each.span)),
      );
    case 'sortoptions':
      return onlyAtTheTop(trace, layer, entry, 'It decides the order of the resources.');
    case 'buildmetadata':
      return onlyAtTheTop(trace, layer, entry, 'It asks for annotations that say where each resource comes from.');
    case 'configurations':
    case 'crds':
      return ADDS_FIELD_SPECS;
    case 'openapi':
      return GIVES_SCHEMA;
    case 'kind':
    case 'apiversion':
      return {
        kind: 'configures',
        text: `It says that this is a ${layer.isComponent ? 'Component' : 'Kustomization'}.`,
      };
    default:
      return undefined;
  }
}

function effectOfGeneratorOptions({ dir, steps }: Layer, { key: { span } }: Entry): Effect {
  // The configuration of a plugin has a `kind`, and these options do not reach it.
  const generators = steps.filter(({ kind, node }) => kind.endsWith('Generator') && !field(node, 'kind'));
  if (generators.length > 0) {
    const names = listed(
      generators.map(({ subject }) => quoted(subject)),
      4,
    );
    return { kind: 'configures', text: `It applies to what ${folderName(dir)} generates: ${names}.` };
  }
  const title = `\`generatorOptions\` in ${folderName(dir)} applies to no generator`;
  const label = `\`generatorOptions\` at ${fileAndLine(span)} applies only to the \`configMapGenerator\` and \`secretGenerator\` of the same file, and that file has none. It does not reach the generators of a base or a component.`;
  return withoutEffect(title, span, label);
}

function onlyAtTheTop(trace: Trace, layer: Layer, { key }: Entry, text: string): Effect {
  if (layer === trace.layer) return { kind: 'configures', text };
  const name = quoted(textOf(key));
  const label = `${name} at ${fileAndLine(key.span)} counts only in the folder that is built, which is ${folderName(trace.workspace.dir)}.`;
  return withoutEffect(`${name} is ignored in a base or a component`, key.span, label);
}

function effectOfVars(trace: Trace, entries: readonly Node[]): Effect | undefined {
  const names = new Set(entries.map((entry) => spanKey(settingOf(entry, 'name')?.value.span)));
  const isByVar = ({ write }: Node): boolean => write?.step.kind === 'vars' && names.has(spanKey(write.span));
  const found = search(trace, isByVar, ({ node }) => isByVar(node));
  if (found.lines.length > 0) return produced(found, entries.length > 1 ? 'This field' : 'This var');
  const unused = decisionsIn(trace).find(({ kind, input }) => kind === 'var-unused' && input === entries[0]?.span);
  return unused && effectOfDecision(trace, unused);
}

function effectOfFieldSpec(trace: Trace, input: InputLine): Effect | undefined {
  const { nameReference = [], ...sections } = trace.config ?? {};
  const all = [
    ...Object.values<readonly FieldSpec[]>(sections).flat(),
    ...nameReference.flatMap(({ referrers }) => referrers),
  ];
  const spec = all.find(({ span }) => input.overlaps(span && visibleSpan(span)));
  if (!spec) return undefined;
  const users = new Set<Step | undefined>(
    [...layersOf(trace).keys()].filter(({ fields }) => fields?.specs.some(({ span }) => span === spec.span)),
  );
  const resources = trace.output.map(({ resource }) => resource).filter(({ id }) => selectsGvk(spec, id));
  const reached = resources.flatMap((resource) =>
    fieldsReached(
      specsReach(trace.flags, () => [spec]),
      resource,
    ),
  );
  const nodes = new Set(reached.flatMap((node) => nodesIn(node)));
  const found = search(
    trace,
    (node) => nodes.has(node),
    ({ step, depth }) => depth === 0 && users.has(step),
  );
  if (found.lines.length > 0) return produced(found, 'This field spec');
  const [user] = users;
  const path = quoted(spec.path);
  const reason = !user
    ? 'No step uses it. A field spec counts only for the steps of the kustomization that lists it, and of those above.'
    : resources.length === 0
      ? 'No resource has its group, version and kind.'
      : reached.length === 0
        ? `No resource of its kind has a field at ${path}. The parts of a path are separated by \`/\`, without the indexes of lists.`
        : `It leads to ${counted(reached.length, 'field')}, where ${stepName(user)} finds nothing to change.`;
  return withoutEffect(
    `The field spec ${path} changes nothing`,
    spec.span,
    `${fileAndLine(spec.span)} names the field ${path}. ${reason}`,
  );
}

function effectOfSettingsFile(trace: Trace, input: InputLine): Effect | undefined {
  const { file } = input.span.source;
  const listedAs = referencesOf(trace).find(({ path }) => path === file)?.field;
  if (listedAs === 'openapi.path') return GIVES_SCHEMA;
  if (listedAs !== 'configurations') return listedAs === 'crds' ? ADDS_FIELD_SPECS : undefined;
  // The build has no spec from this place, so kustomize took it for a repeat.
  const nodes = documentsIn(trace.workspace, file).flatMap((document) => nodesIn(document));
  const spec = nodes.find((node) => settingOf(node, 'path') && input.overlaps(node.span && visibleSpan(node.span)));
  if (!spec) return ADDS_FIELD_SPECS;
  const path = quoted(textOf(settingOf(spec, 'path')?.value));
  const label = `${fileAndLine(spec.span)} names the field ${path}. kustomize already has a field spec with this path for such a kind, so it leaves this one out.`;
  return withoutEffect(`The field spec ${path} is a repeat`, spec.span, label);
}

function withoutEffect(title: string, span: Node['span'], label: string): Effect {
  const story = { title, marks: [labelled(span, 'has no effect')], sentences: [labelled(span, label)] };
  return { kind: 'no-effect', text: `${title}.`, story };
}
