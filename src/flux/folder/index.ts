// Which files Flux finds in a folder. Code that does not build needs only this part.
export { pathsFoundByFlux } from './inputs.ts';
