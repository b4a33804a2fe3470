// The ways to write each deprecated field of a kustomization with the fields of today.
import { addFile, freePath, type Edit } from '../../analysis/index.ts';
import { baseName, pathIn } from '../../go/index.ts';
import { fieldsWith, kustomization, type Workspace } from '../../model/index.ts';
import {
  indented,
  itemsOf,
  prependItem,
  renameKey,
  renderYaml,
  replaceText,
  replaceValue,
  settingOf,
  textAt,
  textOf,
  verbatim,
  type Entry,
  type Node,
} from '../../yaml/index.ts';
import { blockUnder, commentsIn, removeField } from './block-text.ts';
import { commonLabelsAsLabels, envAsEnvs, mergePatchesAsPatches, moveToEnd } from './modernize.ts';

type Fields = typeof kustomization.fields;

/** The fields that kustomize warns about. */
export type DeprecatedField = {
  [Name in keyof Fields]: Fields[Name] extends { warnsSince: string } ? Name : never;
}[keyof Fields];

export interface Rewrite {
  /** The field that takes its place. */
  readonly successor: string;
  readonly edits: Edit[];
}

export function rewriteField(node: Node, name: Exclude<DeprecatedField, 'vars'>, entry: Entry): Rewrite {
  const successor = kustomization.fields[name].replacedBy;
  if (name === 'commonLabels') return { successor, edits: commonLabelsAsLabels({ node }, 'includeSelectors') };
  if (name === 'patchesStrategicMerge') return { successor, edits: mergePatchesAsPatches(node, entry) };
  return { successor, edits: moveToEnd(node, entry, successor) };
}

/**
 * `patches` run before `namespace`, prefixes and labels, and `patchesJson6902` after them. Where that order matters,
 * `transformers` keep it.
 */
export function jsonPatchesAsTransformers(workspace: Workspace, dir: string, node: Node, entry: Entry): Rewrite {
  const path = freePath(workspace, pathIn(dir, 'json-patches.yaml'));
  const documents = itemsOf(entry.value).map((item, index) => {
    const settings = ['target', 'path', 'patch'].flatMap((key) => {
      const value = settingOf(item, key)?.value;
      return value ? [[key, verbatim(value)] as const] : [];
    });
    const metadata = { name: `json-patch-${index + 1}` };
    return `${renderYaml({ apiVersion: 'builtin', kind: 'PatchTransformer', metadata, ...Object.fromEntries(settings) })}\n`;
  });
  const text = documents.join('---\n');
  const block = blockUnder(entry)?.span;
  const written = block ? textAt({ ...block, start: entry.key.span!.end }) : '';
  const comments = commentsIn(written).filter((comment) => !text.includes(comment));
  const listing = settingOf(node, 'transformers')
    ? [...removeField(entry), ...prependItem(node, 'transformers', baseName(path))]
    : [
        ...renameKey(entry.key, 'transformers'),
        ...(block
          ? replaceText(
              { ...block, start: entry.key.span!.end },
              indented(`:\n- ${baseName(path)}`, blockUnder(entry)!.column),
            )
          : replaceValue(entry.value, [baseName(path)])),
      ];
  return { successor: 'transformers', edits: [...addFile(path, [...comments, text].join('\n')), ...listing] };
}

/** The `env` of each generator, which kustomize reads without a warning. */
export function envFieldsIn(node: Node): { generator: Node; entry: Entry }[] {
  return fieldsWith('generates')
    .flatMap(({ name }) => itemsOf(settingOf(node, name)?.value))
    .flatMap((generator) => {
      const entry = settingOf(generator, 'env');
      return entry && textOf(entry.value) !== '' ? { generator, entry } : [];
    });
}

export function rewriteEnvFields(node: Node): Rewrite {
  return { successor: 'envs', edits: envFieldsIn(node).flatMap(({ generator, entry }) => envAsEnvs(generator, entry)) };
}
