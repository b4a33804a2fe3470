import type { Place } from '../../base/index.ts';
import {
  definedType,
  destinationsAt,
  layerSymbols,
  listFile,
  listMerges,
  patchedKinds,
  patchField,
  pathsAfterMoves,
  roleOf,
  type PathMove,
} from '../../language/index.ts';
import type { Gvk } from '../../model/index.ts';
import type { OutlineNode } from '../../yaml/index.ts';
import type { Query } from './builds.ts';

/** What the editor asks of the second Worker. */
export const LANGUAGE_QUERIES = {
  role: ({ workspace }, file: string) => roleOf(workspace, file),
  layerSymbols: ({ workspace, builder }, dir: string) => layerSymbols(workspace, dir, builder),
  patchedKinds: ({ workspace, builder }, file: string, patch: OutlineNode) =>
    patchedKinds(workspace, file, patch, builder),
  definedType: ({ workspace, builder }, file: string, gvk: Gvk) => definedType(workspace, file, gvk, builder),
  listMerges: ({ workspace, builder }, file: string, gvk: Gvk, paths: string[][]) =>
    listMerges(workspace, file, gvk, paths, builder),
  destinations: ({ workspace, builder }, place: Place) => destinationsAt(workspace, place, builder),
  pathsAfterMoves: ({ workspace }, moves: readonly PathMove[]) => pathsAfterMoves(workspace, moves),
  listFile: ({ workspace, builder }, file: string) => listFile(workspace, file, builder),
  patchField: ({ result, builder }, line: number) => patchField(result, line, builder),
} satisfies Record<string, Query>;
