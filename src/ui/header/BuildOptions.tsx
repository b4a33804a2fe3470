import { useMemo } from 'react';
import { ReleasePicker } from '../releases/ReleasePicker.tsx';
import { changeSettings, useWorkspace } from '../stores/workspace.ts';

/** The command line, as controls. */
export function BuildOptions() {
  const layers = useWorkspace((state) => state.layers);
  const dir = useWorkspace((state) => state.workspace.dir);
  const isRestricted = useWorkspace((state) => state.workspace.loadRestrictor !== 'none');
  const options = useMemo(
    () =>
      [...layers.keys()].map((folder) => (
        <option key={folder} value={folder}>
          {folder}
        </option>
      )),
    [layers],
  );
  return (
    <div className="build-options">
      <code>kustomize build</code>
      <select
        className="input"
        aria-label="Folder to build"
        value={dir}
        onChange={(event) => changeSettings({ dir: event.target.value })}
      >
        {!layers.has(dir) && <option value={dir}>{dir} (no kustomization)</option>}
        {options}
      </select>
      <ReleasePicker />
      <label title="As in kustomize by default: a kustomization may read files only in or below its own folder.">
        <input
          type="checkbox"
          checked={isRestricted}
          onChange={(event) => changeSettings({ loadRestrictor: event.target.checked ? 'rootOnly' : 'none' })}
        />
        Load restrictor
      </label>
    </div>
  );
}
