// Gives each block that is a file its path.
import { baseName, joinPath, parentOf } from '../../engine/files/paths.ts';
import { nearest } from '../../insight/nearest.ts';
import { allReferences, isKustomizationFile, type PathReference } from '../../insight/references/index.ts';
import { quoted } from '../../insight/words.ts';
import type { Block, Gathered } from './gather.ts';
import { kindOf } from './shapes.ts';

export interface Placed {
  block: Block;
  /** Why it has this path, where the report does not say so itself. */
  guess?: string;
}

const KUSTOMIZATION = 'kustomization.yaml';

/** The surest paths are given first, since each kustomization that is placed says which files it needs. */
export function layOut(gathered: Gathered): Map<string, Placed> {
  const layout = new Layout(gathered);
  const { blocks } = gathered;
  const isKustomization = ({ name, namedBy, shape }: Block) =>
    name !== undefined && (namedBy === 'command' || isKustomizationFile(name))
      ? isKustomizationFile(name)
      : shape === 'kustomization';
  const [kustomizations, others] = [blocks.filter(isKustomization), blocks.filter((block) => !isKustomization(block))];
  layout.placeKustomizations(kustomizations);
  // Twice, for the config of a plugin names more files.
  for (let pass = 0; pass < 2; pass++) layout.placeAskedFor(blocks);
  layout.placeTheRest([...others, ...kustomizations.filter(({ name }) => name && !isKustomizationFile(name))]);
  return layout.files;
}

class Layout {
  readonly files = new Map<string, Placed>();
  readonly #paths = new Map<Block, string>();
  readonly #gathered: Gathered;
  readonly #drawn: string[];
  /** The errors that the report quotes. If one says that a file is not found, its wrong name is the point. */
  readonly #complaints: string;

  constructor(gathered: Gathered) {
    this.#gathered = gathered;
    const given = [...gathered.blocks.map(({ name }) => name ?? ''), ...gathered.builds.map(({ dir }) => `${dir}/`)];
    this.#drawn = gathered.drawings.flatMap(({ top, paths }) => {
      const isUsed = top !== undefined && given.some((path) => path.startsWith(`${top}/`));
      return paths.map((path) => joinPath(isUsed ? top : '.', path));
    });
    const lines = gathered.mentions.flatMap(({ text }) => text.split('\n'));
    this.#complaints = lines
      .filter((line) => /no such file|cannot find the|unable to find one of/.test(line))
      .join('\n');
  }

  placeKustomizations(blocks: Block[]): void {
    const isMisspelt = ({ name = '' }: Block) =>
      /^kustomi/i.test(baseName(name)) &&
      !isKustomizationFile(name) &&
      !this.#complaints.includes('unable to find one of');
    const floating: Block[] = [];
    for (const block of blocks) {
      const { name } = block;
      if (name !== undefined && !isKustomizationFile(name) && !isMisspelt(block)) continue;
      if (name === undefined || isBare(block)) floating.push(block);
      else if (isKustomizationFile(name)) this.#put(block, name);
      else this.#put(block, joinPath(name, '..', KUSTOMIZATION), `The report calls it ${quoted(name)}.`);
    }
    // Those that name other folders go first, and so say where the rest belong.
    const rank = (block: Block) =>
      (block.name ? 0 : 2) + (/^\s*- ["']?(?:\.\.|[\w./-]*?[\w-]+\/?\s*$(?<!\.\w+\s*))/m.test(block.text) ? 0 : 1);
    const hasNamed = blocks.some(({ name }) => name !== undefined);
    for (const block of floating.toSorted((left, right) => rank(left) - rank(right))) {
      this.#placeKustomization(block, block.name !== undefined || (!hasNamed && this.files.size === 0));
    }
  }

  /** Named files that a kustomization or the drawing has a place for. */
  placeAskedFor(blocks: Block[]): void {
    const asked = this.#missing().map(({ path }) => path);
    for (const block of blocks) {
      const { name } = block;
      if (name === undefined || this.#paths.has(block) || isKustomizationFile(name)) continue;
      const places = isBare(block) ? [...asked, ...this.#drawn] : asked.filter((path) => path === name);
      const free = places.filter((path) => baseName(path) === baseName(name) && !this.files.has(path));
      const near = this.#folderBefore(block);
      const path = free.find((each) => parentOf(each) === near) ?? free[0];
      if (path === undefined || (block.role && !asked.includes(path))) continue;
      const source = this.#drawn.includes(path) ? 'the drawing of the tree' : 'the kustomization that names it';
      this.#put(block, path, path === name ? undefined : `Its folder comes from ${source}.`);
    }
  }

  placeTheRest(blocks: Block[]): void {
    const isFile = (block: Block) => !this.#paths.has(block) && !block.role && block.shape !== 'message';
    const isNamedAsOutput = ({ name = '' }: Block) =>
      /^(?:expected|wanted|want|actual|got|out(?:put)?|result)\b/.test(baseName(name));
    const named = blocks.filter((block) => block.name !== undefined && isFile(block) && !isNamedAsOutput(block));
    const misnamed = named.filter(
      ({ name = '', namedBy }) => namedBy !== 'command' && !this.files.has(name) && !this.#drawn.includes(name),
    );
    const unnamed = blocks.filter((block) => block.name === undefined && isFile(block));
    const wanted = this.#missing().filter(
      ({ path, written }) => !isFolderName(written) && !this.#complaints.includes(baseName(path)),
    );

    const pairs = [...misnamed, ...unnamed].flatMap((block) =>
      wanted.map((want) => ({ block, want, fit: fitOf(block, want) })),
    );
    for (const { block, want, fit } of pairs.toSorted((left, right) => right.fit - left.fit)) {
      if (fit <= 0 || this.#paths.has(block)) continue;
      const was =
        block.name === undefined ? 'The report gives it no name' : `The report calls it ${quoted(block.name)}`;
      this.#put(block, want.path, `${was}, and ${quoted(want.kustomization)} asks for this one.`);
    }
    for (const block of named) {
      if (!this.#paths.has(block) && !(block.namedBy === 'sentence' && block.shape === 'other'))
        this.#put(block, block.name ?? '');
    }
    // A script's own files are files, whatever they are called, unless it compares them.
    for (const block of blocks) {
      const isKept =
        block.namedBy === 'command' && !block.role && !(isNamedAsOutput(block) && block.shape === 'resources');
      if (isKept && !this.#paths.has(block)) this.#put(block, block.name ?? '');
    }
  }

  #placeKustomization(block: Block, mayStandAlone: boolean): void {
    const name = block.name !== undefined && isKustomizationFile(block.name) ? block.name : KUSTOMIZATION;
    const asked = this.#missing().filter(({ written, field }) => isFolderName(written) && LAYER_FIELDS.has(field));
    const isComponent = kindOf(block.text) === 'Component';
    const built = this.#gathered.builds.map(({ dir }) => dir).filter((dir) => block.name === undefined || dir !== '.');
    const escapes = (dir: string) => referencesAt(block, dir).some((path) => path.startsWith('..'));
    const slots: [dir: string, why: string][] = [
      ...this.#drawn
        .filter(isKustomizationFile)
        .map((path): [string, string] => [parentOf(path), 'the drawing of the tree']),
      ...asked
        .filter((each) => each.isComponent === isComponent)
        .map(({ path, kustomization }): [string, string] => [path, quoted(kustomization)]),
      ...(mayStandAlone && !escapes('.') ? [['.', ''] as [string, string]] : []),
      ...(escapes('.') || this.files.size > 0 ? built : [])
        .filter((dir) => !escapes(dir) && (dir.includes('/') || block.lead.includes(dir) || escapes('.')))
        .map((dir): [string, string] => [dir, 'the build command']),
    ];
    const known = new Set([...this.#drawn, ...this.files.keys()].flatMap((path) => [path, parentOf(path)]));
    const words = block.lead.toLowerCase().split(/[^\w-]+/);
    const score = (dir: string) =>
      referencesAt(block, dir).reduce(
        (sum, path) => sum + (path === dir || path.startsWith('..') ? -3 : known.has(path) ? 1 : 0),
        0,
      ) + (words.includes(baseName(dir).toLowerCase()) ? 2 : 0);
    const free = slots.filter(([dir]) => !this.files.has(joinPath(dir, name)));
    const invented = ['overlay', 'overlays/app', '.'].find((dir) => !escapes(dir) || dir === '.') ?? '.';
    const [dir, why] = free.toSorted(([left], [right]) => score(right) - score(left))[0] ?? [];
    const unnamed = block.name === name ? undefined : 'It reads like a kustomization.';
    if (dir !== undefined)
      this.#put(block, joinPath(dir, name), dir === '.' ? unnamed : `Its folder comes from ${why}.`);
    else if (mayStandAlone && escapes('.'))
      this.#put(block, joinPath(invented, name), 'It names a folder above its own, so it is given one.');
  }

  #put(block: Block, path: string, guess?: string): void {
    if (this.files.has(path) || path === '.' || path.startsWith('../')) return;
    this.files.set(path, { block, guess });
    this.#paths.set(block, path);
  }

  #missing(): Missing[] {
    const files = Object.fromEntries(Array.from(this.files, ([path, { block }]) => [path, block.text]));
    return allReferences({ files }).filter((each): each is Missing => !each.exists && each.path !== undefined);
  }

  /** That of the nearest kustomization before it in the report. */
  #folderBefore(block: Block): string | undefined {
    const { blocks } = this.#gathered;
    const before = blocks.slice(0, blocks.indexOf(block)).map((each) => this.#paths.get(each) ?? '');
    const path = before.findLast(isKustomizationFile);
    return path && parentOf(path);
  }
}

type Missing = PathReference & { path: string };

const LAYER_FIELDS = new Set(['resources', 'bases', 'components']);

export const isFolderName = (written: string): boolean => !/\w\.\w+$|\.env$/.test(written);

const isBare = ({ name = '', namedBy }: Block): boolean => namedBy !== 'command' && !name.includes('/');

/** The paths that a kustomization would name from a folder. They start with ".." if they leave the root. */
function referencesAt({ text }: Block, dir: string): string[] {
  const named = allReferences({ files: { [KUSTOMIZATION]: text } });
  return named.filter(({ isRemote }) => !isRemote).map(({ written }) => joinPath(dir, written));
}

/** How well a block would do as the file that a kustomization lacks. Zero if not at all. */
function fitOf({ name, shape, text, lead }: Block, { path, field }: Missing): number {
  const wanted = baseName(path).toLowerCase();
  if (name !== undefined && baseName(name).toLowerCase() === wanted) return 10;
  if (name !== undefined && nearest(baseName(name).replace(/\.\w+$/, ''), [wanted.replace(/\.\w+$/, '')]).length > 0)
    return 8;
  if (name !== undefined && parentOf(name) !== parentOf(path) && name.includes('/')) return 0;

  const isPatch = field.startsWith('patches');
  const isData = /\.(?:envs?|files)$/.test(field) && !/\.(?:ya?ml|json)$/.test(path);
  const suits = isData
    ? shape === 'pairs' || (shape === 'other' && field.endsWith('files'))
    : LAYER_FIELDS.has(field)
      ? shape === 'resources'
      : shape === 'resources' || shape === 'list' || (shape === 'other' && !isPatch);
  if (!suits) return 0;
  const stem = wanted.replace(/\.\w+$/, '');
  const clues = [kindOf(text), /^ {2}name: (\S+)/m.exec(text)?.[1]].filter(
    (clue) => clue && (stem.includes(clue.toLowerCase()) || clue.toLowerCase().startsWith(stem)),
  );
  const isAlike = name?.replace(/\.\w+$/, '').endsWith(stem) ?? false;
  return 1 + clues.length + (isAlike ? 6 : 0) + (isPatch === /\bpatch/i.test(lead) ? 2 : 0);
}
