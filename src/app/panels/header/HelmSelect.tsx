import { memoize } from '../../../base/index.ts';
import { HELM_VERSIONS, isHelmVersion, type Workspace } from '../../../model/index.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';

/** Shown only where it matters, since the header has little room. */
export function HelmSelect() {
  const helm = useWorkspace((state) => state.workspace.helm);
  const isWanted = useWorkspace(({ workspace }) => mentionsHelm(workspace.files));
  if (!helm && !isWanted) return null;
  return (
    <select
      className="input helm-select"
      aria-label="Helm"
      title="kustomize renders helmCharts only with --enable-helm."
      value={helm ?? ''}
      onChange={({ target: { value } }) =>
        currentProject().changeSettings({ helm: isHelmVersion(value) ? value : undefined })
      }
    >
      <option value="">Helm off</option>
      {HELM_VERSIONS.map((version) => (
        <option key={version} value={version}>
          Helm {version}
        </option>
      ))}
    </select>
  );
}

const mentionsHelm = memoize((files: Workspace['files']): boolean =>
  Object.entries(files).some(
    ([path, text]) =>
      path.endsWith('Chart.yaml') ||
      (/ustomization[^/]*$/.test(path) && typeof text === 'string' && /^helmChart/m.test(text)),
  ),
);
