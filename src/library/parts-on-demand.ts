// To load every part takes longer than most builds. Node.js can load a module synchronously, so each waits until used.
// oxlint-disable-next-line import/no-nodejs-modules -- Only Node.js loads this file.
import { createRequire } from 'node:module';
import type * as parts from './parts.ts';

const require = createRequire(import.meta.url);

// These are entries in vite.lib.config.ts.
export const getFlux: typeof parts.getFlux = () => require('./flux.js') as ReturnType<typeof getFlux>;
export const getHelm: typeof parts.getHelm = () => require('./helm.js') as ReturnType<typeof getHelm>;
export const getTools: typeof parts.getTools = () => require('./tools.js') as ReturnType<typeof getTools>;
