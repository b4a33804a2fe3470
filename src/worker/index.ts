// The page's side of the Workers.
export { BuildClient, type BuildReport, type BuildTrigger } from './client.ts';
export { ImportClient } from './import-client.ts';
export type { OutputText } from './output-text.ts';
export { TYPING_PAUSE_MS } from './typing-pause.ts';
