import { addFile, freePath, type Edit } from '../../analysis/index.ts';
import type { Trace } from '../../engine/index.ts';
import { baseName, pathIn } from '../../go/index.ts';
import type { Layer } from '../../model/index.ts';
import { appendItems, type YamlFields } from '../../yaml/index.ts';

/** Adds a file under a free name that starts with `stem`, and lists it under `key` in a kustomization. */
export function addListedFile(
  { workspace }: Pick<Trace, 'workspace'>,
  layer: Pick<Layer, 'dir' | 'node'>,
  key: string,
  stem: string,
  content: YamlFields,
): Edit[] {
  const path = freePath(workspace, pathIn(layer.dir, `${stem.replace(/[A-Z]/g, '-$&').toLowerCase()}.yaml`));
  return [...addFile(path, content), ...appendItems(layer.node, key, [baseName(path)])];
}
