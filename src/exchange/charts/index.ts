// Ways to get a chart that a build names. The page loads this part only when a chart is missing.
export { copiesInWorkspace, missingChart, type MissingChart } from './missing-chart.ts';
export { pullCommand } from './pull-command.ts';
export { archiveInRepository, downloadArchive, fetchableUrl, type ChartArchive } from './repository.ts';
export { chartInWorkspace, NotAChart, readArchive, readChart, type UnpackedChart } from './unpack.ts';
