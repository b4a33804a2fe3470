// `helm template`: a chart and values in, text and a source map out. It knows nothing of kustomize.
export { renderChart } from './render.ts';
export type * from './types.ts';
