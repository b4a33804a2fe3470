// Each example is a folder of real files beside this one, named by its id.
import type { Workspace } from '../../model/index.ts';

export interface Example {
  id: string;
  title: string;
  /** What to look at. Backticks mark names from the files. */
  description: string;
  /** The public thread that the example is modelled on. */
  thread?: string;
  load(): Promise<Workspace>;
}

const KUSTOMIZE = 'https://github.com/kubernetes-sigs/kustomize';

/** What a first visit shows. Its files are the only ones in the first download. */
const START_WORKSPACE: Workspace = {
  files: filesOf('start', import.meta.glob<string>('./start/**', { query: '?raw', import: 'default', eager: true })),
  dir: 'overlays/prod',
  openFile: 'overlays/prod/kustomization.yaml',
};

export const START_EXAMPLE: Example = {
  id: 'start',
  title: 'A base, a component and two overlays',
  description:
    '`base` holds a small web shop, and each overlay adapts it without copying it. ' +
    'Only `overlays/prod` uses the `high-availability` component. ' +
    'Change `LOG_LEVEL`, and watch the hash in the name of the ConfigMap change, in the Deployment too.',
  load: () => Promise.resolve(START_WORKSPACE),
};

export const EXAMPLES: readonly Example[] = [
  START_EXAMPLE,
  {
    id: 'chart',
    title: 'A Helm chart, its values and a patch',
    description:
      'Click `image` in the output. It leads through the template and its `include` to the two values that made it. ' +
      'Then type `service` under `valuesInline`, and turn the Service on: the editor knows the values of the chart.',
    load: async () => {
      const { CHART_FILES } = await import('./helm-example.ts');
      return { files: filesOf('chart', CHART_FILES), dir: '.', openFile: 'kustomization.yaml', helm: '4.2.0' };
    },
  },
  folderExample({
    id: 'generator-collides',
    title: 'A generator collides with the base',
    description:
      'The base has a ConfigMap named `mailer`, and the overlay generates another. ' +
      'Their final names would differ, but the hash is added last, so the build fails with "behavior must be merge or replace". ' +
      'Try both `merge` and `replace`, and see which keys remain.',
    thread: `${KUSTOMIZE}/issues/4829`,
    dir: 'overlay',
  }),
  folderExample({
    id: 'merge-adds-no-hash',
    title: 'A merge adds no hash',
    description:
      'The generator merges into `proxy-config`, a plain ConfigMap, and the name gets no hash, even with `disableNameSuffixHash: false`. ' +
      'So a change to the settings does not restart the Pods. ' +
      'A merge adds a hash only if the ConfigMap that it merges into has one. Generate that ConfigMap too, and the hash appears.',
    thread: `${KUSTOMIZE}/issues/5712`,
    dir: 'overlay',
  }),
  folderExample({
    id: 'merge-into-component',
    title: 'An overlay cannot merge into its component',
    description:
      'The component generates `cache-settings`, yet the overlay is told that it "does not exist". ' +
      "Since 5.1.0 a kustomization's own generators run before its components, so it does not exist yet. " +
      'The same files build on 5.0.4; a patch in the overlay works on every release.',
    thread: `${KUSTOMIZE}/issues/5924`,
    dir: 'overlays/staging',
  }),
  folderExample({
    id: 'component-order',
    title: 'When a component runs',
    description:
      "A component runs after its parent's generators and before its parent's transformers. " +
      'So `canary-` reaches both the Service and the generated ConfigMap, and `eu-` ends up in front. ' +
      'Before 5.1.0 components ran first, and the ConfigMap was left without `canary-`.',
    thread: `${KUSTOMIZE}/pull/5170`,
    dir: '.',
  }),
  folderExample({
    id: 'hash-through-layers',
    title: 'A hash reaches through nested bases',
    description:
      'Only the top layer generates `queue-settings`, while the Deployment that mounts it lies two layers down and is used twice. ' +
      'References are resolved once, at the top, so both copies get the hashed name. ' +
      'The base needs no placeholder ConfigMap. If it had one, there would be two copies, and the overlay could not tell which to replace.',
    thread: `${KUSTOMIZE}/issues/710`,
    dir: 'prod',
  }),
  folderExample({
    id: 'cluster-refuses',
    title: 'The build passes, and a cluster refuses it',
    description:
      'The patch changes the strategy to `Recreate`, but a merge keeps `rollingUpdate` from the base. ' +
      'kustomize does not mind, and `kubectl apply` does. Open Problems to see the line and its fix.',
    dir: 'overlay',
  }),
];

function folderExample({ dir, ...about }: Omit<Example, 'load'> & { dir: string }): Example {
  const openFile = dir === '.' ? 'kustomization.yaml' : `${dir}/kustomization.yaml`;
  const load = async () => {
    const { FOLDER_FILES } = await import('./folder-files.ts');
    return { files: filesOf(about.id, FOLDER_FILES), dir, openFile };
  };
  return { ...about, load };
}

function filesOf(id: string, globbed: Record<string, string>): Workspace['files'] {
  const prefix = `./${id}/`;
  const own = Object.entries(globbed).filter(([path]) => path.startsWith(prefix));
  return Object.fromEntries(own.map(([path, text]) => [path.slice(prefix.length), text]));
}
