// "Nothing asks for it": the places where it could be asked for.
import {
  fileAndLine,
  kindAndName,
  PATCH_STEPS,
  statesOf,
  withAnyHash,
  withoutHash,
  type Edit,
} from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { firstState, splitImage } from '../../../engine/index.ts';
import type { Layer, Resource } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  keyOf,
  setField,
  textOf,
  type Node,
  type YamlFields,
} from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { entryOf, patchOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { toggle } from '../edits/entries.ts';
import { coverWithPatch, documentFor, extendPatch } from '../edits/patches.ts';
import { decodedBase64, putField, valueOf } from '../edits/values.ts';
import { followPath } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName, subjectOf } from '../words.ts';

export const MOST_LAYERS = 4;

export function notAsked(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind !== 'missing' && fact.kind !== 'value') return [];
  const states = statesOf(fact.resource);
  const first = firstState(fact.resource);
  const layers = outline.layersOf(fact.resource).toReversed();
  const components = outline.layers.filter(({ isComponent }) => isComponent);
  const settings = [...layers.slice(0, MOST_LAYERS), ...components.slice(0, 2)].flatMap((layer, at) =>
    inKustomization(fact, layer, at),
  );
  if (fact.kind === 'value' && states[0] === states.at(-1)) return settings;
  return [
    ...settings,
    ...states
      .filter(({ step }) => PATCH_STEPS.includes(step.kind))
      .slice(0, 4)
      .map((state) => inPatch(outline, fact, state)),
    ...(fact.kind === 'missing'
      ? states
          .filter(({ step }) => step.kind === 'file' || step.kind.endsWith('Generator'))
          .map((state) => inDefinition(fact, state))
      : []),
    ...(fact.kind === 'missing' && first.step.kind === 'helmCharts' ? [notPrinted(outline, fact, first)] : []),
  ];
}

export function nothingAsks(
  evidence: number,
  at: { span: Node['span'] } | undefined,
  text: string,
  propose: Cause['propose'],
): Cause {
  return {
    code: 'nothing-asks',
    evidence: EVIDENCE.nothingAsks + evidence,
    reason: 'nothing in the build asks for it',
    story: [told(at?.span, text)],
    marks: [mark(at, 'could ask for it')],
    propose,
  };
}

function inPatch(outline: BuildOutline, fact: ResourceFact, state: Resource): Cause {
  const document = documentFor(outline, state.step, state);
  const { holders = [] } = document ? followPath(document, fact, false) : {};
  const holder =
    keyOf(holders.at(-1)) ?? holders.at(-1) ?? patchOf(outline.trace, state.step).operations[0] ?? state.step;
  // The further a patch already goes along the path, the likelier it is the place.
  const nearness = fact.kind === 'missing' ? (0.3 * holders.length) / fact.path.length : 0;
  return nothingAsks(
    nearness,
    holder,
    `${stepName(state.step)} changes the ${kindAndName(state.id)}, but does not set ${subjectOf(fact)}`,
    () => [extendPatch(outline, fact, state)],
  );
}

/** The chart is not the user's to change, so here a patch is no workaround. */
function notPrinted(outline: BuildOutline, fact: ResourceFact, { step }: Resource): Cause {
  return nothingAsks(
    0.25,
    step,
    `the chart ${quoted(step.subject)} does not print ${subjectOf(fact)}, and no step adds it`,
    () => coverWithPatch(outline, fact).map((patch) => ({ ...patch, isWorkaround: false })),
  );
}

function inDefinition(fact: ResourceFact, { step, node, id }: Resource): Cause {
  const name = subjectOf(fact);
  if (step.kind === 'file') {
    const holder = followPath(node, fact).holders.at(-1);
    const at = keyOf(holder) ?? holder;
    return nothingAsks(
      0.25,
      at,
      `the ${kindAndName(id)} at ${fileAndLine(at?.span)} does not have ${name}, and no step adds it`,
      () => [
        {
          title: `Add ${name} to ${quoted(node.span?.source.file ?? '')}`,
          edits: putField(node, fact, valueOf(fact.wanted!), false),
        },
      ],
    );
  }
  const entry = entryOf(step);
  const [section, ...rest] = fact.path.map(String);
  const whole = (depth: number): Node | undefined => (rest.length > depth ? undefined : fact.wanted);
  const pairsAt = (depth: number) =>
    whole(depth)
      ? [...entriesByKey(fact.wanted)].map(([key, { value }]) => [key, textOf(value)] as const)
      : [[rest[depth]!, textOf(fact.wanted)] as const];
  const decoded = (text: string): string => (id.kind === 'Secret' ? (decodedBase64(text) ?? text) : text);
  const optionsOf = (holder: Node, key: string): Edit[] => {
    const [options, values] = [setting(holder, key), Object.fromEntries(pairsAt(1))];
    const pairs = setting(options, rest[0] ?? '');
    if (pairs) return Object.entries(values).flatMap(([each, value]) => setField(pairs, each, value));
    return options ? setField(options, rest[0] ?? '', values) : setField(holder, key, { [rest[0] ?? '']: values });
  };
  const title = `Add ${name} to the generator at ${fileAndLine(step.span)}`;
  return nothingAsks(
    0.3,
    keyOf(setting(entry, 'literals')) ?? entry,
    `the generator at ${fileAndLine(step.span)} does not give ${name}`,
    () => [
      section === 'data' && {
        title,
        edits: appendItems(
          entry,
          'literals',
          pairsAt(0).map(([key, value]) => `${key}=${decoded(value)}`),
        ),
      },
      section === 'metadata' && rest[0] !== 'namespace' && { title, edits: optionsOf(entry, 'options') },
      (section === 'type' || rest[0] === 'namespace') && {
        title,
        edits: setField(entry, String(fact.path.at(-1)), textOf(fact.wanted), 'name'),
      },
      section === 'immutable' && toggle(entry, [['options', 'immutable'], true]),
    ],
  );
}

/** The field of a kustomization that is made for this kind of fact. */
function inKustomization(fact: ResourceFact, { node, dir }: Layer, position: number): Cause[] {
  // A value that is there already has a line that could change. But a name that has the old one in it was rarely typed so.
  const evidenceFor = (key: string): number =>
    fact.kind !== 'value' ? 0.28 : /^name[PS]/.test(key) ? 1.3 : /labels|annotations/i.test(key) ? 0.4 : 0.7;
  return settingsFor(fact, node).map(({ key, shown, edits }) => ({
    lacking: key,
    ...nothingAsks(
      evidenceFor(key) - position / 50,
      keyOf(setting(node, key)) ?? node,
      `the kustomization in ${folderName(dir)} has no \`${key}\` that gives it`,
      () => [{ title: `Add ${shown} to ${folderName(dir)}`, edits }],
    ),
  }));
}

function settingsFor(fact: ResourceFact, kustomization: Node): { key: string; shown: string; edits: Edit[] }[] {
  const { path, resource, wanted } = fact;
  const [has, wants] = [withAnyHash(textOf(fact.actual)), withAnyHash(textOf(wanted))];
  const dotted = path.join('.');
  const single = (key: string, value: string) =>
    value === '' || setting(kustomization, key)
      ? []
      : [{ key, shown: quoted(`${key}: ${value}`), edits: setField(kustomization, key, value) }];
  const item = (key: string, value: YamlFields, shown = `an entry of \`${key}\``) => [
    { key, shown, edits: appendItems(kustomization, key, [value]) },
  ];
  if (dotted === 'metadata.namespace' || (dotted === 'metadata.name' && resource.id.kind === 'Namespace'))
    return single('namespace', wants);
  if (dotted === 'metadata.name') {
    const [old, now] = [withoutHash(has), withoutHash(wants)];
    const at = now.indexOf(old);
    const inner = firstState(resource).id.name;
    const [head, tail] = [old.slice(0, Math.max(0, old.indexOf(inner))), old.slice(old.indexOf(inner) + inner.length)];
    const within =
      now.startsWith(head) && now.endsWith(tail) ? now.slice(head.length, now.length - tail.length).split(inner) : [];
    const affixes = at >= 0 ? [now.slice(0, at), now.slice(at + old.length)] : within;
    const [prefix = '', suffix = ''] = affixes;
    // A single letter is a slip in the name.
    return [
      ...single('namePrefix', prefix.length > 1 ? prefix : ''),
      ...single('nameSuffix', suffix.length > 1 ? suffix : ''),
    ];
  }
  if (dotted === 'spec.replicas') return item('replicas', { name: firstState(resource).id.name, count: Number(wants) });
  if (path.at(-1) === 'image' && fact.kind === 'value') {
    const [old, now] = [splitImage(has), splitImage(wants)];
    const changed = (part: keyof typeof now): string | undefined => (now[part] !== old[part] && now[part]) || undefined;
    return item('images', {
      name: old.name,
      newName: changed('name'),
      newTag: changed('tag'),
      digest: changed('digest'),
    });
  }
  const depth = path.findIndex((key) => /^(?:labels|matchLabels|annotations)$/.test(String(key)));
  const holder = depth < 0 ? (field(wanted, 'labels') ?? field(wanted, 'annotations')) : wanted;
  const isAnnotation = path[depth] === 'annotations' || (depth < 0 && !field(wanted, 'labels'));
  if (!holder || fact.kind === 'order') return [];
  const pairs = holder.kind === 'scalar' ? { [String(path.at(-1))]: wants } : (valueOf(holder) as YamlFields);
  const common = (key: string) => {
    const own = setting(kustomization, key);
    return [
      {
        key,
        shown: `it to \`${key}\``,
        edits: own
          ? Object.entries(pairs).flatMap(([name, value]) => setField(own, name, value!))
          : setField(kustomization, key, pairs),
      },
    ];
  };
  if (isAnnotation) return common('commonAnnotations');
  return [
    ...(setting(kustomization, 'commonLabels') ? common('commonLabels') : []),
    ...item('labels', { pairs }),
    ...item('labels', { pairs, includeTemplates: true }, 'an entry of `labels` with `includeTemplates`'),
    ...item('labels', { pairs, includeSelectors: true }, 'an entry of `labels` with `includeSelectors`'),
  ];
}
