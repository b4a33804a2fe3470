// Files, folders and archives from the machine of the user. The page loads this part on demand.
export { FileCollector, isSkipped, limitError } from './collector.ts';
export { readLocalFiles, type LocalFile } from './local-files.ts';
export { withBuildForChart } from './lone-chart.ts';
