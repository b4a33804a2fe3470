// The folder that `--flux` builds.
import { dirname, join, relative, resolve } from 'node:path';
import { fluxKustomizationsIn } from '../analysis/index.ts';
import { listed } from '../base/index.ts';
import { FOLDER } from '../engine/index.ts';
import type { FluxReference } from '../model/index.ts';
import { sourceOf } from '../yaml/index.ts';
import { Disk, repositoryAround, statsOf } from './disk.ts';

/** `spec.path` starts at the root of the git repository around the file, or else at the working folder. */
export function folderOfFlux({ file, name }: FluxReference): string {
  const content = new Disk({ loadRestrictor: 'rootOnly' }).at(resolve(file));
  if (content === undefined || content === FOLDER) throw new Error(`${file} is not a file.`);
  const all = fluxKustomizationsIn(sourceOf(file, content));
  const wanted = all.find((each) => each.name === name);
  if (!wanted) {
    const others =
      all.length > 0
        ? ` It has ${listed(
            all.map((each) => `"${each.name}"`),
            8,
          )}.`
        : '';
    throw new Error(`${file} has no Flux Kustomization named "${name}".${others}`);
  }
  const roots = [repositoryAround(dirname(resolve(file))) ?? [], '.'].flat();
  const found = roots.map((root) => join(root, wanted.dir)).find((path) => statsOf(path)?.isDirectory());
  if (found) return relative('.', found) || '.';
  throw new Error(
    `${file} names the folder ${wanted.dir}, which is not here. Run this in the root of its source, or give DIR.`,
  );
}
