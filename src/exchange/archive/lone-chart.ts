import { kustomizationFolders } from '../../analysis/index.ts';
import { HELM_VERSIONS, type Workspace } from '../../model/index.ts';
import { readOutline, renderYaml, valueIn } from '../../yaml/index.ts';

/** If the files are one chart and no more, puts it in `charts`, beside a kustomization that renders it. */
export function withBuildForChart<Read extends { workspace: Workspace; notes: string[] }>(read: Read): Read {
  const { files } = read.workspace;
  const paths = Object.keys(files);
  const prefix = ['', `${paths[0]?.split('/')[0]}/`].find((each) => paths.includes(`${each}Chart.yaml`));
  if (prefix === undefined || !paths.every((path) => path.startsWith(prefix))) return read;
  const name = valueIn(readOutline(String(files[`${prefix}Chart.yaml`])), 'name');
  if (!/^\w[\w.-]*$/.test(name) || kustomizationFolders({ files }).length > 0) return read;
  const moved = paths.map((path) => [`charts/${name}/${path.slice(prefix.length)}`, files[path]!] as const);
  const kustomization = `${renderYaml({ helmCharts: [{ name, releaseName: 'demo' }] })}\n`;
  return {
    ...read,
    workspace: {
      files: { 'kustomization.yaml': kustomization, ...Object.fromEntries(moved) },
      dir: '.',
      helm: HELM_VERSIONS[0],
    },
    notes: [...read.notes, 'These files are a Helm chart, so a kustomization that renders it was added.'],
  };
}
