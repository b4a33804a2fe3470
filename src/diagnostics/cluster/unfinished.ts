// A base or a component that is not meant to be applied as it is.
import { layerGraph } from '../../analysis/index.ts';
import { folderName, listed } from '../../base/index.ts';
import { traceOf, type Builder } from '../../engine/index.ts';
import { pathIn } from '../../go/index.ts';
import { withDir, type Workspace } from '../../model/index.ts';
import { refusalsIn, type Refusal } from './refusals.ts';

const MOST_BUILDS = 8;

/**
 * Gives the reason why a refusal of this folder may be on purpose. There is none if each build that includes the
 * folder is refused in the same way. Those builds are made only when needed.
 */
export function unfinishedReasons(workspace: Workspace, builder: Builder): (refusal: Refusal) => string | undefined {
  // Flux applies the folder that it builds.
  if (workspace.flux) return () => undefined;
  const dir = pathIn(workspace.dir);
  const layers = layerGraph(workspace, 'workspace');
  const usersOf = (id: string) => layers.filter(({ inputs }) => inputs.some((input) => input.id === id));
  const own = layers.find(({ id }) => id === dir);
  const above = new Set(usersOf(dir));
  for (const { id } of above) for (const user of usersOf(id)) above.add(user);
  const tops = [...above]
    .filter(({ id, kind }) => kind !== 'component' && usersOf(id).length === 0)
    .map(({ id }) => id);

  let refusedIn: { top: string; identities: Set<string> | undefined }[] | undefined;
  return ({ identity, code }) => {
    if (code === 'immutable') return undefined;
    if (own?.kind === 'component')
      return 'This folder is a component, so it is applied only as a part of other builds.';
    refusedIn ??= tops.map((top, at) => {
      const trace = at < MOST_BUILDS ? traceOf(builder.build(withDir(workspace, top))) : undefined;
      const refusals = trace && !trace.failure ? refusalsIn(trace).refusals : undefined;
      return { top, identities: refusals && new Set(refusals.map((each) => each.identity)) };
    });
    const finishing = refusedIn.filter(({ identities }) => identities && !identities.has(identity));
    const unknown = refusedIn.filter(({ identities }) => !identities);
    const names = (builds: readonly { top: string }[]) =>
      listed(
        builds.map(({ top }) => folderName(top)),
        4,
      );
    if (finishing.length > 0)
      return `This folder is a base, and the output of ${names(finishing)} does not have this problem.`;
    return unknown.length > 0 ? `This folder is a base, which ${names(unknown)} may finish.` : undefined;
  };
}
