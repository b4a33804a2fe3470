import { addFile, freePath, type Edit } from '../../../analysis/index.ts';
import { baseName, pathIn } from '../../../go/index.ts';
import { appendItems, type YamlFields } from '../../../yaml/index.ts';
import type { TraceIndex } from './trace-index.ts';

/** Adds a file of field specs, under a name that is free, to the `configurations` of a kustomization. */
export function addConfiguration({ top, trace }: TraceIndex, stem: string, content: YamlFields, layer = top): Edit[] {
  const path = freePath(trace.workspace, pathIn(layer.dir, `${stem}.yaml`));
  return [...addFile(path, content), ...appendItems(layer.node, 'configurations', [baseName(path)])];
}
