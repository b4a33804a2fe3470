// Each function of tools.ts, behind one that loads it.
import { getTools } from './parts.ts';

type Tools = ReturnType<typeof getTools>;

function onFirstUse<Name extends keyof Tools>(name: Name): Tools[Name] {
  return ((...inputs: unknown[]): unknown => Reflect.apply(getTools()[name], undefined, inputs)) as Tools[Name];
}

export const checkCluster = onFirstUse('checkCluster');
export const checkRepository = onFirstUse('checkRepository');
export const clusterReport = onFirstUse('clusterReport');
export const compareReleases = onFirstUse('compareReleases');
export const diff = onFirstUse('diff');
export const explain = onFirstUse('explain');
export const findBuilds = onFirstUse('findBuilds');
export const findSecrets = onFirstUse('findSecrets');
export const fromLink = onFirstUse('fromLink');
export const readReport = onFirstUse('readReport');
export const references = onFirstUse('references');
export const replaceSecrets = onFirstUse('replaceSecrets');
export const toLink = onFirstUse('toLink');
export const updateDeprecated = onFirstUse('updateDeprecated');
