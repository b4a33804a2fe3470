// `flux build kustomization --dry-run`. Start reading at run-flux.ts.
export { runFlux } from './run-flux.ts';
