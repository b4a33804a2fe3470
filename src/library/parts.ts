// The large parts of the library, for browsers and bundlers. Node.js gets parts-on-demand.ts in place of this file.
import * as flux from '../flux/index.ts';
import * as helm from '../helm/index.ts';
import * as tools from './tools.ts';

export const getFlux = (): Pick<typeof flux, 'runFlux'> => flux;
export const getHelm = (): Pick<typeof helm, 'renderChart'> => helm;
export const getTools = (): typeof tools => tools;
