// A generator has the data that is wanted, and gives it to another resource or under another key.
import { fileAndLine, isAlike, kindAndName, sourceIn, statesOf } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { baseName, pathIn } from '../../../go/index.ts';
import type { Step } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  itemsOf,
  keyOf,
  moveItems,
  removeNodes,
  renameKey,
  replaceValue,
  setField,
  textOf,
  type Node,
} from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { entryOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { moveEntry } from '../edits/entries.ts';
import { decodedBase64 } from '../edits/values.ts';
import type { BuildOutline } from '../outline.ts';

export function generatedElsewhere(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const { resource, path, wanted } = fact;
  const kind = ({ ConfigMap: 'configMapGenerator', Secret: 'secretGenerator' } as const)[resource.id.kind];
  if (!kind || path[0] !== 'data' || !wanted) return [];
  const pairs = new Map(
    path.length > 1 ? [[String(path[1]), wanted]] : [...entriesByKey(wanted)].map(([key, { value }]) => [key, value]),
  );
  const own = new Set(statesOf(resource).map(({ step }) => step));
  return outline.steps
    .filter((step) => step.kind === kind)
    .flatMap((step) =>
      own.has(step) ? readAnotherWay(outline, fact, step, pairs) : forAnotherResource(outline, fact, step, pairs),
    );
}

/** `files` makes one key of a whole file, and `envs` a key of each line. */
function readAnotherWay(
  { trace }: BuildOutline,
  { resource }: ResourceFact,
  step: Step,
  pairs: ReadonlyMap<string, Node>,
): Cause[] {
  const entry = entryOf(step);
  const plain = (node: Node): string =>
    (resource.id.kind === 'Secret' ? decodedBase64(textOf(node)) : undefined) ?? textOf(node);
  const causeAt = (item: Node, reason: string, proposal: Proposal): Cause => ({
    code: 'value-misplaced',
    evidence: EVIDENCE.idleRequest,
    reason: `${fileAndLine(item.span)} ${reason}`,
    story: [told(item.span, `${fileAndLine(item.span)} names a file that has what is expected, and ${reason}`)],
    marks: [mark(item, reason), mark(step, 'the generator')],
    propose: () => [{ ...proposal, rereadsFile: true }],
  });
  const moveTo = (item: Node, from: string, to: string): Proposal => {
    const isWholeList = itemsOf(setting(entry, from)).length === 1 && !setting(entry, to);
    return {
      title: `List it under \`${to}\``,
      edits: isWholeList ? renameKey(keyOf(setting(entry, from)), to) : moveItems([item], entry, to),
    };
  };
  return (['files', 'envs'] as const).flatMap((list) =>
    itemsOf(setting(entry, list)).flatMap((item) => {
      const file = textOf(item).slice(textOf(item).indexOf('=') + 1);
      const text = sourceIn(trace.workspace, pathIn(step.layer, file))?.text ?? '';
      const [key] = [...pairs].find(([, value]) => plain(value).trim() === text.trim()) ?? [];
      const named = key === baseName(file) ? file : `${key}=${file}`;
      if (key !== undefined && list === 'files' && named !== textOf(item))
        return causeAt(item, 'puts it under another key', {
          title: `Write ${quoted(named)}`,
          edits: replaceValue(item, named),
        });
      if (key !== undefined && list === 'envs') {
        const edits =
          named === file
            ? moveTo(item, list, 'files').edits
            : [...removeNodes(item), ...appendItems(entry, 'files', [named])];
        return causeAt(item, 'makes a key of each of its lines', { title: 'List it under `files`', edits });
      }
      const hasLine = [...pairs.keys()].some((each) => text.split('\n').some((line) => line.startsWith(`${each}=`)));
      return list === 'files' && hasLine
        ? causeAt(item, 'makes one key of the whole file', moveTo(item, list, 'envs'))
        : [];
    }),
  );
}

function forAnotherResource(
  outline: BuildOutline,
  { resource }: ResourceFact,
  step: Step,
  pairs: ReadonlyMap<string, Node>,
): Cause[] {
  const made = step.changes[0]?.after;
  const isOwnValue = ([key, value]: [string, Node]): boolean => {
    const given = field(made?.node, 'data', key);
    return given?.write?.step === step && textOf(given) === textOf(value);
  };
  if (!made || ![...pairs].some(isOwnValue)) return [];
  const entry = entryOf(step);
  const state = outline.stateSeenBy(step, resource);
  const { name } = firstState(resource).id;
  const { namespace } = (state ?? resource).id;
  const differs = made.id.name === name ? 'namespace' : 'name';
  const blamed = (state && setting(entry, differs)) ?? step;
  const reason = state
    ? `the generator at ${fileAndLine(step.span)} is for the ${kindAndName(made.id)}${differs === 'namespace' ? ' in another namespace' : ''}`
    : `the generator at ${fileAndLine(step.span)} runs where this one is not loaded`;
  const merge = setting(entry, 'behavior') ? [] : setField(entry, 'behavior', 'merge', 'name');
  const own = setting(entry, 'namespace');
  const sameNamespace =
    namespace === textOf(own) ? [] : namespace ? setField(entry, 'namespace', namespace, 'name') : removeNodes(own);
  return [
    {
      code: state ? 'asked-in-vain' : 'runs-too-early',
      evidence: isAlike(made.id.name, name) ? EVIDENCE.lost : EVIDENCE.busyRequest,
      reason,
      story: [
        told(step.span, `the generator at ${fileAndLine(step.span)} has the expected value`),
        told(blamed.span, `but ${reason}`),
      ],
      details: [
        'A generator changes another resource only if it has its name and its namespace, and `behavior: merge` or `replace`.',
      ],
      marks: [mark(blamed, 'is for another resource'), mark(firstState(resource).step, 'brings this one in')],
      propose: () => [
        {
          title: `Merge it into the ${kindAndName({ ...resource.id, name })}`,
          edits: [...setField(entry, 'name', name), ...merge, ...sameNamespace],
        },
        ...moveEntry(outline, step, outline.layersOf(resource).toReversed()),
      ],
    },
  ];
}
