import { baseName } from '../../engine/files/paths.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { applyEdits, type Edit } from '../fixes/apply.ts';
import { render } from '../fixes/render.ts';
import { relocate } from '../fixes/restructure.ts';
import { folderOf } from '../layout.ts';
import { allReferences, isKustomizationFile, type PathReference } from '../references/index.ts';
import { rewritesBetween } from './rewrites.ts';
import type { Rewrite } from './views.ts';

/** Corrects the paths that a move has broken. `workspace` is as it stands after the move. */
export function pathsAfterMove(workspace: Workspace, from: string, to: string): Rewrite[] {
  const files = Object.entries(workspace.files);
  if (files.some(([path]) => isWithin(path, from) && !isWithin(path, to))) return [];
  const movedBack = files.map(([path, content]) => [rebased(path, to, from), content] as const);
  const before = { ...workspace, files: Object.fromEntries(movedBack) };

  const references = allReferences(before);
  const paths = [...Object.keys(before.files), ...references.flatMap(({ path, dir }) => [path ?? dir, dir])];
  const moves = new Map(paths.filter((path) => isWithin(path, from)).map((path) => [path, rebased(path, from, to)]));
  // A kustomization that moves alone takes the place of its folder along.
  if (isKustomizationFile(from) && isKustomizationFile(to)) moves.set(folderOf(from), folderOf(to));

  const byPlace = new Map(references.map((each) => [`${each.span.source.file}:${each.span.start}`, each]));
  const done = new Set<PathReference>();
  const edits = relocate(before, moves).flatMap((edit) => {
    if (edit.kind !== 'text') return [edit];
    const reference = byPlace.get(`${edit.span.source.file}:${edit.span.start}`);
    // A plugin's config may be listed by several kustomizations.
    if (!reference || done.has(reference)) return [];
    done.add(reference);
    return [asScalar(reference, edit.text)];
  });
  return rewritesBetween(workspace, applyEdits(before, edits));
}

/** Writes the new path so that it means what the old one did. */
function asScalar({ span, written, field }: PathReference, path: string): Edit {
  const lineBefore = span.source.text.slice(span.source.text.lastIndexOf('\n', span.start) + 1, span.start);
  const isData = field.endsWith('.files');
  const givenKey = (isData && /[\w.-]+=$/.exec(lineBefore)?.[0]) || '';
  // A generator's file gives its name to its key, which the application reads.
  const keptKey = isData && baseName(written) !== baseName(path) ? `${baseName(written)}=` : '';
  const value = (givenKey || keptKey) + (written.startsWith('./') && !path.startsWith('.') ? './' : '') + path;
  const quote = lineBefore.at(-1 - givenKey.length);
  let text = render(value, 'flow');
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
