// The large parts of the library, for browsers and bundlers. Node.js gets parts-on-demand.ts in place of this file.
import * as helm from '../helm/index.ts';
import * as tools from './tools.ts';

export const getHelm = (): Pick<typeof helm, 'renderChart'> => helm;
export const getTools = (): typeof tools => tools;
