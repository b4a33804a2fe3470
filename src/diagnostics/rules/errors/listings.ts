// The entries of kustomizations as they are written. A failed build has steps for only some of them.
import { kustomizationIn, referencesFrom, type Edit } from '../../../analysis/index.ts';
import { folderName, memoize, quoted } from '../../../base/index.ts';
import { pathIn, relativePath } from '../../../go/index.ts';
import type { Workspace } from '../../../model/index.ts';
import {
  appendItems,
  inFile,
  insertBefore,
  itemsOf,
  moveItems,
  removeNodes,
  settingOf,
  textOf,
  verbatim,
  type Node,
  type Span,
  type YamlValue,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { setKind } from '../../fixes/restructure.ts';
import type { FailureContext } from './failure-context.ts';

/** An item of a list at the top of a kustomization. */
export interface Listing {
  readonly dir: string;
  readonly key: string;
  readonly node: Node;
}

export const referencesOfBuild = memoize((workspace: Workspace) => referencesFrom(workspace, workspace.dir));

/** The folders of all kustomizations in the build, the top one first. */
export function foldersOfBuild(workspace: Workspace): string[] {
  const layers = referencesOfBuild(workspace).flatMap(({ isLayer, path }) => (isLayer && path) || []);
  return [...new Set([pathIn(workspace.dir), ...layers])];
}

const listingsOfBuild = memoize((workspace: Workspace): Listing[] =>
  foldersOfBuild(workspace).flatMap((dir) => {
    const kustomization = kustomizationIn(workspace, dir);
    const entries = kustomization?.kind === 'mapping' ? kustomization.entries : [];
    return entries.flatMap(({ key, value }) => itemsOf(value).map((node) => ({ dir, key: textOf(key), node })));
  }),
);

/** The entry that holds a place, or that names its file. */
export function listingAt(workspace: Workspace, at: Span): Listing | undefined {
  const { source, start } = inFile(at);
  return listingsOfBuild(workspace).find(({ dir, node }) =>
    node.span?.source.file === source.file
      ? node.span.start <= start && start < node.span.end
      : pathIn(dir, pathOf(node)) === source.file,
  );
}

/** The file or folder that an entry names, as it is written. Empty if it names none. */
export function pathOf(entry: Node): string {
  const path = textOf(settingOf(entry, 'path')?.value ?? entry);
  return path.includes('\n') ? '' : path;
}

export function isListedAsPatch(kustomization: Node | undefined, path: string, keys: readonly string[]): boolean {
  return keys.some((key) => itemsOf(settingOf(kustomization, key)?.value).some((patch) => pathOf(patch) === path));
}

export function entryName({ key, node }: Listing): string {
  const name = pathOf(node) || textOf(settingOf(node, 'name')?.value);
  return `the entry ${name ? `${quoted(name)} ` : ''}of ${quoted(key)}`;
}

/** Moves an entry, as it is written, to the end of the same list in another kustomization, or before one of its items. */
export function moveListing(workspace: Workspace, listing: Listing, to: string, before?: Node): Proposal {
  return moveAs(verbatim(listing.node), workspace, listing, to, before);
}

/** The same for the entry of a folder, whose path is corrected. */
export function moveFolderListing(workspace: Workspace, listing: Listing, to: string): Proposal {
  return moveAs(relativePath(to, pathIn(listing.dir, pathOf(listing.node))), workspace, listing, to);
}

function moveAs(value: YamlValue, workspace: Workspace, listing: Listing, to: string, before?: Node): Proposal {
  const { dir, key, node } = listing;
  const added = before ? insertBefore(before, [value]) : appendItems(kustomizationIn(workspace, to), key, [value]);
  const position = before ? `before ${entryName({ ...listing, node: before })}` : 'to the end';
  return {
    title: `Move ${entryName(listing)} ${to === dir ? position : `to ${folderName(to)}`}`,
    edits: added.length > 0 ? [...removeNodes(node), ...added] : [],
  };
}

/** A base is built alone. As a component, its entries reach the resources beside it. */
export function makeComponent({ workspace, route, failure, dir }: FailureContext): Proposal | undefined {
  const entry = route.at(-1);
  if (entry?.kind !== 'base') return undefined;
  const users = listingsOfBuild(workspace).filter(
    ({ dir: user, key, node }) => ['resources', 'bases'].includes(key) && pathIn(user, pathOf(node)) === dir,
  );
  const moves = users.flatMap(({ dir: user, node }): Edit[] =>
    moveItems([node], kustomizationIn(workspace, user), 'components'),
  );
  return {
    title: `Make ${folderName(dir)} a Component, and list it under \`components\``,
    edits: [...setKind(failure.layer?.node, 'Component'), ...moves],
  };
}
