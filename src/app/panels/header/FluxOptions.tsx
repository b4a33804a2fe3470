import { useBuild } from '../../state/build.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { fluxChoice } from './flux-choice.ts';

/** The Flux Kustomizations in the folder picker. The chosen one is there even if it is no build of this repository. */
export function FluxOptions() {
  const resultId = useBuild((state) => state.report?.id);
  const found = useAnswer('fluxBuilds', resultId ?? 0, resultId === undefined ? undefined : []).answer ?? [];
  const dir = useWorkspace((state) => state.workspace.dir);
  const flux = useWorkspace((state) => state.workspace.flux);
  const builds = new Map([...found, ...(flux ? [{ dir, flux }] : [])].map((each) => [fluxChoice(each), each]));
  return (
    builds.size > 0 && (
      <optgroup label="Flux Kustomizations">
        {Array.from(builds, ([value, build]) => (
          <option key={value} value={value}>
            {build.dir} ({build.flux.name} in {build.flux.file})
          </option>
        ))}
      </optgroup>
    )
  );
}
