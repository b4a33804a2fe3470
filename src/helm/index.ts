// `helm template`: a chart and values in, text and a source map out. It knows nothing of kustomize.
export { packedFiles } from './chart/archive.ts';
export { isCompatible, newestFirst } from './functions/semver.ts';
export { renderChart } from './render.ts';
export type * from './types.ts';
