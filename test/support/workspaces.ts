export const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

export const SMALL = {
  dir: 'overlay',
  files: {
    'base/kustomization.yaml': 'resources:\n- map.yaml\n',
    'base/map.yaml': configMap('settings'),
    'overlay/kustomization.yaml': 'resources:\n- ../base\nnamePrefix: dev-\n',
  },
};

/** Only on 5.8.0 does the base get the namespace before its suffix, so that the patch finds nothing. */
export const BREAKS_IN_5_8_0 = {
  dir: '.',
  files: {
    'kustomization.yaml': 'namespace: cafe\nresources:\n- base\npatches:\n- path: patch.yaml\n',
    'patch.yaml': configMap('menu-lunch'),
    'base/kustomization.yaml': 'nameSuffix: -lunch\nresources:\n- menu.yaml\n',
    'base/menu.yaml': configMap('menu'),
  },
};

/** `spec` holds more lines of the spec, each indented by two spaces. */
export const fluxKustomization = (name: string, path: string, spec = '') => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: ${name}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ${path}
${spec}`;
