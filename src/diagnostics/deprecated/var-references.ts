// `varReference` in a file of `configurations` does nothing once no build that reads it has a var.
import { allReferences, documentsIn, kustomizationIn, type Edit } from '../../analysis/index.ts';
import { groupBy } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import { childCount, itemsOf, removeNodes, settingOf, textOf, type Entry } from '../../yaml/index.ts';
import { removeField } from './block-text.ts';
import type { WorkspaceBuilds } from './workspace-builds.ts';

/** The files whose `varReference` served a var in `before`, and serves none in `after`. */
export function deadVarReferences(builds: WorkspaceBuilds, before: Workspace, after: Workspace): string[] {
  const [servedBefore, servedAfter] = [before, after].map((workspace) => {
    const homes = builds.folders.filter(
      (dir) => itemsOf(settingOf(kustomizationIn(workspace, dir), 'vars')?.value).length > 0,
    );
    return new Set(builds.readersOf(homes));
  });
  return groupBy(allReferences(after), ({ path }) => path).flatMap((references) => {
    const [{ path }] = references;
    if (path === undefined || references.some(({ field }) => field !== 'configurations')) return [];
    const readers = builds.readersOf([path]);
    const isDead = readers.some((dir) => servedBefore?.has(dir)) && !readers.some((dir) => servedAfter?.has(dir));
    return isDead && varReferenceIn(after, path) ? path : [];
  });
}

export function varReferenceIn(workspace: Workspace, path: string): Entry | undefined {
  return settingOf(documentsIn(workspace, path)[0], 'varReference');
}

/** A file that has nothing else is deleted, with the entries that list it. What a comment describes stays. */
export function removeVarReference(workspace: Workspace, path: string): Edit[] {
  const [documents, entry] = [documentsIn(workspace, path), varReferenceIn(workspace, path)];
  if (!entry || documents.length !== 1 || hasCommentAbove(entry)) return [];
  if (childCount(documents[0]!) > 1) return removeField(entry);
  const listings = allReferences(workspace).filter((reference) => reference.path === path);
  const lists = listings.map(({ dir }) => settingOf(kustomizationIn(workspace, dir), 'configurations'));
  if (lists.some((list) => list && hasCommentAbove(list))) return [];
  const unlisted = groupBy(listings, ({ dir }) => dir).flatMap((group) => {
    const list = settingOf(kustomizationIn(workspace, group[0].dir), 'configurations');
    const items = itemsOf(list?.value);
    const gone = items.filter((item) => group.some(({ written }) => written === textOf(item)));
    return list && gone.length === items.length ? removeField(list) : removeNodes(...gone);
  });
  return [{ kind: 'file', path, content: undefined }, ...unlisted];
}

function hasCommentAbove({ key: { span } }: Entry): boolean {
  const lineAbove = span?.source.text.slice(0, span.start).split('\n').at(-2);
  return lineAbove?.trimStart().startsWith('#') ?? false;
}
