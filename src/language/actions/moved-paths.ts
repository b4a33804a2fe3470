import { allReferences, applyEdits, isKustomizationFile, type Edit, type PathReference } from '../../analysis/index.ts';
import { relocate } from '../../diagnostics/index.ts';
import { baseName, folderOf } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { renderYaml } from '../../yaml/index.ts';
import { rewritesBetween, type FileRewrite } from './code-action.ts';
import { chartCorrections } from './moved-charts.ts';

/**
 * Corrects the paths that some moves, oldest first, have broken. `workspace` is as it stands after them. The moves are
 * taken back in a copy, and then made again one by one, each with its corrections.
 */
export function pathsAfterMoves(workspace: Workspace, moves: readonly PathMove[]): FileRewrite[] {
  const takenBack: PathMove[] = [];
  let state = workspace;
  for (const { from, to } of moves.toReversed()) {
    const paths = Object.keys(state.files);
    // Where a new file has taken the old path, that path is not broken.
    if (paths.some((path) => isWithin(path, to) && Object.hasOwn(state.files, rebased(path, to, from)))) continue;
    const older = Object.entries(state.files).filter(([path]) => !isWithin(path, from));
    state = moved({ ...state, files: Object.fromEntries(older) }, { from: to, to: from });
    takenBack.unshift({ from, to });
  }
  for (const move of takenBack) state = moved(applyEdits(state, correctionsFor(state, move)) ?? state, move);
  return rewritesBetween(workspace, state);
}

function moved(workspace: Workspace, { from, to }: PathMove): Workspace {
  const files = Object.entries(workspace.files).map(([path, content]) => [rebased(path, from, to), content] as const);
  return { ...workspace, files: Object.fromEntries(files) };
}

function correctionsFor(before: Workspace, { from, to }: PathMove): Edit[] {
  const references = allReferences(before);
  const paths = [...Object.keys(before.files), ...references.flatMap(({ path, dir }) => [path ?? dir, dir])];
  const moves = new Map(paths.filter((path) => isWithin(path, from)).map((path) => [path, rebased(path, from, to)]));
  // If only the kustomization file moves, the paths to its folder must lead to its new folder.
  if (isKustomizationFile(from) && isKustomizationFile(to)) moves.set(folderOf(from), folderOf(to));

  const byPlace = new Map(
    references.filter(({ chart }) => !chart).map((each) => [`${each.span.source.file}:${each.span.start}`, each]),
  );
  const done = new Set<PathReference>();
  const ofPaths = relocate(before, moves).flatMap((edit) => {
    if (edit.kind !== 'text') return [];
    const reference = byPlace.get(`${edit.span.source.file}:${edit.span.start}`);
    // A path that led nowhere before the move was written after it. A plugin's config may be listed several times.
    if (!reference?.exists || done.has(reference)) return [];
    done.add(reference);
    return [asScalar(reference, edit.text)];
  });
  return [...ofPaths, ...chartCorrections(before, references, (path) => moves.get(path) ?? path)];
}

/** Writes the new path so that it means what the old one did. */
function asScalar({ span, written, field }: PathReference, path: string): Edit {
  const lineBefore = span.source.text.slice(span.source.text.lastIndexOf('\n', span.start) + 1, span.start);
  const isData = field.endsWith('.files');
  const givenKey = (isData && /[\w.-]+=$/.exec(lineBefore)?.[0]) || '';
  // A generator's file gives its name to its key, which the application reads.
  const keptKey = isData && baseName(written) !== baseName(path) ? `${baseName(written)}=` : '';
  const key = givenKey === `${baseName(path)}=` && keptKey ? '' : givenKey || keptKey;
  const value = key + (written.startsWith('./') && !path.startsWith('.') ? './' : '') + path;
  const quote = lineBefore.at(-1 - givenKey.length);
  let text = renderYaml(value, 'flow');
  if (quote === '"') text = JSON.stringify(value).slice(1, -1);
  if (quote === "'") text = value.replaceAll("'", "''");
  return { kind: 'text', span: { ...span, start: span.start - givenKey.length }, text };
}

function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

function rebased(path: string, from: string, to: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

export interface PathMove {
  from: string;
  to: string;
}
