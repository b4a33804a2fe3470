// `patchesStrategicMerge` and `patchesJson6902`, which `patches` replaced. Each behaves a little differently from it.
import type { Patch } from '../../../model/index.ts';
import { embeddedSource, type Mapping, type Scalar } from '../../../yaml/index.ts';
import { attempt, crash, fail, within } from '../../errors/abort.ts';
import { readDocuments } from '../../files/documents.ts';
import { loadFile } from '../../files/folder.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { select } from '../../resource/select/selector.ts';
import type { Action } from '../action.ts';
import { applyJsonPatch } from './apply-json.ts';
import { findTarget, mergeIntoEach } from './apply-merge.ts';
import { readJsonPatch } from './json-operations.ts';

/** Each of `entries` is a patch if it reads as one, and else a path. */
export function mergePatchesActions(context: LayerContext, entries: readonly Scalar[], inline: Scalar): Action[] {
  const { build } = context;
  const read = (node: Scalar): { node: Scalar; subject: string; documents: readonly Mapping[] } => {
    const asText = attempt(() => readDocuments(build, embeddedSource(node)));
    if (asText.ok) return { node, subject: '', documents: asText.value };
    const { source } = loadFile(context, node);
    return {
      node,
      subject: node.value,
      documents: within({ in: 'yaml-file', path: node.value }, () => readDocuments(build, source)),
    };
  };
  const patches = entries.map((entry) =>
    within({ in: 'entry', field: 'patchesStrategicMerge', entry }, () => read(entry)),
  );
  if (inline.value !== '')
    patches.push({ node: inline, subject: '', documents: readDocuments(build, embeddedSource(inline)) });
  if (patches.every(({ documents }) => documents.length === 0)) {
    fail({ code: 'merge-patches-empty', span: patches[0]?.node.span, paths: entries, text: inline.value });
  }
  return patches.map(({ node, subject, documents }) => ({
    kind: 'patchesStrategicMerge',
    node,
    subject,
    settings: [documents],
    run(resources, step) {
      for (const patch of documents)
        mergeIntoEach(build, resources, step, [findTarget(build, resources, step, patch)], patch);
    },
  }));
}

/** Unlike under `patches`, a resource that this renames does not answer to its old name afterwards. */
export function json6902Action(
  context: LayerContext,
  { node, target, path, patch: inline }: Pick<Patch, 'node' | 'target' | 'path' | 'patch'>,
): Action {
  const { build } = context;
  const refuse = (why: 'no-name' | 'no-source' | 'two-sources' | 'empty-file' | 'empty', text = ''): never =>
    fail({ code: 'json6902-config', span: node.span, why, patch: { path: path.value, text } });
  if (!target) crash('a `patchesJson6902` entry has no `target`', node.span);
  if (target.name.value === '') refuse('no-name');
  if ((path.value === '') === (inline.value === '')) refuse(path.value === '' ? 'no-source' : 'two-sources');
  const source = path.value === '' ? embeddedSource(inline) : loadFile(context, path).source;
  if (source.text === '') refuse('empty-file');
  const patch = readJsonPatch(build, source);
  const operations = patch.operations?.length ? patch.operations : refuse('empty', patch.text());
  return {
    kind: 'patchesJson6902',
    node,
    subject: path.value,
    settings: [source],
    events: [{ kind: 'json-patched', operations }],
    run(resources, step) {
      for (const slot of select(build, resources, target, step)) {
        resources.edit(slot, step, (resource, recorder) => applyJsonPatch(build, recorder, resource, operations));
      }
    },
  };
}
