import { FolderSelect } from '../../controls/FolderSelect.tsx';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { ReleasePicker } from '../releases/ReleasePicker.tsx';
import { HelmSelect } from './HelmSelect.tsx';

/** The command line, as controls. */
export function BuildOptions() {
  const dir = useWorkspace((state) => state.workspace.dir);
  const isRestricted = useWorkspace((state) => state.workspace.loadRestrictor !== 'none');
  return (
    <div className="build-options">
      <code>kustomize build</code>
      <FolderSelect
        label="Folder to build"
        value={dir}
        onChange={(folder) => currentProject().changeSettings({ dir: folder })}
      />
      <ReleasePicker />
      <HelmSelect />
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
    </div>
  );
}
