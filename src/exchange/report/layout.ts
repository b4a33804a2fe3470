// Gives each block that is a file its path.
import { baseName, joinPath, parentOf } from '../../engine/files/paths.ts';
import { allReferences, isKustomizationFile } from '../../insight/references/index.ts';
import { quoted } from '../../insight/words.ts';
import { fitOf, isFolderName, LAYER_FIELDS, type Missing } from './fit.ts';
import type { Block, Gathered } from './gather.ts';
import { foldersInSentence } from './sentences.ts';
import { kindOf } from './shapes.ts';

export interface Placed {
  block: Block;
  /** Why it has this path, where the report does not say so itself. */
  guess?: string;
}

interface Slot {
  dir: string;
  guess: string | undefined;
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

  /** `mayStandAlone`: it is a file even if nothing else in the report leads to it. */
  #placeKustomization(block: Block, mayStandAlone: boolean): void {
    const name = block.name !== undefined && isKustomizationFile(block.name) ? block.name : KUSTOMIZATION;
    const named = allReferences({ files: { [KUSTOMIZATION]: block.text } }).filter(({ isRemote }) => !isRemote);
    const pathsFrom = (dir: string) => named.map(({ written }) => joinPath(dir, written));
    const staysInside = (dir: string) => !pathsFrom(dir).some((path) => path.startsWith('..'));

    const slots = this.#foldersFor(block);
    if (mayStandAlone && staysInside('.'))
      slots.push({ dir: '.', guess: block.name === name ? undefined : 'It reads like a kustomization.' });
    for (const { dir } of this.#gathered.builds) {
      // A word after "kustomize build" in a sentence may be no folder.
      const isLikely = !staysInside('.') || (this.files.size > 0 && (dir.includes('/') || block.lead.includes(dir)));
      if (dir !== '.' && isLikely && staysInside(dir))
        slots.push({ dir, guess: 'Its folder comes from the build command.' });
    }
    const madeUp =
      mayStandAlone && !staysInside('.') ? (['overlay', 'overlays/app'].find(staysInside) ?? '.') : undefined;
    if (madeUp) slots.push({ dir: madeUp, guess: 'It names a folder above its own, so it is given one.' });

    const known = new Set([...this.#drawn, ...this.files.keys()].flatMap((path) => [path, parentOf(path)]));
    const words = block.lead.toLowerCase().split(/[^\w-]+/);
    const score = ({ dir }: Slot): number => {
      const points = pathsFrom(dir).map((path) =>
        path === dir || path.startsWith('..') ? -3 : known.has(path) ? 1 : 0,
      );
      const isSpokenOf = dir !== madeUp && words.includes(baseName(dir).toLowerCase());
      return points.reduce((sum: number, each) => sum + each, isSpokenOf ? 2 : 0);
    };
    const free = slots.filter(({ dir }) => !this.files.has(joinPath(dir, name)));
    const [best] = free.toSorted((left, right) => score(right) - score(left));
    if (best) this.#put(block, joinPath(best.dir, name), best.guess);
  }

  /** The folders where the rest of the report wants a kustomization. */
  #foldersFor({ text, lead }: Block): Slot[] {
    const from = (source: string, dir: string) => ({
      dir,
      guess: dir === '.' ? undefined : `Its folder comes from ${source}.`,
    });
    const isComponent = kindOf(text) === 'Component';
    const asked = this.#missing().filter(
      (each) => isFolderName(each.written) && LAYER_FIELDS.has(each.field) && each.isComponent === isComponent,
    );
    const spokenOf = foldersInSentence(lead).filter((dir) => !text.includes(dir));
    return [
      ...this.#drawn.filter(isKustomizationFile).map((path) => from('the drawing of the tree', parentOf(path))),
      ...asked.map(({ path, kustomization }) => from(quoted(kustomization), path)),
      ...spokenOf.map((dir) => from('the sentence before it', joinPath(dir))),
    ];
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

const isBare = ({ name = '', namedBy }: Block): boolean => namedBy !== 'command' && !name.includes('/');
