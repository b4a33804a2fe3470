// Update all, for a repository: each change is also proved on the Flux builds that read it.
import { quoted } from '../../../base/index.ts';
import { updateDeprecated, type Update } from '../../../diagnostics/index.ts';
import type { Engine } from '../../../engine/index.ts';
import { isInOrBelow, ROOT } from '../../../go/index.ts';
import type { Workspace } from '../../../model/index.ts';
import type { Repository } from '../repository/repository.ts';
import type { CheckOptions } from './check.ts';
import { ignoreTest } from './ignoring.ts';

/** `before` has the files that were read. */
export function fixRepository(
  repository: Repository,
  engine: Engine,
  { paths = [ROOT], ignore = [] }: CheckOptions = {},
): Update & { before: Workspace } {
  const { builds } = repository.found;
  // A workspace has no links, so it cannot prove anything of a build that follows one.
  const besideLinks = new Set(
    builds.flatMap((build) => {
      const own = [...repository.inputsOf(build).paths];
      const real = own.map((path) => repository.realPath(path));
      return real.some((path, index) => path !== own[index]) ? [...own, ...real] : [];
    }),
  );
  const isIgnored = ignoreTest(repository, ignore);
  const before = repository.wholeWorkspace();
  const update = updateDeprecated(before, engine, {
    isWanted: (place) =>
      paths.some((path) => isInOrBelow(place.file, path)) && !isIgnored({ code: 'deprecated-field', place }),
    objectionToFile: (path) =>
      besideLinks.has(path) ? `It cannot be proved, because a build of ${quoted(path)} follows a link.` : undefined,
    fluxBuilds: builds.flatMap((build) => {
      const { dir, flux } = build;
      return flux ? { dir, flux, paths: repository.inputsOf(build).paths } : [];
    }),
  });
  return { ...update, before };
}
