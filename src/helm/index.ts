// `helm template`: a chart and values in, text and a source map out. It knows nothing of kustomize.
import type { RenderChart } from './types.ts';

export type * from './types.ts';

/** The renderer is not written yet, so every chart is refused. */
export const renderChart: RenderChart = () => {
  const problem = 'the playground cannot render charts yet';
  return {
    ok: false,
    error: { message: problem, cause: { code: 'unsupported', problem }, span: undefined, calls: [], values: [] },
  };
};
