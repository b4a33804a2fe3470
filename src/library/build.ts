import { Engine, type Builder, type BuildResult } from '../engine/index.ts';
import type { Workspace } from '../model/index.ts';
import { randomRunner } from '../project/builds/index.ts';
import { getFlux, getHelm } from './parts.ts';

const newEngine = (): Engine =>
  new Engine(
    randomRunner((...inputs) => getHelm().renderChart(...inputs)),
    (request) => getFlux().runFlux(request),
  );

/** Does what `kustomize build` does. It never throws on the user's files. */
export function build(workspace: Workspace): BuildResult {
  return newEngine().build(workspace);
}

/** Gives the same results as `build`. Each call does again only the work that the changes since the last one reach. */
export function createBuilder(): Builder {
  const engine = newEngine();
  return { build: (workspace) => engine.rebuild(workspace) };
}
