// Moves what a step asks for into another kustomization, where it runs later and sees more resources.
import { allReferences, freePath, moveFile, type Edit } from '../../analysis/index.ts';
import { baseName, pathIn, relativePath } from '../../go/index.ts';
import type { Layer, Step, Workspace } from '../../model/index.ts';
import {
  appendItems,
  itemsOf,
  moveItems,
  removeNodes,
  settingOf,
  textOf,
  verbatim,
  type Node,
} from '../../yaml/index.ts';

/** `part` is the step's entry, or one of the targets of a replacement. A plugin's configuration is not moved. */
export function moveEntry(workspace: Workspace, step: Step, part: Node, to: Layer): Edit[] {
  const { kind, node, layer, subject } = step;
  if (settingOf(node, 'kind') || layer === to.dir) return [];
  const [source, targets] = [settingOf(node, 'source')?.value, itemsOf(settingOf(node, 'targets')?.value)];
  if (source && targets.length > 1)
    return [
      ...removeNodes(part),
      ...appendItems(to.node, kind, [{ source: verbatim(source), targets: [verbatim(part)] }]),
    ];
  if (!settingOf(node, 'path') || node.kind !== 'mapping') return moveItems([node], to.node, kind);

  // A kustomization can name only files in or below its folder, so the patch file moves too.
  const file = pathIn(layer, subject);
  const isBelow = !relativePath(to.dir, file).startsWith('..');
  const now = isBelow ? file : freePath(workspace, pathIn(to.dir, baseName(file)));
  if (!isBelow && allReferences(workspace).filter(({ path }) => path === file).length > 1) return [];
  const entry = Object.fromEntries(
    node.entries.map(({ key, value }) => [
      textOf(key),
      textOf(key) === 'path' ? relativePath(to.dir, now) : verbatim(value),
    ]),
  );
  return [...removeNodes(node), ...appendItems(to.node, kind, [entry]), ...(isBelow ? [] : moveFile(file, now))];
}
