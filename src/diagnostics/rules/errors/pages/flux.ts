import { configMap, FLUX_OPTIONS, manifest, withFlux, type DiagnosticPage } from '../../page.ts';

export const FLUX_PAGES = {
  'bad-flux-kustomization': {
    summary: 'Flux cannot find or read the Flux Kustomization, or refuses a path that it would use.',
    files: withFlux(configMap('shop', 'colour: green'), 'interval: 1d'),
    options: FLUX_OPTIONS,
  },
  'flux-substitution-failed': {
    summary: 'Flux cannot put the variables of `postBuild` into an object.',
    files: withFlux(configMap('shop', 'pattern: ${level.name}'), 'postBuild:', '  substitute: {colour: green}'),
    options: FLUX_OPTIONS,
  },
  'flux-secret-not-base64': {
    summary: 'A value under `data` in a Secret is not base64. kustomize prints it, and Flux refuses it.',
    files: withFlux(manifest('v1', 'Secret', 'shop', 'data:', '  user: ${user}')),
    options: FLUX_OPTIONS,
    repair: { 'app/shop.yaml': manifest('v1', 'Secret', 'shop', 'stringData:', '  user: ${user}') },
  },
} satisfies Record<string, DiagnosticPage>;
