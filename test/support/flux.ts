import type { Workspace } from '../../src/index.ts';
import { configMap, fluxKustomization } from './workspaces.ts';

const SPEC = `  images:
  - name: shop
    newTag: "2"
  patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/replicas
        value: 3
  commonMetadata:
    labels:
      team: sales
  postBuild:
    substitute:
      colour: green
      size: large
    substituteFrom:
    - {kind: ConfigMap, name: site}
`;

/** A folder without a kustomization, with a patch, an image and variables from Flux. */
export const FLUX_SHOP: Workspace = {
  dir: 'apps/shop',
  flux: { file: 'clusters/prod.yaml', name: 'shop' },
  files: {
    'clusters/prod.yaml': `---\n${fluxKustomization('shop', './apps/shop', SPEC)}`,
    'apps/shop/settings.yaml': `${configMap('settings')}data:
  host: shop.\${domain}
  script: |
    echo start
    paint \${colour}
    cut \${size}
    ping \${domain}/up
`,
    'apps/shop/web/kustomization.yaml': 'resources:\n- web.yaml\n',
    'apps/shop/web/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
      - name: web
        image: shop:1
`,
  },
};
