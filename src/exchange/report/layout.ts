// Gives each block that is a file its path.
import { allReferences, isKustomizationFile, type PathReference } from '../../analysis/index.ts';
import { memoize, nearest, sortedBy } from '../../base/index.ts';
import { baseName, joinPath, parentOf } from '../../go/index.ts';
import { namesFolder } from '../missing-files.ts';
import type { Choose } from './candidates.ts';
import type { Post, ReportBlock } from './post.ts';
import { foldersInSentence } from './sentences.ts';
import { kindOf, shapesFor } from './shapes.ts';

export interface PlacedFile {
  text: string;
  /** Undefined for a kustomization that we made up to list the report's resources. */
  block?: ReportBlock;
}

/** A path that a kustomization asks for, and that no block has yet. */
type Gap = PathReference & { path: string };

const KUSTOMIZATION = 'kustomization.yaml';
/** The fit of a block that has the very name of a gap. Every other fit is lower. */
const SAME_NAME = 6;

/** Kustomizations come first, because each of them says which other files are needed. */
export function layOut(post: Post, choose: Choose, isError: boolean): Map<string, PlacedFile> {
  const files = new Map<string, PlacedFile>();
  const placed = new Set<ReportBlock>();
  const kustomizations = kustomizationsIn(post.blocks, choose);
  // People quote a part of a kustomization again, to point at it.
  const quoted = squeezed(kustomizations.map(({ text }) => text).join());
  const others = post.blocks.filter(
    (block) => !kustomizations.includes(block) && (block.name || !quoted.includes(squeezed(block.text))),
  );
  const unplaced = () => others.filter((block) => !placed.has(block) && block.shape !== 'message');

  // Overlays go before their bases, because they say where the bases belong.
  const isOverlay = (block: ReportBlock) => depthOf(block) > 0 && namedIn(block).some(namesFolder);
  const rank = (block: ReportBlock) => (!isBare(block) ? 0 : (isOverlay(block) ? 1 : 3) + (block.name ? 0 : 1));
  for (const block of sortedBy(kustomizations, rank)) placeKustomization(block);
  // The config of a plugin that is placed by its name can ask for more files.
  fillGaps(SAME_NAME);
  fillGaps(1);
  const resources = unplaced().filter((block) => !block.role && block.shape === 'resources' && isBare(block));
  // Flux's own Kustomization says where to build. It is not a part of the build.
  listResources(resources.filter((block) => kindIn(block) !== 'Kustomization'));
  for (const block of unplaced()) {
    if (block.name && !block.role && !(block.namedBy === 'sentence' && block.shape === 'other')) put(block, block.name);
  }
  return files;

  function placeKustomization(block: ReportBlock): void {
    const { name: given = '', text, lead, role, namedBy } = block;
    const name = isKustomizationFile(given) ? baseName(given) : KUSTOMIZATION;
    if (!isBare(block)) return put(block, joinPath(given, '..', name));

    // Under "What did you expect?", one more kustomization is what the reporter wants a tool to write.
    const isWish = /hoped|expected/.test(role ?? '') && namedBy !== 'label' && files.size > 0 && depthOf(block) === 0;
    if ((isWish || role === 'workaround') && !choose([false, true])) return;

    const named = namedIn(block);
    const fits = (dir: string) =>
      named.map(({ written }) => joinPath(dir, written)).every((path) => path !== dir && !path.startsWith('..'));
    const bases = missingPaths().filter(namesFolder);
    const free = [
      ...post.drawnPaths.filter(isKustomizationFile).map(parentOf),
      ...bases.filter(({ isComponent }) => isComponent === (kindIn(block) === 'Component')).map(({ path }) => path),
      ...foldersInSentence(lead).filter((dir) => !text.includes(dir)),
      ...(fits('.') ? [] : post.builds.map(({ dir }) => dir)),
    ].filter((dir) => fits(dir) && !files.has(joinPath(dir, name)));
    const words = lead.toLowerCase().split(/[^\w-]+/);
    const mentionedFirst = sortedBy(free, (dir) => (words.includes(baseName(dir).toLowerCase()) ? 0 : 1));
    const madeUp = ['.', 'overlay'][depthOf(block)] ?? `${'app/'.repeat(depthOf(block) - 2)}overlays/app`;
    // A block that has no name and lists no base is more often an excerpt than one more file.
    const isFile = given || named.some(namesFolder) || files.size === 0 || files.has(name);
    const dir = choose([...new Set([...mentionedFirst, ...(isFile ? [madeUp] : [])])]);
    if (dir) put(block, joinPath(dir, name));
  }

  function missingPaths(): Gap[] {
    const texts = Object.fromEntries(Array.from(files, ([path, { text }]) => [path, text]));
    return allReferences({ files: texts }).filter((each): each is Gap => !each.exists && each.path !== undefined);
  }

  /** The blocks that fit best choose first. */
  function fillGaps(leastFit: number): void {
    const gaps = missingPaths().filter((gap) => !namesFolder(gap));
    const matches = unplaced().map((block) => ({ block, fits: gaps.map((gap) => fitOf(block, gap)) }));
    for (const { block, fits } of sortedBy(matches, (each) => -Math.max(0, ...each.fits))) {
      const asked = sortedBy(
        [...fits.keys()].filter((at) => fits[at]! >= leastFit),
        (at) => -fits[at]!,
      );
      const drawn = block.role ? [] : post.drawnPaths.filter((path) => hasName(block, path));
      const free = new Set([...asked.map((at) => gaps[at]!.path), ...drawn].filter((path) => !files.has(path)));
      // The last option keeps a wrong name, which may be what the report is about.
      const path = choose([...free, ...(leastFit < SAME_NAME ? [undefined] : [])]);
      if (path) put(block, path);
    }
  }

  function fitOf(block: ReportBlock, gap: Gap): number {
    const { name, namedBy, role } = block;
    if (!hasName(block, gap.path))
      return role || namedBy === 'command' || files.has(name ?? '') ? 0 : likeness(block, gap);
    // People show a kustomization, and then the files that it names.
    const above = post.blocks.slice(0, post.blocks.indexOf(block)).findLast((each) => kustomizations.includes(each));
    return SAME_NAME + (role ? 0 : files.get(gap.kustomization)?.block === above ? 2 : 1);
  }

  /** People often show resources but not the list of them: they quote a part of a kustomization, or skip a base's. */
  function listResources(blocks: ReportBlock[]): void {
    const root = files.get(KUSTOMIZATION);
    const isExcerpt = root && !/^(?:resources|bases|\w+Generator):|^kind: Kustomization/m.test(root.text);
    const dir = blocks.length > 0 && (isExcerpt ? '.' : choose(missingPaths().filter(namesFolder))?.path);
    if (!dir) return;
    const names = blocks.map(({ name, text }) => name ?? `${(kindOf(text) ?? 'resource').toLowerCase()}.yaml`);
    for (const [at, block] of blocks.entries()) put(block, joinPath(dir, names[at] ?? ''));
    const list = `resources:\n${[...new Set(names)].map((name) => `- ${name}\n`).join('')}`;
    if (isExcerpt) root.text += list;
    // A base may do more than list its files, so we make one up only if that gives what was reported.
    else if (choose([false, true])) files.set(joinPath(dir, KUSTOMIZATION), { text: list });
  }

  function put(block: ReportBlock, path: string): void {
    // A second version of a file is usually a workaround. Only a quoted error can prove that the report is about it.
    if (path === '.' || path.startsWith('../') || (files.has(path) && !(isError && choose([false, true])))) return;
    files.set(path, { block, text: block.text });
    placed.add(block);
  }
}

/** A block that reads like one counts under a misspelt name, and under any name if the post has no other. */
function kustomizationsIn(blocks: ReportBlock[], choose: Choose): ReportBlock[] {
  const sure = blocks.filter(({ name, shape }) => (name ? isKustomizationFile(name) : shape === 'kustomization'));
  const isMisnamed = ({ name = '', namedBy, shape }: ReportBlock) =>
    shape === 'kustomization' && namedBy !== 'command' && (sure.length === 0 || /^kustomi/i.test(baseName(name)));
  return blocks.filter((block) => sure.includes(block) || (isMisnamed(block) && choose([true, false])));
}

/** From 0, if the block cannot be that file, to 5. */
function likeness(block: ReportBlock, { path, field }: Gap): number {
  const { name, shape, lead } = block;
  const stemOf = (file: string) => baseName(file.toLowerCase()).replace(/(?<=.)\.\w+$/, '');
  if (stemOf(name ?? lead) === stemOf(path) || nearest(stemOf(name ?? ''), [stemOf(path)]).length > 0) return 5;
  if (!shapesFor(field).includes(shape) || (name?.includes('/') && parentOf(name) !== parentOf(path))) return 0;
  const isNamedAfterKind = stemOf(path).includes(kindIn(block)?.toLowerCase().slice(0, 6) ?? '/');
  return 1 + (isNamedAfterKind ? 1 : 0) + (field.startsWith('patches') === /\bpatch/i.test(lead) ? 2 : 0);
}

const kindIn = memoize(({ text }: ReportBlock) => kindOf(text));

const squeezed = (text: string): string => text.replace(/\s+/g, '');

const hasName = (block: ReportBlock, path: string): boolean => block.name === (isBare(block) ? baseName(path) : path);

/** Whether the report leaves its folder open. */
const isBare = ({ name = '', namedBy }: ReportBlock): boolean => namedBy !== 'command' && !name.includes('/');

const namedIn = ({ text }: ReportBlock): PathReference[] =>
  allReferences({ files: { [KUSTOMIZATION]: text } }).filter(({ isRemote }) => !isRemote);

/** How many folders above its own a kustomization reaches. */
const depthOf = (block: ReportBlock): number =>
  Math.max(0, ...namedIn(block).map(({ written }) => joinPath(written).match(/\.\.(?:\/|$)/g)?.length ?? 0));
