import { FolderSelect } from '../../controls/FolderSelect.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { useBuild } from '../../state/build.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { ReleasePicker } from '../releases/ReleasePicker.tsx';
import { fluxChoice, settingsOfChoice } from './flux-choice.ts';
import { HelmSelect } from './HelmSelect.tsx';

const FluxOptions = onDemand(async () => (await import('./FluxOptions.tsx')).FluxOptions);

/** The command line, as controls. */
export function BuildOptions() {
  const dir = useWorkspace((state) => state.workspace.dir);
  const flux = useWorkspace((state) => state.workspace.flux);
  const isRestricted = useWorkspace((state) => state.workspace.loadRestrictor !== 'none');
  const hasAnswered = useBuild((state) => state.hasAnswered);
  return (
    <div className="build-options">
      <code>{flux ? 'flux' : 'kustomize'} build</code>
      <FolderSelect
        label="Folder to build"
        value={flux ? fluxChoice({ dir, flux }) : dir}
        shown={flux && `${dir} (${flux.name})`}
        onChange={(value) => currentProject().changeSettings(settingsOfChoice(value))}
      >
        {hasAnswered && <FluxOptions />}
      </FolderSelect>
      <ReleasePicker />
      {/* Flux has neither setting. */}
      {!flux && <HelmSelect />}
      {!flux && (
        <label title="kustomize’s default: a kustomization may read files only in or below its own folder.">
          <input
            type="checkbox"
            checked={isRestricted}
            onChange={(event) =>
              currentProject().changeSettings({ loadRestrictor: event.target.checked ? 'rootOnly' : 'none' })
            }
          />
          Load restrictor
        </label>
      )}
    </div>
  );
}
