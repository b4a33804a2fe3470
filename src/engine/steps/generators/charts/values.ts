// kustomize merges `valuesInline` with a values file itself, and gives Helm the result as one file.
import type { ValuesInput } from '../../../../helm/index.ts';
import { anything, mapOf, type Step } from '../../../../model/index.ts';
import {
  entriesByKey,
  field,
  fromJsonTree,
  isNull,
  mapChildren,
  mapping,
  readDocument,
  revised,
  textOf,
  toJsonTree,
  withEntries,
  withoutKey,
  withValue,
  type Mapping,
  type Node,
  type Source,
} from '../../../../yaml/index.ts';
import { fail, within } from '../../../errors/abort.ts';
import { decodeConfig } from '../../../files/decode.ts';
import { parseOnce, readAsConfig } from '../../../files/parse.ts';
import type { BuildContext } from '../../../resource/build-context.ts';
import { WriteRecorder } from '../../../resource/write-recorder.ts';
import { strategicMerge } from '../../patches/merge.ts';

export const VALUES_MERGES: readonly string[] = ['merge', 'override', 'replace'];

interface GivenValues {
  readonly inline: Node;
  readonly mode: string;
  /** Undefined if the inline values replace it. */
  readonly file: Source | undefined;
}

export function mergeValues(build: BuildContext, step: Step, { inline, mode, file }: GivenValues): ValuesInput {
  if (!file) return { node: withTypesFixed(inline) };
  const inlineWins = mode === 'override';
  const { merged, fromFile } = build.flags['helm-values-as-patch']
    ? mergeAsPatch(build, step, file, inline, inlineWins)
    : mergeAsMaps(build, file, inline, inlineWins);
  return { node: withTypesFixed(merged), mergedFrom: inlineWins ? [inline, fromFile] : [fromFile, inline] };
}

interface Merged {
  /** A JSON tree. */
  readonly merged: Node;
  readonly fromFile: Node;
}

function mergeAsPatch(build: BuildContext, step: Step, file: Source, inline: Node, inlineWins: boolean): Merged {
  const fromFile = within({ in: 'values-text' }, () => {
    const read = parseOnce(build, file, 'document', () => readDocument(file, build.budget));
    return read ?? fail({ code: 'values-file-empty', span: { source: file, start: 0, end: 0 } });
  });
  const patched = within({ in: 'values-merge' }, () => {
    const [own, given] = withoutAliases(isNull(fromFile) ? mapping() : fromFile, fromJsonTree(inline), inlineWins);
    const [target, patch] = (inlineWins ? [own, given] : [given, own]) as [Mapping, Mapping];
    // What this merge decides is about values, and not about a resource.
    const recorder = new WriteRecorder({ ...step, events: [] });
    return strategicMerge(build, recorder, target, patch) ?? mapping();
  });
  const merged = within({ in: 'values-decoding', node: patched }, () => toJsonTree(withTypesFixed(patched)));
  return { merged, fromFile };
}

/** The merge drops each field of the file that is an alias, and the inline field of that name with it. */
function withoutAliases(file: Node, inline: Node, inlineWins: boolean): [file: Node, inline: Node] {
  if (file.kind !== 'mapping') return [file, inline];
  let rest = inline;
  const entries = file.entries.flatMap(({ key, value }) => {
    const [name, given] = [textOf(key), field(rest, textOf(key))];
    if (value.alias) {
      if (given && !isNull(given) && !inlineWins)
        fail({ code: 'values-alias-conflict', span: value.alias.span, alias: value.alias.name, inline: given });
      if (given) rest = withoutKey(rest as Mapping, name);
      return [];
    }
    const [own, other] = withoutAliases(value, given ?? mapping(), inlineWins);
    if (given && other !== given) rest = withValue(rest as Mapping, name, other);
    return { key, value: own };
  });
  return [withEntries(file, entries), rest];
}

function mergeAsMaps(build: BuildContext, file: Source, inline: Node, inlineWins: boolean): Merged {
  const fromFile = readAsConfig(build, file);
  decodeConfig(fromFile, mapOf(anything), build);
  return {
    merged: isNull(fromFile) ? mergeMaps(mapping(), inline, true) : mergeMaps(fromFile, inline, inlineWins),
    fromFile,
  };
}

/** A null changes nothing, and a map never takes the place of another kind of value. */
function mergeMaps(file: Node, inline: Node, inlineWins: boolean): Node {
  if (file.kind !== 'mapping' || inline.kind !== 'mapping') return file;
  const entries = new Map(entriesByKey(file));
  for (const [name, given] of entriesByKey(inline)) {
    const own = entries.get(name);
    if (isNull(given.value)) continue;
    if (own && given.value.kind === 'mapping')
      entries.set(name, { key: given.key, value: mergeMaps(own.value, given.value, inlineWins) });
    else if (!own || inlineWins || isZero(own.value)) entries.set(name, given);
  }
  return withEntries(file, [...entries.values()]);
}

function isZero(node: Node): boolean {
  if (node.kind !== 'scalar') return (node.kind === 'mapping' ? node.entries : node.items).length === 0;
  return node.tag === '!!str' ? node.value === '' : ['null', 'false', '0', '-0'].includes(node.value);
}

/** Gives each scalar a style in which it is read back with the type that it has now. */
function withTypesFixed(node: Node): Node {
  if (node.kind === 'scalar') return revised(node, { style: node.tag === '!!str' ? 'double' : 'plain' });
  if (node.kind === 'sequence') return mapChildren(node, withTypesFixed);
  const entries = node.entries.map(({ key, value }) => ({
    key: key.tag === '' ? revised(key, { tag: '!!str', style: 'double' }) : withTypesFixed(key),
    value: withTypesFixed(value),
  }));
  return withEntries(node, entries);
}
