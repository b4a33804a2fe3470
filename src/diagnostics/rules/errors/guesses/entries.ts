// Mistakes in what a kustomization lists: an entry that is missing, in the wrong place, or not wanted.
import { fileAndLine, isAlike, isKustomizationFile, kustomizationIn, setOptions } from '../../../../analysis/index.ts';
import { differenceBetween, folderName, groupBy, quoted, sentence, sortedBy } from '../../../../base/index.ts';
import { treeOf } from '../../../../engine/index.ts';
import { isInOrBelow, joinPath, pathIn, relativePath } from '../../../../go/index.ts';
import { idOfNode, NEWEST_RELEASE, withDir, type Workspace } from '../../../../model/index.ts';
import { itemsOf, removeNodes, settingOf, textOf, writtenAt } from '../../../../yaml/index.ts';
import { mark } from '../../../finding.ts';
import {
  entryName,
  foldersOfBuild,
  listingAt,
  moveFolderListing,
  moveListing,
  pathOf,
  referencesOfBuild,
  type Listing,
} from '../listings.ts';
import { changePath } from '../paths.ts';
import { listIn, unlistedBelow, unlistedIn, type Unlisted } from '../unlisted.ts';
import type { Guess, GuessContext } from './guess.ts';

const MOST = { listings: 4, folders: 8, positions: 5, unlisted: 8 };

/** The order of these lists does not change what a resource holds. */
const UNORDERED = ['resources', 'bases', 'configurations', 'crds', 'vars'];

/** Each entry that has a part in the error, at other positions and in the other kustomizations of the build. */
export function misplacedEntries(context: GuessContext): Guess[] {
  const { workspace } = context;
  const moves = listingsInvolved(context).flatMap((listing) => {
    const folders = sortedBy(foldersOfBuild(workspace), (dir) => relativePath(listing.dir, dir).length);
    const inside = foldersInside(workspace, listing);
    const label = `${sentence(entryName(listing))} at ${fileAndLine(listing.node.span)} runs at the wrong point of the build.`;
    return folders
      .filter((dir) => !inside.includes(dir) && (inside.length > 0 || canList(workspace, dir, listing)))
      .slice(0, MOST.folders)
      .flatMap((dir) =>
        movesTo(workspace, listing, dir).map((move, at) => ({ ...move, at, cause: mark(listing.node, label) })),
      );
  });
  return sortedBy(moves, ({ at }) => at);
}

function movesTo(workspace: Workspace, listing: Listing, dir: string): Guess[] {
  if (!canList(workspace, dir, listing)) return [moveFolderListing(workspace, listing, dir)];
  const items = itemsOf(settingOf(kustomizationIn(workspace, dir), listing.key)?.value);
  const isOrdered = !UNORDERED.includes(listing.key);
  if (dir === listing.dir && !isOrdered) return [];
  const positions = [undefined, ...(isOrdered ? items.slice(0, MOST.positions) : [])];
  return positions
    .filter((before) => dir !== listing.dir || before?.span?.start !== listing.node.span?.start)
    .map((before) => moveListing(workspace, listing, dir, before));
}

function canList(workspace: Workspace, dir: string, { node }: Listing): boolean {
  return treeOf(workspace).at(joinPath('/', dir, pathOf(node))) !== undefined;
}

/** For the entry of a folder: that folder, and all that it lists. */
function foldersInside(workspace: Workspace, { dir, node }: Listing): string[] {
  const folder = pathIn(dir, pathOf(node));
  return pathOf(node) !== '' && kustomizationIn(workspace, folder) ? foldersOfBuild(withDir(workspace, folder)) : [];
}

/** For a path that leads nowhere, and is like no other: each file and folder that nothing uses. */
export function otherPaths({ workspace, failure: { cause }, dir }: GuessContext): Guess[] {
  const entry = cause.code === 'not-found' ? writtenAt(cause)?.node : undefined;
  const used = new Set(referencesOfBuild(workspace).map(({ path }) => path));
  const files = Object.keys(workspace.files).filter(
    (path) => isInOrBelow(path, dir) && !used.has(path) && !isKustomizationFile(path),
  );
  const folders = unlistedIn(workspace).flatMap(({ path, owner }) => (owner ? [] : path));
  const paths = [...files.slice(0, MOST.unlisted), ...folders].map((path) => relativePath(dir, path));
  // A typed path is more often wrong at its end.
  const sharedStart = (path: string): number => differenceBetween(path, textOf(entry)).start;
  return entry
    ? sortedBy(paths, (path) => -sharedStart(path))
        .slice(0, MOST.unlisted)
        .map((path) => changePath(entry, path))
    : [];
}

/** Files and folders that the build does not list, those with the most expected resources first. */
export function missingEntries({ workspace, expected, dir }: GuessContext): Guess[] {
  const wanted = expected.map(idOfNode);
  const share = ({ definitions }: Unlisted): number =>
    definitions.filter(({ id }) => wanted.some(({ kind, name }) => kind === id.kind && isAlike(name, id.name))).length /
    Math.max(1, definitions.length);
  const parts = sortedBy(unlistedIn(workspace), (part) => -share(part)).slice(0, MOST.unlisted);
  const folders = [...new Set([dir, ...foldersOfBuild(workspace)])].slice(0, MOST.folders);
  const single = folders.flatMap((folder) =>
    parts.filter(({ owner = folder }) => owner === folder).map((part) => ({ folder, parts: [part] })),
  );
  const together = folders.flatMap((folder) => {
    const own = unlistedBelow(workspace, folder).filter((part) => share(part) > 0);
    const [base] = parts.filter((part) => !part.owner && part.key === 'resources' && !own.includes(part));
    return [own, base ? [base, ...own] : []].flatMap((each) => (each.length > 1 ? { folder, parts: each } : []));
  });
  return [...together, ...single].map(({ folder, parts: listed }) => {
    const kustomization = kustomizationIn(workspace, folder);
    const at = settingOf(kustomization, listed[0]!.key)?.key ?? kustomization;
    const label = `The kustomization at ${fileAndLine(at?.span)} does not list ${quoted(relativePath(folder, listed[0]!.path))}.`;
    return { ...listIn(workspace, folder, listed), cause: mark(at, label) };
  });
}

/** Without an entry that has a part in the error, or without one operation of it. */
export function unwantedEntries(context: GuessContext): Guess[] {
  const items = context.spans.flatMap((span) => {
    let written = writtenAt({ span });
    while (written?.parent && written.parent.node.kind !== 'sequence') written = written.parent;
    return written?.parent ? [written.node] : [];
  });
  return [
    ...items.slice(0, MOST.listings).map((item) => ({
      title: `Remove the list item at ${fileAndLine(item.span)}`,
      edits: removeNodes(item),
      dropsInput: true,
    })),
    ...listingsInvolved(context).map((listing) => ({
      title: `Remove ${entryName(listing)} from ${folderName(listing.dir)}`,
      edits: removeNodes(listing.node),
      dropsInput: true,
    })),
  ];
}

export function newestRelease({ workspace: { release = NEWEST_RELEASE } }: GuessContext): Guess[] {
  return release === NEWEST_RELEASE
    ? []
    : [{ title: `Build with ${NEWEST_RELEASE}`, edits: setOptions({ release: NEWEST_RELEASE }) }];
}

function listingsInvolved({ workspace, spans, failure, route }: GuessContext): Listing[] {
  const places = [...spans.slice(0, 1), failure.step?.span, ...spans.slice(1), route.at(-1)?.span];
  const listings = places.flatMap((span) => (span && listingAt(workspace, span)) ?? []);
  return groupBy(listings, (listing) => listing)
    .map(([listing]) => listing)
    .slice(0, MOST.listings);
}
