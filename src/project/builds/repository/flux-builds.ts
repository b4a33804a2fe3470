import type { FluxKustomization } from '../../../analysis/index.ts';
import { groupBy, type Place } from '../../../base/index.ts';
import { ROOT } from '../../../go/index.ts';
import { placeOf } from '../../../yaml/index.ts';

/** A Flux Kustomization that is no build of this repository. */
export interface SkippedFlux extends Pick<FluxKustomization, 'file' | 'name' | 'dir' | 'source'> {
  readonly place: Place;
  readonly reason: 'other-source' | 'variable-in-path';
}

/** What `flux bootstrap` calls the repository that it installs from. */
const BOOTSTRAP_SOURCE = 'GitRepository/flux-system';

/**
 * Tells the Flux Kustomizations that build this repository from the others. Files do not say which repository they are
 * in, so a source counts as this one if at least half of the folders that are named in it are here.
 */
export function sortOutFlux(
  found: readonly FluxKustomization[],
  isFolder: (dir: string) => boolean,
): { own: FluxKustomization[]; skipped: SkippedFlux[] } {
  const all = found.filter(({ source }) => source !== undefined);
  const hasVariable = ({ dir }: FluxKustomization): boolean => dir.includes('${');
  const ownSources = new Set<string | undefined>();
  for (const users of groupBy(all, (each) => each.source)) {
    const [{ source }] = users;
    const named = users.filter((each) => each.dir !== ROOT && !hasVariable(each));
    const present = named.filter(({ dir }) => isFolder(dir));
    if (named.length === 0 ? source === BOOTSTRAP_SOURCE : present.length * 2 >= named.length) ownSources.add(source);
  }
  const [own, skipped] = [[] as FluxKustomization[], [] as SkippedFlux[]];
  for (const each of all) {
    const { file, name, dir, source, span } = each;
    const reason = hasVariable(each) ? 'variable-in-path' : ownSources.has(source) ? undefined : 'other-source';
    if (reason) skipped.push({ file, name, dir, source, place: placeOf(span), reason });
    else own.push(each);
  }
  return { own, skipped };
}
